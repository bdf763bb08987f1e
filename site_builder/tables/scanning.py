"""Guess the columns' roles from the first rows, then read every row, and again if the guess had to change."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

import pyarrow as pa

from site_builder.errors import InputError
from site_builder.tables import online
from site_builder.tables.arrays import Cells, distinct, strings
from site_builder.tables.blocks import Block, Heading, HeldTable, Table
from site_builder.tables.options import ReadOptions
from site_builder.tables.plan import Plan, make_plan, require_features
from site_builder.tables.tally import Tally
from site_builder.tables.wording import count

PREVIEW_ROWS = 20_000
PREVIEW_CELLS = 5_000_000
FEWEST_ROWS = 3

Folder = Callable[[Sequence[Table], Plan], Tally]


def scan(tables: Sequence[Table], where: str, options: ReadOptions, scheduler: str | None) -> tuple[Plan, Tally]:
    names = dict.fromkeys(name for table in tables for name in table.heading.names)
    heading = replace(tables[0].heading, where=where, names=tuple(names))
    if not names:
        raise InputError(f"{where}: the table has no columns. PCA needs columns of numbers.")
    blocks, rows, complete = _first_blocks(tables)
    require_rows(rows, where)
    preview = _preview(tables, blocks, rows)
    if complete and not scheduler:
        tables = [HeldTable(heading, blocks)]
    plan = make_plan(heading, preview, options)
    if complete:
        require_features(plan, where, options)
    with _folder(scheduler) as fold:
        tally = fold(tables, plan)
        # In a sorted table, the label is constant for a long time.
        if tally.late:
            preview |= {name: _extended(preview[name], cells) for name, cells in tally.late.items()}
            plan = make_plan(heading, preview, options)
            tally = fold(tables, plan)
        require_features(plan, where, options)
        return _settle(heading, preview, options, plan, tally, lambda plan: fold(tables, plan))


def _settle(
    heading: Heading,
    preview: Mapping[str, Cells],
    options: ReadOptions,
    plan: Plan,
    tally: Tally,
    read: Callable[[Plan], Tally],
) -> tuple[Plan, Tally]:
    """Fill the gaps, or leave out features that vary only in the dropped rows."""
    if options.missing == "mean" and tally.gaps.any():
        plan = replace(plan, fill=tally.totals / (tally.rows - tally.gaps))
        return plan, read(plan)
    same = tally.minimum == tally.maximum
    if same.any() and not options.image and 2 * tally.analyzed >= tally.rows and tally.analyzed >= FEWEST_ROWS:
        constant = {feature.name for feature, flat in zip(plan.features, same, strict=True) if flat}
        plan = make_plan(heading, preview, options, constant)
        require_features(plan, heading.where, options)
        return plan, read(plan)
    return plan, tally


def require_rows(rows: int, where: str, which: str = "data row") -> None:
    if rows < FEWEST_ROWS:
        raise InputError(
            f"{where}: the table has {count(rows, which)}, and PCA needs at least {FEWEST_ROWS}. Add rows."
        )


@contextmanager
def _folder(scheduler: str | None) -> Iterator[Folder]:
    if scheduler is None:
        yield online.fold
        return
    from site_builder.tables.cluster import connect

    with connect(scheduler) as fold:
        yield fold


def _first_blocks(tables: Sequence[Table]) -> tuple[list[Block], int, bool]:
    """Blocks that cover the preview, its number of rows, and whether that is the whole table."""
    most = min(PREVIEW_ROWS, PREVIEW_CELLS // max(len(tables[0].heading.names), 1))
    blocks, rows = [], 0
    for table in tables:
        for chunk in table.chunks():
            blocks.append(chunk.parse())
            rows += len(blocks[-1])
            if rows > most:
                return blocks, most, False
    return blocks, rows, True


def _preview(tables: Sequence[Table], blocks: Sequence[Block], rows: int) -> dict[str, Cells]:
    """Exactly the first `rows` rows, so that the guess does not depend on how the table was split."""
    shared = set(tables[0].heading.names).intersection(*(table.heading.names for table in tables))
    names = [name for name in tables[0].heading.names if name in shared]
    return {name: _joined([block.columns[name] for block in blocks]).slice(0, rows) for name in names}


def _joined(pieces: Sequence[Cells]) -> Cells:
    if len(pieces) == 1:
        return pieces[0]
    if len({piece.type for piece in pieces}) > 1:
        pieces = [piece.cast(pa.string()) for piece in pieces]
    return pa.concat_arrays(pieces)


def _extended(cells: Cells, late: Sequence[str]) -> Cells:
    """The column's cells so far and its later ones, with enough of each to be judged by."""
    texts = [*distinct(cells)[0], *late]
    return strings([text for text in texts for _ in range(max(len(cells) // len(texts), 1))])
