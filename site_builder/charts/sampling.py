"""Which rows and features a figure shows where not all of them fit."""

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.analysis.ties import by_size


def even_sample(rows: int, most: int) -> NDArray[np.intp]:
    """At most `most` of so many rows' indices, in order. Seeded, since every nth row can be of the same group."""
    return np.sort(np.random.default_rng(0).permutation(rows)[:most])


def example_rows(analysis: Analysis, most: int) -> NDArray[np.intp]:
    """At most `most` drawn rows: the first of each group, then the second of each, and so on."""
    groups = analysis.drawn.groups
    order = np.argsort(groups, kind="stable")
    place_in_group = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return order[np.argsort(place_in_group, kind="stable")[:most]]


def representative_features(analysis: Analysis, count: int) -> list[int]:
    """The features to show where not all fit: the strongest in PC1 and PC2 by turns, or even steps along a curve."""
    width = len(analysis.names)
    if width <= count or analysis.dataset.positions is not None:
        return [int(index) for index in np.linspace(0, width - 1, min(count, width)).round()]
    ranked = by_size(analysis.opening.eigenvectors[:2])
    return sorted(list(dict.fromkeys(ranked[:, : 2 * count].T.ravel().tolist()))[:count])
