"""The correlation circle: each feature's correlations with the two shown components, as an arrow.

An arrow's squared length is its cos², so one that reaches the circle lies wholly in the plane. It needs no rows.
"""

from __future__ import annotations

from site_builder.figures.arrows import arrows, used_features
from site_builder.figures.figure import Figure, FigureOptions, Spec
from site_builder.figures.shared import MOST_BARS
from site_builder.figures.theme import alt, axis_titles, expr, finish, once, plane


def chart() -> Spec:
    rings = (
        once()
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
        .encode(**plane(bounds="[-1, 1, -1, 1]"))
    )
    tips = used_features().transform_calculate(tipX="scale('x', datum.rx)", tipY="scale('y', datum.ry)")
    return finish(alt.layer(rings, *arrows(tips), *axis_titles()))


FIGURE: Figure[FigureOptions] = Figure(
    title="Correlation circle",
    description=(
        "An arrow for each feature, at its correlations with the two shown components. The plane of PC1 and PC2 shows "
        "{{ best_shown }} best."
    ),
    charts={"main": chart},
    content=lambda analysis, options: {"template": {"most": MOST_BARS}},
)
