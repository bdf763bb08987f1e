"""How many digits of the last eigenvalue each method gets right, as the table's cloud is pressed flat."""

from __future__ import annotations

from site_builder.analysis import Analysis
from site_builder.analysis.computing import MOST_DIGITS, POWERS, REPEATS, agreeing_digits, flattened
from site_builder.figures.experiments import provenance
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.shared import records
from site_builder.figures.theme import alt, axis_titles, expr, finish, source

NAMES = ("SVD", "correlation")
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def chart() -> Spec:
    labels = [f"10⁻{str(power).translate(SUPERSCRIPTS)}" for power in range(POWERS.stop)]
    axis = alt.Axis(
        title=None, values=list(POWERS), labelExpr=f"{labels}[datum.value]", labelFontSize=13, labelPadding=9
    )
    x = alt.X("power:Q", scale=alt.Scale(domain=[POWERS.start - 0.4, POWERS.stop - 0.6], nice=False), axis=axis)
    y = alt.Y("digits:Q", scale=alt.Scale(domain=[0, MOST_DIGITS]), axis=alt.Axis(title=None, tickCount=8))
    tried, color = source("tried").encode(x=x, y=y), expr("datum.route ? second : accent")
    lines = tried.mark_line(strokeWidth=2.5, color=color).encode(detail="route:N")
    points = tried.mark_point(
        shape=expr("datum.route ? 'square' : 'circle'"),
        size=expr("datum.route ? 110 : 70"),
        stroke=color,
        fill=expr("datum.zero ? paper : datum.route ? second : accent"),
        opacity=1,
    ).encode(tooltip=["method:N", alt.Tooltip("digits:Q", format=".1f")])
    names = tried.transform_filter("datum.power == 5").mark_text(
        text=expr("datum.method"),
        color=color,
        align=expr("datum.route ? 'right' : 'left'"),
        dx=expr("datum.route ? -9 : 9"),
        dy=expr("datum.route ? 10 : -12"),
        fontSize=14,
        fontWeight=600,
    )
    titles = axis_titles("'thickness of the cloud ÷ its length'", "'correct digits in the last eigenvalue'")
    return finish(
        alt.layer(lines, points.encode(order=alt.Order("route:Q", sort="descending")), names, *titles),
        margin=(12, 12, 44, 54),
    )


def content(analysis: Analysis, options: FigureOptions) -> Content:
    tried = [
        point | {"route": route, "method": NAMES[route]}
        for route, ratios in enumerate(flattened(analysis))
        for point in records(power=POWERS, digits=agreeing_digits(ratios, 1.0).round(2), zero=ratios == 0)
    ]
    return {"datasets": {"tried": tried}, "template": {"repeats": REPEATS, "provenance": provenance(analysis)}}


FIGURE = Figure(
    title="Where digits are lost",
    description=(
        "Correct digits against the thinness of the cloud. At a millionth of its length, "
        "SVD keeps {{ correct_digits('svd', 6) }} and the correlation method {{ correct_digits('correlation', 6) }}."
    ),
    charts={"main": chart},
    content=content,
    needs=("rows",),
    follows_selection=False,
)
