"""All that is kept of some rows. Two tallies combine into the tally of both, so every mode is a fold or a tree."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from site_builder.errors import InputError
from site_builder.pca import Array, Summary, merge, summarize
from site_builder.tables import limits
from site_builder.tables.arrays import Indices, as_text, take
from site_builder.tables.read.holding import Held, check_held, hold, set_aside
from site_builder.tables.read.sampling import Pool, candidates, join
from site_builder.tables.read.supplementary import Side, combine_sides, read_column, shown, side_of, term
from site_builder.tables.read.values import feature_values, label_groups, place
from site_builder.tables.schema import Schema
from site_builder.tables.sources.blocks import Block
from site_builder.tables.wording import quoted


class TooManyGroupsError(InputError):
    pass


@dataclass(frozen=True, eq=False)
class Tally:
    rows: int  # dropped ones too, but not those that are held
    groups: Mapping[str, Summary]  # of the analyzed rows
    first_seen: Mapping[str, str]  # each group's place, for messages
    lowest: Array  # (at most Schema.tails, features), rising
    highest: Array  # the same, falling
    gaps: Indices  # per feature
    totals: Array  # of every number, in dropped rows too
    pool: Pool
    farthest: Array  # the row with the most leverage, under Schema.whitening
    withheld: int  # the rows of groups that are left out
    skipped: tuple[tuple[int, int], ...]  # files and lines
    sides: Mapping[str, Side]  # by supplementary column
    held: tuple[Held, ...]

    @cached_property
    def summary(self) -> Summary:
        return merge(summarize(self.pool.values[:0]), *self.groups.values())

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
    values, (texts, which) = feature_values(block, schema, before), label_groups(block, schema)
    rows, held = np.arange(len(block)), list[Held]()
    if schema.aside and (aside := set_aside(block, schema.aside, before)).any():
        rows, held = rows[~aside], [hold(block, schema.aside, values, rows[aside], before)]
    counted = len(rows)
    if schema.label and schema.label.left_out:
        rows = rows[~np.isin(texts, [*schema.label.left_out])[which[rows]]]
    withheld, values = counted - len(rows), values if len(rows) == len(block) else values[rows]
    gaps = np.zeros((len(rows), len(schema.features) * (schema.fill is not None)), bool)
    totals, gap_counts = values.sum(axis=0), np.zeros(len(schema.features), np.intp)
    if np.isnan(totals).any():
        gaps = np.isnan(values)
        totals, gap_counts = np.nansum(values, axis=0), np.count_nonzero(gaps, axis=0)
        complete = ~gaps.any(axis=1) | (schema.fill is not None)
        values = (values if schema.fill is None else np.where(gaps, schema.fill, values))[complete]
        rows, gaps = rows[complete], gaps[complete, : None if schema.fill else 0]
    columns = {name: read_column(block, name, schema, before, rows) for name in schema.supplementary}
    if schema.terms:
        columns |= {
            name: read_column(block, name, schema, before, rows) for name in dict(schema.terms).keys() - columns
        }
        terms = [term(columns[name], group) for name, group in schema.terms]
        values, columns = np.column_stack(terms if schema.terms_alone else [values, *terms]), {}

    which = which[rows]
    spellings: dict[str, list[int]] = {}
    for index in np.flatnonzero(np.bincount(which)).tolist():
        spellings.setdefault(texts[index], []).append(index)
        if len(spellings) > limits.GROUPS:
            raise _too_many_groups(place(block, rows[np.argmax(which == index)], before), schema)
    groups, first_seen, ids = {}, {}, np.zeros(len(rows), np.int64)
    for group, indices in spellings.items():
        members = np.flatnonzero(which == indices[0] if len(indices) == 1 else np.isin(which, indices))
        ids[members], first_seen[group] = group_id(group), place(block, rows[members[0]], before)
        own = values if len(members) == len(values) else values.T.take(members, axis=1).T
        groups[group] = summarize(own, schema.method)

    numbers = (before + rows + 1).astype(np.int64)
    kept = candidates(numbers, ids, pool_rows, compared_ids(schema))
    names = as_text(take(block.columns[schema.row_names], rows[kept])) if schema.row_names else [None] * len(kept)
    beside = np.array([shown(column, kept) for column in columns.values()], object).reshape(len(columns), len(kept))
    pool = Pool(numbers[kept], ids[kept], values[kept], np.array(names, object), gaps[kept], beside.T)
    mean = sum((one.mean * (one.rows / len(rows)) for one in groups.values()), np.zeros(values.shape[1]))
    sides = {name: side_of(column, values, mean) for name, column in columns.items()}
    whitened = (values - schema.whitening[0]) @ schema.whitening[1] if schema.whitening else values[:0]
    farthest = whitened[np.argmax(np.square(whitened).sum(axis=1))] if len(whitened) else np.empty(0)
    skipped = tuple((block.file, line) for line in block.skipped)
    tails = _tails(values, values, schema.tails)
    return Tally(
        counted, groups, first_seen, *tails, gap_counts, totals, pool, farthest, withheld, skipped, sides, (*held,)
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
    width, where = len(schema.features), next(iter(first_seen.values()), "").rpartition(", ")[0]
    height = sum(min(sum(summary.rows for summary in summaries), width) for summaries in pieces.values())
    limits.check_summary(width, height, where)
    held = tuple(piece for tally in tallies for piece in tally.held)
    if held and schema.aside:
        check_held(held, schema.aside)
    lows, highs = np.vstack([tally.lowest for tally in tallies]), np.vstack([tally.highest for tally in tallies])
    return Tally(
        sum(tally.rows for tally in tallies),
        {group: merge(*summaries) for group, summaries in pieces.items()},
        first_seen,
        *_tails(lows, highs, schema.tails),
        gaps=np.sum([tally.gaps for tally in tallies], axis=0),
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
    )


def _too_many_groups(where: str, schema: Schema) -> InputError:
    return TooManyGroupsError(
        f"{where}: here the label {quoted(schema.label.name if schema.label else '')} passes the limit of "
        f"{limits.GROUPS} groups. Name another column with --label, or use --label none."
    )
