"""One PCA of all the features, for use from Python."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike

from site_builder.errors import InputError
from site_builder.pca.subsets import Scaling, components_for, fit_subsets
from site_builder.pca.summary import Array, Method, Summary, merge, summarize

DENSE_CELLS = 1 << 21


@dataclass(frozen=True, eq=False)
class PCA:
    """The k kept components of P features."""

    summary: Summary  # merge it with another and fit again to take in more rows
    scale: Array  # (P,)
    eigenvalues: Array  # (k,)
    explained: Array  # (k,) shares of the variance in all components, kept or not
    eigenvectors: Array  # (k, P)

    @property
    def mean(self) -> Array:
        """(P,) in the table's own units."""
        return self.summary.mean

    def transform(self, rows: Any) -> Array:
        """The (n, k) scores of (n, P) `rows`, an array or a sparse matrix in the table's own units."""
        blocks = (_with_width(block, len(self.mean), "rows") for block in _dense_blocks(rows))
        return np.concatenate([(block - self.mean) / self.scale @ self.eigenvectors.T for block in blocks])

    def reconstruct(self, scores: ArrayLike) -> Array:
        """The (n, P) rows, in the table's own units, that have these (n, k) `scores`."""
        return self.mean + self.scale * (_with_width(scores, len(self.eigenvalues), "scores") @ self.eigenvectors)


def fit(data: Any, components: int | float | None = None, scaling: Scaling = "standard", method: Method = "svd") -> PCA:
    """The PCA of (n, P) `data`: an array, a DataFrame, a SciPy sparse matrix, an iterable of those, or a Summary.

    `components` is a count, a fraction of the variance to reach, or None for all that are not zero to rounding.
    `scaling` "standard" divides each centered feature by its standard deviation, "pareto" by the square root of
    that, and "center" keeps its units.
    `method` "correlation" is faster than "svd" and keeps fewer digits. Raises InputError for bad input.
    See Jolliffe (2002), Principal Component Analysis, chapter 3.
    """
    for name, value, choices in ("scaling", scaling, get_args(Scaling)), ("method", method, get_args(Method)):
        if value not in choices:
            raise InputError(f"{name} is {value!r}. Use {' or '.join(map(repr, choices))}.")
    if components is not None and not (0 < components < 1 or (components >= 1 and components % 1 == 0)):
        raise InputError(f"components is {components}. Use a whole number from 1 up, or a fraction between 0 and 1.")
    summary = data if isinstance(data, Summary) else _summarize_blocks(data, method)
    if not summary.deviation.any():
        raise InputError(f"Nothing varies in the data ({summary.rows} rows). PCA needs at least two different rows.")
    wanted = components or len(summary.mean)
    everything = np.ones((1, len(summary.mean)), dtype=bool)
    fits = fit_subsets(summary, everything, scaling, method, int(wanted) if wanted >= 1 else None)
    kept = int(components_for(fits.explained[0], wanted))
    return PCA(summary, fits.scale, fits.eigenvalues[0, :kept], fits.explained[0, :kept], fits.eigenvectors[0, :kept])


def _summarize_blocks(data: Iterable[Any], method: Method) -> Summary:
    is_nested_list = isinstance(data, list | tuple) and len(data) > 0 and np.ndim(data[0]) < 2
    is_one_table = hasattr(data, "shape") or is_nested_list
    summary = None
    for table in [data] if is_one_table else data:
        for block in _dense_blocks(table):
            part = summarize(block, method)
            summary = part if summary is None else merge(summary, part)
    if summary is None:
        raise InputError("The data has no blocks. A generator can be read only once: make a new one.")
    return summary


def _dense_blocks(table: Any) -> Iterator[Any]:
    if not hasattr(table, "tocsr"):
        yield table
        return
    by_row = table.tocsr()
    rows, features = by_row.shape
    # Each merge factors a features × features matrix, so a block should be no smaller than that.
    step = max(features, DENSE_CELLS // features)
    for start in range(0, max(rows, 1), step):
        yield by_row[start : start + step].toarray()


def _with_width(values: ArrayLike, width: int, name: str) -> Array:
    array = np.asarray(values, dtype=np.float64)
    if array.shape[-1:] != (width,):
        raise InputError(f"The {name} have shape {array.shape}. This PCA needs {width} columns.")
    return array
