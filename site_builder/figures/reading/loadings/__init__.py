"""Each feature's weight in the two shown components: bars, or curves where the features lie along an axis."""

from typing import Literal

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.plane import MOST_BARS, bars_height
from site_builder.lessons import prose
from site_builder.locales import deferred

Measure = Literal["weights", "correlations"]


class Options(FigureOptions, frozen=True):
    measure: Measure = "weights"


class Params(Contract):
    measure: Measure
    name_length: int  # of the longest


class Content(FigureContent):
    params: Params
    most: int


def content(analysis: Analysis, options: Options) -> Content:
    as_curves = len(analysis.names) > MOST_BARS and analysis.dataset.positions is not None
    params = Params(options.measure, max(map(len, analysis.names)))
    if as_curves:
        return Content(params=params, most=MOST_BARS, charts=("curves",))
    return Content(params=params, most=MOST_BARS, charts=("bars",), height=bars_height(len(analysis.names)))


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "Each feature's weight in the two shown components. The largest in PC1 is that of {feature}, {loading}. "
        "A step up PC1 mainly {direction}.",
        feature="{{ leading(1) }}",
        loading="{{ loading(1) }}",
        direction="{{ direction(1) }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Loadings"),
    describe=describe,
    charts=("bars", "curves"),
    content=content,
    options=Options,
)
