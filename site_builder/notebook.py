"""`explain`: a lesson made from Python, which shows itself in a notebook."""

from functools import partial
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

import pyarrow as pa

from site_builder.analysis.results import results
from site_builder.building import analyze, destination, is_course, make_page, read_source, single_file
from site_builder.errors import InputError
from site_builder.lessons import table_lesson
from site_builder.options import Format, Settings, convert
from site_builder.publish.formats.site import lesson_site
from site_builder.publish.page import Page
from site_builder.publish.scores import check_scores_file, score_batches, write_scores
from site_builder.publish.writing import write_file, write_site
from site_builder.tables import Source, load_with_schema
from site_builder.text.wording import counted

# Without allow-same-origin, a lesson's script can reach neither the notebook nor its kernel.
SANDBOX = "allow-scripts allow-downloads allow-popups allow-popups-to-escape-sandbox"


class Explainer:
    def __init__(self, page: Page) -> None:
        self._page = page

    @property
    def results(self) -> dict[str, Any]:
        """What `results.json` holds."""
        return results(self._page.main)

    def save(self, path: str | PathLike[str], format: Format | None = None) -> Path:
        """Write it as `pca-explainer build -o PATH --format FORMAT` would, and return what was written."""
        lesson, asked = self._page.lesson, convert({"format": format}, Settings, "save").format
        kind, output = destination(Path(path).expanduser(), asked, lesson.settings.format, [lesson])
        if kind == "site":
            write_site(output, lesson_site(self._page))
        else:
            write_file(output, single_file(self._page, kind))
        return output

    def scores(self) -> pa.RecordBatchReader:
        """Every row's scores, a block at a time. `.read_pandas()` gathers them."""
        table, *_ = self._page.lesson.tables.values()
        return score_batches(self._page.main, lambda: load_with_schema(table.source, table.options)[1:])

    def save_scores(self, path: str | PathLike[str]) -> Path:
        """Write them as `pca-explainer scores -o PATH` would, and return the path."""
        output = Path(path).expanduser()
        check_scores_file(output, next(iter(self._page.lesson.tables.values())))
        write_scores(output, self.scores())
        return output

    def __repr__(self) -> str:
        return f"<Explainer: {self._page.lesson.title}, {counted(len(self._page.slides), 'slide')}>"

    def _repr_html_(self) -> str:
        html = single_file(self._page, "html").decode()
        return (
            f'<iframe title="{escape(self._page.lesson.title)}" width="100%" height="720" frameborder="0" '
            f'sandbox="{SANDBOX}" allow="fullscreen *; clipboard-write *" srcdoc="{escape(html)}"></iframe>'
        )


def explain(data: Source | str | PathLike[str], *, scheduler: str | None = None, **options: Any) -> Explainer:
    """A lesson on a data frame, an array, a table file or a lesson folder. `options` are the keys of `lesson.toml`."""
    flags = {key: value for key, value in options.items() if value is not None}
    if isinstance(data, str | PathLike):
        path = Path(data).expanduser()
        if is_course(path):
            raise InputError(f"{path}: this folder has no lesson.toml. Name a table file or one lesson's folder.")
        (lesson,) = read_source(path, flags)
    else:
        lesson = table_lesson(data, flags)
    return Explainer(make_page(lesson, partial(analyze, scheduler=scheduler)))
