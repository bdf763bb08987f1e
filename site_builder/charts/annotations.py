"""Layers for what the page draws beside a map or over it, and a saved or printed copy must draw itself."""

import altair as alt

from site_builder.charts.layers import Layer, between, expr, single_datum
from site_builder.charts.theme import SHAPES

NAME_SIZE, CENTER_SIZE = 11, 13


def annotations() -> list[Layer]:
    """The points' names, from the parameter `placedNames`, and the legends of the reader's colors and shapes."""
    return [*_names(), _legend(0), _legend(1)]


def _names() -> list[Layer]:
    names = single_datum().transform_calculate(name="placedNames").transform_flatten(["name"])
    leaders = names.transform_filter("datum.name.leader").mark_rule(strokeWidth=0.6)
    center = "datum.name.kind == 'center'"
    text = {
        "x": expr("datum.name.x"),
        "y": expr("datum.name.y"),
        "text": expr("datum.name.text"),
        "align": "left",
        "baseline": "alphabetic",
        "fontSize": expr(f"{center} ? {CENTER_SIZE} : {NAME_SIZE}"),
        "fontWeight": expr(f"{center} ? 'bold' : 'normal'"),
        "fontStyle": expr("datum.name.kind == 'supplementary' ? 'italic' : 'normal'"),
    }
    return [
        leaders.encode(**between(*(f"datum.name.leader[{index}]" for index in range(4)))),
        names.mark_text(stroke=expr("paper"), strokeWidth=3, strokeJoin="round", opacity=0.85, **text),
        names.mark_text(color=expr(f"{center} ? ink : muted"), **text),
    ]


def _legend(index: int) -> Layer:
    """A layer with no marks, whose scale of shapes brings the legend along."""
    legend = f"legends[{index}]"
    # Vega-Lite takes no expression for a legend's title, so that is an entry with no symbol, before the first.
    entries = f"sequence(-1, {legend} ? {legend}.names.length : -1)"
    steps = f"(indexof({legend}.names, '') == 0 ? lastindexof({legend}.names, '') : -1)"
    end = f"datum.value == 0 || datum.value == {steps} ? format({legend}.range[datum.value ? 1 : 0], ',.4~r') : ''"
    entry = f"datum.value > {steps} ? {legend}.names[datum.value] : {end}"
    # A legend's shapes repeat as a scale's do, and Vega-Lite takes expressions in a range but not for one.
    shapes = [expr(f"{legend} && {legend}.shapes[{(at - 1) % len(SHAPES)}] || 'circle'") for at in range(len(SHAPES))]
    return (
        single_datum()
        .transform_filter("false")
        .mark_point(filled=True)
        .encode(
            color=alt.value(expr(f"{legend}.colors[datum.value] || 'transparent'")),
            shape=alt.Shape(
                "entry:N",
                scale=alt.Scale(domain=expr(entries), range=shapes),
                legend=alt.Legend(
                    title=None,
                    labelExpr=f"datum.value < 0 ? {legend}.title : {entry}",
                    symbolOpacity=1,
                    symbolSize=60,
                ),
            ),
        )
    )
