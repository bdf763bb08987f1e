"""Each row's T² against its Q, with both limits, a ranked list, and the features that make the chosen row odd.

The `components` option says how many components are kept. Rows chosen or marked here are so in the projection too.
"""

from site_builder.analysis import Analysis
from site_builder.analysis.units import units_note
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.lessons import prose
from site_builder.lessons.prose import Counter
from site_builder.locales import deferred
from site_builder.pca.outliers import ALPHA, too_many

MOST_LISTED = 20


class Data(Contract):
    alpha: float  # the share of one normal cloud that is past each limit
    too_many: int  # rows past a limit, for one normal cloud
    most: int  # rows listed


class Content(FigureContent):
    data: Data
    units_note: str


def content(analysis: Analysis, options: FigureOptions) -> Content:
    data = Data(ALPHA, too_many(len(analysis.drawn.values)), MOST_LISTED)
    return Content(data=data, units_note=str(units_note(analysis.dataset) or ""))


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "Each row's T², how far out it lies along the {components}, against Q, its squared distance from them. "
        "Dashed lines mark the limits.",
        components=prose.npgettext(
            "far out along the …", "{count} kept component", "{count} kept components", Counter("kept")
        ),
    )


FIGURE = Figure(
    title=deferred.gettext("Outliers"),
    describe=describe,
    charts=("main",),
    content=content,
    needs=("rows",),
    legend="choice",
)
