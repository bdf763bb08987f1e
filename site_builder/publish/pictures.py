"""A small SVG of a lesson's own data, for its card on the course's front page."""

from collections.abc import Callable, Iterator
from html import escape

import numpy as np
from markupsafe import Markup

from site_builder.analysis import Analysis
from site_builder.figures.clouds import even_sample
from site_builder.figures.rebuild import example_rows
from site_builder.figures.shared import group_styles
from site_builder.pca import Array
from site_builder.publish.page import Page

SIZE = np.array([320, 180])
MARGIN = 18
MOST_DOTS, MOST_ARROWS, MOST_BARS, MOST_CELLS, BINS = 200, 13, 10, 12, 28
Picture = Callable[[Analysis], Iterator[str]]


def _plane(analysis: Analysis) -> tuple[Array, list[str]]:
    """Some rows' scores on PC1 and PC2, and their colors."""
    rows = even_sample(len(analysis.drawn.values), MOST_DOTS)
    scores = analysis.scaled(analysis.opening)[rows] @ analysis.eigenvectors[analysis.opening, :2].T
    colors = group_styles(analysis)["groupColors"]
    return scores, [escape(colors[group]) for group in analysis.drawn.groups[rows]]


def _placer(points: Array) -> Callable[[Array], Array]:
    """To pixels, with equal units, so that `points` fill the picture."""
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    unit = 1 / (np.ptp(points, axis=0) / (SIZE - 2 * MARGIN)).max()
    return lambda place: np.asarray(SIZE / 2 + (place - middle) * unit * [1, -1])


def _dots(pixels: Array, colors: list[str], opacity: float = 0.85) -> Iterator[str]:
    for (x, y), color in zip(pixels, colors, strict=True):
        yield f'<circle cx="{x:.1f}" cy="{y:.1f}" r="2.8" fill="{color}" opacity="{opacity}"/>'


def _line(start: Array, end: Array, look: str) -> str:
    return f'<path class="{look}" d="M{start[0]:.1f} {start[1]:.1f}L{end[0]:.1f} {end[1]:.1f}"/>'


def _box(x: float, y: float, width: float, height: float, look: str, opacity: float = 1) -> str:
    return f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" {look} opacity="{opacity:.2f}"/>'


def scatter(analysis: Analysis) -> Iterator[str]:
    scores, colors = _plane(analysis)
    yield from _dots(_placer(scores)(scores), colors)


def shadows(analysis: Analysis) -> Iterator[str]:
    """The rows dropping onto PC1, which is drawn at a slant."""
    scores, colors = (each[::3] for each in _plane(analysis))
    slant = np.array([[0.92, 0.39], [-0.39, 0.92]])
    points, feet = np.asarray(scores) @ slant, np.asarray(scores)[:, :1] * slant[0]
    place = _placer(np.vstack([points, feet]))
    yield from (_line(point, foot, "drop") for point, foot in zip(place(points), place(feet), strict=True))
    far = 3 * np.abs(feet).max() * slant[0]
    yield _line(place(-far), place(far), "direction")
    yield from _dots(place(points), list(colors))


def arrows(analysis: Analysis) -> Iterator[str]:
    scores, colors = _plane(analysis)
    place, weights = _placer(scores), analysis.eigenvectors[analysis.opening, :2].T
    tips = weights[np.argsort(-np.hypot(*weights.T), kind="stable")[:MOST_ARROWS]]
    yield from _dots(place(scores), colors, 0.4)
    for tip in tips * np.abs(scores).max(axis=0).min() / np.abs(tips).max() * 0.9:
        x, y = place(tip)
        yield _line(place(tip * 0), place(tip), "direction")
        yield f'<circle class="positive" cx="{x:.1f}" cy="{y:.1f}" r="3"/>'


def histograms(analysis: Analysis) -> Iterator[str]:
    """The compared groups along PC1, one above the axis and one below."""
    scores = analysis.scaled(analysis.opening) @ analysis.eigenvectors[analysis.opening, 0]
    edges, groups = np.histogram_bin_edges(scores, BINS), analysis.dataset.compared or ()
    counts = np.array([np.histogram(scores[analysis.drawn.groups == group], edges)[0] for group in groups])
    heights = counts * (SIZE[1] - 2 * MARGIN) / counts.max(axis=1).sum()
    axis, step = MARGIN + heights[0].max(), (SIZE[0] - 2 * MARGIN) / BINS
    for (side, index), height in np.ndenumerate(heights):
        look = f'fill="{escape(group_styles(analysis)["groupColors"][groups[side]])}"'
        yield _box(MARGIN + index * step, axis + 1 if side else axis - height, step - 1.5, height, look)


def images(analysis: Analysis) -> Iterator[str]:
    """Four rows, above the first four components."""
    height, width = analysis.options.image or (1, 1)
    examples = analysis.drawn.values[example_rows(analysis, 4)]
    skip = -(-max(height, width) // MOST_CELLS)
    cell = 64 / -(-max(height, width) // skip)
    for top, tiles in (21, examples - examples.min()), (95, analysis.eigenvectors[analysis.opening, :4]):
        for index, tile in enumerate(tiles):
            shades = tile.reshape(height, width)[::skip, ::skip] / (np.abs(tile).max() or 1)
            for (row, column), shade in np.ndenumerate(shades):
                look = "ink" if top == 21 else "positive" if shade > 0 else "negative"
                if abs(shade) > 0.03:
                    yield _box(
                        17 + 74 * index + column * cell, top + row * cell, cell, cell, f'class="{look}"', abs(shade)
                    )


def weights(analysis: Analysis) -> Iterator[str]:
    """The first eigenvectors as a matrix of squares, whose areas are the loadings."""
    matrix = analysis.eigenvectors[analysis.opening, :5, :MOST_BARS]
    shape = np.array(matrix.shape[::-1])
    cell = ((SIZE - 2 * MARGIN) / shape).min()
    for (row, column), weight in np.ndenumerate(matrix / (np.abs(matrix).max() or 1)):
        side = 0.9 * cell * np.sqrt(abs(weight))
        x, y = SIZE / 2 + (np.array([column, row]) + 0.5 - shape / 2) * cell - side / 2
        yield _box(x, y, side, side, f'rx="2" class="{"positive" if weight > 0 else "negative"}"')


def bars(analysis: Analysis) -> Iterator[str]:
    shares = analysis.explained[analysis.opening, :MOST_BARS]
    step = (SIZE[0] - 2 * MARGIN) / len(shares)
    for index, height in enumerate(shares / shares[0] * (SIZE[1] - 2 * MARGIN)):
        yield _box(MARGIN + (index + 0.1) * step, SIZE[1] - MARGIN - height, 0.8 * step, height, 'class="positive"')


def suitable_pictures(page: Page) -> list[Picture]:
    """The most telling first."""
    analysis, figures = page.main, {view.name for view in page.views}
    has_rows = analysis.dataset.drawn is not None
    has_plane = has_rows and analysis.ranks[analysis.opening] > 1
    suits: dict[Picture, object] = {
        images: has_rows and analysis.options.image,
        histograms: has_rows and analysis.dataset.compared,
        shadows: has_plane and "line" in figures,
        arrows: has_plane and "biplot" in figures,
        scatter: has_plane,
        weights: True,
        bars: True,
    }
    return [picture for picture, suitable in suits.items() if suitable]


def picture_svg(picture: Picture, analysis: Analysis) -> Markup:
    return Markup(f'<svg viewBox="0 0 {SIZE[0]} {SIZE[1]}" aria-hidden="true">{"".join(picture(analysis))}</svg>')
