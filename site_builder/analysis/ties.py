"""The rule of `pca.leading`, for other rankings of features: the first wins a tie, so rounding decides nothing."""

import numpy as np

from site_builder.pca import Array, leading
from site_builder.pca.solvers import TIE, Indices, Masks


def by_size(values: Array) -> Indices:
    """Indices along the last axis, from the largest value down, sign aside. Tied ones keep their order.

    The first is the one that `pca.leading` gives: those within TIE of the largest share its step.
    """
    sizes = np.abs(values)
    steps = np.round((sizes.max(axis=-1, keepdims=True) - sizes) / (2 * TIE))
    return np.argsort(steps, axis=-1, kind="stable")


def largest(sizes: Array, among: Masks) -> Indices:
    """The index of the largest of (..., features) sizes, none negative, where `among` is true."""
    return leading(np.where(among, 1 + sizes, 0))


def smallest(sizes: Array, among: Masks) -> Indices:
    """The index of the smallest, likewise."""
    return largest(sizes.max() - sizes, among)
