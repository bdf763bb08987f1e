"""Which checkboxes a table gets, and which of their combinations are computed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from site_builder.errors import InputError, suggest
from site_builder.locales import Message, deferred
from site_builder.options import Options
from site_builder.tables import Dataset

MOST_SWITCHES = 50  # a subset's key has a bit for each, and must be exact in JavaScript
EVERY_SUBSET = 13
WEIGHT_BUDGET = 425_000  # eigenvector entries under each scaling: a little over what 13 features need
CORNERS = (
    # Translators: A quarter of an image.
    deferred.gettext("top left"),
    deferred.gettext("top right"),
    deferred.gettext("bottom left"),
    deferred.gettext("bottom right"),
)


@dataclass(frozen=True)
class Switch:
    """One checkbox: a feature, or a group of them."""

    name: str  # in slides and in the URL, whatever the language
    features: tuple[int, ...]
    label: Message | None = None  # what a reader sees, where the name is not the user's own


def _worded(label: Message, features: Iterable[int]) -> Switch:
    return Switch(label.english, tuple(features), label)


@dataclass(frozen=True, eq=False)
class Family:
    switches: tuple[Switch, ...]
    keys: NDArray[np.int64]  # per subset, bit i is switch i; the first has them all
    masks: NDArray[np.bool_]  # (subsets, features)
    depth: int | None  # the most switches that a subset drops or keeps; None where every subset is built

    @property
    def rule(self) -> Message:
        """A sentence on which subsets are computed."""
        count = len(self.switches)
        grouped = count < self.masks.shape[1]
        if self.depth is None and grouped:
            return deferred.ngettext(
                "Every combination of the {count} group of features is computed.",
                "Every combination of the {count} groups of features is computed.",
                count,
            )
        if self.depth is None:
            return deferred.ngettext(
                "Every combination of the {count} feature is computed.",
                "Every combination of the {count} features is computed.",
                count,
            )
        if grouped:
            return deferred.ngettext(
                "With {count} group of features, only subsets that drop at most {most} or keep at most {most} "
                "are computed.",
                "With {count} groups of features, only subsets that drop at most {most} or keep at most {most} "
                "are computed.",
                count,
                most=self.depth,
            )
        return deferred.ngettext(
            "With {count} feature, only subsets that drop at most {most} or keep at most {most} are computed.",
            "With {count} features, only subsets that drop at most {most} or keep at most {most} are computed.",
            count,
            most=self.depth,
        )


def build_family(dataset: Dataset, options: Options, names: Sequence[str]) -> Family:
    """The checkboxes, called by `names`, and as many of their subsets as fit the budget."""
    switches = _switches(dataset, options, names)
    count, width = len(switches), len(dataset.features)
    depth = _depth(count, width, dataset.summary.rows)
    few = {sum(bits) for size in range(depth + 1) for bits in combinations([1 << i for i in range(count)], size)}
    everything = (1 << count) - 1
    keys = np.array(sorted((few | {everything - key for key in few}) - {0}, reverse=True))
    switch_of = np.empty(width, dtype=np.int64)
    for index, switch in enumerate(switches):
        switch_of[list(switch.features)] = index
    masks = (keys[:, None] >> switch_of & 1).astype(bool)
    return Family(switches, keys, masks, None if len(keys) == everything else depth)


def _depth(count: int, width: int, rows: int) -> int:
    if count <= 4 or width <= EVERY_SUBSET:
        return count // 2
    weights = 0.0
    for depth in range(count // 2 + 1):
        sizes = (width * depth / count, width * (count - depth) / count)
        weights += comb(count, depth) * sum(size * min(size, rows) for size in sizes)
        if weights > WEIGHT_BUDGET and depth > 1:
            return depth - 1
    return count // 2


def _switches(dataset: Dataset, options: Options, names: Sequence[str]) -> tuple[Switch, ...]:
    features = dataset.features
    if options.groups:
        return _named_groups(dataset, options)
    if options.image:
        height, width = options.image
        row, column = np.divmod(np.arange(len(features)), width)
        corner = 2 * (row >= height / 2) + (column >= width / 2)
        return tuple(_worded(CORNERS[i], np.flatnonzero(corner == i).tolist()) for i in np.unique(corner))
    if len(features) <= MOST_SWITCHES:
        return tuple(Switch(name, (index,)) for index, name in enumerate(features))
    parts = [part.tolist() for part in np.array_split(np.arange(len(features)), 4)]
    return tuple(
        _worded(
            deferred.pgettext("a run of features", "{first} to {last}", first=names[part[0]], last=names[part[-1]]),
            part,
        )
        for part in parts
    )


def _named_groups(dataset: Dataset, options: Options) -> tuple[Switch, ...]:
    features = dataset.features
    owner: dict[int, str] = {}
    switches = []
    for name, members in options.groups.items():
        place = f'lesson.toml, group "{name}"'
        indices = sorted({index for member in members for index in _members(member, features, place)})
        if not indices:
            raise InputError(f"{place}: it is empty. List its features, or remove it.")
        for index in indices:
            if owner.setdefault(index, name) != name:
                raise InputError(f'{place}: "{features[index]}" is in "{owner[index]}" too. Keep it in one group.')
        switches.append(Switch(name, tuple(indices)))
    rest = tuple(index for index in range(len(features)) if index not in owner)
    if len(rest) > EVERY_SUBSET:
        switches.append(_worded(deferred.gettext("other features"), rest))
    else:
        switches += [Switch(features[index], (index,)) for index in rest]
    if len(switches) > MOST_SWITCHES:
        raise InputError(f"lesson.toml: [groups] makes {len(switches)} checkboxes. Merge some: {MOST_SWITCHES} fit.")
    return tuple(switches)


def _members(member: str | int, features: Sequence[str], place: str) -> list[int]:
    """A name, a pattern such as "mean *", a position from 1, or a range of positions such as "1-8"."""
    if member in features:
        return [features.index(member)]
    first, _, last = str(member).partition("-")
    if first.isdecimal() and (last or first).isdecimal() and 1 <= int(first) <= int(last or first) <= len(features):
        return list(range(int(first) - 1, int(last or first)))
    matches = [index for index, name in enumerate(features) if fnmatchcase(name, str(member))]
    if not matches:
        raise InputError(f'{place}: no feature matches "{member}". {suggest(str(member), features)}')
    return matches
