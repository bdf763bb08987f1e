"""Everything that PCA needs from a block of rows, in a size that does not grow with their number."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from site_builder.errors import InputError

Array = NDArray[np.float64]

TILE_ROWS = 512


@dataclass(frozen=True, eq=False)
class Summary:
    rows: int
    mean: Array  # (features,)
    factor: Array  # (at most features, features): factor.T @ factor equals centered.T @ centered

    @cached_property
    def deviation(self) -> Array:
        """Each feature's standard deviation, with n − 1. Exactly zero for a constant one."""
        squares: Array = np.einsum("ij,ij->j", self.factor, self.factor)
        return np.sqrt(squares / max(self.rows - 1, 1))

    def columns(self, indices: Sequence[int] | NDArray[Any]) -> "Summary":
        """The summary of some features alone."""
        chosen = list(indices)
        return Summary(self.rows, self.mean[chosen], compress(self.factor[:, chosen]))

    @classmethod
    def from_covariance(cls, matrix: ArrayLike, tolerance: float | Array = 0.0) -> Self:
        """Stand in for rows that have this covariance or correlation matrix, and a mean of zero.

        Rounding may have moved each entry by `tolerance`: 0.005 for two decimals.
        `rows` becomes the fewest that give every component.
        """
        covariance = np.asarray(matrix, dtype=np.float64)
        if covariance.ndim != 2 or len(covariance) != covariance.shape[1] or not np.isfinite(covariance).all():
            raise InputError("A covariance matrix must be square, with a finite number in every cell.")
        if (covariance.diagonal() <= 0).any():
            raise InputError("The diagonal holds variances, so each of its entries must be above zero.")
        deviation = np.sqrt(covariance.diagonal())
        units = np.outer(deviation, deviation)
        correlation, slack = covariance / units, tolerance / units + 1e-12
        if (np.abs(correlation - correlation.T) > 2 * slack).any():
            raise InputError("The matrix is not symmetric. Check each entry against its mirror image.")
        values, vectors = np.linalg.eigh((correlation + correlation.T) / 2)
        # The most that rounding could have taken from the variance along each eigenvector.
        excusable = (np.abs(vectors) * (slack @ np.abs(vectors))).sum(axis=0)
        if (values < -excusable).any():
            raise InputError(
                f"No data can have these correlations: they give a component a variance of {values[0]:.3g}, "
                "further below zero than rounding explains. Check for a mistyped entry or sign."
            )
        size = len(values)
        root = np.sqrt(np.where(values > size * np.finfo(float).eps * values[-1], values, 0))[:, None] * vectors.T
        return cls(size + 1, np.zeros(size), root / np.linalg.norm(root, axis=0) * deviation * np.sqrt(size))


def compress(matrix: Array) -> Array:
    """A matrix with the same Gram matrix and no more rows than columns: R of a QR, unless it is short already."""
    rows, columns = matrix.shape
    if rows <= columns or not columns:
        return matrix[:columns]
    tile = max(TILE_ROWS, 16 * columns)
    if rows < 2 * tile:
        return np.linalg.qr(matrix, mode="r")
    # A tile stays in the processor's cache while it is factored.
    whole = rows - rows % tile
    factors = np.linalg.qr(matrix[:whole].reshape(-1, tile, columns), mode="r")
    return compress(np.vstack([factors.reshape(-1, columns), matrix[whole:]]))


def summarize(block: ArrayLike) -> Summary:
    """Reduce a (rows, features) block, which may have no rows."""
    values = np.asarray(block, dtype=np.float64)
    if not len(values):
        return Summary(0, np.zeros(values.shape[1]), values)
    # Measuring from the first row makes a constant column exactly zero, and spares a huge offset's digits.
    centered = values - values[0]
    shift = centered.mean(axis=0)
    centered -= shift
    return Summary(len(values), values[0] + shift, compress(centered))


def merge(*summaries: Summary) -> Summary:
    """The summary of all the blocks' rows together."""
    filled = [summary for summary in summaries if summary.rows]
    if len(filled) < 2:
        return (filled or summaries)[0]
    rows, mean, parts = filled[0].rows, filled[0].mean, [filled[0].factor]
    for other in filled[1:]:
        share, gap = other.rows / (rows + other.rows), other.mean - mean
        parts += [other.factor, np.sqrt(rows * share) * gap[None]]
        rows, mean = rows + other.rows, mean + share * gap
    return Summary(rows, mean, compress(np.vstack(parts)))
