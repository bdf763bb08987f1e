"""What is done to a table's numbers before the PCA. NaN is a gap: it stays one, and a row's sums go without it."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from site_builder.pca.summary import Array

Transform = Literal["log", "log1p", "counts", "clr", "hellinger", "snv"]
# Those under which a value depends on its row's other features.
ROW_WISE: tuple[Transform, ...] = ("counts", "clr", "hellinger", "snv")

PSEUDOCOUNT = 10  # damps the noise of small counts about as DESeq2's `vst` does
FEWEST_WITHOUT_ZERO = 10


@dataclass(frozen=True, eq=False)
class Reference:
    """The typical sample, against which size factors are measured."""

    features: NDArray[np.intp]  # those with no zero and no gap; none where they are too few
    log_means: Array  # of those features
    log_total: float  # the mean of the logs of the samples' totals


def reference_of(blocks: Sequence[Array]) -> Reference:
    """`blocks` are (rows, features) counts, and each row has one above zero."""
    usable = np.logical_and.reduce([(block > 0).all(axis=0) for block in blocks])
    features = np.flatnonzero(usable & (usable.sum() >= min(FEWEST_WITHOUT_ZERO, len(usable) / 2)))
    totals = np.concatenate([np.nansum(block, axis=1) for block in blocks])
    log_sums = np.sum([np.log(block[:, features]).sum(axis=0) for block in blocks], axis=0)
    return Reference(features, log_sums / len(totals), float(np.log(totals[totals > 0]).mean()))


def size_factors(counts: Array, reference: Reference) -> Array:
    """(rows,) the median of each row's ratios to the reference: Anders and Huber (2010), Genome Biology 11.

    A row with no such ratio gets its total, relative to the reference's.
    """
    shared, factors = counts[:, reference.features], np.full(len(counts), np.nan)
    if shared.size:
        with warnings.catch_warnings(action="ignore"):  # a row outside the reference may have zeros there
            factors = np.exp(np.nanmedian(np.log(np.where(shared > 0, shared, np.nan)) - reference.log_means, axis=1))
    lacking = np.isnan(factors)
    factors[lacking] = np.nansum(counts[lacking], axis=1) / np.exp(reference.log_total)
    return factors


def refused_values(values: Array, name: Transform) -> NDArray[np.bool_]:
    """(rows, features) the values that the transform cannot take."""
    return np.zeros(values.shape, bool) if name == "snv" else values <= 0 if name in ("log", "clr") else values < 0


def refused_rows(values: Array, name: Transform) -> NDArray[np.bool_]:
    """(rows,) those that would be divided by zero: all zeros under counts and hellinger, and all alike under snv."""
    if name not in ("counts", "hellinger", "snv"):
        return np.zeros(len(values), bool)
    return np.asarray(np.fmax.reduce(values, axis=1) == (np.fmin.reduce(values, axis=1) if name == "snv" else 0))


def transformed(values: Array, name: Transform, reference: Reference | None = None) -> Array:
    """(rows, features) a new array. `counts` measures the rows against `reference`, or else against each other."""
    with np.errstate(invalid="ignore", divide="ignore"):
        match name:
            case "log":
                return np.log(values)
            case "log1p":
                return np.log1p(values)
            case "counts":
                scaled = values / size_factors(values, reference or reference_of([values]))[:, None]
                return np.log2(np.add(scaled, PSEUDOCOUNT, out=scaled), out=scaled)
            case "clr":
                return _centered(np.log(values))
            case "hellinger":
                return np.asarray(np.sqrt(values / np.nansum(values, axis=1, keepdims=True)))
            case "snv":
                centered = _centered(values)
                return np.asarray(centered / np.sqrt(_row_means(centered**2, lost=1)))


def _row_means(values: Array, lost: int = 0) -> Array:
    known = np.count_nonzero(~np.isnan(values), axis=1, keepdims=True)
    return np.asarray(np.nansum(values, axis=1, keepdims=True) / (known - lost))


def _centered(values: Array) -> Array:
    return values - _row_means(values)
