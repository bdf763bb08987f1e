"""Differences between two groups that need no bins: the Kolmogorov–Smirnov gap, and the gap in means."""

from dataclasses import dataclass

import numpy as np

from site_builder.pca.solvers import Indices
from site_builder.pca.summary import Array, Summary

MOST_EXACT_CELLS = 150_000_000


@dataclass(frozen=True, eq=False)
class Gaps:
    """The widest gap between two cumulative curves, for each of P features."""

    statistic: Array  # (P,) D
    location: Array  # (P,) the value at which the gap is first that wide
    heights: Array  # (2, P) the shares of A and of B at or below that value
    p: Array  # (P,) not adjusted


@dataclass(frozen=True, eq=False)
class Means:
    a: Array  # (P,)
    b: Array
    difference: Array  # A minus B
    low: Array  # Welch's 95% interval for the difference
    high: Array


def kolmogorov_smirnov(a: Array, b: Array) -> Gaps:
    """Compare each column of two (rows, P) groups."""
    pooled = np.ascontiguousarray(np.vstack([a, b]).T)
    order = np.argsort(pooled, axis=1)
    ordered = np.take_along_axis(pooled, order, axis=1)
    below_a = np.cumsum(order < len(a), axis=1)
    # In whole numbers, equal gaps are exactly equal.
    gaps = np.abs(below_a * len(b) - (np.arange(1, order.shape[1] + 1) - below_a) * len(a))
    gaps[:, :-1][ordered[:, :-1] == ordered[:, 1:]] = -1
    widest = np.arange(len(gaps)), gaps.argmax(axis=1)
    heights = np.stack([below_a[widest] / len(a), (widest[1] + 1 - below_a[widest]) / len(b)])

    # The p-value depends only on D and the two sizes, so features with the same D share one test.
    distinct, index = np.unique(gaps[widest], return_inverse=True)
    p = _chance_of_gaps(distinct, len(a), len(b))
    return Gaps(gaps[widest] / (len(a) * len(b)), ordered[widest], heights, p[index])


def _chance_of_gaps(gaps: Indices, size_a: int, size_b: int) -> Array:
    """How often shuffled labels give each gap, D × size_a × size_b, or a wider one.

    These are the p-values of scipy.stats.ks_2samp, which is slow to import and takes one feature at a time.
    """
    from scipy.special import kolmogorov

    total = size_a + size_b
    reaches = gaps // total + 2
    if total * (2 * reaches + 1).sum() > MOST_EXACT_CELLS:
        root = np.sqrt(size_a * size_b / total)
        # Kolmogorov's limit, with Stephens's correction for the sample's size.
        return np.asarray(kolmogorov((root + 0.12 + 0.11 / root) * gaps / (size_a * size_b)))

    # Deal the sorted rows out one by one. A cell is a count of A's rows so far, as an offset from the expected count,
    # and holds the share of the deals leading to it that have opened the gap. All gaps' cells lie end to end.
    offsets = np.concatenate([np.arange(-reach, reach + 1.0) for reach in reaches])
    limits = np.repeat(gaps, 2 * reaches + 1)
    edges = np.flatnonzero((np.abs(offsets) + 1) * total >= limits)
    edge_gaps, edge_limits = offsets[edges] * total, limits[edges]
    opened = np.zeros(len(offsets) + 2)
    opened[1 + edges] = np.abs(edge_gaps) >= edge_limits
    for dealt in range(1, total + 1):
        expected, remainder = divmod(dealt * size_a, total)
        before_a, before_b = (opened[1:-1], opened[2:]) if remainder < size_a else (opened[:-2], opened[1:-1])
        last_was_a = ((offsets + expected) / dealt).clip(0, 1)
        opened[1:-1] = last_was_a * before_a + (1 - last_was_a) * before_b
        opened[1 + edges[np.abs(edge_gaps - remainder) >= edge_limits]] = 1
    chances: Array = opened[1:-1][offsets == 0]
    return chances.clip(max=1)


def adjusted(p: Array) -> Array:
    """Benjamini and Hochberg's adjustment for testing every feature."""
    falling = np.argsort(-p)
    result = np.empty_like(p)
    result[falling] = np.minimum.accumulate(p[falling] * len(p) / np.arange(len(p), 0, -1))
    return np.minimum(result, 1)


def difference_in_means(a: Summary, b: Summary) -> Means:
    from scipy.special import stdtrit

    variance_a, variance_b = a.deviation**2 / a.rows, b.deviation**2 / b.rows
    variance = variance_a + variance_b
    share = variance_a / np.where(variance > 0, variance, 1.0)
    freedom = 1 / (share**2 / (a.rows - 1) + (1 - share) ** 2 / (b.rows - 1))
    difference, margin = a.mean - b.mean, stdtrit(freedom, 0.975) * np.sqrt(variance)
    return Means(a.mean, b.mean, difference, difference - margin, difference + margin)
