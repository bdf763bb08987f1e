"""The PCA of every selection, which is a subset of the features under a scaling, and a view of one of them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis.family import Family
from site_builder.analysis.scalings import SCALINGS, Scaler
from site_builder.errors import InputError, suggest
from site_builder.options import Options
from site_builder.pca import Array, components_for, fit_subsets, noise_eigenvalues, outliers, separation
from site_builder.pca.noise import count_above, enough
from site_builder.pca.solvers import Indices, Masks
from site_builder.tables import Dataset, Rows


def drawn_rows(dataset: Dataset) -> Rows:
    """The rows that are published, for what cannot do without them."""
    if dataset.drawn is None:
        raise InputError(f"this needs rows, and {dataset.name} is published without any.")
    return dataset.drawn


class Selections:
    """S selections of P features, with up to R components each. Index it for one; its arrays hold them all.

    The arrays are for live text and the page's packs, which treat thousands of selections alike.
    """

    def __init__(
        self, dataset: Dataset, options: Options, family: Family, scalings: Sequence[Scaler], keep: int | None
    ) -> None:
        """`keep` is the most eigenvectors to store for each selection."""
        self.dataset, self.options, self.family, self.scalings = dataset, options, family, scalings
        self._fits = [fit_subsets(dataset.summary, family.masks, each.name, options.method, keep) for each in scalings]

        # (S,) indices into `scalings` and into the family
        self.scaling_of, self.subset_of = np.divmod(np.arange(len(scalings) * len(family.keys)), len(family.keys))
        self.masks: Masks = family.masks[self.subset_of]  # (S, P)
        self.scales: Array = np.stack([fits.scale for fits in self._fits])[self.scaling_of]  # (S, P) the divisors
        self.eigenvalues: Array = np.concatenate([fits.eigenvalues for fits in self._fits])  # (S, R), padded with 0
        self.explained: Array = np.concatenate([fits.explained for fits in self._fits])  # (S, R)
        self.eigenvectors: Array = np.concatenate([fits.eigenvectors for fits in self._fits])  # (S, stored, P)
        self.counts: Indices = np.concatenate([fits.counts for fits in self._fits])  # (S,) components
        self.ranks: Indices = np.concatenate([fits.ranks for fits in self._fits])  # (S,) those not zero to rounding
        self.stored: int = self.eigenvectors.shape[1]  # R, or fewer for a wide table
        # By selection, since the limits, the packs and the text all ask for them.
        self.refitted: dict[int, Array] = {}
        self.measured: dict[int, Array] = {}

    def __len__(self) -> int:
        return len(self.masks)

    def __getitem__(self, index: int) -> Selection:
        return Selection(self, index)

    def __iter__(self) -> Iterator[Selection]:
        return (self[index] for index in range(len(self)))

    def scaling_index(self, name: str) -> int:
        """The place in `scalings` of the one with this name."""
        names = [scaling.name for scaling in self.scalings]
        if name not in names and any(scaling.name == name for scaling in SCALINGS):
            raise InputError(f'the scaling "{name}" is built only on request. Set scaling = "{name}" in lesson.toml.')
        if name not in names:
            raise InputError(f'there is no scaling "{name}". {suggest(str(name), names)}')
        return names.index(name)

    def by_scaling(self, values: NDArray[Any]) -> NDArray[Any]:
        """(S, ...) values as (scalings, subsets, ...)."""
        return values.reshape(len(self.scalings), -1, *values.shape[1:])

    def pinned(self, subset: int | None = None, scaling: str | None = None) -> Indices:
        """(S,) the index that each selection gets when its subset, its scaling or both are replaced by these."""
        scalings = self.scaling_of if scaling is None else np.full(len(self), self.scaling_index(scaling))
        return np.asarray(self.by_scaling(np.arange(len(self)))[scalings, self.subset_of if subset is None else subset])

    @cached_property
    def kept(self) -> Indices:
        """(S,) how many components the `components` option keeps."""
        if self.options.components != "auto":
            return components_for(self.explained, self.options.components)
        return enough(self.above_noise if self.noise else self.above_one, self.ranks)

    @cached_property
    def above_one(self) -> Indices:
        """(S,) how many components the eigenvalue-one rule keeps, once the subset is standardized."""
        return count_above(self.eigenvalues[self.pinned(scaling="standard")], 1.0)

    @cached_property
    def above_noise(self) -> Indices:
        """(S,) how many components parallel analysis keeps, once the subset is standardized."""
        if not self.noise:
            raise InputError(f"parallel analysis needs the number of rows, and {self.dataset.name} is a matrix.")
        sizes, levels = self.masks.sum(axis=1), np.full(self.eigenvalues.shape, np.inf)
        for size, noise in self.noise.items():
            levels[sizes == size, : len(noise)] = noise
        return count_above(self.eigenvalues[self.pinned(scaling="standard")], levels)

    @cached_property
    def limits(self) -> Array:
        """(S, 2) the limits of T² and of Q; NaN where there is none."""
        data = self.dataset
        t2, q = outliers.limits(self.eigenvalues, self.kept, data.summary.rows)
        wide = np.flatnonzero((self.masks @ (data.summary.deviation > 0).astype(int) > data.summary.rows) & (q > 0))
        if data.drawn and len(wide):
            q[wide] = outliers.matched_limit(self._rows_q(wide))
        return np.column_stack([t2, q])

    def _rows_q(self, among: Indices) -> Array:
        """(selections, drawn rows) at once where every component is stored, since there may be thousands."""
        if self.stored < self.eigenvalues.shape[1]:
            return np.array([self[index].t2_and_q[1] for index in among.tolist()])
        centered = drawn_rows(self.dataset).values - self.dataset.summary.mean
        scores = self.eigenvectors[among] / self.scales[among, None] @ centered.T
        is_left_over = np.arange(self.stored)[:, None] >= self.kept[among, None, None]
        return np.asarray((scores**2).sum(axis=1, where=is_left_over))

    @cached_property
    def separation(self) -> Array:
        """(S,) the share of the spread over PC1 and PC2 that lies between the groups."""
        data = self.dataset
        if len(data.groups) < 2:
            raise InputError(f"separation needs groups, and {data.name} has none. Set a label.")
        return np.concatenate([separation(fits, data.summary, data.group_summaries) for fits in self._fits])

    @cached_property
    def noise(self) -> dict[int, Array]:
        """Parallel analysis for each size of subset. A matrix does not say how many rows it came from."""
        rows, sizes = self.dataset.rows, np.unique(self.family.masks.sum(axis=1)).tolist()
        return {size: noise_eigenvalues(rows, size) for size in sizes} if rows else {}

    def correlations(self, component: int, among: int | slice = slice(None)) -> Array:
        """(S, P) each feature's correlation with a component, counted from 0. `among` indexes the selections."""
        spread = self.dataset.summary.deviation / self.scales[among]
        stretched = self.eigenvectors[among, component] * np.sqrt(self.eigenvalues[among, component, None])
        result: Array = np.divide(stretched, spread, out=np.zeros_like(stretched), where=spread > 0)
        return result


@dataclass(frozen=True, eq=False)
class Distances:
    """How far n rows lie along the kept components and from them. In each array T² comes first, and then Q."""

    totals: Array  # (2, n)
    limits: Array  # (2,) NaN where there is none

    @property
    def ratios(self) -> Array:
        """(2, n) times the limit; 0 where there is none."""
        return np.asarray(np.nan_to_num(self.totals / self.limits[:, None]))

    @property
    def by_q(self) -> Masks:
        """(n,) whether it is Q, and not T², that is the more times its limit."""
        return np.asarray(self.ratios[1] > self.ratios[0])


class Selection:
    """The PCA of one subset under one scaling, with K components. Its arrays span all P features."""

    def __init__(self, among: Selections, index: int) -> None:
        self._among, self._dataset, self.index = among, among.dataset, index
        self.subset = int(among.subset_of[index])
        self.scaling = among.scalings[among.scaling_of[index]]
        self.used: Masks = among.masks[index]  # (P,)
        self.scale: Array = among.scales[index]  # (P,) what each centered feature is divided by
        self.eigenvalues: Array = among.eigenvalues[index, : among.counts[index]]  # (K,)
        self.explained: Array = among.explained[index, : among.counts[index]]  # (K,)
        # (K, P), or the first few of a wide table; zero for unused features
        self.eigenvectors: Array = among.eigenvectors[index, : among.counts[index]]
        self.rank = int(among.ranks[index])  # components that are not zero to rounding
        self.available = min(self.rank, len(self.eigenvectors))  # those of them whose eigenvectors are stored

    @property
    def kept(self) -> int:
        return int(self._among.kept[self.index])

    @property
    def limits(self) -> list[float | None]:
        """Of T² and of Q."""
        return [None if np.isnan(limit) else limit for limit in self._among.limits[self.index].tolist()]

    @property
    def noise(self) -> Array | None:
        """(K,) the eigenvalues of parallel analysis, where it applies."""
        return self._among.noise.get(int(self.used.sum())) if self.scaling.standardizes else None

    def shown(self, axes: tuple[int, int]) -> tuple[int, int]:
        """The components across and up, when these are asked for. The second is −1 where there is only one."""
        return axes if max(axes) < self.available else (0, 1 if self.available > 1 else -1)

    def correlations(self, component: int) -> Array:
        """(P,) each feature's correlation with a component, counted from 0."""
        return self._among.correlations(component, self.index)

    def scaled(self, rows: Indices | slice = slice(None)) -> Array:
        """(drawn rows, P) Z, with zeros for unused features."""
        centered = drawn_rows(self._dataset).values[rows] - self._dataset.summary.mean
        result: Array = centered * (self.used / self.scale)
        return result

    def scores(self, count: int | None = None) -> Array:
        """(drawn rows, components) on the first `count` components, or on all that are stored."""
        return self.scaled() @ self.eigenvectors[:count].T

    def components(self, count: int) -> Array:
        """(count, P) the first eigenvectors, computed anew where a wide table did not store that many."""
        if count <= len(self.eigenvectors):
            return self.eigenvectors[:count]
        # The correlation route is several times faster, and keeps ten digits of components this large.
        is_large = self.eigenvalues[count - 1] > 1e-6 * self.eigenvalues[0]
        method = "correlation" if is_large else self._among.options.method
        fits = fit_subsets(self._dataset.summary, self.used[None], self.scaling.name, method, count)
        return np.asarray(fits.eigenvectors[0])

    @property
    def kept_components(self) -> Array:
        """(kept, P)"""
        if self.index not in self._among.refitted and self.kept > len(self.eigenvectors):
            self._among.refitted[self.index] = self.components(self.kept)
        return self._among.refitted.get(self.index, self.eigenvectors[: self.kept])

    @property
    def t2_and_q(self) -> Array:
        """(2, drawn rows)"""
        if self.index not in self._among.measured:
            found = outliers.distances(self.scaled(), self.kept_components, self.eigenvalues[: self.kept])
            self._among.measured[self.index] = np.stack(found)
        return self._among.measured[self.index]

    def distances(self) -> Distances:
        """The drawn rows' T² and Q."""
        return Distances(self.t2_and_q, self._among.limits[self.index])
