"""Differences between two groups that need no bins: the Kolmogorov–Smirnov gap, and the gap in means."""

import warnings
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from site_builder.pca.means import welch_freedom
from site_builder.pca.summary import Array, Summary


@dataclass(frozen=True, eq=False)
class Gaps:
    """The widest gap between two cumulative curves, for each of P features."""

    statistic: Array  # (P,) D
    location: Array  # (P,) the value at which the gap is first that wide
    heights: Array  # (2, P) the shares of A and of B at or below that value
    p: Array  # (P,) not adjusted


@dataclass(frozen=True, eq=False)
class Means:
    """Two groups' means on P features, and the difference between them."""

    a: Array  # (P,)
    b: Array
    difference: Array  # A minus B
    low: Array  # Welch's 95% interval for the difference
    high: Array


def kolmogorov_smirnov(a: Array, b: Array) -> Gaps:
    """The two-sided Kolmogorov–Smirnov test of each column of `a` (n, P) against `b` (m, P), with SciPy's p-value."""
    from scipy.stats import ks_2samp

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
    _, examples, index = np.unique(gaps[widest], return_index=True, return_inverse=True)
    with warnings.catch_warnings(), ThreadPoolExecutor() as pool:
        warnings.filterwarnings("ignore", "ks_2samp: Exact calculation unsuccessful")
        p = np.array([test.pvalue for test in pool.map(ks_2samp, a.T[examples], b.T[examples])])
    return Gaps(gaps[widest] / (len(a) * len(b)), ordered[widest], heights, p[index])


def adjusted(p: Array) -> Array:
    """The (P,) p-values `p`, adjusted to control the false discovery rate across the features.

    See Benjamini and Hochberg (1995), Journal of the Royal Statistical Society B 57.
    """
    from scipy.stats import false_discovery_control

    return np.asarray(false_discovery_control(p))


def difference_in_means(a: Summary, b: Summary) -> Means:
    """The (P,) means of summary `a` minus those of `b`, with 95% intervals that allow unequal variances.

    Each group needs two rows or more. See Welch (1947), Biometrika 34.
    """
    from scipy.special import stdtrit

    variance_a, variance_b = a.deviation**2 / a.rows, b.deviation**2 / b.rows
    variance = variance_a + variance_b
    share = variance_a / np.where(variance > 0, variance, 1.0)
    freedom = welch_freedom(share, a.rows, b.rows)
    difference, margin = a.mean - b.mean, stdtrit(freedom, 0.975) * np.sqrt(variance)
    return Means(a.mean, b.mean, difference, difference - margin, difference + margin)
