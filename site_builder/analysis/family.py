"""Which checkboxes a table gets, and which of their combinations are computed."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from site_builder.errors import InputError, suggest
from site_builder.options import Options
from site_builder.tables import Dataset

MOST_SWITCHES = 50  # a subset's key has a bit for each, and must be exact in JavaScript
EVERY_SUBSET = 13
WEIGHT_BUDGET = 425_000  # eigenvector entries under each scaling: a little over what 13 features need


@dataclass(frozen=True)
class Switch:
    """One checkbox: a feature, or a group of them."""

    name: str
    features: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Family:
    switches: tuple[Switch, ...]
    keys: NDArray[np.int64]  # per subset, bit i is switch i; the first has them all
    masks: NDArray[np.bool_]  # (subsets, features)
    depth: int | None  # the most switches that a subset drops or keeps; None where every subset is built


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
        corners = ("top left", "top right", "bottom left", "bottom right")
        return tuple(Switch(corners[i], tuple(np.flatnonzero(corner == i).tolist())) for i in np.unique(corner))
    if len(features) <= MOST_SWITCHES:
        return tuple(Switch(name, (index,)) for index, name in enumerate(features))
    parts = [part.tolist() for part in np.array_split(np.arange(len(features)), 4)]
    return tuple(Switch(f"{names[part[0]]} to {names[part[-1]]}", tuple(part)) for part in parts)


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
        switches.append(Switch("other features", rest))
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
