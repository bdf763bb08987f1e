"""One table, analyzed: its names, the subsets that are built, and the PCA of each selection."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

import numpy as np

from site_builder.analysis.family import WEIGHT_BUDGET, build_family
from site_builder.analysis.names import without_shared_words
from site_builder.analysis.scalings import SCALINGS, opening_scaling
from site_builder.analysis.selections import Selection, Selections, drawn_rows
from site_builder.analysis.units import keeps_units
from site_builder.errors import InputError, suggest
from site_builder.locales import gettext
from site_builder.options import Options
from site_builder.pca import Array
from site_builder.tables import Dataset, Rows
from site_builder.tables.schema import MISSING_GROUP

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
        self.as_read = dataset  # for the checks alone: it has the rows that --no-rows must not publish
        self.options = options
        self._remembered: dict[object, Any] = {}
        for name in (*options.names, *options.units):
            self.feature(name, "lesson.toml: ")
        for name in options.colors:
            self.group(name, "lesson.toml, colors: ")
        shown = {**dataset.shown_names, **options.names}
        self.full_names = tuple(shown.get(name) or _tidy(name, dataset) for name in dataset.features)
        # What figures and sentences call the features. A name that the author chose stays as it is.
        self.names = tuple(
            options.names.get(feature) or name
            for feature, name in zip(dataset.features, without_shared_words(self.full_names), strict=True)
        )
        self.group_names = tuple(gettext("(missing)") if name == MISSING_GROUP else name for name in dataset.groups)
        self.units = tuple(options.units.get(name, "") if keeps_units(dataset) else "" for name in dataset.features)
        self.scaling = opening_scaling(options.scaling, dataset.transform)  # the name of the one that it opens with
        self.scalings = tuple(each for each in SCALINGS if each.name == self.scaling or not each.on_request)
        self.family = build_family(dataset, options, self.names)
        sizes = self.family.masks.sum(axis=1)
        weights = int(sizes @ np.minimum(sizes, dataset.summary.rows))
        cells = dataset.drawn.values.size if dataset.drawn else 0
        # A wide table keeps only its first components, and its page gets scores in place of rows.
        self.wide = weights > 1.25 * WEIGHT_BUDGET or cells > CELL_BUDGET
        keep = FEW_COMPONENTS if self.wide else None
        self.selections = Selections(self.dataset, options, self.family, self.scalings, keep)
        self.opening = self.select()

    def select(self, subset: int = 0, scaling: str | None = None) -> Selection:
        """A subset of the family under the named scaling. By default, all the features under the opening one."""
        return self.selections[int(self.selections.pinned(subset, scaling or self.scaling)[0])]

    def remembered(self, compute: Callable[..., T], *given: object, **named: object) -> T:
        """`compute(self, ...)`, once. Slides repeat their values, and a preview repeats whole slides."""
        key = (compute, repr((given, named)))
        if key not in self._remembered:
            self._remembered[key] = compute(self, *given, **named)
        return cast(T, self._remembered[key])

    def feature(self, name: str, place: str = "") -> int:
        """The index of the feature with this name. `place` starts the message if there is none."""
        return _index(name, self.dataset.features, f"{place}{self.dataset.name} has no feature")

    def group(self, name: str, place: str = "") -> int:
        """The index of the group with this name."""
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
            rule = self.family.rule.english
            raise InputError(f"that subset is not built. {rule} Give it a [data.NAME] table of its own.")
        return int(found[0])

    @property
    def drawn(self) -> Rows:
        return drawn_rows(self.dataset)

    @property
    def sampled(self) -> int | None:
        """How many rows are drawn, where that is not all of them."""
        drawn = self.dataset.drawn
        return len(drawn.values) if drawn and len(drawn.values) != self.dataset.rows else None

    def feature_correlations(self, features: Sequence[int]) -> Array:
        """(features, features) their correlation matrix; zeros for a constant feature."""
        factor = self.dataset.summary.factor[:, list(features)]
        unit: Array = factor / np.linalg.norm(factor, axis=0).clip(np.finfo(float).tiny)
        return unit.T @ unit


def _tidy(name: str, dataset: Dataset) -> str:
    """An instrument writes the wavelength 991 as 991.000000."""
    return name if dataset.positions is None else re.sub(r"^(\d+)(?:\.0+|(\.\d*[1-9])0+)$", r"\1\2", name)


def _index(name: str, valid: Sequence[str], complaint: str) -> int:
    if name not in valid:
        raise InputError(f'{complaint} "{name}". {suggest(str(name), valid)}')
    return valid.index(name)
