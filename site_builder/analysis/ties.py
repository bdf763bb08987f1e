"""Orders in which rounding error decides nothing."""

import numpy as np

from site_builder.pca import Array
from site_builder.pca.solvers import TIE, Indices


def by_size(values: Array) -> Indices:
    """Indices along the last axis, from the largest value down, sign aside. Tied ones keep their order.

    The first is the one that `pca.leading` gives: those within TIE of the largest share its step.
    """
    sizes = np.abs(values)
    steps = np.round((sizes.max(axis=-1, keepdims=True) - sizes) / (2 * TIE))
    return np.argsort(steps, axis=-1, kind="stable")
