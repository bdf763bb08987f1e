"""Layers for what the page draws beside a map or over it, and a saved or printed copy must draw itself."""

import altair as alt

from site_builder.charts.layers import Layer, between, expr, single_datum
from site_builder.charts.theme import SHAPES


def annotations() -> list[Layer]:
    """The names on the map, and the legends of the reader's colors and shapes."""
    return [*placed_names(), _legend(0), _legend(1)]


def placed_names() -> list[Layer]:
    """Those of the parameter `placedNames`, as scripts/row-names.js writes them on the page."""
    names = single_datum().transform_calculate(name="placedNames").transform_flatten(["name"])
    kind, color = "datum.name.kind", "datum.name.color"
    left, top, right, bottom = (f"datum.name.box[{index}]" for index in range(4))
    leaders = names.transform_filter("datum.name.leader").mark_rule(
        strokeWidth=expr(f"{kind} == 'feature' ? 1 : 0.6"), strokeDash=expr(f"{kind} == 'feature' ? [2, 2] : [1, 0]")
    )
    underlines = names.transform_filter(f"{kind} == 'group'").mark_rule(
        color=expr("ellipseColors[datum.name.index]"), strokeWidth=2.5
    )
    outside = f"{kind} == 'supplementary' || {kind} == 'feature' && datum.name.index < 0"
    text = {
        "x": expr(f"({left} + {right}) / 2"),
        "y": expr(f"{top} + datum.name.size - 1"),
        "text": expr("datum.name.lines"),
        "baseline": "alphabetic",
        "fontSize": expr("datum.name.size"),
        "lineHeight": expr("datum.name.size + 1"),
        "fontWeight": expr(f"{kind} == 'feature' ? 600 : {kind} == 'center' || {kind} == 'group' ? 700 : 400"),
        "fontStyle": expr(f"{outside} ? 'italic' : 'normal'"),
    }
    return [
        leaders.encode(**between(*(f"datum.name.leader[{index}]" for index in range(4)))),
        names.mark_text(stroke=expr("paper"), strokeWidth=3, strokeJoin="round", opacity=0.85, **text),
        names.mark_text(color=expr(f"{color} == 'ink' ? ink : {color} == 'second' ? second : muted"), **text),
        underlines.encode(**between(left, f"{bottom} + 1", right, f"{bottom} + 1")),
    ]


def line_legend(names: list[str], colors: list[str], dashes: list[list[int]], widths: list[float]) -> Layer:
    """A layer with no marks, for an exported chart whose key is HTML in the page. Names and colors are expressions."""
    scale = alt.Scale(domain=expr(f"[{', '.join(names)}]"), range=[expr(color) for color in colors])
    legend = alt.Legend(
        title=None,
        orient="top",
        columns=2,
        labelLimit=0,
        symbolType="stroke",
        symbolSize=300,
        symbolOpacity=1,
        symbolDash=expr(f"{dashes}[datum.index]"),
        symbolStrokeWidth=expr(f"{widths}[datum.index]"),
    )
    return (
        single_datum()
        .transform_filter("false")
        .mark_point()
        .encode(stroke=alt.Stroke("key:N", scale=scale, legend=legend))
    )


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
