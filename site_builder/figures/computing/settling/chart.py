import altair as alt

from site_builder.charts.layers import axis_titles, expr, named_data, percent_tooltip, themed_spec, with_percents
from site_builder.charts.specs import Spec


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
        x=expr("width + 8"), align="left", color=color, fontWeight=600, text=expr("'PC' + datum.pc")
    )
    layers = alt.layer(
        whole.mark_rule(strokeDash=[5, 4]),
        lines.encode(detail=["pc:N", "order:N"]),
        with_percents(dots, "share").encode(tooltip=["rows:Q", percent_tooltip("share", "share")]),
        names,
        *axis_titles("'rows seen so far'", "'share of the variance'"),
    )
    return themed_spec(layers, params={"order": "file"}, margin=(12, 40, 42, 54))
