"""A sample sheet: its columns, and which of them holds the names that the table has."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
from msgspec.structs import replace as with_options

from site_builder.errors import InputError
from site_builder.locales.deferred import gettext, ngettext
from site_builder.tables import limits
from site_builder.tables.arrays import Cells, Indices, as_text, take
from site_builder.tables.cells import POINTED, filled, fold, is_bare_number, r_name, spelling
from site_builder.tables.gathering import OF_CELLS, only
from site_builder.tables.guess import orientation, vocabulary
from site_builder.tables.guess.bookkeeping import INDEX_HEADERS
from site_builder.tables.guess.files import instruments
from site_builder.tables.guess.files.layout import TOP_ROWS, find_layout, unique_names
from site_builder.tables.guess.files.opening import open_sheets
from site_builder.tables.options import ReadOptions
from site_builder.tables.passes import data_chunks
from site_builder.tables.read.holding import Held
from site_builder.tables.read.tally import Tally
from site_builder.tables.schema import Check, Layout, Reshaping, SampleSheet
from site_builder.tables.sources import as_source
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import count, names, option, quoted

JUDGED_COLUMNS = 20
JUDGED_ROWS = 2000


@dataclass(frozen=True, eq=False)
class UnjoinedSheet:
    """A sample sheet that is not joined yet."""

    sheet: Sheet
    layout: Layout
    columns: Mapping[str, Cells]
    lines: Indices
    line_word: str

    @cached_property
    def texts(self) -> dict[str, list[str]]:
        return {name: [*map(spelling, as_text(cells))] for name, cells in self.columns.items()}

    @cached_property
    def indices(self) -> dict[str, dict[str, int]]:
        """For each column that could hold names, its rows by every spelling that means them."""

        def may_name(texts: list[str]) -> bool:
            head = texts[:JUDGED_ROWS]
            is_measured = any(POINTED.fullmatch(text) for text in head[:20])
            return len(texts) <= JUDGED_ROWS or (10 * len({*head}) > len(head) and not is_measured)

        return {
            name: _index(texts) for name, texts in islice(self.texts.items(), 5 * JUDGED_COLUMNS) if may_name(texts)
        }

    def has(self, sample: str) -> bool:
        return any(sample in index or r_name(sample) in index for index in self.indices.values())


def _index(texts: Sequence[str]) -> dict[str, int]:
    """A name as it stands beats another's as R writes it, or without its path. One that two could have is none's."""
    aliases: dict[str, int] = {}
    for row, (text, short) in enumerate(zip(texts, instruments.sample_names(texts), strict=True)):
        for alias in {r_name(text), short}:
            aliases[alias] = -1 if alias in aliases else row
    exact = {text: row for row, text in enumerate(texts)}
    return {name: row for name, row in (aliases | exact).items() if row >= 0 and texts[row]}


def read_sample_sheet(options: ReadOptions, table: Sheet) -> UnjoinedSheet:
    source = as_source(options.sample_sheet)
    sheets = open_sheets(source, only(options, OF_CELLS), roles=options)
    if sheets[0].worksheets:  # the table may be in the same workbook
        is_same = source.resolve() == Path(table.path).resolve()
        others = [name for name in sheets[0].worksheets if not (is_same and name == getattr(table, "name", None))]
        if chosen := [*filter(orientation.SHEET_NAME.search, others), *others * is_same]:
            sheets = open_sheets(source, only(options, OF_CELLS, sheet=chosen[0]))
    if len(sheets) > 1:
        raise InputError(f"{options.sample_sheet}: --sample-sheet takes one file, and this matches {len(sheets)}.")
    sheet = sheets[0] if sheets[0].path.name else replace(sheets[0], where="the sample sheet")
    # It may hold no number to go by. Its header is its first full line, which may lack a name for the first column.
    widths = {line: len(filled(row)) for line, row in islice(sheet.records(), TOP_ROWS) if not row[0].startswith("# ")}
    header = next((line for line, width in widths.items() if width >= max(widths.values()) - 1), None)
    return _unjoined(sheet, only(options, OF_CELLS, header=header))


def _unjoined(sheet: Sheet, options: ReadOptions) -> UnjoinedSheet:
    layout, blocks, cells = find_layout(sheet, options), [], 0
    for chunk in data_chunks(sheet, layout, 0):
        blocks.append(block := chunk.parse())
        limits.check_whole(cells := cells + len(block) * len(layout.names), "--sample-sheet", sheet.where)
        for line in (line for line, width in block.misfits.items() if width > len(layout.names)):
            raise InputError(
                f"{sheet.where}, line {line}: the row has more cells than the header. "
                "Put quotes around a value that holds the separator."
            )
    if not cells:
        raise InputError(f"{sheet.where}: the sample sheet has no rows. Give it a header, and a row for each sample.")
    columns = {name: pa.concat_arrays([block.columns[name] for block in blocks]) for name in layout.names}
    return UnjoinedSheet(sheet, layout, columns, np.concatenate([block.lines for block in blocks]), blocks[0].line_word)


def joined_to(listed: UnjoinedSheet, sheet: Sheet, layout: Layout, options: ReadOptions, file: Sheet) -> SampleSheet:
    """`sheet` has one row for each sample. `file` is the one that it was made from."""
    key, own, samples = _keys(listed, sheet, layout, options, file)
    if listed.layout.header and own in samples and own not in listed.indices[own]:  # what seemed a header is a sample
        return joined_to(_unjoined(listed.sheet, only(options, OF_CELLS, header=0)), sheet, layout, options, file)
    texts, seen = listed.texts[own], dict[str, int]()
    for row, text in enumerate(texts):
        if text and seen.setdefault(text, row) != row:
            raise InputError(
                f"{listed.sheet.where}: the sample {quoted(text)} is on {listed.line_word}s {listed.lines[seen[text]]} "
                f"and {listed.lines[row]}. Give each sample one row."
            )
    # The names are in the table already, unless an option asks for the sheet's.
    asked = {options.row_names, options.label, *options.ignore} - {*layout.names}
    columns = [name for name in listed.columns if name != own or name in asked]
    renamed = unique_names([*layout.names, *columns])[len(layout.names) :]
    hidden = listed.sheet.hidden(listed.layout.names)
    return SampleSheet(
        where=listed.sheet.where,
        layout=listed.layout,
        key=key,
        own_key=own,
        samples=texts,
        index=listed.indices[own],
        columns={new: listed.columns[old] for new, old in zip(renamed, columns, strict=True)},
        hidden=[new for new, old in zip(renamed, columns, strict=True) if old in hidden],
        places=[f"{listed.sheet.where}, {listed.line_word} {line}" for line in listed.lines.tolist()],
        is_by_row_numbers=not (_is_named(key) or _is_named(own)) and all(map(is_bare_number, samples)),
    )


def _keys(
    listed: UnjoinedSheet, sheet: Sheet, layout: Layout, options: ReadOptions, file: Sheet
) -> tuple[str, str, list[str]]:
    """The table's column of names, the sheet's, and the table's first names."""
    block = next(data_chunks(sheet, layout, 0)).parse()
    edges = [*layout.names[:JUDGED_COLUMNS], *layout.names[-JUDGED_COLUMNS:]]
    judged = layout.names[:1] if sheet.measured else dict.fromkeys([options.row_names or "", *edges])
    head = np.arange(min(len(block), JUDGED_ROWS))
    table = {name: as_text(take(block.columns[name], head)) for name in judged if name in block.columns}
    table = {name: [*dict.fromkeys(filter(None, map(spelling, texts)))] for name, texts in table.items()}
    found = {}
    for key, samples in table.items():
        are_numbers = all(map(is_bare_number, samples))
        if are_numbers and not (sheet.measured or _is_named_as_key(key) or key in listed.columns):
            continue
        spellings = [(sample, r_name(sample)) for sample in samples]
        for own, index in listed.indices.items():
            is_named, texts = fold(key) == fold(own) or _is_named_as_key(own), listed.texts[own]
            # Row numbers and replicates' would match samples 1, 2 and 3, whatever they stand for.
            if all(map(is_bare_number, texts[:20])) and not (is_named and _is_named(own)):
                counts = texts in ([*map(str, range(start, start + len(texts)))] for start in (0, 1))
                if counts or own != listed.layout.names[0]:
                    continue
            matches = sum(plain in index or by_r in index for plain, by_r in spellings)
            if matches > 2 or (matches and 2 * len(samples) > len(head)):
                found[key, own] = not are_numbers, matches, is_named
    if found:
        key, own = max(found, key=found.__getitem__)
        return key, own, table[key]

    if not sheet.measured and 2 * sum(map(listed.has, instruments.sample_names(layout.names))) > len(listed.lines):
        raise InputError(
            f"{sheet.where}: its columns have the names in {listed.sheet.where}, so the samples are in columns. "
            + orientation.likely_command(file, with_options(options, samples_in="columns"))
        )
    # With no names to go by, the numbers that R and pandas give the rows will do, if both files have the same.
    key, own = layout.names[0], listed.layout.names[0]
    worded = [name for name, cells in table.items() if not all(map(is_bare_number, cells))]
    if not (sheet.measured or _is_named(key) or _is_named(own) or any(2 * len(table[n]) > len(head) for n in worded)):
        numbers, ours = {*listed.texts[own]}, {*table[key]}
        is_all = len(head) == JUDGED_ROWS or len(numbers - ours) <= sum(map(len, layout.skip))
        if own in listed.indices and ours <= numbers and is_all:
            return key, own, table[key]
    key = max(table, key=lambda name: (name in worded, len(table[name]), name == key))
    distinct = [texts for texts in listed.texts.values() if 2 * len({*texts}) > len(texts)] or listed.texts.values()
    first, every = [*table[key], ""][0], [text for texts in distinct for text in texts[:JUDGED_ROWS]]
    if is_bare_number(first) and (first in every or not _is_named(key)):
        raise InputError(
            f"{listed.sheet.where}: only numbers could match its rows to the samples in {sheet.where}, and they may "
            'do so by chance. If they name the samples, head their column "sample"'
            f"{'' if sheet.measured else ' in both files'}."
        )
    raise InputError(
        f"{listed.sheet.where}: no column holds the names of the samples in {sheet.where}. The table has "
        f"{quoted(first)}, and the sheet's nearest is {quoted(_nearest(first, every))}. Spell them alike."
    )


def _is_named(name: str) -> bool:
    return name not in (*INDEX_HEADERS, "X") and not re.fullmatch("#[0-9]+", name)


def _is_named_as_key(name: str) -> bool:
    return _is_named(name) and vocabulary.mentions(name, "ids", "things", "people", "counters", "names")


def _nearest(name: str, others: Sequence[str]) -> str:
    by_folded = {fold(other): other for other in others}
    within = [other for other in by_folded if len(other) > 1 and (other in fold(name) or fold(name) in other)]
    return by_folded[get_close_matches(fold(name), within or by_folded, n=1, cutoff=0)[0]]


def require_joined(joined: SampleSheet, tally: Tally, where: str, reshaping: Reshaping | None) -> None:
    """Every sample that is analyzed must have a row of its own."""
    spare = _spare(joined, tally.matches)
    for sample, place, _ in tally.unmatched[:1]:
        samples, _, lines = zip(*tally.unmatched, strict=True)
        leave = option("ignore", *samples) if reshaping else option("skip", *map(str, lines))
        nearest = f"It has {quoted(_nearest(sample, spare[:JUDGED_ROWS]))}, which the table lacks. " if spare else ""
        others = f" It also lacks {names(samples[1:])}." * (len(samples) > 1)
        raise InputError(
            f"{where if reshaping else place}: the sample {quoted(sample)} is missing from {joined.where}."
            f"{others} {nearest}{'Spell them alike' if spare else 'Add the missing rows'}, or give {leave}."
        )
    for row in np.flatnonzero(tally.matches > 1)[:1].tolist():
        raise InputError(
            f"{where}: {count(tally.matches[row], 'sample')} are named {quoted(joined.samples[row])}, which "
            f"{joined.places[row]} describes. Give each its own name."
        )


def _spare(joined: SampleSheet, matches: Indices) -> list[str]:
    # QIIME puts its columns' types on a line that starts with #.
    return [name for name, n in zip(joined.samples, matches, strict=True) if name and not n and name[0] != "#"]


def sheet_checks(
    joined: SampleSheet, matches: Indices, projected: Sequence[Held], ignored: Sequence[str]
) -> Iterator[tuple[Check, str]]:
    """Each check can be published. The advice that may go with it names samples."""
    if joined.is_by_row_numbers:
        text = gettext(
            "The sample sheet was matched to the table by the rows’ numbers, since neither has names. "
            "Check that both number the samples alike."
        )
        yield Check("row_numbers", text), ""
    others = [row for piece in projected if piece.block.joined is not None for row in piece.block.joined.tolist()]
    if spare := _spare(joined, matches + np.isin(np.arange(len(matches)), [*others, *map(joined.row, ignored)])):
        text = ngettext(
            "The sample sheet lists {count} sample that the table lacks. Check that none was lost.",
            "The sample sheet lists {count} samples that the table lacks. Check that none was lost.",
            len(spare),
        )
        yield Check("sample_sheet", text), f"In the sample sheet, but not in the table: {names(spare)}."
