"""Hotelling's T² within the kept components, the squared distance Q from them, and the limits of both."""

from math import sqrt
from statistics import NormalDist

import numpy as np

from site_builder.pca.solvers import Indices
from site_builder.pca.summary import Array

ALPHA = 0.05
SMALLEST_POWER = 0.001


def limits(eigenvalues: Array, kept: Indices, rows: int) -> tuple[Array, Array]:
    """The (S,) limits of T² and of Q that a share ALPHA of a normal cloud crosses. NaN where there is none.

    `eigenvalues` is (S, R), kept or not; `kept` is (S,) counts of components; `rows` is how many were fitted.
    T² has the Beta limit for fitted rows of Tracy, Young and Mason (1992), Journal of Quality Technology 24.
    Q has the limit of Jackson and Mudholkar (1979), Technometrics 21.
    """
    left_over = np.where(np.arange(eigenvalues.shape[-1]) >= np.asarray(kept)[..., None], eigenvalues, 0.0)
    return _t2_limit(np.asarray(kept), rows), _q_limit(left_over)


def distances(z: Array, eigenvectors: Array, eigenvalues: Array) -> tuple[Array, Array]:
    """The (n,) Hotelling's T² and (n,) Q of `z`, which is (n, P) centered and scaled rows.

    `eigenvectors` (k, P) and `eigenvalues` (k,) are the kept components. Unused features must be zero in `z`.
    """
    scores = z @ eigenvectors.T
    residuals = scores @ eigenvectors
    residuals -= z
    return (scores**2 / eigenvalues).sum(axis=-1), np.vecdot(residuals, residuals)


def matched_limit(q: Array) -> Array:
    """The (...) limit of Q from the (..., n) rows' own: that of a scaled χ² with their mean and variance.

    With more features than rows, the rows' Q vary far less than Jackson and Mudholkar assume, and none would cross
    their limit. See Nomikos and MacGregor (1995), Technometrics 37. NaN where the rows all have one Q.
    """
    from scipy.special import chdtri

    mean = q.mean(axis=-1)
    relative = (q / np.where(mean > 0, mean, np.nan)[..., None]).var(axis=-1, ddof=1)
    freedom = 2 / np.where(relative > 1e-18, relative, np.nan)
    return np.asarray(mean * chdtri(freedom, ALPHA) / freedom)


def surprises(z: Array, eigenvectors: Array, eigenvalues: Array) -> tuple[Array, Array]:
    """How far each cell of (n, P) `z` is from what its row's other features predict, and the (P,) unit of that.

    The unit is a feature's standard deviation given the others, so the prediction is z − surprise × unit.
    `eigenvectors` (k, P) are the kept ones, `eigenvalues` are all of them, and every feature must vary. The model is
    probabilistic PCA, in which the eigenvalues left over become their mean: Tipping and Bishop (1999), Journal of the
    Royal Statistical Society B 61. Surprises are zero where it is singular, since each feature is then given exactly.
    """
    kept, features = eigenvectors.shape
    noise = eigenvalues[kept:].sum() / (features - kept) if kept < features else np.inf
    if not noise:
        return np.zeros_like(z), np.zeros(features)
    scores, squares = z @ eigenvectors.T, eigenvectors**2
    # The inverse covariance is applied without being formed.
    pull = (scores * (1 / eigenvalues[:kept] - 1 / noise)) @ eigenvectors
    pull += z / noise
    unit = ((1 / eigenvalues[:kept]) @ squares + (1 - squares.sum(axis=0)).clip(0) / noise) ** -0.5
    pull *= unit
    return pull, unit


def contributions(z: Array, eigenvectors: Array, eigenvalues: Array) -> tuple[Array, Array]:
    """Each feature's (n, P) part of T² and of Q, from the arguments of `distances`.

    The parts are never negative, and add up to the whole. They are the complete decomposition contributions in
    Alcala and Qin (2009), Automatica 45.
    """
    scores = z @ eigenvectors.T
    return ((scores / np.sqrt(eigenvalues)) @ eigenvectors) ** 2, (z - scores @ eigenvectors) ** 2


def too_many(rows: int) -> int:
    """The most of `rows` rows that may cross a limit in data that still counts as one normal cloud.

    About 2 × ALPHA of such a cloud crosses. This allows twice that, or three binomial standard deviations and one
    row above it, whichever is more.
    """
    rate = 2 * ALPHA
    expected = rate * rows
    return int(max(2 * expected, expected + 3 * sqrt(expected * (1 - rate)) + 1))


def _t2_limit(kept: Indices, rows: int) -> Array:
    from scipy.special import betaincinv

    counts, index = np.unique(kept, return_inverse=True)
    # With n − 1 components every row has the same T², so no row can stand out.
    usable = np.where((counts > 0) & (counts < rows - 1), counts, np.nan)
    limit: Array = (rows - 1) ** 2 / rows * betaincinv(usable / 2, (rows - usable - 1) / 2, 1 - ALPHA)
    return limit[index]


def _q_limit(left_over: Array) -> Array:
    """Jackson and Mudholkar's approximation, on shares of the leftover variance so that no power overflows."""
    total = left_over.sum(axis=-1)
    shares = left_over / np.where(total > 0, total, np.nan)[..., None]
    second, third = (shares**2).sum(axis=-1), (shares**3).sum(axis=-1)
    power = np.maximum(1 - 2 * third / (3 * second**2), SMALLEST_POWER)
    normal = NormalDist().inv_cdf(1 - ALPHA)
    limit: Array = total * (1 + normal * power * np.sqrt(2 * second) + second * power * (power - 1)) ** (1 / power)
    return limit
