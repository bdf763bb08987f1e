"""What a statistics package's labels for values mean: groups, the steps of a scale, or no answer."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from textwrap import shorten

import numpy as np

from site_builder.locales.deferred import gettext, listing
from site_builder.pca import Array
from site_builder.tables import arrays
from site_builder.tables.cells import fold, number_text
from site_builder.tables.guess import answers, vocabulary
from site_builder.tables.options import ReadOptions
from site_builder.tables.parsing import numbers_in
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.sources.frames import GridSheet
from site_builder.tables.sources.statistical import read_variables
from site_builder.tables.wording import cited, option

LONGEST_NAME = 80
FEWEST_SHARING = 3  # columns with the same labels, to be a questionnaire's items. Two codes need twice as many


def open_labeled(path: Path, options: ReadOptions, roles: ReadOptions) -> Sheet:
    """Codes for groups become their labels, and answers on a scale stay numbers. `roles` may say which a column is."""
    variables, real = read_variables(path, options.encoding), {*map(fold, options.real)}
    columns, steps, unanswered = dict(variables.columns), dict[str, dict[float, str]](), set[str]()
    gap_codes = dict[str, set[float]]()
    for name, labels in variables.value_labels.items():
        if labels and arrays.is_typed(columns[name]):
            values = arrays.floats(columns[name])
            refusals = {code for code, label in labels.items() if _is_refusal(code, label, real)}
            given = {code for code, label in labels.items() if fold(label) in options.gap_codes}
            gap_codes[name] = refusals | given
            gaps = [*refusals, *given, *numbers_in(options.gap_codes)]
            unanswered |= {labels[code] for code in refusals - given if (values == code).any()}
            columns[name] = arrays.from_floats(np.where(np.isin(values, gaps), np.nan, values))
            steps[name] = {code: label for code, label in labels.items() if code not in gaps}

    series = vocabulary.in_series(steps)
    # Each item of a series may word its steps in its own way.
    kinds = {name: (*sorted(own if name in series and len(own) > 2 else own.items()),) for name, own in steps.items()}
    sharing = Counter(kinds.values())
    for name, labels in steps.items():
        values = arrays.floats(columns[name])
        is_scale = sharing[kinds[name]] >= FEWEST_SHARING * (1 if len(labels) > 2 else 2) or _are_answers(labels)
        is_groups = not is_scale and np.isin(values[~np.isnan(values)], [*labels]).all()
        if name in (roles.label, roles.row_names, *roles.as_groups) or (
            is_groups and name not in (*roles.features, *roles.as_numbers, *(roles.pivot or ())[2:])
        ):
            columns[name] = _labeled(values, labels)

    said = sorted(unanswered)
    note = gettext(
        "Answers labeled {labels} were read as gaps; {option} keeps one.",
        labels=listing([cited(label) for label in said], 4), option=option("real", *said[:1] or [""]),
    )  # fmt: skip
    uses = Counter(variables.labels.values())
    return GridSheet(
        where=str(path),
        path=path,
        size=path.stat().st_size,
        header=tuple(columns),
        rows=len(next(iter(columns.values()))),
        columns=[*columns.values()],
        notes=(note,) * bool(said),
        shown_names={name: _shown(name, label, uses[label]) for name, label in variables.labels.items()},
        captions=variables.labels,
        gap_codes=gap_codes,
    )


def _shown(name: str, label: str, uses: int) -> str:
    """A label that is a paragraph, or that several variables have, needs the name to tell it by."""
    if uses == 1 and len(label) <= LONGEST_NAME:
        return label
    return f"{name}: {shorten(label, LONGEST_NAME - 20, placeholder='…')}"


def _is_refusal(code: float, label: str, real: set[str]) -> bool:
    return vocabulary.is_cell(label, "refusals") and real.isdisjoint([fold(label), number_text(code)])


def _are_answers(labels: Mapping[float, str]) -> bool:
    return len(labels) > 2 and 2 * sum(answers.is_answer(fold(label)) for label in labels.values()) > len(labels)


def _labeled(values: Array, labels: Mapping[float, str]) -> arrays.Cells:
    texts, which = np.unique(values, return_inverse=True)
    named = [labels.get(code) or ("" if np.isnan(code) else number_text(code)) for code in texts.tolist()]
    return arrays.take(arrays.strings(named), which)
