from typing import Any

import altair as alt

from site_builder.charts.layers import Layer, by_group, expr, fitted_name, named_data, themed_spec
from site_builder.charts.specs import Spec
from site_builder.figures.reading.matrix import BINS, INSET


def _x(panels: str) -> Any:
    return expr(f"({panels}) * panelWidth")


def _y(panels: str) -> Any:
    return expr(f"({panels}) * panelHeight")


def _inside(share: str) -> str:
    return f"{INSET} + {1 - 2 * INSET} * ({share})"


def main() -> Spec:
    panels = named_data("panels").transform_calculate(
        on="switchesOn[datum.columnSwitch] && switchesOn[datum.rowSwitch]"
    )
    found, lit = (
        f"(datum.columnFeature == {name} || datum.rowFeature == {name})" for name in ("examinedFeature", "litFeature")
    )
    frames = panels.mark_rect(
        x=expr("datum.column * panelWidth + 3"),
        x2=expr("(datum.column + 1) * panelWidth - 3"),
        y=expr("datum.line * panelHeight + 3"),
        y2=expr("(datum.line + 1) * panelHeight - 3"),
        fill=expr(f"{found} ? accent : grid"),
        fillOpacity=expr(f"{found} ? 0.08 : {lit} ? 0.7 : 0.001"),
        stroke=expr("datum.on ? used : unused"),
        strokeDash=expr("datum.on ? [1, 0] : [4, 4]"),
        strokeWidth=1.2,
        cornerRadius=5,
    )
    middle = {"x": _x("datum.column + 0.5"), "y": _y("datum.line + 0.5")}
    correlations = panels.transform_filter("datum.column > datum.line").mark_text(
        **middle,
        text=expr("(panelWidth > 80 ? 'r = ' : '') + datum.r"),
        fontSize=expr("clamp(panelWidth / 9, 11, 16)"),
        color=expr("datum.on ? ink : muted"),
    )
    points = (
        named_data("rows")
        .transform_calculate(pair="sequence(size * size)")
        .transform_flatten(["pair"])
        .transform_calculate(column="datum.pair % size", line="floor(datum.pair / size)")
        .transform_filter("datum.column < datum.line")
        .transform_calculate(gap="(datum.filled >> datum.column | datum.filled >> datum.line) & 1")
        .mark_point(
            filled=True,
            x=_x(f"datum.column + {_inside('datum.shares[datum.column]')}"),
            y=_y(f"datum.line + {_inside('1 - datum.shares[datum.line]')}"),
            size=expr("clamp(panelWidth * panelHeight / 1000, 6, 24) * (rowCount < 60 ? 2 : 1)"),
            opacity=expr("brushed && !brushed[datum.row] ? 0.07 : 0.7"),
            fillOpacity=expr("datum.gap ? 0.15 : 1"),
            stroke=expr("datum.gap ? ink : null"),
            strokeWidth=0.8,
        )
        .encode(**by_group())
    )
    histograms = (
        named_data("bins")
        .mark_rect(
            x=_x(f"datum.column + {_inside(f'datum.bin / {BINS}')}"),
            x2=_x(f"datum.column + {_inside(f'(datum.bin + 0.9) / {BINS}')}"),
            y=_y(f"datum.column + {_inside('1 - datum.low')}"),
            y2=_y(f"datum.column + {_inside('1 - datum.high')}"),
            opacity=0.85,
        )
        .encode(**by_group(shape=False))
    )
    diagonal = panels.transform_filter("datum.column == datum.line")
    font, mark = "(min(panelWidth, panelHeight) > 100 ? 12 : 10)", "(datum.on ? '✓ ' : '✕ ')"

    def names(room: str, **place: Any) -> Layer:
        """They stand on the panels' edge, and a second line grows away from it."""
        lines = fitted_name(f"{room} - 4 - {font}", "2", font, feature="datum.columnFeature")
        marked = f"datum.lines[1] ? [{mark} + datum.lines[0], datum.lines[1]] : {mark} + datum.lines[0]"
        return diagonal.transform_calculate(lines=lines).mark_text(
            text=expr(marked),
            color=expr("datum.on ? used : unused"),
            fontSize=expr(font),
            fontWeight=600,
            lineHeight=expr(font),
            dy=expr(f"(1 - length(datum.lines)) * {font}"),
            limit=expr(f"{room} - 2"),
            **place,
        )

    tops, sides = names("panelWidth", x=middle["x"], y=-6), names("panelHeight", x=-6, y=middle["y"], angle=270)
    ranges = diagonal.mark_text(
        x=middle["x"], y=expr("height + 9"), text=expr("datum.range"), color=expr("muted"), fontSize=11,
        limit=expr("panelWidth - 4"),
    )  # fmt: skip
    return themed_spec(
        alt.layer(frames, correlations, points, histograms, tops.encode(tooltip="name:N"), sides, ranges),
        params={"size": 1},
        derived={"panelWidth": "width / size", "panelHeight": "height / size", "idealHeight": "width"},
        margin=(26, 2, 20, 26),
        renderer="svg",
    )
