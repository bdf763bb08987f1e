"""Excel and OpenDocument workbooks."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from site_builder.errors import InputError, suggest
from site_builder.tables import limits
from site_builder.tables.arrays import strings
from site_builder.tables.blocks import Block, Heading, HeldTable, Table
from site_builder.tables.cells import number_text, read_number
from site_builder.tables.footers import data_rows
from site_builder.tables.layout import HEAD_ROWS, find_layout
from site_builder.tables.matrix import Matrix, find_matrix
from site_builder.tables.options import ReadOptions
from site_builder.tables.wording import quoted

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_COULD_BE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")


def open_workbook(path: Path, options: ReadOptions) -> Table | Matrix:
    try:
        _check_size(path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            name, rows = _choose_sheet(book, path, options.sheet)
            several = len(book.sheet_names) > 1 and not options.sheet
    except InputError:
        raise
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        ElementTree.ParseError,
        OSError,
        EOFError,
        ValueError,
    ) as error:
        raise InputError(
            f"{path}: the workbook cannot be read ({error}). Save it again as .xlsx or CSV, with no password."
        ) from error
    where = f"{path}, sheet {quoted(name)}"
    lines, cells = list(rows), list(rows.values())
    if matrix := find_matrix(cells, where):
        return matrix
    layout = find_layout(cells[:HEAD_ROWS], lines[:HEAD_ROWS], where, options)
    columns = {name: strings([row[index] for row in cells[layout.start :]]) for index, name in enumerate(layout.names)}
    block = Block(where, columns, np.array(lines[layout.start :], np.intp), "sheet row")
    notes = (f"Read the sheet {quoted(name)}; --sheet picks another.",) * several + layout.notes
    heading = Heading(where, layout.names, path.stat().st_size, notes, layout.marks_row_names)
    return HeldTable(heading, [data_rows(block, first=True, last=True)])


def _choose_sheet(book: CalamineWorkbook, path: Path, wanted: str | None) -> tuple[str, dict[int, list[str]]]:
    if wanted is not None:
        if wanted not in book.sheet_names:
            raise InputError(f"{path}: there is no sheet {quoted(wanted)}. {suggest(wanted, book.sheet_names)}")
        return wanted, _read_sheet(book, wanted, path)
    best: tuple[int, str, dict[int, list[str]]] = (-1, "", {})
    for sheet in book.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            rows = _read_sheet(book, sheet.name, path)
            head = list(rows.values())[:HEAD_ROWS]
            if sum(sum(read_number(cell) is not None for cell in row[:50]) >= 2 for row in head) >= 3:
                return sheet.name, rows
            # With no sheet of numbers, the fullest may hold survey answers.
            best = max(best, (sum(bool(cell) for row in head for cell in row), sheet.name, rows), key=lambda b: b[0])
    return best[1:]


def _read_sheet(book: CalamineWorkbook, name: str, path: Path) -> dict[int, list[str]]:
    """The rows that are not blank, by their number in the sheet."""
    has_merges = path.suffix.lower() in (".xlsx", ".xlsm", ".xls")
    sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
    if sheet.start is None:
        return {}
    _check_cells(sheet.height, sheet.width, path)
    top, left = sheet.start
    rows = [[_text(value) for value in row] for row in sheet.to_python()]
    # A group's name is often merged down over its rows.
    for (first, column), (last, last_column) in sheet.merged_cell_ranges if has_merges else []:
        if column == last_column and top <= first < top + len(rows) and left <= column < left + sheet.width:
            for row in rows[first - top + 1 : last - top + 1]:
                if any(map(read_number, row)):
                    row[column - left] = rows[first - top][column - left]
    return {top + index: row for index, row in enumerate(rows, 1) if any(map(str.strip, row))}


def _text(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    # A stored number is never in doubt, so 1.234 must not look like 1,234 with a thousands point.
    text = number_text(value)
    return text + "0" if _COULD_BE_THOUSANDS.fullmatch(text) else text


def _check_size(path: Path) -> None:
    """Calamine allocates the whole rectangle around a sheet's cells, so that is measured first."""
    _check_bytes(path.stat().st_size, path)
    if not zipfile.is_zipfile(path):
        return
    with zipfile.ZipFile(path) as archive:
        _check_bytes(sum(member.file_size for member in archive.infolist()), path)
        for member in archive.namelist():
            if "worksheets/" in member and member.endswith(".xml"):
                _check_cells(*_extent(archive, member), path)
            elif member == "content.xml":
                for extent in _ods_extents(archive, member):
                    _check_cells(*extent, path)


def _extent(archive: zipfile.ZipFile, member: str) -> tuple[int, int]:
    height, letters = 0, b""
    for text in _overlapping_reads(archive, member):
        if cells := _FILLED_CELL.findall(text):
            columns, rows = map(set, zip(*cells, strict=True))
            height = max(height, *map(int, rows))
            letters = max(letters, *columns, key=lambda column: (len(column), column))
    return height, sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_extents(archive: zipfile.ZipFile, member: str) -> Iterator[tuple[int, int]]:
    """OpenDocument can repeat a row or a cell any number of times in a few bytes."""
    row = column = height = width = 0
    with archive.open(member) as file:
        for event, element in ElementTree.iterparse(file, ("start", "end")):
            tag = element.tag.removeprefix(_TABLE)
            if event == "end":
                element.clear()
                if tag == "table":
                    yield height, width
                    row = height = width = 0
            elif tag == "table-row":
                row, column = row + int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
            elif tag in ("table-cell", "covered-table-cell"):
                column += int(element.get(f"{_TABLE}number-columns-repeated", 1))
                if any(name.endswith("value-type") for name in element.attrib):
                    height, width = row, max(width, column)


def _overlapping_reads(archive: zipfile.ZipFile, member: str) -> Iterator[bytes]:
    with archive.open(member) as file:
        text = b""
        while more := file.read(limits.MEBIBYTE):
            text = text[-1000:] + more
            yield text


def _check_bytes(size: int, path: Path) -> None:
    if size > limits.WORKBOOK_BYTES:
        raise InputError(
            f"{path}: the workbook unpacks to {size // limits.MEBIBYTE:,} MiB, and the limit is "
            f"{limits.WORKBOOK_BYTES // limits.MEBIBYTE} MiB. Save the sheet as CSV, which may have any length."
        )


def _check_cells(height: int, width: int, path: Path) -> None:
    if height * width > limits.SHEET_CELLS:
        raise InputError(
            f"{path}: a sheet spans {height:,} rows and {width:,} columns, and the limit is {limits.SHEET_CELLS:,} "
            "cells. Delete stray cells far from the table, or save the sheet as CSV, which may have any length."
        )
