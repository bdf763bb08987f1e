import altair as alt

from site_builder.charts import phrases
from site_builder.charts.layers import axis_titles, component_text, equal_axes, expr, named_data, themed_spec
from site_builder.charts.specs import Spec


def main() -> Spec:
    place = equal_axes(bounds="reach", y_shown="true")
    look = {"color": expr("datum.half ? second : accent"), "shape": expr("datum.half ? 'square' : 'circle'")}
    points = named_data("points").mark_point(**look, filled=True, size=34, opacity=0.45).encode(**place)
    means = named_data("means").encode(**place)
    layers = alt.layer(
        points,
        means.mark_line(color=expr("ink"), strokeWidth=2.5),
        means.mark_point(**look, filled=True, size=220, opacity=1, stroke=expr("ink"), strokeWidth=2),
        *axis_titles(phrases.gettext("PC1 of the whole table"), component_text("2")),
    )
    return themed_spec(layers, params={"reach": [-1, 1, -1, 1]})
