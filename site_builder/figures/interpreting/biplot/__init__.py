"""The projection with an arrow for each feature. One stated factor stretches all arrows, so angles are not distorted.

An arrow fades as the plane shows less of its feature (cos²). Of many features, the strongest are drawn.
"""

from typing import Literal

from site_builder.analysis import Analysis
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.charts.plane import ELLIPSE_LEVEL, MOST_BARS, SMALLEST_ELLIPSE


class Options(FigureOptions, frozen=True):
    # What an arrow's two coordinates are: the feature's correlations with the components, or its weights in them.
    arrows: Literal["correlations", "weights"] = "correlations"


def content(analysis: Analysis, options: Options) -> Content:
    notes = {"most": MOST_BARS, "level": ELLIPSE_LEVEL, "smallest": SMALLEST_ELLIPSE}
    return {"params": {"arrows": options.arrows}, "template": notes}


FIGURE = Figure(
    title="Biplot",
    description=(
        "The scores of {{ rows_drawn }} rows, with arrows for the features. A step up PC1 mainly {{ direction(1) }}."
    ),
    charts=("main",),
    content=content,
    options=Options,
    needs=("rows",),
    legend=True,
)
