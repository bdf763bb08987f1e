"""The rotated solution: always of all the features, standardized, whatever the reader selects."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.selections import Selection
from site_builder.analysis.ties import by_size
from site_builder.errors import InputError
from site_builder.pca import Array, leading
from site_builder.pca.rotation import STARTS, Criterion, Rotated, rotate
from site_builder.pca.solvers import Indices

CUTOFF = 0.4  # the usual size from which a loading is read
FEWEST_MARKERS = 3  # the usual number of features that a component needs, to be given a name
START_CELLS = 200_000  # a large table gets fewer starts
FEWEST_STARTS = 3


@dataclass(frozen=True, eq=False)
class Solution:
    """K components of P features, before and after rotation."""

    criterion: Criterion
    unrotated: Array  # (K, P) correlations
    rotated: Rotated
    total: float  # the variance of all the standardized features

    @property
    def count(self) -> int:
        return len(self.unrotated)

    @property
    def explained(self) -> Array:
        """(K,) each rotated component's share of the variance."""
        return self.rotated.variances / self.total

    @cached_property
    def homes(self) -> Indices:
        """(P,) the component on which each feature has its largest loading."""
        return leading(self.rotated.loadings.T)

    @cached_property
    def strengths(self) -> Array:
        """(P,) that loading."""
        return np.asarray(self.rotated.loadings[self.homes, np.arange(len(self.homes))])

    @cached_property
    def order(self) -> Indices:
        """(P,) the features in blocks: by component, and within it from the largest loading down."""
        ranked = by_size(self.strengths.round(6))
        return np.asarray(ranked[np.argsort(self.homes[ranked], kind="stable")])

    def markers(self, component: int) -> Indices:
        """The features whose largest loading is on this component and reaches the cutoff, the strongest first."""
        marks = (self.homes == component) & (np.abs(self.strengths) >= CUTOFF)
        return np.asarray(self.order[marks[self.order]])

    @property
    def thin(self) -> list[int]:
        """The components that too few features mark."""
        return [component for component in range(self.count) if len(self.markers(component)) < FEWEST_MARKERS]


def rotation_method(analysis: Analysis) -> Criterion | None:
    """The rotation that the options ask for, if the table has two dimensions to rotate in."""
    asked = analysis.options.rotation or ("varimax" if analysis.dataset.is_survey else "none")
    return None if asked == "none" or standardized(analysis).rank < 2 else asked


def standardized(analysis: Analysis) -> Selection:
    """The PCA that is rotated."""
    return analysis.select(scaling="standard")


def solution(analysis: Analysis, count: int | None = None) -> Solution:
    """The rotation of the kept components, or of the first `count`. A slide that asks for one unbidden gets varimax."""
    return analysis.remembered(_solve, count or standardized(analysis).kept)


def _solve(analysis: Analysis, count: int) -> Solution:
    selection, criterion = standardized(analysis), rotation_method(analysis) or "varimax"
    if not selection.rank:
        raise InputError(f"there is nothing to rotate: no feature of {analysis.dataset.name} varies.")
    unrotated = selection.components(count) * np.sqrt(selection.eigenvalues[:count, None])
    starts = min(max(START_CELLS // (unrotated.size * count), FEWEST_STARTS), STARTS)
    return Solution(criterion, unrotated, rotate(unrotated, criterion, starts), float(selection.eigenvalues.sum()))


def rotation_results(analysis: Analysis) -> dict[str, Any] | None:
    """`rotation` in results.json."""
    if not rotation_method(analysis):
        return None
    found = solution(analysis)
    return {
        "method": found.criterion,
        "loadings": found.rotated.loadings.tolist(),
        "communalities": found.rotated.communalities.tolist(),
        "correlations": found.rotated.correlations.tolist(),
        "explained": found.explained.tolist(),
    }
