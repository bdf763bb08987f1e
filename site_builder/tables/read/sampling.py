"""The rows that get drawn: those with the smallest hashes of their row numbers.

Hashing the number, not the values, keeps the choice fair when many rows are identical.
Keeping the smallest makes it the same however the table was split.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from site_builder.pca import Array
from site_builder.tables.arrays import Indices

DRAWN_ROWS = 5000
POOL_ROWS = 6500  # more than are drawn, so that each group can fill its share
GROUP_FLOOR = 100
COMPARED_FLOOR = 1500  # tests of two groups are only as strong as the smaller sample
SEED = 0x9E3779B97F4A7C15


@dataclass(frozen=True, eq=False)
class Pool:
    """Candidates for the drawing, in file order."""

    numbers: NDArray[np.int64]
    groups: NDArray[np.int64]  # each row's group, as `group_id` gives it
    values: Array
    names: NDArray[np.object_]
    filled: NDArray[np.bool_]  # as `values`, or with no columns where gaps are not filled
    totals: Array  # (rows, 1) before the transform, or with no columns where there is none
    supplementary: NDArray[np.object_]  # (rows, columns): numbers, or groups' names and None

    def take(self, rows: Indices) -> "Pool":
        """`rows` rise."""
        return self if len(rows) == len(self.numbers) else Pool(*(part[rows] for part in vars(self).values()))


def pool_share(rows: int, analyzed: int) -> int:
    """How many candidates some rows must give, in a table of at least `analyzed`. Chance does not reach the margin."""
    return min(POOL_ROWS, 3 * POOL_ROWS * rows // (2 * analyzed or 1) + 100)


def hashes(numbers: NDArray[np.int64]) -> NDArray[np.uint64]:
    """SplitMix64. No two numbers share a hash."""
    mixed = numbers.astype(np.uint64) * np.uint64(SEED)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ (mixed >> np.uint64(shift))) * np.uint64(factor)
    mixed ^= mixed >> np.uint64(31)
    return mixed


def candidates(numbers: NDArray[np.int64], groups: NDArray[np.int64], size: int, compared: Collection[int]) -> Indices:
    """The rows with the `size` smallest hashes, and enough more for every group's floor."""
    if len(numbers) <= size:
        return np.arange(len(numbers))
    hashed = hashes(numbers)
    kept = hashed < np.partition(hashed, size)[size]
    for group in _distinct(groups):
        members, floor = groups == group, COMPARED_FLOOR if group in compared else GROUP_FLOOR
        if np.count_nonzero(kept & members) < floor:
            kept[_smallest(hashed, np.flatnonzero(members), floor)] = True
    return np.flatnonzero(kept)


def _distinct(groups: NDArray[np.int64]) -> NDArray[np.int64]:
    """For a few values, sorting is several times faster than `np.unique`."""
    ordered = np.sort(groups)
    return ordered[np.flatnonzero(np.diff(ordered, prepend=-1))]


def _smallest(hashed: NDArray[np.uint64], rows: Indices, count: int) -> Indices:
    return rows if len(rows) <= count else rows[np.argpartition(hashed[rows], count)[:count]]


def join(pools: Sequence[Pool], size: int, compared: Collection[int]) -> Pool:
    joined = Pool(*map(np.concatenate, zip(*(vars(pool).values() for pool in pools), strict=True)))
    return joined.take(candidates(joined.numbers, joined.groups, size, compared))


def draw(pool: Pool, sizes: dict[int, int], compared: Collection[int]) -> Pool:
    """Each group gets its share of the rows, and a small one at least a floor. `sizes` counts every analyzed row."""
    counts = np.array(list(sizes.values()))
    if counts.sum() <= DRAWN_ROWS:
        return pool
    floor = min(GROUP_FLOOR, (DRAWN_ROWS - COMPARED_FLOOR * len(compared)) // (2 * len(counts)))
    floors = np.minimum(counts, [COMPARED_FLOOR if group in compared else floor for group in sizes])
    small = np.zeros(len(counts), bool)
    while True:  # raising one group to its floor lowers the others' shares
        shares = np.where(small, floors, counts * (DRAWN_ROWS - floors[small].sum()) // counts[~small].sum())
        if (shares >= floors).all():
            break
        small |= shares < floors
    hashed, drawn = hashes(pool.numbers), np.zeros(len(pool.numbers), bool)
    for group, share in zip(sizes, shares.tolist(), strict=True):
        drawn[_smallest(hashed, np.flatnonzero(pool.groups == group), share)] = True
    drawn[_smallest(hashed, np.flatnonzero(~drawn), DRAWN_ROWS - int(drawn.sum()))] = True
    return pool.take(np.flatnonzero(drawn))
