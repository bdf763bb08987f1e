import altair as alt

from site_builder.charts.layers import axis_titles, equal_axes, expr, single_datum, themed_spec
from site_builder.charts.specs import Spec
from site_builder.figures.interpreting.arrows import arrows, from_origin


def main() -> Spec:
    rings = (
        single_datum()
        .transform_calculate(x="0", y="0", cos2="[1, 0.5]")
        .transform_flatten(["cos2"])
        .mark_point(
            # A symbol's size is the area of the square around it.
            size=expr("datum.cos2 * pow(scale('x', 1) - scale('x', -1), 2)"),
            strokeDash=expr("datum.cos2 < 1 ? [3, 4] : [1, 0]"),
            strokeWidth=1,
            opacity=0.7,
            color=expr("muted"),
        )
        .encode(**equal_axes(bounds="[-1, 1, -1, 1]"))
    )
    tips = from_origin().transform_calculate(tipX="scale('x', datum.rx)", tipY="scale('y', datum.ry)")
    return themed_spec(alt.layer(rings, *arrows(tips), *axis_titles()), derived={"idealHeight": "width"})
