"""A small SVG of a lesson's own data, for its card on the course's front page."""

from collections.abc import Callable

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.printing import Marks
from site_builder.charts.sampling import example_rows
from site_builder.charts.svg import MARGIN, SIZE, box, dots, group_fills, image, placer, sampled_scores, to_unit
from site_builder.figures import printed_form
from site_builder.publish.page import Page

MOST_BARS, MOST_CELLS, BINS = 10, 12, 28
Picture = Callable[[Analysis], Marks]


def scatter(analysis: Analysis) -> Marks:
    """Some rows on PC1 and PC2."""
    scores, colors = sampled_scores(analysis)
    yield from dots(placer(scores)(scores), colors)


def histograms(analysis: Analysis) -> Marks:
    """The compared groups along PC1, one above the axis and one below."""
    scores = analysis.opening.scores(1)[:, 0]
    edges, groups = np.histogram_bin_edges(scores, BINS), analysis.dataset.compared or ()
    counts = np.array([np.histogram(scores[analysis.drawn.groups == group], edges)[0] for group in groups])
    heights = counts * (SIZE[1] - 2 * MARGIN) / counts.max(axis=1).sum()
    axis, step = MARGIN + heights[0].max(), (SIZE[0] - 2 * MARGIN) / BINS
    for (side, index), height in np.ndenumerate(heights):
        look = group_fills(analysis, groups)[side]
        yield box(MARGIN + index * step, axis + 1 if side else axis - height, step - 1.5, height, look)


def images(analysis: Analysis) -> Marks:
    """Four rows, above the first four components."""
    examples, size = analysis.drawn.values[example_rows(analysis, 4)], analysis.options.image or ()
    components = analysis.opening.eigenvectors[:4]
    for top, tiles, positive in (21, examples - examples.min(), "ink"), (95, components, "positive"):
        for index, tile in enumerate(tiles):
            yield from image(to_unit(tile).reshape(size), 17 + 74 * index, top, 64, MOST_CELLS, positive)


def weights(analysis: Analysis) -> Marks:
    """The first eigenvectors as a matrix of squares, whose areas are the loadings."""
    matrix = analysis.opening.eigenvectors[:5, :MOST_BARS]
    shape = np.array(matrix.shape[::-1])
    cell = ((SIZE - 2 * MARGIN) / shape).min()
    for (row, column), weight in np.ndenumerate(to_unit(matrix)):
        side = 0.9 * cell * np.sqrt(abs(weight))
        x, y = SIZE / 2 + (np.array([column, row]) + 0.5 - shape / 2) * cell - side / 2
        yield box(x, y, side, side, f'rx="2" class="{"positive" if weight > 0 else "negative"}"')


def bars(analysis: Analysis) -> Marks:
    """The first components' shares of the variance."""
    shares = analysis.opening.explained[:MOST_BARS]
    step = (SIZE[0] - 2 * MARGIN) / len(shares)
    for index, height in enumerate(shares / shares[0] * (SIZE[1] - 2 * MARGIN)):
        yield box(MARGIN + (index + 0.1) * step, SIZE[1] - MARGIN - height, 0.8 * step, height, 'class="positive"')


def suitable_pictures(page: Page) -> list[Picture]:
    """The most telling first."""
    analysis, offered = page.main, [printed_form(view.name).cover for view in page.views]
    has_rows = analysis.dataset.drawn is not None
    has_plane = has_rows and analysis.opening.rank > 1
    suits: dict[Picture, object] = {
        images: has_rows and analysis.options.image,
        histograms: has_rows and analysis.dataset.compared,
        **{cover: has_plane for cover in offered if cover},
        scatter: has_plane,
        weights: True,
        bars: True,
    }
    return [picture for picture, suitable in suits.items() if suitable]
