import altair as alt

from site_builder.charts import phrases
from site_builder.charts.layers import axis_titles, component_text, expr, named_data, percent_text, themed_spec, tooltip
from site_builder.charts.specs import Spec
from site_builder.locales import gettext


def main() -> Spec:
    x = alt.X("rows:Q", scale=alt.Scale(nice=False), axis=alt.Axis(title=None, tickCount=expr("width / 90")))
    y = alt.Y("share:Q", axis=alt.Axis(title=None, format="%", tickCount=6))
    color = expr("datum.pc == 1 ? accent : second")
    # Both orders set the axes, which so stay put. The file's stays faintly in view, to compare with.
    estimates = named_data("estimates").encode(x=x, y=y)
    opacity = expr("datum.order == order ? 1 : datum.order == 'file' ? 0.2 : 0")
    lines = estimates.mark_line(color=color, strokeWidth=2, opacity=opacity)
    dots = estimates.transform_filter("datum.order == order").mark_circle(color=color, size=45, opacity=1)
    whole = named_data("whole").encode(y=y)
    names = whole.mark_text(
        x=expr("width + 8"), align="left", color=color, fontWeight=600, text=expr(component_text("datum.pc"))
    )
    tip = tooltip({gettext("rows"): "format(datum.rows, ',')", gettext("share"): percent_text("datum.share")})
    layers = alt.layer(
        whole.mark_rule(strokeDash=[5, 4]),
        lines.encode(detail=["pc:N", "order:N"]),
        dots.encode(tooltip=tip),
        names,
        *axis_titles(phrases.gettext("rows seen so far"), phrases.gettext("share of the variance")),
    )
    return themed_spec(layers, params={"order": "file"}, margin=(12, 40, 42, 54))
