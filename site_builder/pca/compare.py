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
        """(P,) the Bayesian probability."""
        return np.exp(-np.logaddexp(0, -self.log_odds))

    @property
    def sampled(self) -> int | None:
        """How many rows were counted, if that is not all of them."""
        counted = int(self.histograms.counts[:, 0].sum())
        return counted if counted < self.a.rows + self.b.rows else None

    @property
    def ranking(self) -> Indices:
        """Every feature, from the largest D down."""
        return np.argsort(-self.ks.statistic, kind="stable")

    def importance(self, count: int | None = None) -> Array:
        """(P,) the largest |r| with a kept component of either group. A count replaces both groups' own."""
        a, b = (group.strength[min(count or group.kept, len(group.leading))] for group in (self.a, self.b))
        return np.asarray(np.maximum(a, b))

    def important(self, count: int | None = None) -> Masks:
        a, b = (group.important_from <= (count or group.kept) for group in (self.a, self.b))
        return a | b

    def different(self, measure: Measure = "ks", threshold: float | None = None) -> Masks:
        threshold = THRESHOLDS[measure] if threshold is None else threshold
        if measure == "bayes":
            return self.p_different > threshold
        return (self.ks_p if measure == "ks" else self.cosine_p) < threshold

    def critical(self, count: int | None = None, measure: Measure = "ks", threshold: float | None = None) -> Masks:
        return self.important(count) & self.different(measure, threshold)

    def verdicts(self, measure: Measure = "ks", threshold: float | None = None) -> list[Verdict]:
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
    """Compare two groups, given as (rows, P) arrays that may be samples, and the summaries of all their rows."""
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
