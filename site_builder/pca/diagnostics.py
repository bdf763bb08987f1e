"""Evidence that a PCA says less about a table than it seems to. analysis/checks/ words it."""

from dataclasses import dataclass

import numpy as np

from site_builder.pca.solvers import Indices
from site_builder.pca.summary import Array, Summary

DOMINANT_SHARE, DOMINANT_P = 0.5, 0.01
SUM_LEFT_OVER = 0.01  # of a sum's variance, once its parts are known
SUM_GAIN = 20  # the parts leave this many times less than any one of them does
TANGLED_PARTS = 0.02  # parts that the other features give this closely could be swapped for them
SMALLEST_PART = 0.03  # a standardized weight
MOST_SUMS = 12
RIDGE = 1e-10
STRONG_SKEW, MILD_SKEW = 2.0, 1.0


@dataclass(frozen=True, eq=False)
class Sum:
    feature: int
    parts: Indices  # the weightiest first


def dominant_row(scores: Array, eigenvalue: float, rows: int) -> tuple[int, float] | None:
    """The index among (n,) `scores` that holds most of a component's variance, and its share; or None.

    `rows` is how many were fitted. One of a few rows often holds half by chance, so it must also pass Grubbs's test.
    """
    row = int(np.abs(scores).argmax())
    share = float(scores[row] ** 2 / (eigenvalue * (rows - 1)))
    if share <= DOMINANT_SHARE or rows < 3:
        return None
    from scipy.special import betainc

    chance = rows * betainc((rows - 2) / 2, 0.5, max(1 - share * rows / (rows - 1), 0))
    return (row, share) if chance < DOMINANT_P else None


def near_sums(correlations: Array) -> list[Sum]:
    """The features that are nearly weighted sums of two or more others, from their (P, P) `correlations`.

    Twins, shares of a constant whole, and tables such as spectra in which everything gives everything have none.
    """
    precision = _inverse(correlations)
    rest = list(range(len(correlations)))
    given: list[int] = []
    while precision.diagonal().max() > 1 / SUM_LEFT_OVER:
        if len(given) == MOST_SUMS:
            return []
        given.append(rest.pop(_likeliest_sum(precision)))
        precision = _inverse(correlations[np.ix_(rest, rest)])
    sums = []
    for feature in sorted(given):
        with_rest = correlations[feature, rest]
        weights = precision @ with_rest
        left_over = max(1 - float(weights @ with_rest), RIDGE)
        parts = np.argsort(-np.abs(weights), kind="stable")[: np.count_nonzero(np.abs(weights) > SMALLEST_PART)]
        if (
            left_over < SUM_LEFT_OVER
            and len(parts) > 1
            and 1 - (with_rest**2).max() > max(SUM_GAIN * left_over, SUM_LEFT_OVER)
            and precision.diagonal()[parts].max() < 1 / TANGLED_PARTS
            and weights[parts].max() > 0
        ):
            sums.append(Sum(feature, np.take(rest, parts)))
    return sums


def run_sums(summary: Summary) -> list[Sum]:
    """The features that are nearly the plain sum or mean of a run of other columns. A few rows can show that."""
    columns = np.vstack([summary.factor, np.sqrt(summary.rows) * summary.mean])
    running = np.column_stack([np.zeros(len(columns)), columns.cumsum(axis=1)])
    starts, ends = np.triu_indices(running.shape[1], 2)
    runs = running[:, ends] - running[:, starts]
    runs, starts, ends = np.hstack([runs, runs / (ends - starts)]), np.tile(starts, 2), np.tile(ends, 2)
    sums = []
    for feature in np.flatnonzero(summary.deviation).tolist():
        own, squares = columns[:, feature, None], summary.deviation[feature] ** 2 * (summary.rows - 1)
        misses = np.where((starts <= feature) & (feature < ends), np.inf, ((runs - own) ** 2).sum(axis=0))
        best, twin = misses.argmin(), np.delete(((columns - own) ** 2).sum(axis=0), feature).min()
        if misses[best] < min(SUM_LEFT_OVER * squares, twin / SUM_GAIN) and twin > SUM_LEFT_OVER * squares:
            sums.append(Sum(feature, np.arange(starts[best], ends[best])))
    return sums


def _inverse(correlations: Array) -> Array:
    """An exact sum makes them singular."""
    return np.asarray(np.linalg.inv(correlations + RIDGE * np.eye(len(correlations))))


def _likeliest_sum(precision: Array) -> int:
    """In the tightest relation among the features, the one that stands against the others, or else the weightiest."""
    tightest = int(precision.diagonal().argmax())
    relation = precision[tightest] / precision[tightest, tightest]
    opposed = np.flatnonzero(relation < -SMALLEST_PART)
    return int(opposed[0]) if len(opposed) == 1 and np.count_nonzero(relation > SMALLEST_PART) > 1 else tightest


def standardized(values: Array) -> Array:
    """(n, P) with zeros for a constant column."""
    centered = values - values.mean(axis=0)
    spread = centered.std(axis=0)
    return np.asarray(centered / np.where(spread > 0, spread, np.inf))


def skewness(values: Array) -> Array:
    """(P,) of the columns of (n, P) `values`."""
    z = standardized(values)
    return np.asarray(np.einsum("ij,ij,ij->j", z, z, z) / len(z))


def eased_by_log(values: Array, logs: Array) -> Indices:
    """The columns of (n, P) `values` that are strongly skewed and whose `logs` are not, the most skewed first."""
    before = skewness(values)
    eased = (before > STRONG_SKEW) & (np.abs(skewness(logs)) < np.maximum(MILD_SKEW, before / 3))
    return np.argsort(-np.where(eased, before, 0), kind="stable")[: eased.sum()]


def map_agreement(a: Array, b: Array) -> float:
    """From 0 to 1, how well the first two components of (n, P) `a` match those of `b`, however they are turned.

    Both are centered. This is the squared Procrustes correlation of the two maps.
    """
    first, second = ((u * s)[:, :2] for u, s, _ in (np.linalg.svd(each, full_matrices=False) for each in (a, b)))
    return float(np.linalg.norm(first.T @ second, "nuc") ** 2 / ((first**2).sum() * (second**2).sum()))
