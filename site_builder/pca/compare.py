"""Which features are both important within, and different between, two groups."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from site_builder.errors import InputError
from site_builder.pca.differences import Gaps, Means, adjusted, difference_in_means, kolmogorov_smirnov
from site_builder.pca.histograms import Histograms, cosine_test, log_odds_different, shared_histograms
from site_builder.pca.solvers import Indices, Masks, leading
from site_builder.pca.subsets import Scaling, components_for, fit_subsets
from site_builder.pca.summary import Array, Method, Summary

Measure = Literal["ks", "bayes", "cosine"]
Verdict = Literal["large", "real but small", "no evidence"]

SMALLEST_GROUP = 3
STRONG_CORRELATION = 0.7
LARGE_GAP = 0.2
THRESHOLDS: dict[Measure, float] = {"ks": 0.05, "bayes": 0.95, "cosine": 0.05}


@dataclass(frozen=True, eq=False)
class GroupPCA:
    """One group's own PCA, with the K components that are not zero to rounding."""

    rows: int
    kept: int  # what `components` came to in this group
    eigenvalues: Array  # (K,)
    explained: Array  # (K,)
    eigenvectors: Array  # (K, P)
    leading: Indices  # (K,) each component's leading feature
    strength: Array  # (K + 1, P) in row k, each feature's largest |r| with the first k components
    important_from: Array  # (P,) the fewest kept components that make a feature important; inf if none do


@dataclass(frozen=True, eq=False)
class Comparison:
    """Groups A and B on P features: each group's PCA, and three measures of how each feature differs."""

    a: GroupPCA
    b: GroupPCA
    means: Means  # from every row; all that follows is from the rows given, which may be a sample
    histograms: Histograms
    ks: Gaps
    ks_p: Array  # (P,) adjusted
    log_odds: Array  # (P,) Bayesian, for two shapes against one
    cosine: Array  # (P,)
    cosine_p: Array  # (P,) adjusted

    @property
    def p_different(self) -> Array:
        """(P,) the posterior probability that the groups' histograms have different shapes."""
        return np.exp(-np.logaddexp(0, -self.log_odds))

    @property
    def sampled(self) -> int | None:
        """How many rows the histograms and tests used, or None if they used every row."""
        counted = int(self.histograms.counts[:, 0].sum())
        return counted if counted < self.a.rows + self.b.rows else None

    @property
    def ranking(self) -> Indices:
        """(P,) the features' indices, from the largest Kolmogorov–Smirnov D down."""
        return np.argsort(-self.ks.statistic, kind="stable")

    def importance(self, count: int | None = None) -> Array:
        """(P,) the largest |r| with a kept component of either group. `count` replaces both groups' `kept`."""
        a, b = (group.strength[min(count or group.kept, len(group.leading))] for group in (self.a, self.b))
        return np.asarray(np.maximum(a, b))

    def important(self, count: int | None = None) -> Masks:
        """(P,) whether a feature leads or correlates strongly with a kept component. `count` is as in `importance`."""
        a, b = (group.important_from <= (count or group.kept) for group in (self.a, self.b))
        return a | b

    def different(self, measure: Measure = "ks", threshold: float | None = None) -> Masks:
        """(P,) whether `measure` tells the groups apart at `threshold`, which defaults to that in THRESHOLDS.

        For "ks" and "cosine", the adjusted p must be below it. For "bayes", the probability must be above it.
        """
        threshold = THRESHOLDS[measure] if threshold is None else threshold
        if measure == "bayes":
            return self.p_different > threshold
        return (self.ks_p if measure == "ks" else self.cosine_p) < threshold

    def critical(self, count: int | None = None, measure: Measure = "ks", threshold: float | None = None) -> Masks:
        """(P,) whether a feature is both `important` and `different`, whose arguments these are."""
        return self.important(count) & self.different(measure, threshold)

    def verdicts(self, measure: Measure = "ks", threshold: float | None = None) -> list[Verdict]:
        """A verdict for each of the P features. One that is `different` is "large" from a D of LARGE_GAP up."""
        return [
            ("large" if gap >= LARGE_GAP else "real but small") if different else "no evidence"
            for different, gap in zip(self.different(measure, threshold), self.ks.statistic, strict=True)
        ]


def compare(
    a: Array,
    b: Array,
    summary_a: Summary,
    summary_b: Summary,
    components: int | float = 0.95,
    scaling: Scaling = "standard",
    method: Method = "svd",
) -> Comparison:
    """Compare two groups on the same P features. Raises InputError if either has under SMALLEST_GROUP rows.

    `a` (n, P) and `b` (m, P) may be samples, and give the histograms and tests. `summary_a` and `summary_b` cover
    all of each group's rows, and give the means and PCAs. `components`, `scaling` and `method` are as in `fit`.
    """
    if min(len(a), len(b)) < SMALLEST_GROUP:
        raise InputError(
            f"The groups have {len(a)} and {len(b)} rows, and each needs {SMALLEST_GROUP}. Compare larger groups."
        )
    histograms, ks = shared_histograms(a, b), kolmogorov_smirnov(a, b)
    cosine, cosine_p = cosine_test(histograms)
    return Comparison(
        a=group_pca(summary_a, components, scaling, method),
        b=group_pca(summary_b, components, scaling, method),
        means=difference_in_means(summary_a, summary_b),
        histograms=histograms,
        ks=ks,
        ks_p=adjusted(ks.p),
        log_odds=log_odds_different(histograms),
        cosine=cosine,
        cosine_p=adjusted(cosine_p),
    )


def group_pca(summary: Summary, components: int | float, scaling: Scaling, method: Method) -> GroupPCA:
    """The PCA of one group's `summary`, and each feature's importance in it. The other arguments are as in `fit`."""
    features = len(summary.mean)
    fits = fit_subsets(summary, np.ones((1, features), dtype=bool), scaling, method)
    rank = fits.ranks[0]
    eigenvalues, explained, eigenvectors = (
        part[0, :rank] for part in (fits.eigenvalues, fits.explained, fits.eigenvectors)
    )
    spread = np.where(summary.deviation > 0, summary.deviation / fits.scale, np.inf)
    correlations = np.minimum(np.abs(eigenvectors) * np.sqrt(eigenvalues)[:, None] / spread, 1.0)
    leaders = leading(eigenvectors)
    qualifies = (correlations >= STRONG_CORRELATION) | (leaders[:, None] == np.arange(features))
    return GroupPCA(
        rows=summary.rows,
        kept=int(components_for(explained, components)),
        eigenvalues=eigenvalues,
        explained=explained,
        eigenvectors=eigenvectors,
        leading=leaders,
        strength=np.maximum.accumulate(np.vstack([np.zeros(features), correlations])),
        important_from=np.where(qualifies, np.arange(1.0, rank + 1)[:, None], np.inf).min(axis=0, initial=np.inf),
    )
