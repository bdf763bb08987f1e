"""The building blocks that charts are written with. Only a chart that is not in the cache imports this, and Altair."""

import json
import re
from typing import Any, Literal

import altair as alt

from site_builder.charts import phrases
from site_builder.charts.contracts import fields_of
from site_builder.charts.datasets import SharedParams
from site_builder.charts.labels.forms import MOST_FORMS
from site_builder.charts.specs import Spec
from site_builder.charts.theme import FONT, SHAPES, light_colors
from site_builder.text.wording import ROUNDING, percent

Layer = Any  # an Altair chart, whose methods mostly return Any
# Steps of this size, modulo 1, spread marks evenly without giving their order any meaning.
GOLDEN_RATIO = 0.618034
SHORT_AXIS = 170  # pixels: a shorter one has no room for its whole title
# An axis label that fits the margin.
SHORT_NUMBER = "datum.label.length > 6 ? format(datum.value, abs(datum.value) < 1 ? '.1~e' : '.3~s') : datum.label"
# The plot's height in a saved image and in print, unless a chart derives its own `idealHeight`. A map is as its cloud.
USUAL_HEIGHT = "clamp(0.6 * width, 170, 340)"


def expr(expression: str) -> Any:
    """A Vega expression. Users' text belongs in data and parameters, never here."""
    return alt.ExprRef(expression)


def named_data(name: str) -> alt.Chart:
    """A chart of a named data set: one of the shared ones, or one that the figure's content gives."""
    # Vega-Lite wants an encoding even where expressions place the marks.
    return alt.Chart(alt.NamedData(name)).encode()


def single_datum() -> alt.Chart:
    """A chart of one empty row, for a mark that parameters place."""
    return alt.Chart(alt.InlineData([{}])).encode()


def map_height(bounds: str = "bounds") -> str:
    """An expression for the `idealHeight` of a map, from the name of its bounds."""
    shape = f"({bounds}[3] - {bounds}[2]) / ({bounds}[1] - {bounds}[0] || 1)"
    return f"clamp(width * {shape}, max(185, 0.4 * width), 1.1 * width)"


def fitted_name(room: str, lines: str, size: str, name: str = "datum.name", feature: str = "datum.feature") -> str:
    """An expression for the lines of a feature's name: its fullest form within `room` pixels and so many lines."""
    forms = f"nameForms[{feature}]"
    chosen = ""
    for form in (f"{forms}[{rank}]" for rank in range(MOST_FORMS)):
        fits = f"{form} && {form}.ems * {size} <= {room} && length({form}.lines) <= {lines}"
        chosen += f"{fits} ? {form}.lines : "
    # The narrowest is last, and its one line is before it.
    last = f"peek({forms}).lines"
    narrowest = f"length({last}) <= {lines} ? {last} : {forms}[length({forms}) - 2].lines"
    return f"({forms} && length({forms}) ? ({chosen}{narrowest}) : [{name}])"


def stacked(size: str, field: str = "datum.lines") -> dict[str, Any]:
    """Properties of a text mark that center the lines of `fitted_name` on its place."""
    return {
        "text": expr(field),
        "fontSize": expr(size),
        "lineHeight": expr(f"{size} + 1"),
        "dy": expr(f"(1 - length({field})) * ({size} + 1) / 2"),
    }


def percent_text(share: str, decimals: int = 1, short: bool = False) -> str:
    """An expression for `wording.percent` of a share, which is a name or a field."""
    whole = 10 ** (decimals + 2)
    under, over = (phrases.literal(percent(edge, decimals, short)) for edge in (0.25 / whole, 1 - 0.25 / whole))
    steps = f"round({share} * {whole})"
    return (
        f"({share} < {ROUNDING} || {share} > {1 - ROUNDING} ? format(abs({share}), '.0%')"
        f" : {steps} == 0 ? {under} : {steps} == {whole} ? {over} : format({steps} / {whole}, '.{decimals}%'))"
    )


def tooltip(lines: dict[str, str]) -> Any:
    """The encoding for a tooltip, from each line's title and expression."""
    # Vega-Lite's own puts a title into an expression with only its quotes escaped.
    return alt.value(expr(f"{{{', '.join(f'{phrases.literal(title)}: {line}' for title, line in lines.items())}}}"))


def component_text(number: str) -> str:
    """An expression for "PC1", from one for the 1."""
    return phrases.gettext("PC{number}", number=number)


def between(x: str, y: str, x2: str, y2: str) -> dict[str, Any]:
    """Encodings for a rule from one pixel to another, each an expression. Vega-Lite drops a rule that has none."""
    return {channel: alt.value(expr(place)) for channel, place in {"x": x, "y": y, "x2": x2, "y2": y2}.items()}


def by_group(shape: bool = True) -> dict[str, Any]:
    """Encodings that color and shape a `group` index of the label. Only a chart on its own draws the legend."""
    color = alt.value(expr("groupColors[isValid(datum.group) ? datum.group : datum.value]"))
    if not shape:
        return {"color": color, "detail": "group:N"}
    scale = alt.Scale(domain=expr("sequence(groupNames.length)"), range=list(SHAPES))
    legend = alt.Legend(title=None, labelExpr="groupNames[datum.value]", symbolOpacity=1, symbolSize=60)
    return {"color": color, "shape": alt.Shape("group:N", scale=scale, legend=legend)}


def by_row() -> dict[str, Any]:
    """Encodings that color and shape a `row` index as the reader chose."""
    return {"color": alt.value(expr("rowColors[datum.row]")), "shape": alt.value(expr("rowShapes[datum.row]"))}


def component_title(axis: str) -> str:
    """An expression for "PC1 (73.0% of the variance)"."""
    number, share = f"{axis}Component", f"{axis}Share"
    title = phrases.gettext("PC{number} ({share} of the variance)", number=number, share=share)
    short = phrases.gettext("PC{number} ({share})", number=number, share=share)
    return f"(!{number} ? '' : {'width' if axis == 'x' else 'height'} < {SHORT_AXIS} ? {short} : {title})"


def axis_titles(x: str | None = None, y: str | None = None) -> list[alt.Chart]:
    """Layers for titles that are expressions, which a Vega-Lite axis does not take. By default, the components'."""
    x, y = x or component_title("x"), y or component_title("y")
    across = {"x": expr("width / 2"), "y": expr("height + 31"), "limit": expr("width + 20")}
    up = {"x": -46, "y": expr("height / 2"), "limit": expr("height + 16"), "angle": 270}
    return [
        single_datum().mark_text(text=expr(text), fontWeight=500, **place) for text, place in ((x, across), (y, up))
    ]


def equal_axes(
    x: str = "x", y: str = "y", *, bounds: str = "bounds", y_shown: str = "yComponent > 0"
) -> dict[str, Any]:
    """Encodings with equal units on both axes. `bounds` and `y_shown` are expressions."""
    unit = f"1.12 * max(({bounds}[1] - {bounds}[0]) / width, ({bounds}[3] - {bounds}[2]) / height)"

    def scale(first: int, length: str) -> alt.Scale:
        middle, half = f"({bounds}[{first}] + {bounds}[{first + 1}]) / 2", f"{unit} * {length} / 2"
        return alt.Scale(domain=expr(f"[{middle} - {half}, {middle} + {half}]"), nice=False, zero=False)

    def axis(length: str, shown: str) -> alt.Axis:
        ticks = expr(f"{shown} ? max(3, {length} / 90) : 1")
        return alt.Axis(title=None, tickCount=ticks, labelExpr=f"{shown} ? ({SHORT_NUMBER}) : ''")

    return {
        "x": alt.X(f"{x}:Q", scale=scale(0, "width"), axis=axis("width", "true")),
        "y": alt.Y(f"{y}:Q", scale=scale(2, "height"), axis=axis("height", y_shown)),
    }


def themed_spec(
    chart: Any,
    *,
    params: dict[str, Any] | None = None,
    derived: dict[str, str] | None = None,
    margin: tuple[int, int, int, int] = (8, 12, 42, 54),
    renderer: Literal["canvas", "svg"] = "canvas",
    keys: dict[str, str] | None = None,
    label: str = "",
) -> Spec:
    """A themed Vega-Lite spec.

    params    the chart's own parameters and their defaults; `derived` ones are expressions
    margin    top, right, bottom and left, in pixels. It is fixed, so that the plot never jumps
    keys      {mark's name: field that identifies a datum}, which halves the time to swap its data
    label     what the menu of downloads calls it, where its figure shows several charts
    """
    with alt.data_transformers.enable(consolidate_datasets=False):
        spec: Spec = chart.to_dict(validate=False)
    own = [{"name": name, "value": value} for name, value in (params or {}).items()]
    own += [{"name": name, "expr": expression} for name, expression in (derived or {}).items()]
    if "idealHeight" not in (derived or {}):
        own.append({"name": "idealHeight", "expr": map_height() if "bounds[" in json.dumps(spec) else USUAL_HEIGHT})
    words = set(re.findall(r"\w+", json.dumps([spec, own])))
    shared = light_colors() | {name: value for name, value in fields_of(SharedParams()).items() if name in words}
    if "legends" in words:
        spec["resolve"] = {"scale": {"shape": "independent"}}
    return spec | {
        "width": 560,
        "height": 340,
        "params": [{"name": name, "value": value} for name, value in shared.items()] + own,
        "config": _config(),
        "usermeta": {"margin": margin, "renderer": renderer, "keys": keys or {}, "label": label},
    }


def _config() -> Spec:
    ink, muted, grid, accent = ({"expr": name} for name in ("ink", "muted", "grid", "accent"))
    return {
        "font": FONT,
        "aria": False,
        "view": {"stroke": None},
        "mark": {"color": accent},
        "text": {"color": ink, "fontSize": 12},
        "rule": {"color": muted},
        "axis": {
            "domain": False,
            "ticks": False,
            "gridColor": grid,
            "labelColor": muted,
            "labelFontSize": 11,
            "labelPadding": 6,
            "labelOverlap": True,
            "labelFlush": False,
            "titleColor": ink,
            "titleFontSize": 12,
            "titleFontWeight": 500,
            "titlePadding": 6,
        },
        "axisY": {"minExtent": 30, "maxExtent": 36},
        "legend": {"labelColor": ink, "labelFontSize": 12},
    }
