"""What is kept of a supplementary column: sums over the analyzed rows that have it, which add up over blocks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder.errors import InputError
from site_builder.pca import Array, Summary, merge, summarize
from site_builder.tables import limits
from site_builder.tables.arrays import Indices
from site_builder.tables.read.values import column_values
from site_builder.tables.schema import FEWEST_TO_HIDE, Label, Schema
from site_builder.tables.sources.blocks import Block
from site_builder.tables.wording import quoted


class Coded(NamedTuple):
    groups: Sequence[str]
    which: Indices  # each row's group; len(groups) for a gap


Read = Array | Coded  # a column's cells in some rows. Among numbers, NaN is a gap


@dataclass(frozen=True, eq=False)
class Moments:
    """Of a column of numbers. Its own entry follows the features' in `means` and `products`."""

    rows: int
    means: Array
    products: Array  # of its deviations with each feature's
    tails: Array  # its lowest few values and its highest few, rising

    def __add__(self, other: "Moments") -> "Moments":
        rows, gap = self.rows + other.rows, other.means - self.means
        products = self.products + other.products + self.rows * other.rows / rows * gap * gap[-1]
        return Moments(rows, self.means + other.rows / rows * gap, products, _tails(np.append(self.tails, other.tails)))


@dataclass(frozen=True, eq=False)
class Sums:
    """Of a column of groups."""

    groups: Mapping[str, Array]  # the sum of each feature, and then the number of rows

    def __add__(self, other: "Sums") -> "Sums":
        return Sums({**self.groups, **{name: sums + self.groups.get(name, 0) for name, sums in other.groups.items()}})


@dataclass(frozen=True, eq=False)
class Side:
    sums: Moments | Sums | None  # None where no row has the column
    features: Summary | None  # of the rows that have it; None where all do


def read_column(block: Block, name: str, schema: Schema, before: int, rows: Indices) -> Read:
    form = schema.supplementary.get(name, schema.label)
    assert form
    if not isinstance(form, Label):
        values = column_values(block, name, form, schema, before)
        return values if len(rows) == len(values) else values[rows]
    texts, which = block.distinct(name)
    named = [form.known_group(text) for text in texts]
    index = {group: at for at, group in enumerate(dict.fromkeys(group for group in named if group is not None))}
    codes = np.array([len(index) if group is None else index[group] for group in named], np.intp)
    return Coded([*index], codes[which if len(rows) == len(which) else which[rows]])


def shown(column: Read, rows: Indices) -> NDArray[Any]:
    """Numbers, or groups' names with None for a gap."""
    return np.array([*column.groups, None], object)[column.which[rows]] if isinstance(column, Coded) else column[rows]


def term(column: Read, group: str | None) -> Array:
    """What the published sums weigh the rows by: being in a group; or a number, or with "" having one."""
    if isinstance(column, Coded):
        return np.asarray(column.which == (column.groups.index(group) if group in column.groups else -1), float)
    return np.nan_to_num(column) if group is None else np.isfinite(column).astype(float)


def side_of(column: Read, values: Array, mean: Array) -> Side:
    """`values` are the same rows' features, and `mean` is theirs."""
    have = column.which < len(column.groups) if isinstance(column, Coded) else np.isfinite(column)
    features = None
    if not have.all():
        # Cross products are several times quicker than QR, and keep all the digits that a correlation needs.
        features = summarize(values.T.take(np.flatnonzero(have), axis=1).T, "correlation")
        mean = features.mean
    if not have.any():
        return Side(None, features)
    if isinstance(column, Coded):
        return Side(_sums(column, values), features)
    known = column[have] if features else column
    center = known[0] + (known - known[0]).mean()
    centered = np.where(have, column - center, 0) if features else column - center
    products = np.append(centered @ values - centered.sum() * mean, centered @ centered)
    return Side(Moments(len(known), np.append(mean, center), products, _tails(known)), features)


def _sums(column: Coded, values: Array) -> Sums:
    count = len(column.groups)
    if count <= max(values.shape[1], 8):
        sums = (column.which == np.arange(count)[:, None]).astype(float) @ values
    else:
        sums = np.column_stack([np.bincount(column.which, feature, count)[:count] for feature in values.T])
    rows = np.column_stack([sums, np.bincount(column.which, minlength=count)[:count]])
    return Sums({group: row for group, row in zip(column.groups, rows, strict=True) if row[-1]})


def _tails(values: Array) -> Array:
    if len(values) <= 2 * FEWEST_TO_HIDE:
        return np.sort(values)
    # Only values beyond those of a sample can be among them, which spares sorting the rest.
    sample = np.sort(values[:500])
    values = np.sort(values[(values <= sample[FEWEST_TO_HIDE - 1]) | (values >= sample[-FEWEST_TO_HIDE])])
    return np.append(values[:FEWEST_TO_HIDE], values[-FEWEST_TO_HIDE:])


def combine_sides(name: str, sides: Sequence[Side], whole: Callable[[int], Summary], where: str) -> Side:
    """`whole` gives the summary of all the analyzed rows behind one of the sides."""
    present = [side.sums for side in sides if side.sums]
    sums = reduce(add, present) if present else None
    if isinstance(sums, Sums) and len(sums.groups) > limits.GROUPS:
        raise InputError(f"{where}: {too_many_groups(name)}")
    if not any(side.features for side in sides):
        return Side(sums, None)
    return Side(sums, merge(*(side.features or whole(at) for at, side in enumerate(sides))))


def too_many_groups(name: str) -> str:
    return f"the column {quoted(name)} passes the limit of {limits.GROUPS} groups. Take it out of --supplementary."
