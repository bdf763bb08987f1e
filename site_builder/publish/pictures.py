"""A small SVG of a lesson's own data, for its card on the course's front page."""

from collections.abc import Callable, Iterator

import numpy as np

from site_builder.analysis import Analysis
from site_builder.figures.clouds import even_sample
from site_builder.figures.rebuild import example_rows
from site_builder.pca import Array
from site_builder.publish.page import Page
from site_builder.publish.svg import MARGIN, SIZE, box, dots, group_fills, image, line, placer, to_unit

MOST_DOTS, MOST_ARROWS, MOST_BARS, MOST_CELLS, BINS = 200, 13, 10, 12, 28
Picture = Callable[[Analysis], Iterator[str]]


def _plane(analysis: Analysis) -> tuple[Array, list[str]]:
    """Some rows' scores on PC1 and PC2, and their colors."""
    rows = even_sample(len(analysis.drawn.values), MOST_DOTS)
    scores = analysis.scaled(analysis.opening)[rows] @ analysis.eigenvectors[analysis.opening, :2].T
    return scores, group_fills(analysis, analysis.drawn.groups[rows])


def scatter(analysis: Analysis) -> Iterator[str]:
    scores, colors = _plane(analysis)
    yield from dots(placer(scores)(scores), colors)


def shadows(analysis: Analysis) -> Iterator[str]:
    """The rows dropping onto PC1, which is drawn at a slant."""
    scores, colors = _plane(analysis)
    slant = np.array([[0.92, 0.39], [-0.39, 0.92]])
    points, feet = scores[::3] @ slant, scores[::3, :1] * slant[0]
    place = placer(np.vstack([points, feet]))
    yield from (line(point, foot, "drop") for point, foot in zip(place(points), place(feet), strict=True))
    far = 3 * np.abs(feet).max() * slant[0]
    yield line(place(-far), place(far), "direction")
    yield from dots(place(points), colors[::3])


def arrows(analysis: Analysis) -> Iterator[str]:
    scores, colors = _plane(analysis)
    place, weights = placer(scores), analysis.eigenvectors[analysis.opening, :2].T
    tips = weights[np.argsort(-np.hypot(*weights.T), kind="stable")[:MOST_ARROWS]]
    yield from dots(place(scores), colors, 0.4)
    for tip in tips * np.abs(scores).max(axis=0).min() / np.abs(tips).max() * 0.9:
        yield line(place(tip * 0), place(tip), "direction")
        yield from dots(place(tip[None]), ['class="positive"'], 1)


def histograms(analysis: Analysis) -> Iterator[str]:
    """The compared groups along PC1, one above the axis and one below."""
    scores = analysis.scaled(analysis.opening) @ analysis.eigenvectors[analysis.opening, 0]
    edges, groups = np.histogram_bin_edges(scores, BINS), analysis.dataset.compared or ()
    counts = np.array([np.histogram(scores[analysis.drawn.groups == group], edges)[0] for group in groups])
    heights = counts * (SIZE[1] - 2 * MARGIN) / counts.max(axis=1).sum()
    axis, step = MARGIN + heights[0].max(), (SIZE[0] - 2 * MARGIN) / BINS
    for (side, index), height in np.ndenumerate(heights):
        look = group_fills(analysis, groups)[side]
        yield box(MARGIN + index * step, axis + 1 if side else axis - height, step - 1.5, height, look)


def images(analysis: Analysis) -> Iterator[str]:
    """Four rows, above the first four components."""
    examples, size = analysis.drawn.values[example_rows(analysis, 4)], analysis.options.image or ()
    components = analysis.eigenvectors[analysis.opening, :4]
    for top, tiles, positive in (21, examples - examples.min(), "ink"), (95, components, "positive"):
        for index, tile in enumerate(tiles):
            yield from image(to_unit(tile).reshape(size), 17 + 74 * index, top, 64, MOST_CELLS, positive)


def weights(analysis: Analysis) -> Iterator[str]:
    """The first eigenvectors as a matrix of squares, whose areas are the loadings."""
    matrix = analysis.eigenvectors[analysis.opening, :5, :MOST_BARS]
    shape = np.array(matrix.shape[::-1])
    cell = ((SIZE - 2 * MARGIN) / shape).min()
    for (row, column), weight in np.ndenumerate(to_unit(matrix)):
        side = 0.9 * cell * np.sqrt(abs(weight))
        x, y = SIZE / 2 + (np.array([column, row]) + 0.5 - shape / 2) * cell - side / 2
        yield box(x, y, side, side, f'rx="2" class="{"positive" if weight > 0 else "negative"}"')


def bars(analysis: Analysis) -> Iterator[str]:
    shares = analysis.explained[analysis.opening, :MOST_BARS]
    step = (SIZE[0] - 2 * MARGIN) / len(shares)
    for index, height in enumerate(shares / shares[0] * (SIZE[1] - 2 * MARGIN)):
        yield box(MARGIN + (index + 0.1) * step, SIZE[1] - MARGIN - height, 0.8 * step, height, 'class="positive"')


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
