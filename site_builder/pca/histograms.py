"""Two groups counted in shared bins, and the two measures of difference that work on the counts."""

from dataclasses import dataclass
from math import isqrt

import numpy as np
from numpy.typing import NDArray

from site_builder.pca.solvers import Indices, Masks
from site_builder.pca.summary import Array

Counts = NDArray[np.int64]

FEWEST_BINS, MOST_BINS = 5, 20
TAIL = 0.025
ENOUGH_HITS = 10


@dataclass(frozen=True, eq=False)
class Histograms:
    """P features in up to B bins. Feature j uses its first `bins[j]`; the rest are padding, with no counts."""

    bins: Indices  # (P,)
    discrete: Masks  # (P,) one bin for each value, so that left equals right
    left: Array  # (P, B) a bin holds left ≤ x < right, and the two end bins also hold the tails
    right: Array  # (P, B)
    counts: Counts  # (2, P, B) group A, then group B

    @property
    def used(self) -> Masks:
        """(P, B) which bins are not padding."""
        return np.arange(self.left.shape[1]) < self.bins[:, None]

    @property
    def shares(self) -> Array:
        """(2, P, B) each count as a share of its group's rows."""
        shares: Array = self.counts / self.counts.sum(axis=-1, keepdims=True)
        return shares

    def band(self, feature: int) -> tuple[Array, Array]:
        """The low and high ends, each (2, bins), of the 95% credible interval for each bin's share.

        `feature` is an index. The shares have a uniform Dirichlet prior, so each one's posterior is a Beta.
        """
        from scipy.special import betaincinv

        own = self.counts[:, feature, : self.bins[feature]] + 1.0
        if own.shape[1] == 1:
            return np.ones_like(own), np.ones_like(own)
        others = own.sum(axis=1, keepdims=True) - own
        low, high = np.asarray([betaincinv(own, others, level) for level in (TAIL, 1 - TAIL)])
        return low, high


def shared_histograms(a: Array, b: Array) -> Histograms:
    """Count each column of `a` (n, P) and `b` (m, P) in bins that the two groups share.

    A feature with a few repeated values gets a bin for each. Any other gets √min(n, m) bins, from 5 to 20, which
    divide the central 95% of the pooled values evenly.
    """
    count = min(max(isqrt(min(len(a), len(b))), FEWEST_BINS), MOST_BINS)
    # Values must repeat to be a scale's points: a dozen measurements of a length are not one.
    few = max(count, min(MOST_BINS, (len(a) + len(b)) // 4))
    pooled = np.sort(np.ascontiguousarray(np.vstack([a, b]).T), axis=1)
    is_new = np.c_[np.ones(len(pooled), dtype=bool), pooled[:, 1:] != pooled[:, :-1]]
    distinct = is_new.sum(axis=1)
    discrete = distinct <= few
    bins = np.where(discrete, distinct, count)

    low, high = _central_range(pooled)
    for feature in np.flatnonzero((low == high) & ~discrete):
        # One value fills the middle, so the bins must also reach over the few others.
        start, end = _central_range(pooled[feature, is_new[feature]])
        low[feature], high[feature] = min(low[feature], start), max(high[feature], end)
    edges = low[:, None] + (high - low)[:, None] * np.arange(bins.max() + 1) / count
    left, right = edges[:, :-1].copy(), edges[:, 1:].copy()
    for feature in np.flatnonzero(discrete):
        left[feature, : bins[feature]] = right[feature, : bins[feature]] = pooled[feature, is_new[feature]]
    return Histograms(bins, discrete, left, right, np.stack([_count(group, left, bins) for group in (a, b)]))


def log_odds_different(histograms: Histograms) -> Array:
    """(P,) the posterior log odds that the two groups' `histograms` have two shapes and not one.

    The counts are multinomial, and their shares have a uniform Dirichlet prior. The prior odds are 1 to P.
    """
    from scipy.special import gammaln

    def log_evidence(counts: Counts) -> Array:
        bins = histograms.bins
        evidence: Array = gammaln(bins) + gammaln(counts + 1).sum(axis=-1) - gammaln(counts.sum(axis=-1) + bins)
        return evidence

    a, b = histograms.counts
    odds: Array = log_evidence(a) + log_evidence(b) - log_evidence(a + b) - np.log(len(a))
    return odds


def cosine_test(histograms: Histograms) -> tuple[Array, Array]:
    """The (P,) cosine similarities of the two groups' `histograms`, and their (P,) p-values, not adjusted.

    A p-value is (hits + 1) / (shuffles + 1), where a hit is a seeded shuffle of the labels with a cosine as low.
    Shuffling stops early once hits are common, after Besag and Clifford (1991), Biometrika 78.
    """
    a, b = histograms.counts
    observed, pooled, size = _cosine(a, b), a + b, int(a[0].sum())
    random = np.random.default_rng(0)
    hits, shuffles = np.zeros(len(a)), np.zeros(len(a))
    # Adjusting across features calls for tiny p-values, so shuffling goes on wherever hits are still rare.
    budget = max(60_000, 100 * len(a))
    unsettled, done = np.arange(len(a)), 0
    while len(unsettled) and done * len(unsettled) < budget:
        batch = min(3 * done or 50, budget // len(unsettled) + 1 - done)
        for feature in unsettled:
            drawn = random.multivariate_hypergeometric(pooled[feature, : histograms.bins[feature]], size, batch)
            rest = pooled[feature, : histograms.bins[feature]] - drawn
            hits[feature] += np.count_nonzero(_cosine(drawn, rest) <= observed[feature] + 1e-12)
        done += batch
        shuffles[unsettled] = done
        unsettled = unsettled[hits[unsettled] < ENOUGH_HITS]
    return observed, (hits + 1) / (shuffles + 1)


def _central_range(ordered: Array) -> tuple[Array, Array]:
    """At least one value is cut from each end, and nothing is interpolated, so one wild value has no pull."""
    cut = int(np.ceil(TAIL * (ordered.shape[-1] - 1)))
    return ordered[..., cut].copy(), ordered[..., -1 - cut].copy()


def _count(group: Array, left: Array, bins: Indices) -> Counts:
    reaching = [np.where(index < bins, (group >= left[:, index]).sum(axis=0), 0) for index in range(1, left.shape[1])]
    counts: Counts = -np.diff(np.column_stack([np.full(len(bins), len(group)), *reaching]), axis=1, append=0)
    return counts


def _cosine(a: Counts, b: Counts) -> Array:
    cosine: Array = np.vecdot(a, b) / (np.sqrt(np.vecdot(a, a)) * np.sqrt(np.vecdot(b, b)))
    return np.minimum(cosine, 1.0)
