import altair as alt

from site_builder.charts.annotations import placed_names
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
        .encode(**equal_axes(bounds="[-reach, reach, -1, 1]"))
    )
    tips = from_origin().transform_calculate(tipX="scale('x', datum.rx)", tipY="scale('y', datum.ry)")
    # In a narrow plot, the circle gives up some of its width to long names.
    derived = {
        "reach": "length(nameForms) ? clamp(width / max(1, width - 130) / 1.12, 1, 1.6) : 1",
        "idealHeight": "width",
    }
    return themed_spec(alt.layer(rings, *arrows(tips), *placed_names(), *axis_titles()), derived=derived)
