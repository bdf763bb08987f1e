"""The projection with an arrow for each feature. One stated factor stretches all arrows, so angles are not distorted.

An arrow fades as the plane shows less of its feature (cos²). Of many features, the strongest are drawn.
"""

from typing import Literal

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.ellipses import ScoresContent
from site_builder.charts.figure import Figure, FigureOptions
from site_builder.charts.plane import MOST_BARS
from site_builder.lessons import prose
from site_builder.locales import deferred

Arrows = Literal["correlations", "weights"]


class Options(FigureOptions, frozen=True):
    # What an arrow's two coordinates are: the feature's correlations with the components, or its weights in them.
    arrows: Arrows = "correlations"


class Params(Contract):
    arrows: Arrows


class Content(ScoresContent):
    params: Params
    most: int


def content(analysis: Analysis, options: Options) -> Content:
    return Content(params=Params(options.arrows), most=MOST_BARS)


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "The scores of {count} row, with arrows for the features. A step up PC1 mainly {direction}.",
        "The scores of {count} rows, with arrows for the features. A step up PC1 mainly {direction}.",
        "rows_drawn()",
        direction="{{ direction(1) }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Biplot"),
    describe=describe,
    charts=("main",),
    content=content,
    options=Options,
    needs=("rows",),
    legend="choice",
)
