import altair as alt

from site_builder.charts import phrases
from site_builder.charts.layers import axis_titles, expr, named_data, single_datum, themed_spec
from site_builder.charts.specs import Spec
from site_builder.pca.compare import STRONG_CORRELATION


def main() -> Spec:
    points = named_data("points")
    ticks = alt.Axis(title=None, tickCount=expr("max(2, width / 90)"))
    x = alt.X("difference:Q", scale=alt.Scale(domain=expr("axis.domain"), nice=False, zero=False), axis=ticks)
    y = alt.Y("importance:Q", scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(title=None, tickCount=5))
    line = (
        single_datum().transform_calculate(importance=str(STRONG_CORRELATION)).mark_rule(strokeDash=[4, 4]).encode(y=y)
    )
    color = expr("!datum.different ? muted : datum.important ? accent : second")
    dots = points.mark_point(
        shape=expr("datum.important ? 'circle' : 'diamond'"),
        size=expr("pointSize"),
        fill=color,
        stroke=color,
        strokeWidth=1.2,
        fillOpacity=expr("datum.different ? 0.75 : 0.001"),
        opacity=1,
        cursor="pointer",
    ).encode(x=x, y=y, tooltip="name:N")
    ring = points.transform_filter("datum.feature == examined").mark_point(
        size=expr("pointSize + 170"), stroke=expr("ink"), strokeWidth=1.5, opacity=1
    )
    titles = axis_titles("axis.title", phrases.gettext("importance: largest |r|"))
    return themed_spec(
        alt.layer(line, ring.encode(x=x, y=y), dots, *titles),
        params={"axis": {"domain": [0, 1], "title": ""}, "examined": -1, "pointSize": 60},
        margin=(12, 14, 42, 54),
    )
