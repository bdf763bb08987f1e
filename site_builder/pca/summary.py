"""Everything that PCA needs from a block of rows, in a size that does not grow with their number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from site_builder.errors import InputError

Array = NDArray[np.float64]
Method = Literal["svd", "correlation"]

TILE_CELLS = 8000
CACHE_CELLS = 1 << 16


@dataclass(frozen=True, eq=False)
class Summary:
    """The row count, means and scatter of P features. Make one with `summarize`, `merge` or `from_covariance`."""

    rows: int
    mean: Array  # (P,)
    factor: Array  # (at most P, P): factor.T @ factor equals centered.T @ centered

    @cached_property
    def deviation(self) -> Array:
        """(P,) each feature's standard deviation, with n − 1. Exactly zero for a constant one."""
        squares: Array = np.einsum("ij,ij->j", self.factor, self.factor)
        return np.sqrt(squares / max(self.rows - 1, 1))

    def columns(self, indices: Sequence[int] | NDArray[Any]) -> "Summary":
        """The summary of the features at `indices`, in that order."""
        chosen = list(indices)
        return Summary(self.rows, self.mean[chosen], compress(self.factor[:, chosen]))

    @classmethod
    def from_covariance(cls, matrix: ArrayLike, tolerance: float | Array = 0.0) -> Self:
        """The summary of rows that have this (P, P) covariance or correlation `matrix`, and a mean of zero.

        `tolerance`, a number or (P, P), is how far rounding may have moved each entry: 0.005 for two decimals.
        `rows` becomes P + 1, the fewest that give every component. Raises InputError if no data can have the matrix.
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
        return cls(size + 1, np.zeros(size), _root(values, vectors) * deviation * np.sqrt(size))


def compress(matrix: Array) -> Array:
    """Shorten an (n, P) matrix to (min(n, P), P), keeping `matrix.T @ matrix`.

    The result is R of a QR factorization, unless n ≤ P. A long matrix is factored in tiles: the tall-skinny QR
    of Demmel, Grigori, Hoemmen and Langou (2012), SIAM Journal on Scientific Computing 34.
    """
    rows, columns = matrix.shape
    if rows <= columns or not columns:
        return matrix[:columns]
    tile = max(TILE_CELLS // columns, 16 * columns)
    if rows < 2 * tile:
        return np.asarray(np.linalg.qr(matrix, mode="r"))
    # A tile stays in the processor's cache while it is factored.
    whole = rows - rows % tile
    factors = np.asarray(np.linalg.qr(matrix[:whole].reshape(-1, tile, columns), mode="r"))
    return compress(np.vstack([factors.reshape(-1, columns), matrix[whole:]]))


def summarize(block: ArrayLike, method: Method = "svd") -> Summary:
    """The summary of an (n, P) `block` of numbers, which may have no rows.

    `method` "svd" factors the centered rows. "correlation" factors their cross products, which is faster and keeps
    fewer digits. Raises InputError at a cell that is not finite, or whose square overflows.
    """
    values = _as_table(block)
    rows, features = values.shape
    if not rows:
        return Summary(0, np.zeros(features), values)
    with np.errstate(invalid="ignore", over="ignore"):
        summary = _by_gram(values) if method == "correlation" and rows > features > 0 else _by_qr(values)
        _require_finite(summary.deviation, values)
    return summary


def merge(*summaries: Summary) -> Summary:
    """The summary of all the rows behind one or more `summaries` of the same P features, in any order.

    This is the pairwise update of Chan, Golub and LeVeque (1983), The American Statistician 37, applied to factors.
    """
    widths = sorted({len(summary.mean) for summary in summaries})
    if len(widths) != 1:
        raise InputError(f"Merging needs one or more blocks with the same features. These have {widths} features.")
    filled = [summary for summary in summaries if summary.rows]
    if len(filled) < 2:
        return (filled or summaries)[0]
    rows, mean, parts = filled[0].rows, filled[0].mean, [filled[0].factor]
    for other in filled[1:]:
        share, gap = other.rows / (rows + other.rows), other.mean - mean
        parts += [other.factor, np.sqrt(rows * share) * gap[None]]
        rows, mean = rows + other.rows, mean + share * gap
    return Summary(rows, mean, compress(np.vstack(parts)))


def _as_table(block: ArrayLike) -> Array:
    try:
        values = np.asarray(block, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"The data must be a table of numbers ({error}). Leave out labels and names.") from error
    if values.ndim != 2:
        raise InputError(f"The data has shape {values.shape}. Give it two dimensions: rows, then features.")
    return values


def _require_finite(result: Array, values: Array) -> None:
    """A bad cell spoils the small result, so the large block is searched only when there is one to find."""
    if not np.isfinite(result).all():
        row, column = np.unravel_index(np.abs(values).argmax(), values.shape)
        raise InputError(
            f"The cell at index [{row}, {column}] is {values[row, column]}, so no variance can be computed. "
            "Drop that row or replace the value."
        )


def _centered_chunks(values: Array) -> Iterator[tuple[Array, Array]]:
    """Chunks that fit the processor's cache, each centered on its own mean, with that mean less the first row."""
    step = max(CACHE_CELLS // max(values.shape[1], 1), 32 * values.shape[1])
    for start in range(0, len(values), step):
        # Measuring from the first row makes a constant column exactly zero, and spares a huge offset's digits.
        chunk = values[start : start + step] - values[0]
        shift = np.ones(len(chunk)) @ chunk / len(chunk)
        chunk -= shift
        yield chunk, shift


def _by_qr(values: Array) -> Summary:
    total = merge(*[Summary(len(chunk), shift, compress(chunk)) for chunk, shift in _centered_chunks(values)])
    return Summary(total.rows, values[0] + total.mean, total.factor)


def _by_gram(values: Array) -> Summary:
    rows, features = values.shape
    step = max(CACHE_CELLS // features, 4 * features)
    # Sums of squares about a point near the mean lose nothing to cancellation, and need only one pass.
    origin = values[0] + (values[:: max(1, rows // 256)] - values[0]).mean(axis=0)
    origins = np.tile(origin, (min(step, rows), 1))
    buffer, ones = np.empty_like(origins), np.ones(len(origins))
    gram, total = np.zeros((features, features)), np.zeros(features)
    for start in range(0, rows, step):
        size = min(step, rows - start)
        chunk = np.subtract(values[start : start + step], origins[:size], out=buffer[:size])
        gram += chunk.T @ chunk
        total += ones[:size] @ chunk
    gram -= np.outer(total, total / rows)
    _require_finite(gram, values)
    lengths = np.sqrt(np.maximum(gram.diagonal(), 0))
    units = np.where(lengths > 0, lengths, 1.0)
    return Summary(rows, origin + total / rows, _root(*np.linalg.eigh(gram / np.outer(units, units))) * lengths)


def _root(values: Array, vectors: Array) -> Array:
    """A factor with unit columns, from a correlation matrix's `eigh`. Eigenvalues lost in rounding become zero."""
    root = np.sqrt(np.where(values > 1e-14 * values[-1], values, 0))[:, None] * vectors.T
    lengths = np.linalg.norm(root, axis=0)
    return np.asarray(root / np.where(lengths > 0, lengths, 1.0))
