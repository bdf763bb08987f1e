"""The colors, shapes and type that every figure shares."""

import re
from functools import cache

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.resources import STATIC

FONT = '-apple-system, "Segoe UI", Inter, Roboto, "Noto Sans", "Liberation Sans", Arial, sans-serif'
# Okabe and Ito's palette, with its yellow and black moved to tones that show on light and dark pages.
PALETTE = ("#d55e00", "#009e73", "#0072b2", "#e69f00", "#cc79a7", "#56b4e9", "#a89c00", "#808080")
SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right")


class Colors(Contract):
    """The variables of static/styles/theme.css that every chart has as parameters."""

    ink: str
    muted: str
    grid: str
    paper: str
    accent: str
    second: str
    used: str
    unused: str


class GroupStyles(Contract):
    """One entry for each group, or one for all the rows of a table with no label."""

    names: list[str]
    colors: list[str]
    shapes: list[str]


@cache
def light_colors() -> dict[str, str]:
    """The light theme's `Colors`, by name."""
    css = (STATIC / "styles" / "theme.css").read_text(encoding="utf-8")
    return {name: re.findall(rf"--{name}: (#\w+)", css)[0] for name in Colors.__struct_fields__}


def group_styles(analysis: Analysis) -> GroupStyles:
    """8 colors against 7 shapes: no two of 56 groups look alike."""
    names = analysis.dataset.groups
    if not names:
        return GroupStyles(["rows"], [PALETTE[2]], [SHAPES[0]])
    colors = [analysis.options.colors.get(name, PALETTE[index % len(PALETTE)]) for index, name in enumerate(names)]
    return GroupStyles(list(analysis.group_names), colors, [SHAPES[index % len(SHAPES)] for index in range(len(names))])
