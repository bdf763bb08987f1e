"""The bootstrap of a PCA: how far the components move when the rows are drawn again, with replacement."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from site_builder.pca.rotation import Criterion, match, rotate
from site_builder.pca.summary import Array

TAIL = 40  # a 95% interval leaves out one part in 40 at each end
# Each resample is rotated afresh, with no sight of the original, to the few digits that a percentile needs.
STARTS, TOLERANCE = 2, 2e-4
NO_VARIANCE = 1e-12  # of a standardized feature


@dataclass(frozen=True, eq=False)
class Resampled:
    """K components of P features in B resamples, each matched to the original's in order and sign."""

    loadings: Array  # (B, K, P) correlations, or oblimin's pattern coefficients
    explained: Array  # (B, K) shares of the variance
    congruences: Array  # (B, K) the cosine between each component and the original's, from 0 to 1

    @cached_property
    def intervals(self) -> Array:
        """(K, P, 2) of the loadings."""
        return middle(self.loadings)

    @cached_property
    def ranges(self) -> Array:
        """(K, 2) of the shares. Resampling inflates the first ones, so these are not confidence intervals."""
        return middle(self.explained)

    @cached_property
    def congruence(self) -> Array:
        """(K,) what 95% of the resamples reach."""
        return reached(self.congruences)


def middle(values: Array) -> Array:
    """(..., 2) the ends of the middle 95% of (B, ...) values. They are exact where B + 1 is a multiple of 40."""
    rank = max((len(values) + 1) // TAIL, 1)
    return np.moveaxis(np.sort(values, axis=0)[[rank - 1, -rank]], 0, -1)


def reached(values: Array) -> Array:
    """(...) what 95% of (B, ...) values reach."""
    return np.asarray(np.sort(values, axis=0)[max(2 * (len(values) + 1) // TAIL, 1) - 1])


def resample_covariances(
    drawn: Array, covariance: Array, rows: int, resamples: int, weights: Array | None = None
) -> Array:
    """(B, P, P) seeded bootstrap covariances of a table that has so many `rows` and this (P, P) `covariance`.

    `drawn` is (n, P): all its rows or a sample, about centered. `weights` is (n,) how many rows each one stands for.
    A sample's resamples are centered on the whole table's covariance, and their departures shrunk by √(n / rows).
    Shrinking comes before the decomposition, since tied components must swing as widely in a table of any length.
    """
    random, size = np.random.default_rng(0), len(drawn)
    chances = np.full(size, 1 / size) if weights is None else weights / weights.sum()

    def scatter(shares: Array) -> Array:
        present = np.flatnonzero(shares)
        roots = np.sqrt(shares[present])
        weighted = drawn.take(present, axis=0)
        weighted *= roots[:, None]
        mean = roots @ weighted
        return np.asarray((weighted.T @ weighted - np.outer(mean, mean)) * (size / (size - 1)))

    def shares() -> Array:
        if weights is None:
            return np.bincount(random.integers(size, size=size), minlength=size) / size
        return random.multinomial(size, chances) / size

    departures = np.stack([scatter(shares()) for _ in range(resamples)]) - scatter(chances)
    return np.asarray(covariance + np.sqrt(size / rows) * departures)


class Refits:
    """The PCA of each of (B, P, P) `covariances` of standardized features, which are scaled anew in each.

    A feature is multiplied by its (P,) `deviation` and divided by its deviation in the resample to this `power`:
    1 standardizes, and 0 only centers.
    """

    def __init__(self, covariances: Array, deviation: Array, power: float) -> None:
        variances = np.einsum("bii->bi", covariances)
        varies = variances > NO_VARIANCE
        roots = np.sqrt(np.where(varies, variances, 1))
        # (B, P) of the scaled features. One that is constant in a resample has no part in it.
        self._spread = varies * (roots * deviation) ** (1 - power)
        factors = self._spread / roots
        values, vectors = np.linalg.eigh(covariances * factors[:, :, None] * factors[:, None, :])
        self._values, self._vectors = values[:, ::-1].clip(0), vectors.mT[:, ::-1]
        self._totals = self._values.sum(axis=1, keepdims=True).clip(np.finfo(float).tiny)

    def matched(self, eigenvectors: Array) -> Resampled:
        """The resamples' versions of the original's (K, P) `eigenvectors`."""
        cosines = eigenvectors @ self._vectors.mT
        partners, signs = match(cosines)
        each = np.arange(len(partners))[:, None]
        values, vectors = self._values[each, partners], self._vectors[each, partners] * signs[..., None]
        # Against the one in the same place: a component that trades places with another is not stable.
        congruences = np.abs(np.diagonal(cosines, axis1=1, axis2=2)).clip(max=1)
        return Resampled(self._correlations(values, vectors), values / self._totals, congruences)

    def rotated(self, loadings: Array, criterion: Criterion) -> Resampled:
        """The resamples' versions of the original's (K, P) rotated `loadings`."""
        count = len(loadings)
        unrotated = self._correlations(self._values[:, :count], self._vectors[:, :count])
        found = rotate(unrotated, criterion, STARTS, TOLERANCE)
        cosines = _directions(loadings) @ _directions(found.loadings).mT
        partners, signs = match(cosines)
        each = np.arange(len(partners))[:, None]
        congruences = np.abs(cosines[each, np.arange(count), partners]).clip(max=1)
        explained = found.variances[each, partners] / self._totals
        return Resampled(found.loadings[each, partners] * signs[..., None], explained, congruences)

    def space_congruence(self, eigenvectors: Array) -> float:
        """The cosine of the widest angle to the space of the (K, P) `eigenvectors` that 95% of resamples reach."""
        overlaps = eigenvectors @ self._vectors[:, : len(eigenvectors)].mT
        return float(reached(np.linalg.svd(overlaps, compute_uv=False)[:, -1]))

    def _correlations(self, values: Array, vectors: Array) -> Array:
        spread = np.where(self._spread > 0, self._spread, np.inf)
        return np.asarray((vectors * np.sqrt(values)[..., None] / spread[:, None]).clip(-1, 1))


def _directions(rows: Array) -> Array:
    return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True).clip(1e-150))
