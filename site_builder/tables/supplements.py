"""A tally's supplementary columns and rows, and the rows of a projected file, as a Dataset holds them."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
from msgspec.structs import replace as with_options

from site_builder.errors import InputError, suggest
from site_builder.locales import Message
from site_builder.locales.deferred import gettext, listing, ngettext
from site_builder.pca import Summary
from site_builder.pca.imputation import Imputer
from site_builder.tables import limits
from site_builder.tables.cells import natural_order, spelling
from site_builder.tables.dataset import Grouping, Quantity, SupplementaryRows
from site_builder.tables.gathering import OF_CELLS, Wanted, gather, only
from site_builder.tables.guess.files.layout import find_layout
from site_builder.tables.guess.files.opening import open_sheets
from site_builder.tables.guess.people import are_people
from site_builder.tables.options import ReadOptions
from site_builder.tables.passes import data_chunks
from site_builder.tables.passes.online import positioned
from site_builder.tables.read.holding import Held, held_texts, hold
from site_builder.tables.read.preparing import require_transformable, transformed
from site_builder.tables.read.sampling import Pool
from site_builder.tables.read.supplementary import Moments, Sums
from site_builder.tables.read.tally import Tally
from site_builder.tables.read.values import feature_values
from site_builder.tables.schema import EVERY_ROW, Aside, Check, Layout, Schema
from site_builder.tables.shapes import in_rows
from site_builder.tables.sources import as_source
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import cited, line_ranges, names, quoted


def summed_columns(schema: Schema, tally: Tally, summary: Summary, drawn: Pool | None) -> Iterator[Quantity | Grouping]:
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
    """The other file has its own layout and the table's shape, and its numbers are read as the table's are."""
    if options.project is None:
        return ()
    own = only(options, (*OF_CELLS, "samples_in", "pivot", "transform"))
    roles = ReadOptions(features=(*schema.features,), label=schema.label.name if schema.label else None)
    sheets = open_sheets(as_source(options.project), own, roles)
    held = _projected_grid(sheets, schema, own, options) if schema.reshaping else _projected(sheets, schema, own)
    # What showed that the table's names are not people's says nothing of these.
    name = None if options.row_names else schema.row_names
    if name and name in held[0].block.columns and are_people(name, {*held_texts(held, name)}):
        for piece in held:
            del piece.block.columns[name]
    return held


def _projected(sheets: Sequence[Sheet], schema: Schema, own: ReadOptions) -> list[Held]:
    layouts = [_joining(find_layout(sheet, own), schema) for sheet in sheets]
    for sheet, layout in zip(sheets, layouts, strict=True):
        _require_same_features(sheet.where, layout.columns, schema)
    texts = [name for name in _naming_columns(schema) if all(name in layout.columns for layout in layouts)]
    held = gather(sheets, layouts, sheets[0].where, own, Wanted(schema.features, (*texts,), "--project"))[1]
    return [_transformable(piece, schema) for piece in held]


def _projected_grid(sheets: Sequence[Sheet], schema: Schema, own: ReadOptions, options: ReadOptions) -> list[Held]:
    # No feature may be left out for being flat or empty in these few samples, and none is under this option.
    own = with_options(own, missing="zero", feature_names=options.feature_names)
    if len(sheets) > 1 or (schema.reshaping and len(schema.reshaping.files) > 1):  # then it names a kind of column
        own = with_options(own, samples=options.samples)
    table = in_rows(sheets, sheets[0].where, own)
    sheet, layout = table.sheets[0], table.layouts[0]
    assert sheet.measured
    layout = _joining(replace(layout, names=(schema.layouts[0].names[0], *layout.names[1:])), schema)
    if options.pivot:  # in long form, a gap has no line
        absent = {name: -1 for name in schema.features if name not in sheet.measured.columns}
        values = np.pad(sheet.measured.values, ((0, 0), (0, 1)), constant_values=np.nan)
        measured = replace(sheet.measured, values=values, columns={**sheet.measured.columns, **absent})
        sheet = replace(sheet, measured=measured if len(absent) < len(schema.features) else sheet.measured)
    assert sheet.measured
    _require_same_features(sheet.where, sheet.measured.columns, schema)
    aside = Aside(EVERY_ROW, texts=(*filter(layout.columns.__contains__, _naming_columns(schema)),))
    return [
        _transformable(hold(block, aside, feature_values(block, schema, before), np.arange(len(block)), before), schema)
        for block, before in positioned(chunk.parse() for chunk in data_chunks(sheet, layout, 0))
    ]


def _naming_columns(schema: Schema) -> list[str]:
    return [*dict.fromkeys(filter(None, (schema.row_names, schema.label.name if schema.label else None)))]


def _joining(layout: Layout, schema: Schema) -> Layout:
    """The sample sheet may describe these rows too, but not by their numbers, which start again in each file."""
    if not (sheet := schema.layouts[0].joined) or sheet.is_by_row_numbers or sheet.key not in layout.names:
        return layout
    columns = {name: cells for name, cells in sheet.columns.items() if name not in layout.names}
    return replace(layout, joined=replace(sheet, columns=columns))


def _transformable(piece: Held, schema: Schema) -> Held:
    values = np.nan_to_num(piece.values) if schema.missing == "zero" else piece.values
    require_transformable(values, piece.block, schema, int(piece.numbers[0]) - 1)
    return replace(piece, values=values)


def _require_same_features(where: str, columns: Collection[str], schema: Schema) -> None:
    if lacking := sorted(schema.features.keys() - {*columns}, key=natural_order):
        others = [name for name in columns if name not in schema.features][:200]
        raise InputError(
            f"{where}: --project needs every feature of the table, and this lacks {names(lacking)}. "
            + (f"It has {names(others, 4)}. Give its features the table's names." if others else "Add them.")
        )


def placed_rows(
    schema: Schema, own: Sequence[Held], projected: Sequence[Held], groups: Sequence[str], summary: Summary,
) -> tuple[SupplementaryRows | None, list[Check]]:  # fmt: skip
    """Those that can be placed, and a check on those that cannot."""
    if not (held := [*own, *projected]):
        return None, []
    numbers = np.concatenate([piece.numbers for piece in held])
    limits.check_supplementary_rows(len(numbers), held[-1].block.where)
    is_projected = np.arange(len(numbers)) >= sum(len(piece.numbers) for piece in own)
    values = np.concatenate([transformed(piece.values, schema) for piece in held])
    gaps = np.isnan(values)
    placed = ~gaps.all(axis=1) if schema.fills else ~gaps.any(axis=1)
    values = (schema.fill or Imputer.of_means(summary.mean)).filled(values)

    def texts(name: str) -> list[str]:
        each = (held_texts([one], name) if name in one.block.columns else [""] * len(one.numbers) for one in held)
        return [*compress((text for cells in each for text in cells), placed)]

    checks = [
        _unplaced(numbers[lost].tolist(), [*compress(schema.analyzed, gaps[lost].any(axis=0))], other)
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
