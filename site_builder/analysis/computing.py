"""Small experiments on the engine itself, for teaching how PCA is computed. They run on a table's drawn rows."""

from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

import numpy as np

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.memo import memoized
from site_builder.errors import InputError
from site_builder.pca import PCA, Array, Method, Scaling, Summary, fit, fit_subsets, merge, summarize

Order = Literal["file", "shuffled"]

METHODS: tuple[Method, Method] = ("svd", "correlation")
MOST_FEATURES, FEWEST_ROWS = 12, 8
MOST_DIGITS = 16
POWERS = range(1, 15)  # the thinnest direction is 10⁻ᵖ times as wide as the widest
REPEATS, MOST_REPEATED_ROWS = 7, 500
MOST_BLOCKS = 20


@dataclass(frozen=True, eq=False)
class ReferenceFit:
    """The rows that the experiments use, and their PCA in one go."""

    features: list[int]
    values: Array  # (n, P)
    scaling: Scaling
    whole: PCA  # of K components

    @property
    def scaled(self) -> Array:
        return (self.values - self.whole.mean) / self.whole.scale

    def eigenvalues(self, summary: Summary, method: Method = "svd") -> Array:
        """(K,) with zeros for those that a part of the rows lacks."""
        found = fit_subsets(summary, np.ones((1, len(self.features)), dtype=bool), self.scaling, method).eigenvalues[0]
        return np.pad(found, (0, len(self.features)))[: len(self.whole.eigenvalues)]


@dataclass(frozen=True, eq=False)
class Settling:
    rows: list[int]  # seen after each block
    eigenvalues: Array  # (blocks, K)

    @property
    def explained(self) -> Array:
        total = self.eigenvalues.sum(axis=1, keepdims=True)
        return self.eigenvalues / np.where(total > 0, total, 1.0)


def agreeing_digits(found: Array, truth: Array | float) -> Array:
    """How many leading digits of each are right."""
    error = np.abs(found - truth) / truth
    digits: Array = np.log10(1 / error.clip(10.0**-MOST_DIGITS, 1))
    return digits


@memoized
def reference_fit(analysis: Analysis) -> ReferenceFit:
    """The drawn rows of the first features that vary, under the opening scaling."""
    rows, scaling = analysis.drawn.values, analysis.scaling
    features = np.flatnonzero(np.ptp(rows, axis=0))[:MOST_FEATURES].tolist()
    whole = fit(rows[:, features], scaling=scaling) if len(rows) >= FEWEST_ROWS and features else None
    if whole is None or len(whole.eigenvalues) < 2:
        raise InputError(f"this needs {FEWEST_ROWS} rows and two components, and {analysis.dataset.name} has fewer.")
    return ReferenceFit(features, rows[:, features], scaling, whole)


@memoized
def routes(analysis: Analysis) -> Array:
    """(methods, K) eigenvalues, each method working from the rows."""
    table = reference_fit(analysis)
    return np.array([table.eigenvalues(summarize(table.values, method), method) for method in METHODS])


@memoized
def flattening_ratios(analysis: Analysis) -> Array:
    """(methods, powers) the last eigenvalue as computed, over its true value, as the cloud is pressed flat."""
    table = reference_fit(analysis)
    some = table.scaled[:: -(-len(table.values) // MOST_REPEATED_ROWS)]
    count = len(table.whole.eigenvalues)
    # Orthonormal columns that are at right angles to a column of ones, and so are centered.
    left = np.linalg.qr(np.c_[np.ones(len(some)), some @ table.whole.eigenvectors.T]).Q[:, 1:]
    widths = np.sqrt(table.whole.eigenvalues / table.whole.eigenvalues[0])
    # The order of the rows changes the rounding. The median of several keeps a lucky one from making a spike.
    orders = np.random.default_rng(0).permuted(np.tile(np.arange(len(some)), (REPEATS, 1)), axis=1)

    def ratio(method: Method, thin: float) -> float:
        rows = left * np.append(np.maximum(widths[:-1], thin), thin) @ table.whole.eigenvectors
        fits = [fit(rows[order], scaling="center", method=method).eigenvalues for order in orders]
        ratios = [last[count - 1] * (len(rows) - 1) / thin**2 if len(last) >= count else 0.0 for last in fits]
        return float(sorted(ratios, key=lambda each: abs(each - 1))[REPEATS // 2])

    return np.array([[ratio(method, 10.0**-power) for power in POWERS] for method in METHODS])


@memoized
def raw_eigenvectors(analysis: Analysis) -> Array:
    """(methods, K, P) with the signs that LAPACK happens to give."""
    table = reference_fit(analysis)
    scaled, count = table.scaled, len(table.whole.eigenvalues)
    by_svd, by_eigh = np.linalg.svd(scaled, full_matrices=False).Vh, np.linalg.eigh(scaled.T @ scaled).eigenvectors
    return np.array([by_svd[:count], by_eigh.T[::-1][:count]])


def opposed_components(analysis: Analysis) -> list[int]:
    """Those that the two methods' solvers point in opposite directions."""
    return [int(component) for component in np.flatnonzero(np.vecdot(*raw_eigenvectors(analysis)) < 0)]


@memoized
def settling(analysis: Analysis) -> dict[Order, Settling]:
    """The eigenvalues as blocks of rows are merged one by one, for each order of the rows."""
    table = reference_fit(analysis)

    def merge_blocks(rows: Array) -> Settling:
        blocks = np.array_split(rows, min(MOST_BLOCKS, len(rows) // 4))
        seen = list(accumulate(map(summarize, blocks), merge))
        return Settling([summary.rows for summary in seen], np.array([table.eigenvalues(each) for each in seen]))

    return {
        "file": merge_blocks(table.values),
        "shuffled": merge_blocks(np.random.default_rng(0).permutation(table.values)),
    }


@memoized
def halves(analysis: Analysis) -> dict[str, Array]:
    """Eigenvalues of the "first" and "second" halves, of both "stacked" with no regard to their means, and "merged"."""
    table = reference_fit(analysis)
    # On one scale for both halves, leaving out the gap can only lose variance.
    first, second = map(summarize, np.array_split(table.scaled, 2))
    unscaled = replace(table, scaling="center")
    merged = merge(first, second)
    stacked = Summary(merged.rows, merged.mean, np.vstack([first.factor, second.factor]))
    summaries = {"first": first, "second": second, "stacked": stacked, "merged": merged}
    return {name: unscaled.eigenvalues(summary) for name, summary in summaries.items()}
