"""What a careful analyst would look at first, each with the option that deals with it."""

from markupsafe import Markup

from site_builder.analysis import Analysis
from site_builder.analysis.checks import checks
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.reading.options import with_options
from site_builder.lessons import prose
from site_builder.locales import deferred

TITLES = {
    "dropped": deferred.gettext("Many rows were dropped"),
    "filled": deferred.gettext("Many values are estimates"),
    "far_off": deferred.gettext("The projected rows do not fit"),
    "dominant_row": deferred.gettext("One row makes a component"),
    "small_sample": deferred.gettext("Few rows"),
    "sum": deferred.gettext("Counted twice"),
    "skew": deferred.gettext("A log would serve better"),
    "totals": deferred.gettext("Totals, not makeup"),
    "orientation": deferred.gettext("Rows and columns may be swapped"),
    "code": deferred.gettext("A measurement or a code?"),
    "coordinates": deferred.gettext("Places among the measurements"),
    "one_feature": deferred.gettext("Only one feature"),
    "lost_group": deferred.gettext("Gaps took a group"),
    "off_scale": deferred.gettext("Not on the survey’s scale"),
    "zeros": deferred.gettext("Zeros that may be gaps"),
    "empty_rows": deferred.gettext("Rows with no values"),
    "sample_sheet": deferred.gettext("Samples that the table lacks"),
    "unplaced": deferred.gettext("Left off the map"),
    "few_rows": deferred.gettext("Rows could be worked out"),
}
READING = deferred.gettext("How the file was read")


class Content(FigureContent):
    checks: list[tuple[str, Markup]]  # each one's title and text


def content(analysis: Analysis, options: FigureOptions) -> Content:
    return Content(checks=[(str(TITLES.get(code, READING)), with_options(text)) for code, text in checks(analysis)])


def describe(analysis: Analysis) -> str:
    return prose.gettext("A list of what to check before trusting this PCA, and what to do about each.")


FIGURE: Figure[FigureOptions] = Figure(
    title=deferred.gettext("Checks"),
    describe=describe,
    content=content,
    follows_selection=False,
)
