"""The results for every selection. A selection is a subset under a scaling, and arrays have one row for each."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis.family import WEIGHT_BUDGET, build_family
from site_builder.errors import InputError, suggest
from site_builder.options import Options
from site_builder.pca import Array, Scaling, components_for, fit_subsets, noise_eigenvalues, outliers, separation
from site_builder.tables import Dataset, Rows

SCALINGS: tuple[Scaling, Scaling] = ("standard", "center")
FEW_COMPONENTS = 10
CELL_BUDGET = 500_000
T = TypeVar("T")


class Analysis:
    def __init__(self, dataset: Dataset, options: Options) -> None:
        if options.no_rows and options.compare:
            raise InputError(
                f"{dataset.name}: --compare draws rows' values, which --no-rows forbids. Drop one of them."
            )
        # The extremes are some row's values too.
        self.dataset = replace(dataset, drawn=None, minimum=None, maximum=None) if options.no_rows else dataset
        self.options = options
        self._remembered: dict[object, Any] = {}
        for name in (*options.names, *options.units):
            self.feature(name, "lesson.toml: ")
        for name in options.colors:
            self.group(name, "lesson.toml, colors: ")
        self.names = tuple(options.names.get(name, _tidy(name, dataset)) for name in dataset.features)
        self.units = tuple(options.units.get(name, "") for name in dataset.features)
        self.family = build_family(dataset, options, self.names)
        self.subset_count = len(self.family.keys)

        sizes = self.family.masks.sum(axis=1)
        weights = 2 * int(sizes @ np.minimum(sizes, dataset.summary.rows))
        cells = dataset.drawn.values.size if dataset.drawn else 0
        # A wide table keeps only its first components, and its page gets scores in place of rows.
        self.wide = weights > 1.25 * WEIGHT_BUDGET or cells > CELL_BUDGET
        keep = FEW_COMPONENTS if self.wide else None
        self.fits = [fit_subsets(dataset.summary, self.family.masks, s, options.method, keep) for s in SCALINGS]

        self.masks = np.concatenate([self.family.masks] * 2)  # (selections, features)
        self.eigenvalues: Array = np.concatenate([fits.eigenvalues for fits in self.fits])  # padded with zeros
        self.eigenvectors: Array = np.concatenate([fits.eigenvectors for fits in self.fits])  # zero where unused
        self.explained: Array = np.concatenate([fits.explained for fits in self.fits])
        self.counts = np.concatenate([fits.counts for fits in self.fits])
        self.ranks = np.concatenate([fits.ranks for fits in self.fits])  # components that are not zero to rounding
        self.scaling_of = np.repeat([0, 1], self.subset_count)  # an index into SCALINGS
        self.scales: Array = np.stack([fits.scale for fits in self.fits])  # (scalings, features)
        self.opening = SCALINGS.index(options.scaling) * self.subset_count

    def remembered(self, compute: Callable[..., T], *given: object, **named: object) -> T:
        """`compute(self, ...)`, once. Slides repeat their values, and a preview repeats whole slides."""
        key = (compute, repr((given, named)))
        if key not in self._remembered:
            self._remembered[key] = compute(self, *given, **named)
        return cast(T, self._remembered[key])

    def feature(self, name: str, place: str = "") -> int:
        return _index(name, self.dataset.features, f"{place}{self.dataset.name} has no feature")

    def group(self, name: str, place: str = "") -> int:
        return _index(str(name), self.dataset.groups, f"{place}{self.dataset.name} has no group")

    def subset(self, names: str | Iterable[str]) -> int:
        """The subset of these features or groups of features: a list, "all", or names between commas."""
        members = {switch.name: switch.features for switch in self.family.switches}
        members |= {name: (index,) for index, name in enumerate(self.dataset.features)}
        if isinstance(names, str):
            if names == "all":
                return 0
            names = [names] if names in members else [name.strip() for name in names.split(",")]
        mask = np.zeros(len(self.names), dtype=bool)
        for name in names:
            _index(name, list(members), f"{self.dataset.name} has no feature")
            mask[list(members[name])] = True
        found = np.flatnonzero((self.family.masks == mask).all(axis=1))
        if not found.size:
            raise InputError(f"that subset is not built. {self.family_rule} Give it a [data.NAME] table of its own.")
        return int(found[0])

    @property
    def family_rule(self) -> str:
        count, depth = len(self.family.switches), self.family.depth
        what = "features" if count == len(self.names) else "groups of features"
        if depth is None:
            return f"Every combination of the {count} {what} is computed."
        return f"With {count} {what}, only subsets that drop at most {depth} or keep at most {depth} are computed."

    @property
    def drawn(self) -> Rows:
        if self.dataset.drawn is None:
            raise InputError(f"this needs rows, and {self.dataset.name} is published without any.")
        return self.dataset.drawn

    @property
    def sampled(self) -> int | None:
        """How many rows are drawn, where that is not all of them."""
        drawn = self.dataset.drawn
        return len(drawn.values) if drawn and len(drawn.values) != self.dataset.rows else None

    @cached_property
    def kept(self) -> NDArray[np.intp]:
        return components_for(self.explained, self.options.components)

    @cached_property
    def limits(self) -> tuple[Array, Array]:
        """The limits of T² and of Q; NaN where there is none."""
        return outliers.limits(self.eigenvalues, self.kept, self.dataset.summary.rows)

    @cached_property
    def separation(self) -> Array:
        if len(self.dataset.groups) < 2:
            raise InputError(f"separation needs groups, and {self.dataset.name} has none. Set a label.")
        data = self.dataset
        return np.concatenate([separation(fits, data.summary, data.group_summaries) for fits in self.fits])

    @cached_property
    def noise(self) -> dict[int, Array]:
        """Parallel analysis for each size of subset. A matrix does not say how many rows it came from."""
        rows, sizes = self.dataset.rows, np.unique(self.family.masks.sum(axis=1)).tolist()
        return {size: noise_eigenvalues(rows, size) for size in sizes} if rows else {}

    def correlations(self, component: int) -> Array:
        """(selections, features): each feature's correlation with a component, counted from 0."""
        spread = self.dataset.summary.deviation / self.scales[self.scaling_of]
        stretched = self.eigenvectors[:, component] * np.sqrt(self.eigenvalues[:, component, None])
        result: Array = np.divide(stretched, spread, out=np.zeros_like(stretched), where=spread > 0)
        return result

    def feature_correlations(self, features: Sequence[int]) -> Array:
        """Their correlation matrix; zeros for a constant feature."""
        factor = self.dataset.summary.factor[:, list(features)]
        unit: Array = factor / np.linalg.norm(factor, axis=0).clip(np.finfo(float).tiny)
        return unit.T @ unit

    def scaled(self, selection: int) -> Array:
        """(drawn rows, features): Z, with zeros for unused features."""
        centered = self.drawn.values - self.dataset.summary.mean
        result: Array = centered * (self.masks[selection] / self.scales[self.scaling_of[selection]])
        return result

    def scores(self, selection: int) -> Array:
        """(drawn rows, components)"""
        return self.scaled(selection) @ self.eigenvectors[selection, : self.counts[selection]].T

    def components(self, selection: int, count: int) -> Array:
        """The first `count` eigenvectors, computed anew where a wide table did not keep that many."""
        if count <= self.eigenvectors.shape[1]:
            result: Array = self.eigenvectors[selection, :count]
            return result
        scaling, mask = SCALINGS[self.scaling_of[selection]], self.masks[selection][None]
        # The correlation route is several times faster, and keeps ten digits of components this large.
        first, last = self.eigenvalues[selection, [0, count - 1]]
        method = "correlation" if last > 1e-6 * first else self.options.method
        return np.asarray(fit_subsets(self.dataset.summary, mask, scaling, method, count).eigenvectors[0])

    def kept_model(self, selection: int) -> tuple[Array, Array, Array]:
        """Z, and the kept eigenvectors and eigenvalues: what `pca.outliers` works from."""
        kept = int(self.kept[selection])
        return self.scaled(selection), self.components(selection, kept), self.eigenvalues[selection, :kept]


def _tidy(name: str, dataset: Dataset) -> str:
    """An instrument writes the wavelength 991 as 991.000000."""
    return name if dataset.positions is None else re.sub(r"^(\d+)(?:\.0+|(\.\d*[1-9])0+)$", r"\1\2", name)


def _index(name: str, valid: Sequence[str], complaint: str) -> int:
    if name not in valid:
        raise InputError(f'{complaint} "{name}". {suggest(str(name), valid)}')
    return valid.index(name)
