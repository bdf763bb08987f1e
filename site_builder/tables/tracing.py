"""Note a table's Origin, while its files are open."""

import glob
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise, product
from pathlib import Path
from typing import Any

import numpy as np

from site_builder.files import printable
from site_builder.tables.guess.files.matrix import CORNER, SPARE_ROWS, Matrix
from site_builder.tables.limits import MEBIBYTE
from site_builder.tables.options import ReadOptions
from site_builder.tables.origin import ENTRY, File, Origin, Triangle
from site_builder.tables.read.tally import Tally
from site_builder.tables.schema import Layout, Schema
from site_builder.tables.sources import Source, as_source
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.sources.frames import FrameSheet, ParquetSheet
from site_builder.tables.sources.text import TextSheet

SEARCHED_BYTES = 8 * MEBIBYTE  # for empty rows. A longer file is taken to have some


def table_origin(source: Source, sheets: Sequence[Sheet], schema: Schema, tally: Tally, options: ReadOptions) -> Origin:
    layouts, skipped = [*schema.layouts], [list[int]() for _ in sheets]
    if shape := schema.reshaping:
        layouts = [layout for read in shape.files for layout in read.layouts]
        skipped = _by_file(shape.skipped, len(sheets))
    else:
        for file, line in tally.skipped:
            skipped[file].append(line)
    counts_rows = bool(shape or schema.aside or schema.missing not in ("drop", "drop-features"))
    files = [_file(*each, options, counts_rows) for each in zip(sheets, layouts, skipped, strict=True)]
    name, order = _pattern(source, sheets)
    held = tuple(number for piece in tally.held for number in piece.numbers.tolist())
    origin, joined, label = Origin(name, (*files,), schema, order, held), schema.layouts[0].joined, schema.label
    if joined and label and label.left_out and label.name in joined.columns:
        from site_builder.tables.shapes.joining import read_sample_sheet

        sheet = read_sample_sheet(options, sheets[0]).sheet
        own = _file(sheet, joined.layout, (), options, False)
        return replace(origin, sample_sheet=Origin(_name(as_source(options.sample_sheet), sheet), (own,), schema))
    return origin


def _by_file(lines: Sequence[int], files: int) -> list[list[int]]:
    """Each file's lines rise, so a fall starts the next file's. Where that does not add up, the layouts must do."""
    cuts = [0, *(at for at, (one, other) in enumerate(pairwise(lines), 1) if other <= one), len(lines)]
    runs = [[*lines[start:end]] for start, end in pairwise(cuts)]
    return [[*lines]] if files == 1 else runs if len(runs) == files else [[]] * files


def _name(source: Source, sheet: Sheet) -> str:
    return printable(sheet.path.name) if isinstance(source, Path) else ""


def _pattern(source: Source, sheets: Sequence[Sheet]) -> tuple[str, tuple[int, ...] | None]:
    if not isinstance(source, Path):
        return "", None
    if source.exists():
        return printable(source.name), None
    folders = source.parts[next(at for at, part in enumerate(source.parts) if glob.has_magic(part)) : -1]
    paths = [str(sheet.path) for sheet in sheets]
    place = {path: at for at, path in enumerate(sorted(paths))}
    name = "/".join([*("**" if part == "**" else "*" for part in folders), printable(source.name)])
    return name, tuple(place[path] for path in paths)


def _file(sheet: Sheet, layout: Layout, skipped: Sequence[int], options: ReadOptions, counts_rows: bool) -> File:
    # An option may skip to the end of any file.
    lines = {*skipped, *(span.start for span in layout.skip if len(span) == 1)}
    first = layout.start if sheet.header is None else 1
    file = File("statistical", layout, sheet.path.suffix.lower(), (*sorted(line for line in lines if line >= first),))
    if isinstance(sheet, TextSheet):
        text, mark = next(sheet.file.pieces(SEARCHED_BYTES if counts_rows else MEBIBYTE // 4)), sheet.separator.encode()
        blank = counts_rows and re.search(
            rb'\n[ "]*%b[ "%b]*\n' % (re.escape(mark), re.escape(mark)), text.data + b"\n"
        )
        return replace(
            file,
            kind="text",
            has_blanks=bool(blank) or (counts_rows and text.size < sheet.size - 4096),
            encoding=sheet.file.encoding,
            separator=sheet.separator,
            has_inch_marks=b'"' in text.data and not re.search(rb'(?:\s|%b)"' % re.escape(mark), b"\n" + text.data),
            gzipped=sheet.file.gzipped,
            spaced=mark + b" " in re.sub(rb'"[^"]*"', b"", text.data[:4096]),
        )
    if sheet.header is None:
        book: Any = sheet  # a Worksheet, whose module is slow to import
        rows = [line for line in book.rows if line >= layout.start]
        return replace(
            file,
            kind="workbook",
            has_blanks=bool(rows)
            and len(rows) <= rows[-1] - (layout.header + 1 if len(layout.above) == 1 else rows[0]),
            sheet=book.name if book.notes else sheet.worksheets.index(book.name),
            left=book.left,
        )
    file = replace(file, header=sheet.header, gap_codes=sheet.gap_codes, encoding=options.encoding or "")
    if isinstance(sheet, FrameSheet):
        levels = len(sheet.header) - len(sheet.frame.columns)
        return replace(file, kind="array" if sheet.where == "array" else "frame", index_levels=levels)
    return (
        replace(file, kind="parquet", index_levels=sheet.header[0] == "") if isinstance(sheet, ParquetSheet) else file
    )


def matrix_origin(source: Source, sheet: Sheet, matrix: Matrix) -> Origin:
    size, header = len(matrix.names), sheet.header
    records = [*islice(sheet.records(), 3 * (size + SPARE_ROWS))]
    records = records[header is not None and any(not name.startswith("#") for name in header) :]
    rows = [row for _, row in records]
    names = header or tuple(map(str, range(max(map(len, rows)))))
    file = _file(sheet, Layout(names), (), ReadOptions(), True)
    is_square = (
        header is None
        and [line for line, _ in records] == [*range(1, size + 2)]
        and (file.left, file.separator.strip(" ")) == (0, file.separator)
        and (*rows[0][1:],) == (*(row[0] for row in rows[1:]),) == matrix.names
        and all(len(row) == size + 1 and all(re.fullmatch(ENTRY, cell) for cell in row[1:]) for row in rows[1:CORNER])
        and all(re.fullmatch(ENTRY, cell) for cell in rows[-1][1:])
        and not any(re.fullmatch(f"{ENTRY}|NA|None|null", name) for name in matrix.names)
    )
    name = _name(source, sheet)
    return Origin(name, (file,), matrix, triangle=_triangle(rows, matrix), is_square=is_square)


def _triangle(rows: Sequence[Sequence[str]], matrix: Matrix) -> Triangle | None:
    """Found by its first few lines and its last. SPSS prints three rows for each variable."""
    diagonal = not (matrix.values.diagonal() == 1).all()
    wanted = matrix.values if diagonal else matrix.values[1:, :-1]
    size = len(wanted)
    tried = [(row, column) for row in sorted({*range(min(size, CORNER)), size - 1}) for column in range(row + 1)]

    def holds(row: int, column: int, value: float) -> bool:
        text = rows[row][column] if row < len(rows) and column < len(rows[row]) else ""
        found = re.search(ENTRY, text.translate(str.maketrans("−–,", "--.", " ")))
        return bool(found and np.isclose(float(found[0]), value, rtol=2e-6, atol=0))

    for lower, step, top, left in product((True, False), (1, 3), range(2 * SPARE_ROWS), range(SPARE_ROWS)):
        cells = (((i, j) if lower else (j, i), wanted[i, j]) for i, j in tried)
        if all(holds(top + step * row, left + column, value) for (row, column), value in cells):
            return Triangle(range(top, top + step * size, step), range(left, left + size), lower, diagonal)
    return None
