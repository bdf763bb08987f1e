"""Delimited and aligned text, plain or gzipped, read a block at a time."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from site_builder.errors import InputError
from site_builder.tables import limits
from site_builder.tables.arrays import Cells, Indices, strings
from site_builder.tables.cells import is_bare_number
from site_builder.tables.limits import MEBIBYTE
from site_builder.tables.sources.blocks import Block, Chunk, Record, Sheet
from site_builder.tables.sources.textfile import Piece, TextFile

BLOCK_BYTES = 3 * MEBIBYTE
PART_BYTES = 32 * MEBIBYTE
FOOTER_LINES = 20
_WIDE_GAP = re.compile(r"[ \t]{2,}|\t")

# The columns, each row's line, and the number of cells on each line that has too many or too few.
Split = tuple[list[Cells], Indices, dict[int, int]]


def delimited(lines: Iterable[str], separator: str) -> tuple[Iterable[str], str]:
    """The lines with one character between cells, and that character."""
    if " " not in separator:
        return lines, separator
    # numpy.savetxt starts its header with "# ".
    stripped = (line.strip().removeprefix("# ") for line in lines)
    if separator == " ":
        return (" ".join(line.split()) + "\n" for line in stripped), " "
    return (_WIDE_GAP.sub("\t", line) + "\n" for line in stripped), "\t"


@dataclass(frozen=True, kw_only=True)
class TextSheet(Sheet):
    file: TextFile

    def records(self) -> Iterator[Record]:
        characters = 0
        for piece in self.file.pieces(MEBIBYTE // 4):
            for record in self._records(piece.data, piece.line):
                limits.check_width(len(record[1]), self.where)
                yield record
            if (characters := characters + len(piece.data)) > 4 * limits.LINE_CHARACTERS:
                return

    def count_rows(self, enough: int) -> int:
        rows = 0
        for piece in self.file.pieces(BLOCK_BYTES):
            rows += sum(bool(line.strip(f"{self.separator} ".encode())) for line in piece.data.split(b"\n"))
            if rows >= enough:
                break
        return rows

    def chunks(self, names: Sequence[str], start: int) -> Iterator[Chunk]:
        pieces = self.file.pieces(min(max(BLOCK_BYTES, 2048 * len(names)), 32 * MEBIBYTE))
        held: Piece | None = next(pieces, Piece(b"", 1, 1, 0))
        while held:
            (text, line, _, size), held = held, next(pieces, None)
            if held and held.end - held.line <= FOOTER_LINES and len(held.data) < len(text) / 2:
                text, size, held = text + held.data, size + held.size, next(pieces, None)  # a footer stays whole
            if line < start:
                text, line = b"".join(text.split(b"\n", start - line)[start - line :]), start
            last = not held and (self.file.span is None or self.file.span[1] == self.size)
            yield Chunk(partial(self._block, text, line, names, last), size)

    def parts(self) -> Sequence["TextSheet"]:
        """Byte ranges of whole lines, where bytes can be cut at a line end. See `starting_at`."""
        file = self.file
        if file.gzipped or self.size < 1.5 * PART_BYTES or b"\n\n".decode(file.encoding, "replace") != "\n\n":
            return [self]
        cuts = {0, self.size}
        with file.open() as (stream, _):
            for start in range(PART_BYTES, self.size - PART_BYTES // 2, PART_BYTES):
                stream.seek(start)
                if stream.readline(limits.LINE_CHARACTERS).endswith(b"\n"):
                    cuts.add(stream.tell())
        return [replace(self, file=replace(file, span=span)) for span in pairwise(sorted(cuts))]

    def count_lines(self) -> int:
        return sum(piece.end - piece.line for piece in self.file.pieces(BLOCK_BYTES))

    def starting_at(self, line: int) -> "TextSheet":
        return replace(self, file=replace(self.file, first_line=line))

    def _block(self, text: bytes, line: int, names: Sequence[str], ends_file: bool) -> Block:
        columns, lines, misfits = self._regular(text, line, len(names)) or self._ragged(text, line, len(names))
        return Block(self.where, dict(zip(names, columns, strict=True)), lines, "line", ends_file, misfits)

    def _regular(self, text: bytes, line: int, width: int) -> Split | None:
        """Arrow is many times faster than the csv module, but only for one full row on each line."""
        delimiter = self.separator
        if " " in delimiter:
            lines, delimiter = delimited(io.StringIO(text.decode()), delimiter)
            text = "".join(lines).encode()
        quoted = b'"' in text
        if quoted and delimiter != " " and (delimiter.encode() + b' "' in text or text.startswith(b' "')):
            return None
        keys = [str(index) for index in range(width)]
        try:
            table = pyarrow.csv.read_csv(
                pa.py_buffer(text),
                pyarrow.csv.ReadOptions(column_names=keys, use_threads=False, block_size=len(text) + 1),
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
        if quoted and (table.num_rows != text.count(b"\n") + (not text.endswith(b"\n")) or _ends_in_quote(text)):
            return None
        columns = [column.chunk(0) if column.num_chunks == 1 else column.combine_chunks() for column in table.columns]
        large = (cells for cells in columns if cells.nbytes > limits.CELL_CHARACTERS) if _has_long_line(text) else ()
        if any((pc.max(pc.binary_length(cells)).as_py() or 0) > limits.CELL_CHARACTERS for cells in large):
            return None
        return columns, line + np.arange(table.num_rows), {}

    def _ragged(self, text: bytes, line: int, width: int) -> Split:
        rows, lines, misfits = [], [], {}
        for number, row in self._records(text, line):
            if any(map(str.strip, row[width:])) or len(row) < width:
                misfits[number] = len(row)
                if (len(row) > width or " " in self.separator) and 2 * sum(map(is_bare_number, row)) < len(row):
                    row = [" ".join(row)]  # a sentence
            rows.append(row[:width] + [""] * (width - len(row)))
            lines.append(number)
        return [strings([row[column] for row in rows]) for column in range(width)], np.array(lines, np.intp), misfits

    def _records(self, text: bytes, line: int) -> Iterator[tuple[int, list[str]]]:
        source, delimiter = delimited(io.StringIO(text.decode()), self.separator)
        lines, done = list(source), 0
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            for row in reader:
                if any("\n" in cell for cell in row[-1:]) or reader.line_num > done + 1:
                    _require_one_record(lines[done : reader.line_num], delimiter, len(row))
                if any(map(str.strip, row)):
                    yield line + done, row
                done = reader.line_num
        except csv.Error as error:
            raise InputError(
                f"{self.where}, line {line + done}: a quote is never closed on its line, or a cell is longer than the "
                f"limit of {limits.CELL_CHARACTERS:,} characters. If the quote is a ditto mark, write the value out. "
                "If not, close it, or shorten the cell."
            ) from error


def _require_one_record(lines: Sequence[str], delimiter: str, cells: int) -> None:
    """A cell may hold line breaks, but a stray quote would swallow the rows up to the next one."""
    list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    first, second = ([cell.strip() for cell in line.split(delimiter)] for line in lines[:2])
    numbers = (is_bare_number(one) and is_bare_number(other) for one, other in zip(first, second, strict=False))
    if len(first) == len(second) > 1 and ('"' in first or (len(first) == cells and any(numbers))):
        raise csv.Error


def _has_long_line(text: bytes) -> bool:
    """False means that no line, and so no cell, is near the limit. It is much cheaper than measuring each cell."""
    step = limits.CELL_CHARACTERS // 8
    return any(text.find(b"\n", start, start + step) < 0 for start in range(0, len(text) - step, step))


def _ends_in_quote(text: bytes) -> bool:
    return text.count(b'"', text.rfind(b"\n", 0, -1) + 1) % 2 == 1
