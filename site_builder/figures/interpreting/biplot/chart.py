import altair as alt

from site_builder.charts import phrases
from site_builder.charts.annotations import annotations
from site_builder.charts.layers import axis_titles, equal_axes, expr, map_height, themed_spec
from site_builder.charts.scores import CLOUD, ellipse_reach, ellipses, landmarks, points
from site_builder.charts.specs import Spec
from site_builder.figures.interpreting.arrows import arrows, from_origin

# The scores' bounds, widened where the origin lies so near an edge that arrows would have no room.
FRAME = (
    "[min(cloud[0], -0.7 * cloud[1]), max(cloud[1], -0.7 * cloud[0]),"
    " min(cloud[2], -0.7 * cloud[3]), max(cloud[3], -0.7 * cloud[2])]"
)


def main() -> Spec:
    across = "(datum.ax < 0 ? datum.originX : width - datum.originX)"
    up = "(datum.ay < 0 ? height - datum.originY : datum.originY)"
    # An arrow leaves room for its name, up to a point.
    room = f"max((width < 400 ? 0.45 : 0.65) * {across}, {across} - 7 * length(datum.name) - 10)"
    tips = (
        from_origin()
        .transform_calculate(
            ax="arrows == 'weights' ? datum.wx : datum.rx", ay="arrows == 'weights' ? datum.wy : datum.ry"
        )
        .transform_calculate(
            fits=f"min({room} / max(abs(datum.ax), 1e-9),"
            f" 0.85 * {up} / max(abs(datum.ay), 1e-9)) / (scale('x', 1) - datum.originX)"
        )
        .transform_joinaggregate(allFit="min(fits)")
        # Rounded down to two digits, so that the stated factor is the exact one.
        .transform_calculate(digit="pow(10, floor(log(datum.allFit) / LN10) - 1)")
        .transform_calculate(factor="floor(datum.allFit / datum.digit) * datum.digit")
        .transform_calculate(tipX="scale('x', datum.ax * datum.factor)", tipY="scale('y', datum.ay * datum.factor)")
    )
    factor = "format(datum.factor, ',.2~r')"
    of_weights = phrases.gettext("arrows: weights × {factor}", factor=factor)
    of_correlations = phrases.gettext("arrows: correlations × {factor}", factor=factor)
    stated = tips.transform_aggregate(factor="min(factor)").mark_text(
        x=expr("width"),
        y=-8,
        align="right",
        fontSize=11,
        color=expr("muted"),
        text=expr(f"arrows == 'weights' ? {of_weights} : {of_correlations}"),
    )
    rows = [layer.encode(**equal_axes(bounds="frame")) for layer in (points(0.5), ellipses())]
    return themed_spec(
        alt.layer(
            ellipse_reach(),
            *rows,
            landmarks(),
            *arrows(tips),
            *annotations(),
            stated.properties(name="factor"),
            *axis_titles(),
        ),
        params={"arrows": "correlations"},
        derived={"cloud": CLOUD, "frame": FRAME, "idealHeight": map_height("frame")},
        margin=(18, 12, 42, 54),
        keys={"points": "row"},
    )
