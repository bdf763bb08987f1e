"""The colors, shapes and type that every figure shares."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.resources import STATIC

FONT = '-apple-system, "Segoe UI", Inter, Roboto, "Noto Sans", "Liberation Sans", Arial, sans-serif'
# Okabe and Ito's palette, with its yellow and black moved to tones that show on light and dark pages.
PALETTE = ("#d55e00", "#009e73", "#0072b2", "#e69f00", "#cc79a7", "#56b4e9", "#a89c00", "#808080")
PLAIN_COLOR = PALETTE[2]
GAP_COLOR = "#8c8c94"
# For numbers, from low to high. It grows lighter throughout, and both of its ends show on light and dark pages.
RAMP = ("#5145c4", "#7f3fc0", "#a63daf", "#c44697", "#db577e", "#ec6e65", "#f68a4d", "#f5a733", "#e6c220")
# Vega's names for them, and the paths that a legend draws.
SHAPE_PATHS = {
    "circle": "M-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
    "square": "M-4-4h8v8h-8z",
    "triangle-up": "M0-5 5 4H-5z",
    "diamond": "M0-5 5 0 0 5-5 0z",
    "cross": "M-2-5h4v3h3v4H2v3h-4V2h-3v-4h3z",
    "triangle-down": "M0 5 5-4H-5z",
    "triangle-right": "M5 0-4 5V-5z",
}
SHAPES = tuple(SHAPE_PATHS)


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


def styles_of(names: Sequence[str], chosen: Mapping[str, str]) -> GroupStyles:
    """8 colors against 7 shapes: no two of 56 groups look alike. `chosen` has the author's colors."""
    colors = [chosen.get(name, PALETTE[index % len(PALETTE)]) for index, name in enumerate(names)]
    return GroupStyles(list(names), colors, [SHAPES[index % len(SHAPES)] for index in range(len(names))])


def group_styles(analysis: Analysis) -> GroupStyles:
    """Those of the label."""
    if not analysis.dataset.groups:
        return GroupStyles(["rows"], [PLAIN_COLOR], [SHAPES[0]])
    styles = styles_of(analysis.dataset.groups, analysis.options.colors)
    return GroupStyles(list(analysis.group_names), styles.colors, styles.shapes)
