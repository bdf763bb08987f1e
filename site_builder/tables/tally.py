"""All that is kept of some rows. Two tallies combine into the tally of both, so every mode is a fold or a tree."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from site_builder.errors import InputError
from site_builder.pca import Array, Summary, merge, summarize
from site_builder.tables import limits
from site_builder.tables.arrays import Indices, distinct, take
from site_builder.tables.blocks import Block
from site_builder.tables.measuring import Position, feature_values, group_key, label_cells, place, row_names, spelling
from site_builder.tables.plan import Plan
from site_builder.tables.sampling import POOL_ROWS, Pool, candidates, join
from site_builder.tables.wording import quoted

LATE_CELLS = 200


@dataclass(frozen=True, eq=False)
class Group:
    summary: Summary
    spellings: Counter[str]
    first_seen: str  # a place, for messages


@dataclass(frozen=True, eq=False)
class Tally:
    rows: int  # dropped ones too
    groups: Mapping[str, Group]  # by key, in order of appearance; of the analyzed rows
    minimum: Array
    maximum: Array
    gaps: Indices  # per feature
    totals: Array  # of every number, in dropped rows too
    pool: Pool
    late: Mapping[str, Sequence[str]]  # new cells in columns that began empty or constant
    notes: tuple[str, ...]

    @property
    def analyzed(self) -> int:
        return sum(group.summary.rows for group in self.groups.values())


def group_id(key: str) -> int:
    """A number for the group that every worker arrives at alone."""
    return int.from_bytes(hashlib.blake2b(key.encode(), digest_size=7).digest())


def compared_ids(plan: Plan) -> set[int]:
    return {group_id(group_key(name, plan)) for name in plan.compared}


def tally_block(block: Block, plan: Plan, before: Position, pool_rows: int = POOL_ROWS) -> Tally:
    values = feature_values(block, plan, before)
    rows, totals, gap_counts = np.arange(len(block)), values.sum(axis=0), np.zeros(len(plan.features), np.intp)
    if np.isnan(totals).any():
        gaps = np.isnan(values)
        totals, gap_counts = np.nansum(values, axis=0), np.count_nonzero(gaps, axis=0)
        if plan.fill is None:
            rows = np.flatnonzero(~gaps.any(axis=1))
            values = values[rows]
        else:
            values = np.where(gaps, plan.fill, values)

    texts, which = label_cells(block, plan)
    which = which[rows]
    indices: dict[str, list[int]] = {}
    times = np.bincount(which, minlength=len(texts))
    for index in np.flatnonzero(times).tolist():
        indices.setdefault(group_key(texts[index], plan), []).append(index)
        if len(indices) > limits.GROUPS:
            raise _too_many_groups(place(block, rows[np.argmax(which == index)], before), plan)
    groups, ids = {}, np.zeros(len(rows), np.int64)
    for key, spellings in indices.items():
        members = np.flatnonzero(which == spellings[0] if len(spellings) == 1 else np.isin(which, spellings))
        ids[members] = group_id(key)
        counts: Counter[str] = Counter()
        for index in spellings:
            counts[spelling(texts[index])] += int(times[index])
        own = values if len(members) == len(values) else values.T.take(members, axis=1).T
        groups[key] = Group(summarize(own, plan.method), counts, place(block, rows[members[0]], before))

    numbers = (before.rows + rows + 1).astype(np.int64)
    kept = candidates(numbers, ids, pool_rows, compared_ids(plan))
    names = row_names(take(block.columns[plan.row_names], rows[kept])) if plan.row_names else []
    pool = Pool(
        numbers[kept], ids[kept], values[kept], np.array(names, object) if names else np.empty(len(kept), object)
    )
    late = {name: sorted(set(distinct(block.columns[name])[0]) - seen) for name, seen in plan.unsettled.items()}
    return Tally(
        rows=len(block),
        groups=groups,
        minimum=values.min(axis=0, initial=np.inf),
        maximum=values.max(axis=0, initial=-np.inf),
        gaps=gap_counts,
        totals=totals,
        pool=pool,
        late={name: cells[:LATE_CELLS] for name, cells in late.items() if cells},
        notes=block.notes,
    )


def combine(tallies: Sequence[Tally], plan: Plan, pool_rows: int = POOL_ROWS) -> Tally:
    """The tallies are of consecutive rows."""
    pieces: dict[str, list[Group]] = {}
    late: dict[str, list[str]] = {}
    for tally in tallies:
        for key, group in tally.groups.items():
            pieces.setdefault(key, []).append(group)
            if len(pieces) > limits.GROUPS:
                raise _too_many_groups(group.first_seen, plan)
        for name, cells in tally.late.items():
            late[name] = sorted({*late.get(name, ()), *cells})[:LATE_CELLS]
    width = len(plan.features)
    held = sum(min(sum(group.summary.rows for group in groups), width) for groups in pieces.values())
    if held * width > limits.SUMMARY_CELLS:
        raise InputError(
            f"{next(iter(pieces.values()))[0].first_seen.rpartition(', ')[0]}: with {width:,} features and this many "
            f"rows, the summary would pass the limit of {limits.SUMMARY_CELLS:,} numbers. "
            "Use fewer rows, fewer features (--features), or no groups (--label none)."
        )
    return Tally(
        rows=sum(tally.rows for tally in tallies),
        groups={key: _merge_group(groups) for key, groups in pieces.items()},
        minimum=np.min([tally.minimum for tally in tallies], axis=0),
        maximum=np.max([tally.maximum for tally in tallies], axis=0),
        gaps=np.sum([tally.gaps for tally in tallies], axis=0),
        totals=np.sum([tally.totals for tally in tallies], axis=0),
        pool=join([tally.pool for tally in tallies], pool_rows, compared_ids(plan)),
        late=late,
        notes=tuple(dict.fromkeys(note for tally in tallies for note in tally.notes)),
    )


def _merge_group(pieces: Sequence[Group]) -> Group:
    spellings = sum((piece.spellings for piece in pieces), Counter[str]())
    return Group(merge(*(piece.summary for piece in pieces)), spellings, pieces[0].first_seen)


def _too_many_groups(where: str, plan: Plan) -> InputError:
    return InputError(
        f"{where}: here the label {quoted(plan.label or '')} passes the limit of {limits.GROUPS} groups. "
        "Name another column with --label, or use --label none."
    )
