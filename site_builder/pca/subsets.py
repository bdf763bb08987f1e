"""The PCA of any subsets of the features, from one summary."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from site_builder.pca.solvers import Indices, Masks, solve
from site_builder.pca.summary import Array, Method, Summary

Scaling = Literal["standard", "center", "pareto"]
# Of the standard deviation, which each centered feature is divided by. See van den Berg and others (2006).
POWERS: dict[Scaling, float] = {"standard": 1, "center": 0, "pareto": 0.5}


@dataclass(frozen=True, eq=False)
class Fits:
    """S subsets of P features, padded with zeros to R = min(rows − 1, P) components."""

    eigenvalues: Array  # (S, R), descending; exactly zero past a subset's rank
    eigenvectors: Array  # (S, min(keep, R), P), zero for unused features
    counts: Indices  # (S,) how many components each subset has
    scale: Array  # (P,)

    @cached_property
    def explained(self) -> Array:
        """(S, R) shares of each subset's variance; zeros where it has none."""
        total = self.eigenvalues.sum(axis=-1, keepdims=True)
        return self.eigenvalues / np.where(total > 0, total, 1.0)

    @cached_property
    def ranks(self) -> Indices:
        """(S,) how many components are not zero to rounding. The directions of the others mean nothing."""
        return np.asarray(np.count_nonzero(self.eigenvalues, axis=-1))


def scale_of(summary: Summary, scaling: Scaling) -> Array:
    """(P,) what each centered feature is divided by: a power of its standard deviation, or 1 if it is constant."""
    return np.where(summary.deviation > 0, summary.deviation ** POWERS[scaling], 1.0)


def fit_subsets(
    summary: Summary, masks: Masks, scaling: Scaling, method: Method = "svd", keep: int | None = None
) -> Fits:
    """One PCA for each row of the (S, P) Boolean `masks`, which pick among the P features of `summary`.

    Each has all its eigenvalues, and its first `keep` eigenvectors, or all for None. `scaling` and `method` are
    as in `fit`.
    """
    masks = np.asarray(masks, dtype=bool)
    scale, varies = scale_of(summary, scaling), summary.deviation > 0
    most = min(summary.rows - 1, len(scale))
    keep = most if keep is None else min(keep, most)
    eigenvalues = np.zeros((len(masks), most))
    eigenvectors = np.zeros((len(masks), keep, len(scale)))
    factor = summary.factor / (scale * np.sqrt(max(summary.rows - 1, 1)))
    for subsets, columns, values, vectors in solve(factor, masks & varies, method, keep):
        eigenvalues[subsets, : values.shape[1]] = values[:, :most]
        eigenvectors[subsets[:, None], : vectors.shape[1], columns] = vectors.mT

    # Each constant feature is a last component of its own, so the eigenvectors stay orthonormal.
    constant = masks & ~varies
    place = (masks & varies).sum(axis=1, keepdims=True) + constant.cumsum(axis=1) - 1
    subset, feature = np.nonzero(constant & (place < keep))
    eigenvectors[subset, place[subset, feature], feature] = 1.0
    return Fits(eigenvalues, eigenvectors, np.minimum(masks.sum(axis=1), most), scale)


def components_for(explained: Array, components: int | float) -> Indices:
    """(...) how many components to keep, given their (..., R) `explained` shares. Never above the rank.

    `components` is a count, or a fraction that the kept shares must reach together. 1 is a count, and 1.0 is all.
    """
    wanted = explained.shape[-1] if components == 1 and isinstance(components, float) else components
    if components < 1:
        wanted = 1 + (explained.cumsum(axis=-1) < components - 1e-12).sum(axis=-1)
    kept: Indices = np.minimum(wanted, np.count_nonzero(explained, axis=-1)).astype(np.intp)
    return kept


def separation(fits: Fits, summary: Summary, group_summaries: Sequence[Summary]) -> Array:
    """(S,) the share of the PC1 and PC2 scores' sum of squares that lies between the groups' means.

    `fits` were fitted to `summary`, and `group_summaries` has one summary for each group of its rows.
    A subset in which nothing varies gets 0.
    """
    offsets = np.array([np.sqrt(group.rows) * (group.mean - summary.mean) for group in group_summaries])
    scores = fits.eigenvectors[:, :2] @ (offsets.reshape(-1, len(fits.scale)) / fits.scale).T
    total = (summary.rows - 1) * fits.eigenvalues[:, :2].sum(axis=1)
    share: Array = (scores**2).sum(axis=(1, 2)) / np.where(total > 0, total, np.inf)
    return share
