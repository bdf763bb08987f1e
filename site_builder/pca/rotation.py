"""Varimax and direct oblimin: other axes for the kept components' space, along which the loadings are simpler."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from site_builder.pca.solvers import Indices, leading
from site_builder.pca.summary import Array

Criterion = Literal["varimax", "oblimin"]

STARTS = 20
TOLERANCE = 1e-8  # of the gradient's length, with the criterion averaged over the features
MOST_STEPS = 2000
SAME_OPTIMUM = 1e-10
NO_COMMUNALITY = 1e-12


@dataclass(frozen=True, eq=False)
class Rotated:
    """K rotated components of P features, by falling variance. A stack of solutions has more axes in front."""

    loadings: Array  # (K, P) correlations under varimax, and pattern coefficients under oblimin
    axes: Array  # (K, K) each row is a rotated component, as a unit vector among the unrotated ones

    @property
    def correlations(self) -> Array:
        """(K, K) between the components."""
        return self.axes @ self.axes.mT

    @property
    def structure(self) -> Array:
        """(K, P) the features' correlations with the components."""
        return self.correlations @ self.loadings

    @property
    def variances(self) -> Array:
        """(K,) they add up to the unrotated components' total, even where the components are correlated."""
        return np.asarray((self.loadings * self.structure).sum(axis=-1))

    @property
    def communalities(self) -> Array:
        """(P,) the share of each feature's variance that the components hold together."""
        return np.asarray((self.loadings * self.structure).sum(axis=-2))


def rotate(loadings: Array, criterion: Criterion, starts: int = STARTS, tolerance: float = TOLERANCE) -> Rotated:
    """Rotate (..., K, P) `loadings`, the correlations of K uncorrelated components with P features.

    Each feature counts alike (Kaiser's normalization), and oblimin has δ = 0. The best of several `starts` wins: the
    unrotated axes, and then seeded random ones. Each component's largest loading is positive.
    """
    *stack, count, features = loadings.shape
    communalities = (loadings**2).sum(axis=-2, keepdims=True)
    normalized = loadings / np.sqrt(np.where(communalities > NO_COMMUNALITY, communalities, np.inf))
    first = np.linalg.qr(np.random.default_rng(0).standard_normal((starts, count, count))).Q
    first[0] = np.eye(count)
    tables = normalized.reshape(-1, count, features)
    reached, values = _descend(tables.repeat(starts, axis=0), np.tile(first, (len(tables), 1, 1)), criterion, tolerance)
    values = values.reshape(-1, starts)
    best = (values <= values.min(axis=1, keepdims=True) + SAME_OPTIMUM).argmax(axis=1)
    axes = reached[starts * np.arange(len(tables)) + best].reshape(*stack, count, count)
    return _arranged(Rotated(along(axes, loadings), axes))


def along(axes: Array, loadings: Array) -> Array:
    """Unrotated (..., K, P) `loadings` as coefficients of other (..., K, K) `axes`, at any angles to each other."""
    return np.linalg.inv(axes).mT @ loadings


def match(likeness: Array) -> tuple[Indices, Array]:
    """Pair K components one to one with some of M others, given their (..., K, M) signed `likeness`.

    The closest pair is taken first. Gives (..., K) the index of each one's partner, and the sign that aligns it.
    """
    *stack, count, others = likeness.shape
    sizes = np.abs(likeness).reshape(-1, count, others)
    partners, each = np.zeros((len(sizes), count), dtype=np.intp), np.arange(len(sizes))
    for _ in range(count):
        own, other = np.divmod(sizes.reshape(len(sizes), -1).argmax(axis=1), others)
        partners[each, own] = other
        sizes[each, own] = sizes[each, :, other] = -1
    partners = partners.reshape(*stack, count)
    return partners, np.where(np.take_along_axis(likeness, partners[..., None], axis=-1)[..., 0] < 0, -1.0, 1.0)


def turning(axes: Array, frames: int) -> Array:
    """(frames, K, K) unit axes on their way to the rotated (K, K) `axes`, from the nearest unrotated ones.

    The first frame is the identity with its rows reordered and some negated. Right angles stay right all the way.
    """
    left, stretches, right = np.linalg.svd(axes)
    square, shear = left @ right, left * stretches @ left.T
    partners, signs = match(square)
    start = np.eye(len(axes))[partners] * signs[:, None]
    if np.linalg.det(start @ square.T) < 0:  # no turn leads to a mirror image
        start[np.argmin((start * square).sum(axis=1))] *= -1
    parts = np.linspace(0, 1, frames)[:, None, None]
    left, _, right = np.linalg.svd((1 - parts) * start + parts * square)
    return _unit(((1 - parts) * np.eye(len(axes)) + parts * shear) @ left @ right)


def _unit(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True))


def _arranged(found: Rotated) -> Rotated:
    # Rounded, so that components of equal variance are ordered by their leading features and not by rounding error.
    leaders = leading(found.loadings.round(6))
    order = np.lexsort((leaders, -found.variances.round(6)), axis=-1)[..., None]
    signs = np.where(np.take_along_axis(found.loadings, leaders[..., None], axis=-1) < 0, -1.0, 1.0)
    loadings, axes = (np.take_along_axis(signs * rows, order, axis=-2) for rows in (found.loadings, found.axes))
    return Rotated(loadings, axes)


def _inner(first: Array, second: Array) -> Array:
    return np.asarray(np.einsum("sij,sij->s", first, second))


def _evaluate(normalized: Array, axes: Array, criterion: Criterion, features: Array) -> tuple[Array, Array]:
    """(S,) the criterion, which is lowest at the best axes, and (S, K, K) its gradient among the allowed axes."""
    weights = axes if criterion == "varimax" else np.linalg.inv(axes).mT
    loadings = weights @ normalized
    slopes = loadings * loadings
    if criterion == "varimax":
        np.subtract(slopes.sum(axis=2, keepdims=True) / features, slopes, out=slopes)
    else:
        np.subtract(slopes.sum(axis=1, keepdims=True), slopes, out=slopes)
    slopes *= loadings
    products = slopes @ loadings.mT / features
    if criterion == "varimax":
        gradient = (products - products.mT) / 2 @ axes
    else:
        gradient = -products.mT @ weights
        gradient -= axes * (axes * gradient).sum(axis=2, keepdims=True)
    return np.einsum("sii->s", products) / 4, gradient


def _moved(axes: Array, step: Array, criterion: Criterion) -> Array:
    if criterion == "oblimin":
        return _unit(axes + step)
    # Cayley's transform keeps the right angles, and costs less than an SVD.
    return np.asarray(np.linalg.solve(np.eye(axes.shape[-1]) - step @ axes.mT / 2, axes + step / 2))


def _descend(normalized: Array, axes: Array, criterion: Criterion, tolerance: float) -> tuple[Array, Array]:
    """From each of S starts to its optimum: the (S, K, K) axes, and the (S,) criterion there.

    This is Jennrich's gradient projection (2001 and 2002, Psychometrika 66 and 67), with the step lengths of
    Barzilai and Borwein, which need a fraction of the steps.
    """
    features = np.maximum(normalized.any(axis=1).sum(axis=1), 1.0)[:, None, None]
    values, gradients = _evaluate(normalized, axes, criterion, features)
    # A step may climb a little, as long as it stays under a running mean of the earlier values.
    ceilings, lengths = values.copy(), np.ones(len(axes))
    for _ in range(MOST_STEPS):
        on = np.flatnonzero(_inner(gradients, gradients) > tolerance**2)
        if not on.size:
            break
        tried = _moved(axes[on], -lengths[on, None, None] * gradients[on], criterion)
        value, gradient = _evaluate(normalized[on], tried, criterion, features[on])
        step, change = tried - axes[on], gradient - gradients[on]
        curvature = _inner(step, change)
        secant = np.divide(curvature, _inner(change, change), out=2 * lengths[on], where=curvature > 0)
        better = value <= ceilings[on] + 1e-15
        lengths[on] = np.where(better, secant.clip(1e-3, 1e3), lengths[on] / 4)
        on = on[better]
        axes[on], values[on], gradients[on] = tried[better], value[better], gradient[better]
        ceilings[on] = 0.7 * ceilings[on] + 0.3 * values[on]
    return axes, values
