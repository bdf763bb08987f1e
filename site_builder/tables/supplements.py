"""A tally's supplementary columns and rows, and the rows of a projected file, as a Dataset holds them."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from site_builder.errors import InputError, suggest
from site_builder.locales import Message
from site_builder.locales.deferred import gettext, listing, ngettext
from site_builder.pca import Summary
from site_builder.tables import limits
from site_builder.tables.cells import natural_order, spelling
from site_builder.tables.dataset import Grouping, Quantity, SupplementaryRows
from site_builder.tables.gathering import OF_CELLS, Wanted, gather, only
from site_builder.tables.guess.files.layout import find_layout
from site_builder.tables.guess.files.opening import open_sheets
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.holding import Held, held_texts
from site_builder.tables.read.sampling import Pool
from site_builder.tables.read.supplementary import Moments, Sums
from site_builder.tables.read.tally import Tally
from site_builder.tables.schema import Check, Schema
from site_builder.tables.sources import as_source
from site_builder.tables.wording import cited, line_ranges, names, quoted


def columns_of(schema: Schema, tally: Tally, summary: Summary, drawn: Pool | None) -> Iterator[Quantity | Grouping]:
    for at, name in enumerate(schema.supplementary):
        sums, features = tally.sides[name].sums, tally.sides[name].features or summary
        cells = drawn.supplementary[:, at] if drawn else None
        if isinstance(sums, Moments):
            products = sums.products / (sums.rows - 1)
            numbers = None if cells is None else cells.astype(float)
            yield Quantity(name, features, float(sums.means[-1]), float(products[-1] ** 0.5), products[:-1], numbers)
        else:
            assert isinstance(sums, Sums)
            index = {group: at for at, group in enumerate(sorted(sums.groups, key=natural_order))}
            table = np.array([sums.groups[group] for group in index])
            which = None if cells is None else np.array([index.get(cell, -1) for cell in cells], np.intp)
            yield Grouping(
                name, features, (*index,), table[:, -1].astype(np.intp), table[:, :-1] / table[:, -1:], which
            )


def column_notes(columns: Sequence[Quantity | Grouping], rows: int) -> Iterator[Message]:
    lacking = [
        gettext("{column} ({gaps})", column=cited(column.name), gaps=rows - column.features.rows)
        for column in columns
        if column.features.rows < rows
    ]
    if lacking:
        yield gettext(
            "Gaps in the supplementary {columns} drop no row: each is compared over the rows that have it.",
            columns=listing(lacking, 5),
        )


def require_named(schema: Schema, tally: Tally, where: str) -> None:
    """Every name in --supplementary-rows must be some row's."""
    if not (aside := schema.aside) or not aside.names:
        return
    found = {*map(spelling, held_texts(tally.held, aside.column))} if aside.column else set()
    for name in sorted(aside.names - found)[:1]:
        rows = tally.rows + sum(len(piece.numbers) for piece in tally.held)
        fix = f"Give numbers from 1 to {rows:,}, or name the rows with --row-names."
        if aside.column and not name.replace("-", "").isdigit():
            fix = f"The rows' names are in {quoted(aside.column)}. {suggest(name, aside.known)}"
        if tally.skipped:
            fix += f" If it is on a skipped line, such as {tally.skipped[-1][1]}, add --keep with that line."
        raise InputError(f"{where}: there is no row {quoted(name)} for --supplementary-rows. {fix}")


def projected_rows(schema: Schema, options: ReadOptions) -> Sequence[Held]:
    """The other file has its own layout, and its numbers are read as the table's are."""
    if options.project is None:
        return ()
    own = only(options, OF_CELLS)
    sheets = open_sheets(as_source(options.project), own)
    layouts = [find_layout(sheet, own) for sheet in sheets]
    for sheet, layout in zip(sheets, layouts, strict=True):
        if lacking := sorted(schema.features.keys() - {*layout.names}, key=natural_order):
            others = [name for name in layout.names if name not in schema.features][:200]
            raise InputError(
                f"{sheet.where}: --project needs every feature of the table, and this lacks {names(lacking)}. "
                + (f"It has {names(others, 4)}. Give its columns the table's names." if others else "Add them.")
            )
    used = (schema.row_names, schema.label.name if schema.label else None)
    texts = [name for name in dict.fromkeys(used) if name and all(name in layout.names for layout in layouts)]
    return gather(sheets, layouts, sheets[0].where, own, Wanted(schema.features, (*texts,), "--project"))[1]


def rows_of(
    schema: Schema, own: Sequence[Held], projected: Sequence[Held], groups: Sequence[str], summary: Summary,
    options: ReadOptions,
) -> tuple[SupplementaryRows | None, list[Check]]:  # fmt: skip
    """Those that can be placed, and a check on those that cannot."""
    if not (held := [*own, *projected]):
        return None, []
    numbers = np.concatenate([piece.numbers for piece in held])
    limits.check_supplementary_rows(len(numbers), held[-1].block.where)
    is_projected = np.arange(len(numbers)) >= sum(len(piece.numbers) for piece in own)
    values = np.concatenate([piece.values for piece in held])
    gaps = np.isnan(values)
    placed = ~gaps.any(axis=1) if options.missing == "drop" else ~gaps.all(axis=1)
    values = np.where(gaps, summary.mean, values)

    def texts(name: str) -> list[str]:
        each = (held_texts([one], name) if name in one.block.columns else [""] * len(one.numbers) for one in held)
        return [*compress((text for cells in each for text in cells), placed)]

    checks = [
        _unplaced(numbers[lost].tolist(), [*compress(schema.features, gaps[lost].any(axis=0))], other)
        for other in (False, True)
        if (lost := ~placed & (is_projected == other)).any()
    ]
    if not placed.any():
        return None, checks
    index, label = {group: at for at, group in enumerate(groups)}, schema.label
    which = [index.get(label.known_group(text) or "", -1) for text in texts(label.name)] if label else None
    return SupplementaryRows(
        values=values[placed],
        groups=np.array(which or [-1] * int(placed.sum()), np.intp),
        numbers=numbers[placed],
        projected=is_projected[placed],
        names=tuple(map(spelling, texts(schema.row_names))) if schema.row_names else None,
        filled=gaps[placed] if gaps[placed].any() else None,
    ), checks


def _unplaced(numbers: list[int], features: list[str], projected: bool) -> Check:
    slots = {"rows": listing(line_ranges(numbers), 6), "columns": cited(*features)}
    text = ngettext(
        "Supplementary row {rows} is not on the map, for gaps in {columns}. --missing pca places any row that has "
        "a value.",
        "Supplementary rows {rows} are not on the map, for gaps in {columns}. --missing pca places any row that has "
        "a value.",
        len(numbers), **slots,
    )  # fmt: skip
    if projected:
        text = ngettext(
            "Row {rows} of the projected table is not on the map, for gaps in {columns}. --missing pca places any "
            "row that has a value.",
            "Rows {rows} of the projected table are not on the map, for gaps in {columns}. --missing pca places any "
            "row that has a value.",
            len(numbers), **slots,
        )  # fmt: skip
    return Check("unplaced", text)
