"""The figures that a slide can show. Each is the module of its name, and is imported when a slide asks for it."""

from importlib import import_module
from typing import Any

from site_builder.errors import InputError, suggest
from site_builder.figures.figure import Figure, View

NAMES = (
    "about",
    "biplot",
    "centering",
    "circle",
    "critical",
    "curse",
    "data",
    "eigenimages",
    "features",
    "findings",
    "glyph",
    "group_pca",
    "halves",
    "histograms",
    "line",
    "loadings",
    "matrix",
    "measures",
    "mixing",
    "outliers",
    "precision",
    "prediction",
    "projection",
    "raw_variance",
    "rebuild",
    "routes",
    "scree",
    "settling",
    "shadow",
    "signs",
    "stray",
    "subsets",
    "turning",
    "units",
    "variance",
    "whatif",
)

__all__ = ["NAMES", "Figure", "View", "find_figure"]


def find_figure(name: str) -> Figure[Any]:
    if name not in NAMES:
        raise InputError(f'there is no figure "{name}". {suggest(name, NAMES)}')
    figure: Figure[Any] = import_module(f"{__name__}.{name}").FIGURE
    return figure
