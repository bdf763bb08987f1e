import altair as alt

from site_builder.analysis.computing import MOST_DIGITS, POWERS
from site_builder.charts import phrases
from site_builder.charts.layers import axis_titles, expr, named_data, themed_spec, tooltip
from site_builder.charts.specs import Spec
from site_builder.locales import gettext, pgettext

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def main() -> Spec:
    labels = [f"10⁻{str(power).translate(SUPERSCRIPTS)}" for power in range(POWERS.stop)]
    axis = alt.Axis(
        title=None, values=list(POWERS), labelExpr=f"{labels}[datum.value]", labelFontSize=13, labelPadding=9
    )
    x = alt.X("power:Q", scale=alt.Scale(domain=[POWERS.start - 0.4, POWERS.stop - 0.6], nice=False), axis=axis)
    y = alt.Y("digits:Q", scale=alt.Scale(domain=[0, MOST_DIGITS]), axis=alt.Axis(title=None, tickCount=8))
    tried, color = named_data("tried").encode(x=x, y=y), expr("datum.route ? second : accent")
    svd, correlation = (phrases.literal(name) for name in (gettext("SVD"), pgettext("the method", "correlation")))
    method = f"datum.route ? {correlation} : {svd}"
    lines = tried.mark_line(strokeWidth=2.5, color=color).encode(detail="route:N")
    points = tried.mark_point(
        shape=expr("datum.route ? 'square' : 'circle'"),
        size=expr("datum.route ? 110 : 70"),
        stroke=color,
        fill=expr("datum.zero ? paper : datum.route ? second : accent"),
        opacity=1,
    ).encode(tooltip=tooltip({gettext("method"): method, gettext("digits"): "format(datum.digits, '.1f')"}))
    names = tried.transform_filter("datum.power == 5").mark_text(
        text=expr(method),
        color=color,
        align=expr("datum.route ? 'right' : 'left'"),
        dx=expr("datum.route ? -9 : 9"),
        dy=expr("datum.route ? 10 : -12"),
        fontSize=14,
        fontWeight=600,
    )
    titles = axis_titles(
        phrases.gettext("thickness of the cloud ÷ its length"), phrases.gettext("correct digits in the last eigenvalue")
    )
    return themed_spec(
        alt.layer(lines, points.encode(order=alt.Order("route:Q", sort="descending")), names, *titles),
        margin=(12, 12, 44, 54),
    )
