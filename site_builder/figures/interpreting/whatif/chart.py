import altair as alt

from site_builder.charts.annotations import annotations
from site_builder.charts.layers import axis_titles, between, equal_axes, expr, single_datum, themed_spec
from site_builder.charts.scores import landmarks, points
from site_builder.charts.specs import Spec

# One number each, so that the rows are drawn again only when the moved point widens the plot.
EDGES = {
    "west": "min(bounds[0], trail ? trail[2] : 0)",
    "east": "max(bounds[1], trail ? trail[2] : 0)",
    "south": "min(bounds[2], trail ? trail[3] : 0)",
    "north": "max(bounds[3], trail ? trail[3] : 0)",
}


def main() -> Spec:
    moved = single_datum().transform_filter("trail")
    x, y, x2, y2 = (f"scale('{axis}', trail[{index}])" for index, axis in enumerate("xyxy"))
    layers = [
        points(0.45).encode(**equal_axes(bounds=f"[{', '.join(EDGES)}]")),
        landmarks(),
        moved.mark_rule(color=expr("accent"), strokeWidth=2).encode(**between(x, y, x2, y2)),
        moved.mark_point(x=expr(x), y=expr(y), size=320, opacity=1, color=expr("accent")),
        moved.mark_point(x=expr(x2), y=expr(y2), size=170, opacity=1, fill=expr("accent"), stroke=expr("paper")),
    ]
    return themed_spec(
        alt.layer(*layers, *annotations(), *axis_titles()),
        params={"trail": None},
        derived=EDGES,
        keys={"points": "row"},
    )
