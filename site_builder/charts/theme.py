"""The colors, shapes and type that every figure shares."""

import re
from functools import cache

from site_builder.analysis import Analysis
from site_builder.resources import STATIC

FONT = '-apple-system, "Segoe UI", Inter, Roboto, "Noto Sans", "Liberation Sans", Arial, sans-serif'
COLORS = ("ink", "muted", "grid", "paper", "accent", "second", "used", "unused")
# Okabe and Ito's palette, with its yellow and black moved to tones that show on light and dark pages.
PALETTE = ("#d55e00", "#009e73", "#0072b2", "#e69f00", "#cc79a7", "#56b4e9", "#a89c00", "#808080")
SHAPES = ("circle", "square", "triangle-up", "diamond", "cross", "triangle-down", "triangle-right")


@cache
def light_colors() -> dict[str, str]:
    css = (STATIC / "styles" / "theme.css").read_text(encoding="utf-8")
    return {name: re.findall(rf"--{name}: (#\w+)", css)[0] for name in COLORS}


def group_styles(analysis: Analysis) -> dict[str, list[str]]:
    """8 colors against 7 shapes: no two of 56 groups look alike."""
    names = analysis.dataset.groups
    if not names:
        return {"groupNames": ["rows"], "groupColors": [PALETTE[2]], "groupShapes": [SHAPES[0]]}
    return {
        "groupNames": list(names),
        "groupColors": [analysis.options.colors.get(name, PALETTE[i % len(PALETTE)]) for i, name in enumerate(names)],
        "groupShapes": [SHAPES[index % len(SHAPES)] for index in range(len(names))],
    }
