"""Which features are both important within, and different between, two groups."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from site_builder.errors import InputError
from site_builder.pca.differences import Gaps, Means, adjusted, difference_in_means, kolmogorov_smirnov
from site_builder.pca.histograms import Histograms, cosine_test, log_odds_different, shared_histograms
from site_builder.pca.means import MeansTest, MeanTests, detectable_effect, mean_tests, smallest_fisher_p
from site_builder.pca.noise import count_above, enough, noise_eigenvalues
from site_builder.pca.solvers import Indices, Masks, leading
from site_builder.pca.subsets import Scaling, components_for, fit_subsets
from site_builder.pca.summary import Array, Method, Summary, merge

Measure = Literal["default", "means", "ks", "bayes", "cosine"]
Test = MeansTest | Literal["ks"]
Components = int | float | Literal["auto"]
Verdict = Literal["large", "real but small", "no evidence"]

SMALLEST_GROUP = 3
SMALL_GROUP = 10  # a group of fewer rows has no PCA worth reading, and no shape to test
STRONG_CORRELATION = 0.7
LARGE_GAP = 0.2
THRESHOLDS: dict[Measure, float] = {"default": 0.05, "means": 0.05, "ks": 0.05, "bayes": 0.95, "cosine": 0.05}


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
    """Groups A and B on P features: each group's PCA, and several measures of how each feature differs."""

    a: GroupPCA
    b: GroupPCA
    both: GroupPCA | None  # where a group is small: the PCA of the two together, which then decides what is important
    means: Means  # from every row, as the t-tests are; all else is from the rows given, which may be a sample
    mean_tests: MeanTests
    t_p: Array  # (P,) adjusted
    raw_p: Array  # (P,) the default measure's
    p: Array  # (P,) that, adjusted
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
        """(P,) the features' indices, from the largest Kolmogorov–Smirnov D down. The smaller p wins a tie."""
        return np.lexsort((self.raw_p, -self.ks.statistic))

    @property
    def deciding(self) -> tuple[GroupPCA, ...]:
        """The PCAs that importance comes from."""
        return (self.both,) if self.both else (self.a, self.b)

    @property
    def detectable(self) -> float:
        """About how many standard deviations apart one more feature's means must be for the default to find it."""
        return detectable_effect(self.a.rows, self.b.rows, self.mean_tests.freedom, self._next_level)

    @property
    def untestable(self) -> Masks:
        """(P,) the features with two values, where the groups are too small for one more of them ever to pass."""
        is_hopeless = smallest_fisher_p(self.a.rows, self.b.rows) >= self._next_level
        return self.mean_tests.two_valued & ~self.different() & is_hopeless

    @property
    def _next_level(self) -> float:
        """The p of the means that one more feature needs. Each one found lowers Benjamini and Hochberg's bar."""
        share = min((int(self.different().sum()) + 1) / len(self.p), 1)
        return THRESHOLDS["default"] * share / (1 if self.both else 2)

    def test(self, feature: int) -> Test:
        """The test that gave a feature its default p."""
        by_shape = not self.both and self.ks.p[feature] < self.mean_tests.p[feature]
        return "ks" if by_shape else self.mean_tests.name(feature)

    def importance(self, count: int | None = None) -> Array:
        """(P,) the largest |r| with a kept component of the `deciding` PCAs. `count` replaces their `kept`."""
        return np.asarray(np.max([pca.strength[min(count or pca.kept, len(pca.leading))] for pca in self.deciding], 0))

    def important(self, count: int | None = None) -> Masks:
        """(P,) whether a feature leads or correlates strongly with a kept component. `count` is as in `importance`."""
        return np.asarray(np.any([pca.important_from <= (count or pca.kept) for pca in self.deciding], axis=0))

    def different(self, measure: Measure = "default", threshold: float | None = None) -> Masks:
        """(P,) whether `measure` tells the groups apart at `threshold`, which defaults to that in THRESHOLDS.

        For "bayes", the probability must be above it. For the others, the adjusted p must be below it.
        """
        threshold = THRESHOLDS[measure] if threshold is None else threshold
        if measure == "bayes":
            return self.p_different > threshold
        return {"default": self.p, "means": self.t_p, "ks": self.ks_p, "cosine": self.cosine_p}[measure] < threshold

    def critical(self, count: int | None = None, measure: Measure = "default", threshold: float | None = None) -> Masks:
        """(P,) whether a feature is both `important` and `different`, whose arguments these are."""
        return self.important(count) & self.different(measure, threshold)

    def verdicts(self, measure: Measure = "default", threshold: float | None = None) -> list[Verdict]:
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
    components: Components = 0.95,
    scaling: Scaling = "standard",
    method: Method = "svd",
) -> Comparison:
    """Compare two groups on the same P features. Raises InputError if either has under SMALLEST_GROUP rows.

    `a` (n, P) and `b` (m, P) may be samples, and give the histograms and their tests. `summary_a` and `summary_b` cover
    all of each group's rows, and give the means, the t-tests and the PCAs. `components`, `scaling` and `method` are
    as in `fit`, and "auto" keeps what parallel analysis keeps in each PCA.
    """
    if min(len(a), len(b)) < SMALLEST_GROUP:
        raise InputError(
            f"The groups have {len(a)} and {len(b)} rows, and each needs {SMALLEST_GROUP}. Compare larger groups."
        )
    histograms, ks = shared_histograms(a, b), kolmogorov_smirnov(a, b)
    cosine, cosine_p = cosine_test(histograms)
    tests, is_small = mean_tests(a, b, summary_a, summary_b), min(len(a), len(b)) < SMALL_GROUP
    raw_p = default_p(tests.p, ks.p, is_small)
    return Comparison(
        a=group_pca(summary_a, components, scaling, method),
        b=group_pca(summary_b, components, scaling, method),
        both=group_pca(merge(summary_a, summary_b), components, scaling, method) if is_small else None,
        means=difference_in_means(summary_a, summary_b),
        mean_tests=tests,
        t_p=adjusted(tests.p),
        raw_p=raw_p,
        p=adjusted(raw_p),
        histograms=histograms,
        ks=ks,
        ks_p=adjusted(ks.p),
        log_odds=log_odds_different(histograms),
        cosine=cosine,
        cosine_p=adjusted(cosine_p),
    )


def default_p(of_means: Array, of_gap: Array, is_small: bool) -> Array:
    """(P,) the smaller of the two tests' p, doubled for having two tries. A small group has only the means'."""
    return of_means if is_small else np.minimum(2 * np.minimum(of_means, of_gap), 1.0)


def group_pca(summary: Summary, components: Components, scaling: Scaling, method: Method) -> GroupPCA:
    """The PCA of one group's `summary`, and each feature's importance in it. The other arguments are as in `fit`."""
    features = len(summary.mean)
    everything = np.ones((1, features), dtype=bool)
    fits = fit_subsets(summary, everything, scaling, method)
    rank = fits.ranks[0]
    eigenvalues, explained, eigenvectors = (
        part[0, :rank] for part in (fits.eigenvalues, fits.explained, fits.eigenvectors)
    )
    spread = np.where(summary.deviation > 0, summary.deviation / fits.scale, np.inf)
    correlations = np.minimum(np.abs(eigenvectors) * np.sqrt(eigenvalues)[:, None] / spread, 1.0)
    leaders = leading(eigenvectors)
    qualifies = (correlations >= STRONG_CORRELATION) | (leaders[:, None] == np.arange(features))
    if components != "auto":
        kept = components_for(explained, components)
    else:
        standard = fits if scaling == "standard" else fit_subsets(summary, everything, "standard", method, keep=1)
        noise = noise_eigenvalues(summary.rows, max(int(np.count_nonzero(summary.deviation)), 1))
        kept = enough(count_above(standard.eigenvalues[0, : len(noise)], noise), rank)
    return GroupPCA(
        rows=summary.rows,
        kept=int(kept),
        eigenvalues=eigenvalues,
        explained=explained,
        eigenvectors=eigenvectors,
        leading=leaders,
        strength=np.maximum.accumulate(np.vstack([np.zeros(features), correlations])),
        important_from=np.where(qualifies, np.arange(1.0, rank + 1)[:, None], np.inf).min(axis=0, initial=np.inf),
    )
