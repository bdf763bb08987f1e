"""The bootstrap of the opening selection's kept components, and of the rotated ones."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.memo import memoized
from site_builder.analysis.rotation import rotation_method, solution, standardized
from site_builder.errors import InputError
from site_builder.pca import Array
from site_builder.pca.resampling import Refits, Resampled, resample_covariances
from site_builder.pca.rotation import Criterion

Verdict = Literal["stable", "borderline", "unstable"]

MOST_FEATURES = 100
MOST_ROTATED = 20  # more components take seconds to rotate in every resample
FEWEST_ROWS = 10  # fewer have so few distinct resamples that anything looks stable
STABLE, BORDERLINE = 0.95, 0.85  # the congruence that 95% of the resamples must reach
RESAMPLES = (999, 399, 199, 119)  # each puts the ends of a 95% interval on whole ranks
BUDGET = 300_000  # in the units of `_cost`


@dataclass(frozen=True, eq=False)
class Stability:
    components: Resampled
    rotated: Resampled | None
    plane: float | None  # the congruence of the plane of PC1 and PC2, however they turn within it

    @property
    def resamples(self) -> int:
        return len(self.components.loadings)


def verdicts(resampled: Resampled) -> list[Verdict]:
    """For each component."""
    return [
        "stable" if congruence >= STABLE else "borderline" if congruence >= BORDERLINE else "unstable"
        for congruence in resampled.congruence
    ]


def _obstacle(analysis: Analysis) -> str | None:
    drawn, features = analysis.dataset.drawn, len(analysis.names)
    if drawn is None:
        return "is published without rows"
    if features > MOST_FEATURES:
        return f"has over {MOST_FEATURES} features"
    if features > len(drawn.values):
        return "has more features than rows"
    if len(drawn.values) < FEWEST_ROWS:
        return f"has under {FEWEST_ROWS} rows"
    return "has under two features that vary" if np.count_nonzero(analysis.dataset.summary.deviation) < 2 else None


def has_stability(analysis: Analysis) -> bool:
    """Whether the rows can be resampled. It costs nothing to ask."""
    return _obstacle(analysis) is None


@memoized
def stability(analysis: Analysis) -> Stability:
    """Raises InputError unless `has_stability`."""
    if obstacle := _obstacle(analysis):
        raise InputError(f"stability comes from resampling the rows, and {analysis.dataset.name} {obstacle}.")
    from threadpoolctl import threadpool_limits

    # On matrices this small, more threads gain little on an idle machine and lose much on a busy one.
    with threadpool_limits(1):
        return _bootstrap(analysis)


def _bootstrap(analysis: Analysis) -> Stability:
    summary, opening, criterion = analysis.dataset.summary, analysis.opening, _criterion(analysis)
    resamples = next((count for count in RESAMPLES if count * _cost(analysis) <= BUDGET), RESAMPLES[-1])
    covariances = resample_covariances(
        standardized(analysis).scaled(),
        analysis.feature_correlations(range(len(analysis.names))),
        summary.rows,
        resamples,
        _weights(analysis),
    )
    refits, rotated = Refits(covariances, summary.deviation, opening.scaling.power), None
    if criterion:
        scaled = refits if opening.scaling.standardizes else Refits(covariances, summary.deviation, 1)
        rotated = scaled.rotated(solution(analysis).rotated.loadings, criterion)
    plane = refits.space_congruence(opening.components(2)) if opening.kept > 1 else None
    return Stability(refits.matched(opening.components(opening.kept)), rotated, plane)


def _criterion(analysis: Analysis) -> Criterion | None:
    """The rotation that is repeated in each resample."""
    return rotation_method(analysis) if standardized(analysis).kept <= MOST_ROTATED else None


def _cost(analysis: Analysis) -> float:
    """About the microseconds that one resample takes. A formula, since a clock would make builds differ."""
    rows, features = analysis.drawn.values.shape
    rotating = 100 + features * standardized(analysis).kept ** 2 / 2.5 if _criterion(analysis) else 0
    return float(40 + rows * (0.03 + features / 400) + features**2 / 7 + rotating)


def _weights(analysis: Analysis) -> Array | None:
    """A long table's sample has more than their share of the rows of small groups. These weights undo that."""
    data, groups = analysis.dataset, analysis.drawn.groups
    if not analysis.sampled or len(data.groups) < 2:
        return None
    sizes = np.array([group.rows for group in data.group_summaries])
    return np.asarray(sizes[groups] / np.bincount(groups)[groups])


def stability_results(analysis: Analysis) -> dict[str, Any] | None:
    """`stability` in results.json."""
    if not has_stability(analysis):
        return None

    def described(resampled: Resampled, loadings: str) -> dict[str, Any]:
        return {
            "explained": resampled.ranges.tolist(),
            loadings: resampled.intervals.tolist(),
            "congruence": resampled.congruence.tolist(),
            "verdicts": verdicts(resampled),
        }

    found = stability(analysis)
    rotated = described(found.rotated, "loadings") if found.rotated else None
    return {"resamples": found.resamples, **described(found.components, "correlations"), "rotated": rotated}
