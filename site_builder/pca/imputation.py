"""Gaps filled from a row's other features, by regularized iterative PCA.

See Josse and Husson (2012), Journal de la Société Française de Statistique 153. The result is that of `imputePCA` in
R's missMDA, with standardized features.
"""

from dataclasses import dataclass

import numpy as np

from site_builder.pca.noise import count_above, noise_eigenvalues
from site_builder.pca.summary import Array

TOLERANCE = 1e-7  # in standard deviations: the largest step of a filled cell at the end
MOST_STEPS, FEWEST_STEPS, WORK = 1000, 50, 1_000_000_000  # steps × cells
MOST_COMPONENTS = 30
SPARE_AXES = 10  # beyond those that are used, so that these settle quickly
CHUNK_CELLS = 2_000_000


@dataclass(frozen=True, eq=False)
class Imputer:
    """What fills the gaps of any row of P features. With no components, it fills each with its feature's mean."""

    mean: Array  # (P,)
    scale: Array  # (P,)
    axes: Array  # (P, components), orthonormal
    shrinkage: Array  # (components,) the share of each one's variance that is not noise

    @classmethod
    def of_means(cls, mean: Array) -> "Imputer":
        return cls(mean, np.ones_like(mean), np.empty((len(mean), 0)), np.empty(0))

    @property
    def components(self) -> int:
        return len(self.shrinkage)

    def filled(self, values: Array) -> Array:
        """(rows, P) with each NaN replaced by the value that the shrunken components give back for it."""
        gaps = np.isnan(values)
        result = np.where(gaps, self.mean, values)
        if not self.components:
            return result
        lacking, step = np.flatnonzero(gaps.any(axis=1)), CHUNK_CELLS // self.axes.size + 1
        shrunken = self.axes * self.shrinkage
        for rows in (lacking[start : start + step] for start in range(0, len(lacking), step)):
            # The scores t solve t = Sᵀ(known + gaps' own reconstruction from t).
            system = np.eye(self.components) - (shrunken.T * gaps[rows, None]) @ self.axes
            scores = np.linalg.solve(system, ((result[rows] - self.mean) / self.scale @ shrunken)[..., None])[..., 0]
            result[rows] += gaps[rows] * (scores @ self.axes.T) * self.scale
        return result


def fit_imputer(values: Array, components: int | None = None) -> Imputer:
    """Of (n, P) `values` with NaN for gaps, in which every feature has a value.

    By default it uses the components that parallel analysis keeps once the gaps hold the means, and at least two.
    """
    rows, features = values.shape
    origin, gaps = np.nanmean(values, axis=0), np.nonzero(np.isnan(values))
    table, most = np.nan_to_num(values - origin), min(rows - 2, features - 1, MOST_COMPONENTS)
    if most < 1:
        return Imputer.of_means(origin)
    standard, mean, scale = _standardized(table)
    is_wide = features > rows
    variances, vectors = np.linalg.eigh(standard @ standard.T if is_wide else standard.T @ standard)
    if components is None:
        levels = noise_eigenvalues(rows, features)
        components = max(int(count_above(variances[::-1][: len(levels)] / rows, levels)), 2)
    kept = min(components, most)
    basis = vectors[:, ::-1][:, : kept + SPARE_AXES]
    basis = np.linalg.qr(standard.T @ basis)[0] if is_wide else basis
    # A residual's degrees of freedom, as missMDA counts them.
    freedom = min(features, rows - 1) * (rows - 1 - kept) * (features - kept) / (rows * features)

    for _ in range(int(np.clip(WORK // values.size, FEWEST_STEPS, MOST_STEPS))):
        scores = standard @ basis
        variances, turn = (part[..., ::-1] for part in np.linalg.eigh(scores.T @ scores / rows))
        residual = np.einsum("ij,ij->", standard, standard) / rows - variances[:kept].sum()
        # A little noise keeps a row with few values solvable, in a table that has none.
        noise = max(min(residual / freedom, variances[kept]), 1e-9)
        model = Imputer(origin + mean, scale, basis @ turn[:, :kept], 1 - noise / variances[:kept].clip(noise))
        fitted = np.einsum("ik,ik->i", (scores @ turn[:, :kept] * model.shrinkage)[gaps[0]], model.axes[gaps[1]])
        if np.abs(fitted - standard[gaps]).max(initial=0) < TOLERANCE:
            break
        table[gaps] = fitted * scale[gaps[1]] + mean[gaps[1]]
        # One step of subspace iteration follows the axes as the gaps move, in place of a whole SVD.
        basis = np.linalg.qr(standard.T @ scores @ turn)[0]
        standard, mean, scale = _standardized(table)
    return model


def _standardized(table: Array) -> tuple[Array, Array, Array]:
    mean = np.ones(len(table)) @ table / len(table)
    standard = table - mean
    scale = np.sqrt(np.einsum("ij,ij->j", standard, standard) / len(table))
    scale[scale == 0] = 1
    standard /= scale
    return standard, mean, scale
