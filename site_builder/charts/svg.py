"""The few marks that small pictures are drawn with at build time. styles/pictures.css colors them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape

import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.charts.sampling import even_sample
from site_builder.charts.theme import group_styles
from site_builder.pca import Array

SIZE = np.array([320, 180])
MARGIN = 18
FAINTEST = 0.03
MOST_DOTS = 200


def svg(marks: Iterable[str]) -> Markup:
    """A picture of these marks, which a screen reader skips."""
    return Markup(f'<svg class="picture" viewBox="0 0 {SIZE[0]} {SIZE[1]}" aria-hidden="true">{"".join(marks)}</svg>')


def placer(points: Array) -> Callable[[Array], Array]:
    """To pixels, with equal units, so that `points` fill the picture."""
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    unit = 1 / (np.ptp(points, axis=0) / (SIZE - 2 * MARGIN)).max()
    return lambda place: np.asarray(SIZE / 2 + (place - middle) * unit * [1, -1])


def group_fills(analysis: Analysis, groups: Sequence[int] | NDArray[np.intp]) -> list[str]:
    """For each index of a group, the attribute that fills a mark with its color."""
    colors = group_styles(analysis).colors
    return [f'fill="{escape(colors[group])}"' for group in groups]


def dots(pixels: Array, looks: Sequence[str], opacity: float = 0.85, radius: float = 2.8) -> Iterator[str]:
    """A circle at each of (n, 2) pixels. `looks` has the attributes of each."""
    for (x, y), look in zip(pixels, looks, strict=True):
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" {look} opacity="{opacity}"/>'


def line(start: Array, end: Array, kind: str) -> str:
    """From one pixel to another. `kind` is its class."""
    return f'<path class="{kind}" d="M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}"/>'


def box(x: float, y: float, width: float, height: float, look: str, opacity: float = 1) -> str:
    """A rectangle from its top left corner. `look` is its attributes."""
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {look} opacity="{opacity:.2f}"/>'


def words(x: float, y: float, text: str) -> str:
    """Text, centered on a pixel."""
    return f'<text x="{x:.1f}" y="{y:.1f}">{escape(text)}</text>'


def image(shades: Array, left: float, top: float, side: float, most_cells: int, positive: str) -> Iterator[str]:
    """(height, width) shades from -1 to 1, thinned to `most_cells` a side. `positive` is the class of those above 0."""
    skip = -(-max(shades.shape) // most_cells)
    shades = shades[::skip, ::skip].clip(-1, 1)
    cell = side / max(shades.shape)
    for (row, column), shade in np.ndenumerate(shades):
        if abs(shade) > FAINTEST:
            look = f'class="{positive if shade > 0 else "negative"}"'
            yield box(left + column * cell, top + row * cell, cell, cell, look, abs(shade))


def to_unit(values: Array) -> Array:
    """Scaled so that the largest is 1 or -1."""
    return np.asarray(values / (np.abs(values).max() or 1))


def sampled_scores(analysis: Analysis) -> tuple[Array, list[str]]:
    """Some rows' scores on PC1 and PC2, and their colors."""
    rows = even_sample(len(analysis.drawn.values), MOST_DOTS)
    scores = analysis.opening.scaled(rows) @ analysis.opening.eigenvectors[:2].T
    return scores, group_fills(analysis, analysis.drawn.groups[rows])
