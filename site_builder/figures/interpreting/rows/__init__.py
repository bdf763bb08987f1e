"""A sortable table of the rows on the two shown components: their scores, cos² and contributions."""

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.lessons import prose
from site_builder.locales import deferred
from site_builder.text.findings import guessed_rows

LINES = 100


class Data(Contract):
    lines: int  # listed at first, and added at a time
    decimals: int  # of a contribution's percentage


class Content(FigureContent):
    data: Data
    has_guessed: bool


def content(analysis: Analysis, options: FigureOptions) -> Content:
    # The more rows share a component, the more decimals their shares need.
    data = Data(LINES, max(1, len(str(analysis.dataset.rows)) - 1))
    return Content(data=data, has_guessed=bool(guessed_rows(analysis).any()))


def describe(analysis: Analysis) -> str:
    return prose.gettext("A table of the rows’ scores, cos² and contributions on the two shown components.")


FIGURE = Figure(title=deferred.gettext("Rows"), describe=describe, content=content, needs=("rows",))
