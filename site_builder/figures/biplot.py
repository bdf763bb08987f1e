"""The projection with an arrow for each feature. One stated factor stretches all arrows, so angles are not distorted.

An arrow fades as the plane shows less of its feature (cos²). Of many features, the strongest are drawn.
"""

from __future__ import annotations

from typing import Literal

from site_builder.analysis import Analysis
from site_builder.figures.arrows import NAME_EMS, arrows, used_features
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.projection import ELLIPSE_LEVEL, SMALLEST_ELLIPSE, ellipses, points
from site_builder.figures.shared import MOST_BARS
from site_builder.figures.theme import alt, axis_titles, expr, finish, plane

# The scores' bounds, widened where the origin lies so near an edge that arrows would have no room.
FRAME = (
    "[min(bounds[0], -0.7 * bounds[1]), max(bounds[1], -0.7 * bounds[0]),"
    " min(bounds[2], -0.7 * bounds[3]), max(bounds[3], -0.7 * bounds[2])]"
)


class Options(FigureOptions, frozen=True):
    # What an arrow's two coordinates are: the feature's correlations with the components, or its weights in them.
    arrows: Literal["correlations", "weights"] = "correlations"


def chart() -> Spec:
    across = "(datum.ax < 0 ? datum.originX : width - datum.originX)"
    up = "(datum.ay < 0 ? height - datum.originY : datum.originY)"
    tips = (
        used_features()
        .transform_calculate(
            ax="arrows == 'weights' ? datum.wx : datum.rx", ay="arrows == 'weights' ? datum.wy : datum.ry"
        )
        .transform_calculate(
            fits=f"min(max(0.6 * {across}, {across} - 12 * {NAME_EMS} - 5) / max(abs(datum.ax), 1e-9),"
            f" 0.85 * {up} / max(abs(datum.ay), 1e-9)) / (scale('x', 1) - datum.originX)"
        )
        .transform_joinaggregate(allFit="min(fits)")
        # Rounded down to two digits, so that the stated factor is the exact one.
        .transform_calculate(digit="pow(10, floor(log(datum.allFit) / LN10) - 1)")
        .transform_calculate(factor="floor(datum.allFit / datum.digit) * datum.digit")
        .transform_calculate(tipX="scale('x', datum.ax * datum.factor)", tipY="scale('y', datum.ay * datum.factor)")
    )
    stated = tips.transform_aggregate(factor="min(factor)").mark_text(
        x=expr("width"),
        y=-8,
        align="right",
        fontSize=11,
        color=expr("muted"),
        text=expr("'arrows: ' + arrows + ' × ' + format(datum.factor, ',.2~r')"),
    )
    rows = [layer.encode(**plane(bounds="frame")) for layer in (points(0.5), ellipses())]
    return finish(
        alt.layer(*rows, *arrows(tips), stated.properties(name="factor"), *axis_titles()),
        params={"arrows": "correlations"},
        derived={"frame": FRAME},
        margin=(18, 12, 42, 54),
        keys={"points": "row"},
    )


def content(analysis: Analysis, options: Options) -> Content:
    notes = {"most": MOST_BARS, "level": ELLIPSE_LEVEL, "smallest": SMALLEST_ELLIPSE}
    return {"params": {"arrows": options.arrows}, "template": notes}


FIGURE = Figure(
    title="Biplot",
    description=(
        "The scores of {{ rows_drawn }} rows, with arrows for the features. A step up PC1 mainly {{ direction(1) }}."
    ),
    charts={"main": chart},
    content=content,
    options=Options,
    needs=("rows",),
    legend=True,
)
