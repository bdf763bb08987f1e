"""The chart layers that the figures of a comparison share."""

from typing import Any

from site_builder.charts.layers import Layer, expr


def halo(chart: Layer, writing: dict[str, Any]) -> Layer:
    """An outline in the page's color, to go under the same text where it crosses other marks."""
    return chart.mark_text(**writing, stroke=expr("paper"), strokeWidth=4, strokeJoin="round")


def faded(color: str, opacity: float) -> str:
    """An expression for a color that shows through, from one for the color."""
    parts = " + ',' + ".join(f"rgb({color}).{channel}" for channel in "rgb")
    return f"'rgba(' + {parts} + ',{opacity})'"
