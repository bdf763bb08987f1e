"""The correlation circle: each feature's correlations with the two shown components, as an arrow.

An arrow's squared length is its cos², so one that reaches the circle lies wholly in the plane. It needs no rows.
"""

from site_builder.analysis import Analysis
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.plane import MOST_BARS
from site_builder.lessons import prose
from site_builder.locales import deferred


class Content(FigureContent):
    most: int


def content(analysis: Analysis, options: FigureOptions) -> Content:
    return Content(most=MOST_BARS)


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "An arrow for each feature, at its correlations with the two shown components. The plane of PC1 and PC2 shows "
        "{feature} best.",
        feature="{{ best_shown }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Correlation circle"),
    describe=describe,
    charts=("main",),
    content=content,
)
