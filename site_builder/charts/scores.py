"""The plot of the rows' scores, and its layers, which several figures draw on."""

import math

import altair as alt

from site_builder.charts.annotations import annotations
from site_builder.charts.ellipses import ELLIPSE_LEVEL, SMALLEST_ELLIPSE
from site_builder.charts.layers import (
    GOLDEN_RATIO,
    Layer,
    axis_titles,
    by_row,
    equal_axes,
    expr,
    map_height,
    named_data,
    single_datum,
    themed_spec,
)
from site_builder.charts.specs import Spec

RADIUS = math.sqrt(-2 * math.log(1 - ELLIPSE_LEVEL))  # of an ellipse, in standard deviations
# The bounds of the scores and of their ellipses, for a chart with the layers of `ellipse_reach`.
CLOUD = "[min(bounds[0], reachX[0]), max(bounds[1], reachX[1]), min(bounds[2], reachY[0]), max(bounds[3], reachY[1])]"


def points(opacity: float = 0.8) -> Layer:
    """A mark for each row, in the reader's colors and shapes."""
    # On a strip, equal scores are spread apart.
    spread = expr(f"yComponent ? 0 : (datum.row * {GOLDEN_RATIO} % 1 - 0.5) * min(80, height / 3)")
    return (
        named_data("scores")
        .mark_point(
            filled=True,
            size=expr("clamp(sqrt(width * height / rowCount) * 1.7, 10, rowCount > 20 ? 70 : 100)"),
            opacity=expr(f"brushed && !brushed[datum.row] ? 0.1 : rowCount > 1000 ? {opacity * 0.75} : {opacity}"),
            yOffset=spread,
        )
        .encode(**equal_axes(), **by_row())
        .properties(name="points")
    )


def landmarks() -> Layer:
    """Supplementary rows are hollow. A group's center is large, and outlined."""
    return (
        named_data("landmarks")
        .mark_point(
            x=expr("scale('x', datum.x)"),
            y=expr("scale('y', datum.y)"),
            shape=expr("datum.shape"),
            size=expr("datum.center ? 230 : 80"),
            fill=expr("datum.center ? datum.color : paper"),
            stroke=expr("datum.center ? ink : datum.color"),
            strokeWidth=2,
            opacity=1,
        )
        .properties(name="landmarks")
    )


def ellipses() -> Layer:
    """Each group's normal ellipse: a circle, mapped by the Cholesky factor of the group's covariance."""
    return (
        named_data("scores")
        .transform_filter("showEllipses && yComponent")
        .transform_calculate(total="datum.x + datum.y", grouped="rowGroups[datum.row]")
        .transform_filter("datum.grouped >= 0")
        .transform_aggregate(
            n="count()", mx="mean(x)", my="mean(y)", vx="variance(x)", vy="variance(y)", vt="variance(total)",
            groupby=["grouped"],
        )
        .transform_filter(f"datum.n >= {SMALLEST_ELLIPSE} && datum.vx > 0")
        .transform_calculate(lean="(datum.vt - datum.vx - datum.vy) / 2 / sqrt(datum.vx)", step="sequence(73)")
        .transform_flatten(["step"])
        .transform_calculate(u=f"{RADIUS} * cos(datum.step * PI / 36)", v=f"{RADIUS} * sin(datum.step * PI / 36)")
        .transform_calculate(
            x="datum.mx + sqrt(datum.vx) * datum.u",
            y="datum.my + datum.lean * datum.u + sqrt(max(0, datum.vy - datum.lean * datum.lean)) * datum.v",
        )
        .mark_line(strokeWidth=1.5, clip=True)
        .encode(color=alt.value(expr("ellipseColors[datum.grouped]")))
        .encode(**equal_axes(), detail="grouped:N", order="step:Q")
    )  # fmt: skip


def ellipse_reach() -> Layer:
    """A layer with no marks, which sets the parameters reachX and reachY to the ellipses' extent."""
    # Vega warns of the extent of nothing, so a blank row stands in. The origin is inside any map.
    rows = "showEllipses && yComponent && rowCount && bounds ? data('scores') : [{}]"
    drawn = f"datum.grouped >= 0 && datum.n >= {SMALLEST_ELLIPSE}"
    ends = {axis: f"{drawn} ? datum.m{axis} + datum.side * {RADIUS} * datum.s{axis} : 0" for axis in "xy"}
    return (
        single_datum()
        .transform_calculate(score=rows)
        .transform_flatten(["score"])
        .transform_calculate(x="datum.score.x", y="datum.score.y", grouped="rowGroups[datum.score.row]")
        .transform_aggregate(n="count()", mx="mean(x)", my="mean(y)", sx="stdev(x)", sy="stdev(y)", groupby=["grouped"])
        .transform_calculate(side="[-1, 1]")
        .transform_flatten(["side"])
        .transform_calculate(**ends)
        .transform_extent("x", "reachX")
        .transform_extent("y", "reachY")
        .transform_filter("false")
        .mark_point()
    )


def score_plot() -> Spec:
    """The rows on the two shown components."""
    rows = [layer.encode(**equal_axes(bounds="cloud")) for layer in (points(), ellipses())]
    return themed_spec(
        alt.layer(ellipse_reach(), *rows, landmarks(), *annotations(), *axis_titles()),
        derived={"cloud": CLOUD, "idealHeight": map_height("cloud")},
        keys={"points": "row"},
    )
