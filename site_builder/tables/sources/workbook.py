"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from xml.etree.ElementTree import ParseError

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from site_builder.errors import InputError, suggest
from site_builder.tables import limits
from site_builder.tables.arrays import Cells, from_floats, strings
from site_builder.tables.cells import number_text, stored_text
from site_builder.tables.sources.blocks import Block, Chunk, Record, Sheet
from site_builder.tables.sources.outlines import Outline, outlines
from site_builder.tables.wording import quoted

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, OSError, EOFError, LookupError, ValueError)


@dataclass(frozen=True, kw_only=True)
class Worksheet(Sheet):
    name: str
    left: int  # the empty columns before the first of `rows`
    rows: dict[int, list[float | str]]  # those that are not blank, by their number

    def records(self) -> Iterator[Record]:
        for line, row in self.rows.items():
            yield line, [number_text(cell) if isinstance(cell, float) else cell for cell in row]

    def count_rows(self, enough: int) -> int:
        return len(self.rows)

    def chunks(self, names: Sequence[str], start: int) -> Iterator[Chunk]:
        lines = [line for line in self.rows if line >= start]
        columns = {name: _cells([self.rows[line][at] for line in lines]) for at, name in enumerate(names)}
        yield Chunk(partial(Block, self.where, columns, np.array(lines, np.intp), "sheet row", True), self.size)


def _cells(values: Sequence[float | str]) -> Cells:
    if any(value and isinstance(value, str) for value in values):
        return strings([stored_text(value) if isinstance(value, float) else value for value in values])
    return from_floats(np.array([np.nan if value == "" else value for value in values], float))


def worksheets(path: Path, wanted: str | None) -> Iterator[Worksheet]:
    """The wanted one, or else each visible one in turn."""
    try:
        found = outlines(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            if wanted is not None and wanted not in book.sheet_names:
                raise InputError(f"{path}: there is no sheet {quoted(wanted)}. {suggest(wanted, book.sheet_names)}")
            for sheet in book.sheets_metadata:
                shown = sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
                if shown if wanted is None else sheet.name == wanted:
                    yield _read(book, sheet.name, path, found.get(sheet.name, Outline()))
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(
            f"{path}: the workbook cannot be read ({error}). Save it again as .xlsx or CSV, with no password."
        ) from error


def _read(book: CalamineWorkbook, name: str, path: Path, outline: Outline) -> Worksheet:
    has_merges = path.suffix.lower() in (".xlsx", ".xlsm", ".xls")
    sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
    limits.check_sheet(sheet.height, sheet.width, str(path))
    top, left = sheet.start or (0, 0)
    rows = [[_value(cell) for cell in row] for row in sheet.to_python()] if sheet.start else []
    # A group's name is often merged down over its rows.
    for (first, column), (last, last_column) in (has_merges and sheet.merged_cell_ranges) or []:
        if column == last_column and top <= first < top + len(rows) and left <= column < left + sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                if any(isinstance(cell, float) for cell in row):
                    row[column - left] = rows[first - top][column - left]
    filled = {top + at: row for at, row in enumerate(rows, 1) if any(str(cell).strip() for cell in row)}
    return Worksheet(
        where=f"{path}, sheet {quoted(name)}",
        size=path.stat().st_size,
        path=path,
        name=name,
        worksheets=book.sheet_names,
        left=left,
        rows=filled,
        hidden_rows={line for span in outline.hidden_rows for line in span[: top + len(rows)] if line in filled},
        hidden_columns={column - 1 - left for span in outline.hidden_columns for column in span[: left + sheet.width]},
    )


def _value(cell: object) -> float | str:
    return float(cell) if isinstance(cell, int | float) and not isinstance(cell, bool) else str(cell)
