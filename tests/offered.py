"""Fill in the offered code as the page does, run it, and compare what it finds with the page's analysis."""

import contextlib
import io
import json
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.rotation import rotation_method, solution
from site_builder.building import analyze
from site_builder.lessons import MAIN, table_lesson
from site_builder.publish.recipes import recipe_pack

RSCRIPT = shutil.which(os.environ.get("RSCRIPT", "Rscript"))
RESULTS = ("eigenvalues", "loadings", "scores", "supplementary_scores", "rotated", "variances")
RUNNER = """
for (folder in readLines(commandArgs(TRUE)[1])) {
  setwd(folder)
  unlink(Sys.glob("*.found"))
  own <- new.env()
  tryCatch({
    capture.output(suppressMessages(source("offered.R", own, encoding = "UTF-8")))
    for (name in intersect(c(%s), ls(own))) writeBin(as.vector(t(own[[name]])), paste0(name, ".found"))
  }, error = function(error) writeLines(conditionMessage(error), "error.found"))
}
""" % json.dumps(RESULTS)[1:-1]  # noqa: UP031


def analysis_of(source, **flags):
    return analyze(table_lesson(source, flags).tables[MAIN])


@dataclass
class Offer:
    analysis: Analysis
    folder: Path
    subset: int = 0
    scaling: str | None = None
    flips: tuple[int, ...] = ()

    @property
    def selection(self):
        return self.analysis.select(self.subset, self.scaling)

    @property
    def used(self):
        return np.flatnonzero(self.analysis.family.masks[self.subset])

    def code(self, language, with_data=False):
        pack, selection, data = recipe_pack(self.analysis), self.selection, self.analysis.dataset
        recipe, count = getattr(pack, language), selection.available
        names = np.array([pack.escaped.get(at, f'"{name}"') for at, name in enumerate(data.features)], object)
        slots = {
            "features": names,
            "selected": names[self.used],
            "places": self.used + recipe.first,
            "count": [count],
            "flips": [flip + recipe.first for flip in self.flips],
            "eigenvalues": [f"{value:.7g}" for value in selection.eigenvalues[:count]],
        }
        slots = {name: ",\n".join(map(str, items)) for name, items in slots.items()}
        if with_data and data.drawn:
            slots["data"] = "\n".join(",".join(map(str, row)) for row in data.drawn.values.tolist())
        holds = {"always", self.analysis.scalings.index(selection.scaling)}
        holds |= {"subset"} if self.subset else {"standard"} if selection.scaling.standardizes else set()
        holds |= {"flipped"} if self.flips else set()
        chosen = [part for part in (recipe.with_data if with_data else recipe.from_file) if part.when in holds]
        return "".join(slots[piece] if at % 2 else piece for part in chosen for at, piece in enumerate(part.pieces))

    def in_python(self, with_data=False, **variables):
        with contextlib.chdir(self.folder), contextlib.redirect_stdout(io.StringIO()):
            exec(self.code("python", with_data), variables)
        return {name: np.asarray(variables[name], float).ravel() for name in RESULTS if name in variables}

    def assert_agrees(self, found):
        analysis, selection, data = self.analysis, self.selection, self.analysis.as_read
        count, values = selection.available, selection.eigenvalues
        np.testing.assert_allclose(found["eigenvalues"][:count], values[:count], rtol=1e-5, atol=1e-12 * values[0])
        # Tied components have no one direction.
        steps = -np.diff([np.inf, *values, -np.inf])
        clear = (np.minimum(steps[:-1], steps[1:]) > 1e-4 * values + 1e-10 * values[0])[:count]
        weights = selection.components(count) * np.where(np.isin(range(count), self.flips), -1, 1)[:, None]
        loadings = found["loadings"].reshape(-1, count)
        np.testing.assert_allclose(loadings[:, clear], weights.T[self.used][:, clear], atol=1e-4)

        def assert_scores(scores, rows):
            expected = (rows - data.summary.mean) / selection.scale @ weights.T
            np.testing.assert_allclose(scores[:, clear], expected[:, clear], atol=1e-4 * np.sqrt(values[0]))

        if data.drawn and len(data.drawn.values) == data.rows:
            assert_scores(found["scores"].reshape(-1, count), data.drawn.values)
        if "supplementary_scores" in found and (others := data.supplementary_rows):
            scores = found["supplementary_scores"].reshape(-1, count)
            assert_scores(scores[np.isfinite(scores[:, 0])], others.values[~others.projected])
        if rotation_method(analysis) and not self.subset and selection.scaling.standardizes:
            np.testing.assert_allclose(found["rotated"], solution(analysis).rotated.loadings.T.ravel(), atol=1e-4)
            np.testing.assert_allclose(np.sort(found["variances"])[::-1], solution(analysis).rotated.variances, 1e-5)


def in_r(scripts, rscript=RSCRIPT):
    """Run the code of each folder in one process. Gives what each found, or the text of its error."""
    for folder, code in scripts.items():
        (folder / "offered.R").write_text(code, encoding="utf-8")
    first = next(iter(scripts))
    (first / "folders").write_text("\n".join(map(str, scripts)) + "\n", encoding="utf-8")
    (first / "runner.R").write_text(RUNNER)
    subprocess.run([rscript, first / "runner.R", first / "folders"], check=True, capture_output=True)
    return {
        folder: error.read_text(encoding="utf-8", errors="replace")
        if (error := folder / "error.found").exists()
        else {path.stem: np.fromfile(path) for path in folder.glob("*.found")}
        for folder in scripts
    }
