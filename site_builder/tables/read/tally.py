"""All that is kept of some rows. Two tallies combine into the tally of both, so every mode is a fold or a tree."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from site_builder.errors import InputError
from site_builder.pca import Array, Summary, merge, summarize
from site_builder.tables import limits
from site_builder.tables.arrays import Indices, as_text, cell_text, take
from site_builder.tables.cells import spelling
from site_builder.tables.read.holding import Held, check_held, hold, set_aside
from site_builder.tables.read.preparing import require_transformable, transformed
from site_builder.tables.read.sampling import Pool, candidates, join
from site_builder.tables.read.supplementary import Side, combine_sides, read_column, shown, side_of, term
from site_builder.tables.read.values import feature_values, label_groups, place
from site_builder.tables.schema import Schema
from site_builder.tables.sources.blocks import Block
from site_builder.tables.wording import quoted

MOST_UNMATCHED = 4


class Unmatched(NamedTuple):
    """A row that the sample sheet lacks."""

    sample: str
    place: str
    line: int


class TooManyGroupsError(InputError):
    pass


@dataclass(frozen=True, eq=False)
class Tally:
    where: str  # the first row's file
    rows: int  # dropped ones too, but not those that are held
    groups: Mapping[str, Summary]  # of the analyzed rows
    first_seen: Mapping[str, str]  # each group's place, for messages
    lowest: Array  # (at most Schema.tails, analyzed features), rising
    highest: Array  # the same, falling
    gaps: Indices  # for each feature that is read
    lost: Counter[str]  # each group's rows that were dropped for a gap
    totals: Array  # of each analyzed feature's values, where their mean is to fill its gaps
    pool: Pool
    farthest: Array  # the row with the most leverage, under Schema.whitening
    withheld: int  # the rows of groups that are left out
    skipped: tuple[tuple[int, int], ...]  # files and lines
    sides: Mapping[str, Side]  # by supplementary column
    held: tuple[Held, ...]
    collected: tuple[Array, ...]  # the rows that would be analyzed, as they were read, while `Schema.whole` asks
    matches: Indices  # how many rows have each of the sample sheet's
    unmatched: tuple[Unmatched, ...]  # the first few

    @cached_property
    def summary(self) -> Summary:
        return merge(summarize(self.pool.values[:0]), *self.groups.values())

    @property
    def dropped(self) -> int:
        return self.rows - self.withheld - self.analyzed

    @property
    def analyzed(self) -> int:
        return sum(summary.rows for summary in self.groups.values())


def group_id(group: str) -> int:
    """A number for the group that every worker arrives at alone."""
    return int.from_bytes(hashlib.blake2b(group.encode(), digest_size=7).digest())


def compared_ids(schema: Schema) -> set[int]:
    return set(map(group_id, schema.compared))


def tally_block(block: Block, schema: Schema, before: int, pool_rows: int) -> Tally:
    """`before` is the number of data rows above the block."""
    read, (texts, which) = feature_values(block, schema, before), label_groups(block, schema)
    require_transformable(read, block, schema, before)
    rows, held = np.arange(len(block)), list[Held]()
    if schema.aside and (aside := set_aside(block, schema.aside, before)).any():
        rows, held = rows[~aside], [hold(block, schema.aside, read, rows[aside], before)]
    counted, (matches, unmatched) = len(rows), _matches(block, schema, rows, before)
    if schema.label and schema.label.left_out:
        rows = rows[~np.isin(texts, [*schema.label.left_out])[which[rows]]]
    withheld, read = counted - len(rows), read if len(rows) == len(block) else read[rows]

    gaps = np.isnan(read) if np.isnan(read.sum()) else np.zeros((0, len(schema.features)), bool)
    lost = Counter[str]()
    if len(gaps) and not schema.fills:
        for at, times in zip(*np.unique(which[rows[gaps.any(axis=1)]], return_counts=True), strict=True):
            lost[texts[at]] += int(times)
        rows, read = rows[~gaps.any(axis=1)], read[~gaps.any(axis=1)]
    collected = (read,) if schema.whole and len(read) else ()
    rows, read = (rows[:0], read[:0]) if schema.whole else (rows, read)
    values = transformed(read, schema)
    totals = np.nansum(values, axis=0) if schema.missing == "mean" else np.zeros(values.shape[1])
    filled = np.isnan(values) if schema.fills else np.zeros((len(rows), 0), bool)
    if filled.any() and schema.fill:
        values = schema.fill.filled(values)
    elif filled.any():  # until there is something to fill them with
        complete = ~filled.any(axis=1)
        rows, read, values, filled = rows[complete], read[complete], values[complete], filled[complete]

    columns = {name: read_column(block, name, schema, before, rows) for name in schema.supplementary}
    if schema.terms:
        named = {name: read_column(block, name, schema, before, rows) for name in dict(schema.terms)}
        terms = [term(named[name], group) for name, group in schema.terms]
        values, columns = np.column_stack(terms if schema.terms_alone else [values, *terms]), {}
    groups, first_seen, ids = _grouped(values, texts, which[rows], lambda at: place(block, rows[at], before), schema)
    mean = sum((one.mean * (one.rows / len(rows)) for one in groups.values()), np.zeros(values.shape[1]))

    numbers = (before + rows + 1).astype(np.int64)
    kept = candidates(numbers, ids, pool_rows, compared_ids(schema))
    names = as_text(take(block.columns[schema.row_names], rows[kept])) if schema.row_names else [None] * len(kept)
    beside = np.array([shown(column, kept) for column in columns.values()], object).reshape(len(columns), len(kept))
    sums = np.nansum(read[kept], axis=1, keepdims=True) if schema.transform else np.zeros((len(kept), 0))
    whitened = (values - schema.whitening[0]) @ schema.whitening[1] if schema.whitening else values[:0]
    return Tally(
        block.where,
        counted,
        groups,
        first_seen,
        *_tails(values, values, schema.tails),
        gaps=np.count_nonzero(gaps, axis=0),
        lost=lost,
        totals=totals,
        pool=Pool(numbers[kept], ids[kept], values[kept], np.array(names, object), filled[kept], sums, beside.T),
        farthest=whitened[np.argmax(np.square(whitened).sum(axis=1))] if len(whitened) else np.empty(0),
        withheld=withheld,
        skipped=tuple((block.file, line) for line in block.skipped),
        sides={name: side_of(column, values, mean) for name, column in columns.items()},
        held=tuple(held),
        collected=collected,
        matches=matches,
        unmatched=unmatched,
    )


def _grouped(
    values: Array, texts: Sequence[str], which: Indices, place_of: Callable[[int], str], schema: Schema
) -> tuple[dict[str, Summary], dict[str, str], NDArray[np.int64]]:
    """Each group's summary and first place, and each row's `group_id`."""
    spellings: dict[str, list[int]] = {}
    for index in np.flatnonzero(np.bincount(which)).tolist():
        spellings.setdefault(texts[index], []).append(index)
        if len(spellings) > limits.GROUPS:
            raise _too_many_groups(place_of(int(np.argmax(which == index))), schema)
    groups, first_seen, ids = {}, {}, np.zeros(len(which), np.int64)
    for group, indices in spellings.items():
        members = np.flatnonzero(which == indices[0] if len(indices) == 1 else np.isin(which, indices))
        ids[members], first_seen[group] = group_id(group), place_of(members[0])
        own = values if len(members) == len(values) else values.T.take(members, axis=1).T
        groups[group] = summarize(own, schema.method)
    return groups, first_seen, ids


def _matches(block: Block, schema: Schema, rows: Indices, before: int) -> tuple[Indices, tuple[Unmatched, ...]]:
    """A supplementary row need not be in the sample sheet, so only `rows` can be missing from it."""
    sheet = schema.layouts[block.file].joined
    if not sheet or block.joined is None:
        return np.zeros(0, np.intp), ()
    missing = rows[block.joined[rows] < 0][:MOST_UNMATCHED].tolist()
    return np.bincount(block.joined[block.joined >= 0], minlength=len(sheet.samples)), tuple(
        Unmatched(spelling(cell_text(block.columns[sheet.key], row)), place(block, row, before), int(block.lines[row]))
        for row in missing
    )


def _tails(lows: Array, highs: Array, depth: int) -> tuple[Array, Array]:
    if depth == 1 and len(lows):
        return lows.min(axis=0, keepdims=True), highs.max(axis=0, keepdims=True)
    if len(lows) > depth:
        lows, highs = np.partition(lows, depth, axis=0)[:depth], np.partition(highs, -depth, axis=0)[-depth:]
    return np.sort(lows, axis=0), np.sort(highs, axis=0)[::-1]


def combine(tallies: Sequence[Tally], schema: Schema, pool_rows: int) -> Tally:
    """The tallies are of consecutive rows."""
    pieces: dict[str, list[Summary]] = {}
    first_seen: dict[str, str] = {}
    for tally in tallies:
        for group, summary in tally.groups.items():
            pieces.setdefault(group, []).append(summary)
            first_seen.setdefault(group, tally.first_seen[group])
            if len(pieces) > limits.GROUPS:
                raise _too_many_groups(first_seen[group], schema)
    width, where = len(schema.analyzed), tallies[0].where
    height = sum(min(sum(summary.rows for summary in summaries), width) for summaries in pieces.values())
    limits.check_summary(width, height, where)
    held = tuple(piece for tally in tallies for piece in tally.held)
    if held and schema.aside:
        check_held(held, schema.aside)
    collected = tuple(piece for tally in tallies for piece in tally.collected)
    limits.check_whole(sum(piece.size for piece in collected), schema.whole or "", where)
    lows, highs = np.vstack([tally.lowest for tally in tallies]), np.vstack([tally.highest for tally in tallies])
    return Tally(
        where,
        sum(tally.rows for tally in tallies),
        {group: merge(*summaries) for group, summaries in pieces.items()},
        first_seen,
        *_tails(lows, highs, schema.tails),
        gaps=np.sum([tally.gaps for tally in tallies], axis=0),
        lost=sum((tally.lost for tally in tallies), Counter()),
        totals=np.sum([tally.totals for tally in tallies], axis=0),
        pool=join([tally.pool for tally in tallies], pool_rows, compared_ids(schema)),
        farthest=max((tally.farthest for tally in tallies), key=lambda row: row @ row),
        withheld=sum(tally.withheld for tally in tallies),
        skipped=tuple(line for tally in tallies for line in tally.skipped),
        sides={
            name: combine_sides(name, [tally.sides[name] for tally in tallies], lambda at: tallies[at].summary, where)
            for name in tallies[0].sides
        },
        held=held,
        collected=collected,
        matches=np.sum([tally.matches for tally in tallies], axis=0),
        unmatched=tuple(row for tally in tallies for row in tally.unmatched)[:MOST_UNMATCHED],
    )


def _too_many_groups(where: str, schema: Schema) -> InputError:
    return TooManyGroupsError(
        f"{where}: here the label {quoted(schema.label.name if schema.label else '')} passes the limit of "
        f"{limits.GROUPS} groups. Name another column with --label, or use --label none."
    )
