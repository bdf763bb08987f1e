"""Tests of whether two groups' means differ, and how large a difference they would need."""

from dataclasses import dataclass
from math import exp, lgamma
from typing import Literal

import numpy as np

from site_builder.pca.solvers import Masks
from site_builder.pca.summary import Array, Summary

MeansTest = Literal["fisher", "moderated t", "t"]

FEWEST_MODERATED = 50
LIKE_SIZE = 1.5  # the larger group's rows over the smaller's
FEW_ROWS = 20  # under which a group's variance is too rough for Welch's degrees of freedom
BEYOND_CHANCE, WIDEST_RATIO = 2.58, 1e6  # a normal deviate at p = 0.01
POWER = 0.8


@dataclass(frozen=True, eq=False)
class MeanTests:
    """A test for each of P features."""

    p: Array  # (P,) not adjusted
    effect: Array  # (P,) A's mean minus B's, in pooled standard deviations; infinite if they differ and neither varies
    two_valued: Masks  # (P,) those that got Fisher's test
    moderated: bool  # whether the others got the moderated t
    freedom: float  # that their test has, for a typical feature

    def name(self, feature: int) -> MeansTest:
        return "fisher" if self.two_valued[feature] else "moderated t" if self.moderated else "t"


def mean_tests(a: Array, b: Array, summary_a: Summary, summary_b: Summary) -> MeanTests:
    """Test each of P features. `a` (n, P) and `b` (m, P) may be samples of the rows that the summaries cover.

    A feature with two values gets Fisher's exact test. The rest get the moderated t where there are many and the
    groups are of like size, and otherwise the larger of Welch's and the pooled t-test's p. Welch's alone raises too
    many alarms with a very small group, and the pooled one with unequal spreads.
    """
    n, m = summary_a.rows, summary_b.rows
    variance_a, variance_b = summary_a.deviation**2, summary_b.deviation**2
    pooled, freedom = ((n - 1) * variance_a + (m - 1) * variance_b) / (n + m - 2), n + m - 2.0
    difference = summary_a.mean - summary_b.mean
    low, high = np.minimum(a.min(axis=0), b.min(axis=0)), np.maximum(a.max(axis=0), b.max(axis=0))
    two_valued = (low < high) & ((a == low) | (a == high)).all(axis=0) & ((b == low) | (b == high)).all(axis=0)
    measured = (pooled > 0) & ~two_valued
    are_many = len(pooled) >= FEWEST_MODERATED and 2 * measured.sum() >= FEWEST_MODERATED
    moderated = bool(are_many) and max(n, m) <= LIKE_SIZE * min(n, m)
    p, gap = np.ones(len(pooled)), difference[measured]
    ratio = variance_ratio(variance_a[measured], variance_b[measured], n, m)
    if moderated:
        variance, freedom = moderate(pooled[measured], freedom)
        # Pooling understates the error where the smaller group is the noisier one.
        error = max(1 / n + 1 / m, (ratio / n + 1 / m) * (n + m - 2) / ((n - 1) * ratio + m - 1))
        p[measured] = _two_sided(gap, variance * error, freedom)
    else:
        of_a, of_b = variance_a[measured] / n, variance_b[measured] / m
        own, typical = welch_freedom(of_a / (of_a + of_b), n, m), welch_freedom(ratio / (ratio + n / m), n, m)
        # A few noisy rows can agree by chance, and Welch's test then takes them for many.
        welch = _two_sided(gap, of_a + of_b, np.minimum(own, typical) if ratio != 1 and min(n, m) < FEW_ROWS else own)
        p[measured] = np.maximum(welch, _two_sided(gap, pooled[measured] * (1 / n + 1 / m), freedom))
        freedom = float(typical)
    p[two_valued] = fisher((a == high)[:, two_valued], (b == high)[:, two_valued])
    effect = np.where(two_valued, np.copysign(np.inf, difference), 0)
    np.divide(difference, np.sqrt(pooled), out=effect, where=pooled > 0)
    return MeanTests(p, effect, two_valued, moderated, freedom)


def variance_ratio(a: Array, b: Array, n: int, m: int) -> float:
    """How many times B's variance A's is in a typical feature, from the (P,) variances of `n` and of `m` rows.

    It is 1 unless the features together show otherwise beyond chance.
    """
    from scipy.special import fdtr, fdtri

    ratios = (a / np.maximum(b, a / WIDEST_RATIO)).clip(1 / WIDEST_RATIO)
    # Where the groups spread alike, each feature's percentile is uniform.
    if not len(a) or abs(fdtr(n - 1, m - 1, ratios).mean() - 0.5) * np.sqrt(12 * len(a)) < BEYOND_CHANCE:
        return 1.0
    return float(np.median(ratios) / fdtri(n - 1, m - 1, 0.5))


def welch_freedom(share: Array | float, n: int, m: int) -> Array:
    """Satterthwaite's degrees of freedom, where the `n` rows give this `share` of the difference's variance."""
    return np.asarray(1 / (share**2 / (n - 1) + (1 - share) ** 2 / (m - 1)))


def moderate(variances: Array, freedom: float) -> tuple[Array, float]:
    """The (P,) positive `variances` shrunk toward a prior that is fitted to them all, and their new degrees of freedom.

    See Smyth (2004), Statistical Applications in Genetics and Molecular Biology 3. It agrees with limma's `eBayes`.
    """
    from scipy.optimize import brentq
    from scipy.special import digamma, polygamma

    floored = np.maximum(variances, 1e-5 * np.median(variances))
    logs = np.log(floored) - digamma(freedom / 2) + np.log(freedom / 2)
    excess = logs.var(ddof=1) - polygamma(1, freedom / 2)
    most = freedom * len(variances)
    if excess <= 1e-9:  # no more spread than chance gives one variance
        return np.full(len(variances), floored.mean()), most
    half = brentq(lambda x: polygamma(1, x) - excess, 1e-6, 1e10)  # of the prior's degrees of freedom
    prior = np.exp(logs.mean() + digamma(half) - np.log(half))
    return (2 * half * prior + freedom * variances) / (2 * half + freedom), min(2 * half + freedom, most)


def fisher(a: Masks, b: Masks) -> Array:
    """The (P,) two-sided p of Fisher's exact test, from the yes or no of (n, P) `a` and (m, P) `b`."""
    from scipy.stats import fisher_exact

    counts, index = np.unique(np.column_stack([a.sum(axis=0), b.sum(axis=0)]), axis=0, return_inverse=True)
    p = [fisher_exact(np.array([[x, len(a) - x], [y, len(b) - y]])).pvalue for x, y in counts.tolist()]
    return np.array(p)[index.ravel()]


def smallest_fisher_p(n: int, m: int) -> float:
    """That of a feature which has one value in all `n` rows of a group, and the other in all `m` of the other."""
    return (2 if n == m else 1) * exp(lgamma(n + 1) + lgamma(m + 1) - lgamma(n + m + 1))


def detectable_effect(n: int, m: int, freedom: float, alpha: float) -> float:
    """The difference of normal means, in standard deviations, that a t-test at level `alpha` finds with POWER."""
    from scipy.special import nctdtrinc, stdtrit

    return float(nctdtrinc(freedom, 1 - POWER, -stdtrit(freedom, alpha / 2)) * np.sqrt(1 / n + 1 / m))


def _two_sided(difference: Array, variance: Array, freedom: Array | float) -> Array:
    from scipy.special import stdtr

    return np.asarray(2 * stdtr(freedom, -np.abs(difference) / np.sqrt(variance)))
