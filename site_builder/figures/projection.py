"""The rows on two components, with the probe that rebuilds an observation."""

from __future__ import annotations

import math

from site_builder.figures.figure import Figure, FigureOptions, Spec
from site_builder.figures.theme import Layer, alt, axis_titles, by_group, expr, finish, plane, source

ELLIPSE_LEVEL = 0.95
SMALLEST_ELLIPSE = 5  # rows


def points(opacity: float = 0.8) -> Layer:
    # On a strip, golden-ratio steps spread equal scores apart without giving the height any meaning.
    spread = expr("yComponent ? 0 : (datum.row * 0.618034 % 1 - 0.5) * min(80, height / 3)")
    return (
        source("scores")
        .mark_point(
            filled=True,
            size=expr("clamp(sqrt(width * height / rowCount) * 1.7, 10, 70)"),
            opacity=expr(f"brushed && !brushed[datum.row] ? 0.1 : rowCount > 1000 ? {opacity * 0.75} : {opacity}"),
            yOffset=spread,
        )
        .encode(**plane(), **by_group())
        .properties(name="points")
    )


def ellipses() -> Layer:
    """Each group's normal ellipse: a circle, mapped by the Cholesky factor of the group's covariance."""
    radius = math.sqrt(-2 * math.log(1 - ELLIPSE_LEVEL))
    return (
        source("scores")
        .transform_filter("showEllipses && yComponent")
        .transform_calculate(total="datum.x + datum.y")
        .transform_aggregate(
            n="count()", mx="mean(x)", my="mean(y)", vx="variance(x)", vy="variance(y)", vt="variance(total)",
            groupby=["group"],
        )
        .transform_filter(f"datum.n >= {SMALLEST_ELLIPSE} && datum.vx > 0")
        .transform_calculate(lean="(datum.vt - datum.vx - datum.vy) / 2 / sqrt(datum.vx)", step="sequence(73)")
        .transform_flatten(["step"])
        .transform_calculate(u=f"{radius} * cos(datum.step * PI / 36)", v=f"{radius} * sin(datum.step * PI / 36)")
        .transform_calculate(
            x="datum.mx + sqrt(datum.vx) * datum.u",
            y="datum.my + datum.lean * datum.u + sqrt(max(0, datum.vy - datum.lean * datum.lean)) * datum.v",
        )
        .mark_line(strokeWidth=1.5, clip=True)
        .encode(**plane(), **by_group(shape=False), order="step:Q")
    )  # fmt: skip


def chart() -> Spec:
    return finish(alt.layer(points(), ellipses(), *axis_titles()), keys={"points": "row"})


FIGURE: Figure[FigureOptions] = Figure(
    title="Projection",
    description=(
        "{% if rows_drawn() %}A scatter plot of the scores of {{ rows_drawn }} rows{% else %}An empty plane{% endif %}"
        ", from {{ used_count('feature') }}, {{ scaling }}. PC1 explains {{ explained(1) }} of the variance, "
        "and the first two components {{ cumulative(2) }}."
    ),
    charts={"main": chart},
    content=lambda analysis, options: {"template": {"level": ELLIPSE_LEVEL, "smallest": SMALLEST_ELLIPSE}},
    legend=True,
)
