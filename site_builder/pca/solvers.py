"""The two routes from a scaled factor to components. Each solves many subsets of its columns at once."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

from site_builder.pca.summary import Array, Method, compress

Indices = NDArray[np.intp]
Masks = NDArray[np.bool_]
# Some subsets (s,), their columns (s, size), eigenvalues (s, components) and eigenvectors (s, kept, size).
Solved = tuple[Indices, Indices, Array, Array]

TIE = 1e-9
STACK_CELLS = 1 << 20
MANY_SUBSETS = 1000
SAFE_TO_DIVIDE = 1e-4  # of the largest eigenvalue
# An eigenvalue below this share of the largest is rounding error. SVD works on their square roots.
ZERO: dict[Method, float] = {"svd": 1e-26, "correlation": 1e-14}


def solve(factor: Array, masks: Masks, method: Method, keep: int) -> Iterator[Solved]:
    """Decompose `factor.T @ factor` for the columns of the (m, P) `factor` that each of the (S, P) `masks` picks.

    Yields batches of subsets as `Solved`, in no set order, with every eigenvalue and the first `keep` eigenvectors,
    oriented. Empty masks are left out. `method` "svd" decomposes the factor, and "correlation" the product.
    """
    wide = masks.sum(axis=1) > 2 * len(factor)
    yield from _solve_stacked(factor, masks & ~wide[:, None], method, keep)
    if wide.any():
        yield from _solve_wide(factor, masks & wide[:, None], method, keep)


def leading(eigenvectors: Array) -> Indices:
    """(..., k) the feature with the largest absolute loading in (..., k, P) `eigenvectors`; the first in a tie."""
    magnitude = np.abs(eigenvectors)
    return np.asarray((magnitude >= magnitude.max(axis=-1, keepdims=True) - TIE).argmax(axis=-1))


def orient(eigenvectors: Array) -> Array:
    """Flip each row of (..., k, P) `eigenvectors` so that its leading feature's loading is positive."""
    deciding = np.take_along_axis(eigenvectors, leading(eigenvectors)[..., None], axis=-1)
    return eigenvectors * np.where(deciding < 0, -1.0, 1.0)


def _decompose(stack: Array, method: Method) -> tuple[Array, Array]:
    """Descending eigenvalues, and eigenvectors as rows, of each (..., rows, columns) matrix's Gram matrix."""
    if method == "svd":
        try:
            _, singular, vectors = np.linalg.svd(stack, full_matrices=False)
        except np.linalg.LinAlgError:  # divide and conquer fails on rare matrices with many zero singular values
            from scipy.linalg import svd

            each = [svd(one, False, lapack_driver="gesvd")[1:] for one in stack.reshape(-1, *stack.shape[-2:])]
            singular, vectors = (np.reshape(x, (*stack.shape[:-2], *x[0].shape)) for x in zip(*each, strict=True))
        values = singular**2
    else:
        values, vectors = np.linalg.eigh(stack.mT @ stack)
        values, vectors = values[..., ::-1], vectors.mT[..., ::-1, :]
    return np.where(values > ZERO[method] * values[..., :1], values, 0.0), vectors


def _solve_stacked(factor: Array, masks: Masks, method: Method, keep: int) -> Iterator[Solved]:
    """One LAPACK call for the subsets of each size."""
    sizes = masks.sum(axis=1)

    def solve_stack(subsets: Indices) -> Solved:
        columns = np.nonzero(masks[subsets])[1].reshape(len(subsets), -1)
        values, vectors = _decompose(factor.T[columns].mT, method)
        return subsets, columns, values, orient(vectors[:, :keep])

    stacks = []
    for size in set(sizes.tolist()) - {0}:
        alike, step = np.flatnonzero(sizes == size), max(1, STACK_CELLS // (size * len(factor)))
        stacks += np.split(alike, range(step, len(alike), step))
    if len(masks) < MANY_SUBSETS:
        yield from map(solve_stack, stacks)
        return
    # LAPACK gives a small matrix one core, and NumPy lets other threads run meanwhile.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(solve_stack, stacks)


def _solve_wide(factor: Array, masks: Masks, method: Method, keep: int) -> Iterator[Solved]:
    """Decompose the transpose, then form only the eigenvectors that are kept."""
    # Neighboring features that are always chosen together are reduced once, for all subsets.
    starts = np.flatnonzero(np.r_[True, (masks[:, 1:] != masks[:, :-1]).any(axis=0)])
    shorten = compress if method == "svd" else np.asarray
    runs = [shorten(run) for run in np.split(factor.T, starts[1:])]
    for subset in np.flatnonzero(masks.any(axis=1)):
        chosen = np.vstack([runs[run] for run in np.flatnonzero(masks[subset, starts])])
        values, left = _decompose(shorten(chosen), method)
        columns = np.flatnonzero(masks[subset])
        stretched = left[:keep] @ factor[:, columns]
        if values[:keep].min() > SAFE_TO_DIVIDE * values[0]:
            vectors = stretched / np.sqrt(values[:keep, None])
        else:  # QR is slower, and gives orthonormal rows even where a singular value is zero
            vectors = np.linalg.qr(stretched.T).Q.T
        yield np.array([subset]), columns[None], values[None], orient(vectors)[None]
