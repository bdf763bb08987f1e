"""The Python and R code that a page offers, written from how its table was read. See docs/code.md."""

import re
from collections.abc import Iterator, Sequence

from site_builder.analysis import Analysis
from site_builder.locales import deferred, gettext
from site_builder.publish.recipes import matrices
from site_builder.publish.recipes.fitting import fitted
from site_builder.publish.recipes.preparing import checked, prepared
from site_builder.publish.recipes.script import (
    BLANK,
    Code,
    Recipe,
    RecipePack,
    UnwritableError,
    comment,
    parts,
    quoted,
    slot,
    stop,
)
from site_builder.publish.recipes.shapes import Plan, samples
from site_builder.tables.guess.files.matrix import Matrix

__all__ = ["RecipePack", "holds_data", "recipe_pack"]

LARGEST_WRITTEN_MATRIX = 100
OTHER_WAY = deferred.gettext("“Code and data”, in the same menu, needs no file.")
FEATURES = Code(f"features = [{slot('features')}]", f"features <- c({slot('features')})")
# By what needs each. The standard library comes first.
STANDARD = {"glob.glob": "import glob", "gzip.open": "import gzip", "io.StringIO": "import io", "re.sub": "import re"}
PACKAGES = {
    "np.": "import numpy as np",
    "pd.": "import pandas as pd",
    "pyarrow.parquet": "import pyarrow.parquet",
    "pyreadstat.": "import pyreadstat",
    "minimize(": "from scipy.optimize import minimize",
}


def holds_data(analysis: Analysis) -> bool:
    """Whether the page has all that the PCA was computed from."""
    data = analysis.dataset
    is_whole = (
        len(data.features) <= LARGEST_WRITTEN_MATRIX if data.rows is None else data.drawn and not analysis.sampled
    )
    return bool(is_whole) and not analysis.wide


def recipe_pack(analysis: Analysis) -> RecipePack:
    try:
        from_file = _with_imports([*_from_file(analysis)])
    except UnwritableError as error:
        from_file = [stop(f"{error} {OTHER_WAY}" if holds_data(analysis) else str(error))]
    with_data = _with_imports([*_with_data(analysis)]) if holds_data(analysis) else []
    literals = enumerate(zip(analysis.dataset.features, map(quoted, analysis.dataset.features), strict=True))
    return RecipePack(
        python=Recipe(0, parts(from_file, "python"), parts(with_data, "python") or None),
        r=Recipe(1, parts(from_file, "r"), parts(with_data, "r") or None),
        escaped={at: literal for at, (name, literal) in literals if literal[1:-1] != name},
    )


def _with_imports(steps: Sequence[Code]) -> list[Code]:
    """They follow the first step, which is a comment."""
    code = re.sub(r'"(?:[^"\\\n]|\\.)*"|#.*', "", "\n".join(step.python for step in steps))
    blocks = ("\n".join(line for use, line in group.items() if use in code) for group in (STANDARD, PACKAGES))
    return [steps[0], Code("\n\n".join(filter(None, blocks)) + "\n\n", ""), *steps[1:]]


def _from_file(analysis: Analysis) -> Iterator[Code]:
    data = analysis.dataset
    if not (origin := data.origin):
        raise UnwritableError(gettext("The page does not know how its table was read."))
    if origin.name:
        start = gettext("Run this in the folder that holds the table. It stops unless it gets the page’s numbers.")
    else:
        start = gettext("This code stops unless it gets the page’s numbers.")
    lines = "\n".join(comment(text).r for text in [start, *[str(OTHER_WAY)] * holds_data(analysis)])
    yield Code(lines, lines)
    if isinstance(origin.schema, Matrix):
        yield FEATURES
        yield from matrices.read_matrix(origin, origin.schema, data)
        yield from fitted(analysis, checks=True)
        return
    plan = Plan(origin, origin.schema, analysis.options, data.rows_dropped)
    if not plan.ranks:
        yield FEATURES
    yield from samples(plan)
    yield from prepared(plan)
    yield from checked(data)
    yield from fitted(analysis, by_name=not plan.ranks, outside=bool(origin.supplementary), checks=True)


def _with_data(analysis: Analysis) -> Iterator[Code]:
    yield comment(gettext("The values that the page’s PCA used, after any transform and with any gaps filled."))
    yield FEATURES
    if analysis.dataset.rows is None:
        yield from matrices.written_out(analysis.dataset)
    else:
        yield BLANK
        yield Code(
            f'X = pd.read_csv(io.StringIO("""\n{slot("data")}\n"""), names=features)',
            f'X <- as.matrix(read.csv(header = FALSE, text = "\n{slot("data")}\n"))\ncolnames(X) <- features',
        )
    yield from fitted(analysis)
