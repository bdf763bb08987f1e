"""A table with its samples in columns is read as it stands, and then turned. A glob's files are laid side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np
import pyarrow as pa

from site_builder.errors import InputError
from site_builder.locales import Message
from site_builder.locales.deferred import gettext, listing, ngettext
from site_builder.tables import limits, remarks
from site_builder.tables.arrays import as_text, strings
from site_builder.tables.cells import NUMBER_GAPS, clean, fold, spelling
from site_builder.tables.gathering import Wanted, gather
from site_builder.tables.guess import vocabulary
from site_builder.tables.guess.files import instruments
from site_builder.tables.guess.files.columnwise import Columnwise, find_columnwise, is_row_of_words
from site_builder.tables.guess.files.layout import unique_names
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.holding import Held, held_place, held_texts
from site_builder.tables.read.values import StrayError
from site_builder.tables.schema import Reshaping, Schema, among
from site_builder.tables.shapes.grid import Grid, file_remarks, named_outside
from site_builder.tables.shapes.joining import UnjoinedSheet
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import cited, line_ranges, quoted

SAMPLE = "sample"
LATE_ROWS = 20  # of words, below the first lines. The file is read again for each
ANNOTATION = gettext("it describes the features; --samples can make it a sample")


def turned(sheets: Sequence[Sheet], where: str, options: ReadOptions, listed: UnjoinedSheet | None) -> Grid:
    grids, cells = [], 0
    for sheet in sheets:
        grids.append(_turned(sheet, options, listed))
        limits.check_whole(cells := cells + grids[-1].values.size, "--samples-in columns", where)
    grid = grids[0] if len(grids) == 1 else _side_by_side(grids, sheets, where)
    note = ngettext(
        "Read {count} sample from the table’s columns, with a feature on each line.",
        "Read {count} samples from the table’s columns, with a feature on each line.",
        len(grid.samples),
    )
    return replace(grid, reshaping=replace(grid.reshaping, notes=(note, *grid.reshaping.notes)))


def _read(
    sheet: Sheet, shape: Columnwise, options: ReadOptions
) -> tuple[Columnwise, Schema, Sequence[Held], list[tuple[int, int]]]:
    """A row of words may stand anywhere, as the last one does where a table with its label was transposed."""
    texts = (*dict.fromkeys(filter(None, (shape.names, shape.symbols, shape.captions, *shape.flags))),)
    wanted, tries = Wanted(dict.fromkeys(shape.samples), texts, "--samples-in columns"), 0
    while True:
        skip = (*shape.layout.skip, *(range(line, line + 1) for line in shape.group_rows))
        try:
            schema, held, skipped = gather([sheet], [replace(shape.layout, skip=skip)], sheet.where, options, wanted)
        except StrayError as error:
            cells = [error.cells[name] for name in shape.samples]
            if (tries := tries + 1) > LATE_ROWS or not is_row_of_words(cells, options):
                raise
            row = error.cells.get(shape.names or "", ""), cells
            shape = replace(shape, group_rows={**shape.group_rows, error.line: row})
        else:
            return shape, schema, held, [entry for entry in skipped if entry[1] not in shape.group_rows]


def _turned(sheet: Sheet, options: ReadOptions, listed: UnjoinedSheet | None) -> Grid:
    shape = find_columnwise(sheet, options, named_outside(options), listed.has if listed else lambda _: False)
    shape, schema, held, skipped = _read(sheet, shape, options)
    notes, checks = file_remarks([sheet], schema, skipped, options)
    values = np.concatenate([piece.values.T for piece in held], axis=1)
    held = [replace(piece, values=piece.values[:0].copy()) for piece in held]
    pa.default_memory_pool().release_unused()  # what the file's text took
    lines = np.concatenate([piece.block.lines for piece in held])

    ids = _feature_names(held, shape.names, len(lines))
    summaries = [at for at in instruments.summary_rows(ids) if not among(lines[at], shape.layout.keep)]
    flagged = {at for name in shape.flags for at, text in enumerate(held_texts(held, name)) if text.strip() == "+"}
    flagged = {at for at in flagged if not among(lines[at], shape.layout.keep)}
    features = dict(zip(ids, range(len(ids)), strict=True))
    for at in {*summaries, *flagged}:
        del features[ids[at]]

    # An empty column is a sample that failed, if anything else says that it is one.
    short, series = instruments.sample_names(shape.samples), vocabulary.in_series(shape.samples)
    filled = ~np.isnan(values).all(axis=1)
    for at in np.flatnonzero(~filled).tolist():
        has_group = any(cells[at].strip() for _, cells in shape.group_rows.values())
        filled[at] = has_group or shape.samples[at] in series or bool(listed and listed.has(short[at]))
    columns = [*compress(shape.samples, filled)]
    samples = instruments.sample_names(columns)
    titles = unique_names([shape.corner or SAMPLE, *(title or "group" for title, _ in shape.group_rows.values())])
    rows = [samples, *([*compress(cells, filled)] for _, cells in shape.group_rows.values())]
    notes += _notes([ids[at] for at in summaries], lines[summaries].tolist(), len(flagged), shape, int((~filled).sum()))
    reshaping = Reshaping(
        files=(schema,),
        samples=dict(zip(samples, columns, strict=True)),
        feature_names=shape.names,
        group_lines=dict(zip(titles[1:], shape.group_rows, strict=True)),
        skipped=(*sorted([*(line for _, line in skipped), *lines[[*summaries, *flagged]].tolist()]),),
        left_out=dict.fromkeys(shape.annotations, ANNOTATION),
        notes=(*notes,),
        checks=(*checks,),
    )
    return Grid(
        values if filled.all() else values[filled],
        features,
        samples,
        dict(zip(titles, map(strings, rows), strict=True)),
        lambda row, name: f"{held_place(held, features[name])}, {quoted(name)} in column {quoted(columns[row])}",
        reshaping,
        _shown_names(ids, held_texts(held, shape.symbols) if shape.symbols else None, bool(shape.family)),
        _described(ids, held_texts(held, shape.captions)) if shape.captions else {},
        [*shape.layout.names, *instruments.sample_names(shape.unused)],
    )


def _feature_names(held: Sequence[Held], column: str | None, rows: int) -> Sequence[str]:
    names = [*map(spelling, held_texts(held, column))] if column else [""] * rows
    return names if len({"", *names}) > rows else unique_names(names)


def _described(ids: Sequence[str], texts: Sequence[str]) -> dict[str, str]:
    gaps = {text for text in {*texts} if len(text) < 10 and fold(text) in NUMBER_GAPS}
    return {name: clean(text) for name, text in zip(ids, texts, strict=True) if text not in gaps}


def _shown_names(ids: Sequence[str], symbols: Sequence[str] | None, are_lists: bool) -> dict[str, str]:
    """Several probes or isoforms may have one symbol. A group of proteins lists hundreds, and goes by its first."""
    shown = _described(ids, symbols) if symbols else {}
    leading = {name: name.partition(";")[0] for name in ids if ";" in name} if are_lists else {}
    if are_lists:
        shown = leading | {name: symbol.strip(";").partition(";")[0] for name, symbol in shown.items()}
    uses = Counter(shown.values())
    return {name: text if uses[text] == 1 else f"{text} ({leading.get(name, name)})" for name, text in shown.items()}


def _notes(summaries: list[str], lines: list[int], flagged: int, shape: Columnwise, empty: int) -> Iterator[Message]:
    if summaries:
        yield ngettext(
            "Skipped {names}, on line {lines}, which counts reads of no feature.",
            "Skipped {names}, on lines {lines}, which count reads of no feature.",
            len(summaries), names=cited(*summaries), lines=listing(line_ranges(lines), 4),
        )  # fmt: skip
    if flagged:
        yield ngettext(
            "Skipped {count} protein that is marked in {columns}. --keep LINE reads it.",
            "Skipped {count} proteins that are marked in {columns}. --keep LINE reads one.",
            flagged, columns=cited(*shape.flags),
        )  # fmt: skip
    if shape.family:
        yield gettext("The samples are the columns of {kind}; --samples names others.", kind=cited(shape.family))
    if unused := len(shape.unused) + empty:
        yield ngettext(
            "{count} other column is empty or was not chosen as a sample.",
            "{count} other columns are empty or were not chosen as samples.",
            unused,
        )
    if shape.symbols:
        yield gettext("Features are shown by the names in {column}.", column=cited(shape.symbols))


def _side_by_side(grids: Sequence[Grid], sheets: Sequence[Sheet], where: str) -> Grid:
    """Files may hold other samples, other features or both. A file of one sample, as HTSeq writes, names it."""
    names = [list(grid.samples) for grid in grids]
    if all(len(own) == 1 for own in names) and len({own[0] for own in names}) < len(names):
        names = [[name] for name in instruments.file_samples([sheet.path for sheet in sheets])]
    samples = {name: at for at, name in enumerate(dict.fromkeys(chain(*names)))}
    features = {name: at for at, name in enumerate(dict.fromkeys(chain(*(grid.features for grid in grids))))}
    limits.check_whole(len(samples) * len(features), "--samples-in columns", where)
    values = np.full((len(samples), len(features)), np.nan)
    source = np.full(values.shape, -1, np.int32)  # each value's file
    beside: dict[str, list[str]] = {SAMPLE: [*samples]}
    for file, (grid, own) in enumerate(zip(grids, names, strict=True)):
        cells = np.ix_([samples[name] for name in own], [features[name] for name in grid.features])
        for row, column in np.argwhere(source[cells] >= 0)[:1].tolist():
            raise InputError(
                f"{sheets[file].where}: {quoted([*grid.features][column])} of the sample {quoted(own[row])} is also in "
                f"{sheets[source[cells][row, column]].where}. Give each sample its own name. If each file is one "
                "sample, name its column of numbers with --samples."
            )
        values[cells], source[cells] = grid.values[:, [*grid.features.values()]], file
        for title, texts in [*grid.beside.items()][1:]:
            for name, text in zip(own, as_text(texts), strict=True):
                beside.setdefault(title, [""] * len(samples))[samples[name]] = text
    places, ordered = [grid.cell for grid in grids], [*samples]

    def cell(row: int, name: str) -> str:
        file = int(source[row, features[name]])
        return places[file](names[file].index(ordered[row]), name)

    each = [grid.reshaping for grid in grids]
    reshaping = replace(
        each[0],
        files=tuple(chain(*(one.files for one in each))),
        samples={
            new: old
            for own, one in zip(names, each, strict=True)
            for new, old in zip(own, one.samples.values(), strict=True)
        },
        skipped=tuple(chain(*(one.skipped for one in each))),
        notes=(remarks.files_note(len(sheets)), *dict.fromkeys(chain(*(one.notes for one in each)))),
        checks=(*dict.fromkeys(chain(*(one.checks for one in each))),),
    )
    return Grid(
        values,
        features,
        ordered,
        {title: strings(texts) for title, texts in beside.items()},
        cell,
        reshaping,
        {name: shown for grid in grids for name, shown in grid.shown_names.items()},
        {name: caption for grid in grids for name, caption in grid.captions.items()},
        [*chain(*(grid.others for grid in grids))],
    )
