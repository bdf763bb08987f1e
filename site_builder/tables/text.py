"""Delimited and aligned text, plain or gzipped, read a block at a time."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from site_builder.errors import InputError
from site_builder.tables import limits
from site_builder.tables.arrays import Cells, Indices, strings
from site_builder.tables.blocks import Block, Chunk, Heading, Table
from site_builder.tables.cells import is_bare_number
from site_builder.tables.footers import FOOTER_ROWS, data_rows
from site_builder.tables.layout import HEAD_ROWS, find_layout
from site_builder.tables.limits import MEBIBYTE
from site_builder.tables.matrix import Matrix, find_matrix
from site_builder.tables.options import ReadOptions
from site_builder.tables.separators import delimited, find_separator, is_aligned
from site_builder.tables.textfile import TextFile, find_encoding

BLOCK_CHARACTERS = 2 * MEBIBYTE
PART_BYTES = 32 * MEBIBYTE

# The columns, each row's line, and the number of cells on each line that has too many or too few.
Parsed = tuple[list[Cells], Indices, dict[int, int]]


@dataclass(frozen=True)
class TextTable:
    heading: Heading
    file: TextFile
    first_line: int  # of the data
    ends_file: bool = True

    def chunks(self) -> Iterator[Chunk]:
        width = len(self.heading.names)
        pieces = self.file.pieces(min(max(BLOCK_CHARACTERS, 2048 * width), 32 * MEBIBYTE))
        held, first = next(pieces, None), self.file.span is None
        while held:
            (text, line, end, size), held = held, next(pieces, None)
            if held and len(held.text.split("\n", FOOTER_ROWS)) <= FOOTER_ROWS and len(held.text) < len(text) / 2:
                # A footer stays in one block.
                text, end, size, held = text + held.text, held.end, size + held.size, next(pieces, None)
            if line < self.first_line:
                text, line = (
                    "".join(text.split("\n", self.first_line - line)[self.first_line - line :]),
                    self.first_line,
                )
            yield Chunk(partial(self._parse, text, line, first=first, last=self.ends_file and not held), size, end - 1)
            first = False

    def parts(self) -> Sequence[Table]:
        """Byte ranges of whole lines, where bytes can be cut at a line end. Their lines are counted from 1."""
        size = self.heading.size
        if self.file.gzipped or size < 1.5 * PART_BYTES or b"\n\n".decode(self.file.encoding, "replace") != "\n\n":
            return [self]
        cuts = {0, size}
        with self.file.open() as (file, _):
            for start in range(PART_BYTES, size - PART_BYTES // 2, PART_BYTES):
                file.seek(start)
                if file.readline(limits.LINE_CHARACTERS).endswith(b"\n"):
                    cuts.add(file.tell())
        return [
            TextTable(self.heading, replace(self.file, span=span), 1 if span[0] else self.first_line, span[1] == size)
            for span in pairwise(sorted(cuts))
        ]

    def _parse(self, text: str, line: int, *, first: bool, last: bool) -> Block:
        columns, lines, misfits = self._parse_regular(text, line) or self._parse_ragged(text, line)
        block = Block(self.heading.where, dict(zip(self.heading.names, columns, strict=True)), lines, "line")
        block = data_rows(block, first=first, last=last)
        if misfits and (kept := misfits.keys() & set(block.lines.tolist())):  # a footnote may have any width
            raise self._wrong_width(min(kept), misfits[min(kept)])
        return block

    def _parse_regular(self, text: str, line: int) -> Parsed | None:
        """Arrow is many times faster than the csv module, but only for one full row on each line."""
        delimiter = self.heading.separator
        if is_aligned(delimiter):
            lines, delimiter = delimited(io.StringIO(text), delimiter)
            text = "".join(lines)
        quoted = '"' in text
        if quoted and delimiter != " " and (delimiter + ' "' in text or text.startswith(' "')):
            return None
        data, keys = self.file.utf8(text, line), [str(index) for index in range(len(self.heading.names))]
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(data),
                pyarrow.csv.ReadOptions(column_names=keys, use_threads=False, block_size=len(data) + 1),
                pyarrow.csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
                pyarrow.csv.ConvertOptions(
                    column_types=dict.fromkeys(keys, pa.string()),
                    null_values=[""],
                    strings_can_be_null=True,
                    check_utf8=False,
                ),
            )
        except pa.ArrowInvalid:
            return None
        if quoted and (table.num_rows != text.count("\n") + (not text.endswith("\n")) or _ends_in_quote(text)):
            return None
        columns = [column.chunk(0) if column.num_chunks == 1 else column.combine_chunks() for column in table.columns]
        large = (cells for cells in columns if cells.nbytes > limits.CELL_CHARACTERS) if _has_long_line(text) else ()
        if any((pc.max(pc.binary_length(cells)).as_py() or 0) > limits.CELL_CHARACTERS for cells in large):
            return None
        return columns, line + np.arange(table.num_rows), {}

    def _parse_ragged(self, text: str, line: int) -> Parsed:
        width = len(self.heading.names)
        rows, lines, misfits = [], [], {}
        for number, row in self.file.records(text, line, self.heading.separator):
            # Spaces do not show which of a short row's cells is the missing one.
            if any(map(str.strip, row[width:])) or (len(row) < width and is_aligned(self.heading.separator)):
                misfits[number] = len(row)
                if 2 * sum(map(is_bare_number, row)) < len(row):
                    row = [" ".join(row)]
            rows.append(row[:width] + [""] * (width - len(row)))
            lines.append(number)
        return [strings([row[column] for row in rows]) for column in range(width)], np.array(lines, np.intp), misfits

    def _wrong_width(self, line: int, cells: int) -> InputError:
        return InputError(
            f"{self.heading.where}, line {line}: the row has {cells:,} cells, and the table has "
            f"{len(self.heading.names):,} columns. Put quotes around a value or name that holds the separator, "
            "and write NA for a gap."
        )


def _has_long_line(text: str) -> bool:
    """False means that no line, and so no cell, is near the limit. It is much cheaper than measuring each cell."""
    step = limits.CELL_CHARACTERS // 8
    return any(text.find("\n", start, start + step) < 0 for start in range(0, len(text) - step, step))


def _ends_in_quote(text: str) -> bool:
    return text.count('"', text.rfind("\n", 0, -1) + 1) % 2 == 1


def open_text(path: Path, gzipped: bool, options: ReadOptions) -> Table | Matrix:
    file = TextFile(path.absolute(), str(path), gzipped)
    file = replace(file, encoding=find_encoding(file, options))
    head = next(file.pieces(MEBIBYTE), ("",))[0]
    if head.count("\0") > len(head) // 10:
        raise InputError(f"{path}: this is not a table in text. If it is, name its encoding with --encoding.")
    separator = find_separator("\n".join(head.split("\n", HEAD_ROWS)[:HEAD_ROWS]))

    def records() -> Iterator[tuple[int, list[str]]]:
        characters = 0
        for text, line, _, _ in file.pieces(MEBIBYTE // 4):
            for record in file.records(text, line, separator):
                limits.check_width(len(record[1]), file.where)
                yield record
            if (characters := characters + len(text)) > 4 * limits.LINE_CHARACTERS:
                return

    if matrix := find_matrix((row for _, row in records()), file.where):
        return matrix
    most = min(HEAD_ROWS, max(20, 500_000 // max(len(row) for _, row in [(0, [""]), *islice(records(), 5)])))
    found = list(islice(records(), most))
    lines = [line for line, _ in found]
    layout = find_layout([row for _, row in found], lines, file.where, options)
    notes = layout.notes
    if file.encoding == "cp1252" and not options.encoding:  # other one-byte encodings can pass for it
        notes += ("Read the text as Windows-1252; if names look garbled, --encoding names another.",)
    heading = Heading(file.where, layout.names, path.stat().st_size, notes, layout.marks_row_names, separator)
    return TextTable(heading, file, lines[layout.start] if layout.start < len(lines) else lines[-1] + 1)
