"""What Calamine does not tell of a workbook: its hidden rows and columns, and its size before it is loaded."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from site_builder.tables import limits

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})([0-9]{1,9})"[^<>]*(?<!/)>')
_HIDDEN = re.compile(rb'<(?:\w+:)?(row|col)( [^<>]*?\b(?:hidden="(?:1|true)"|(?:width|ht)="0(?:\.0+)?")[^<>]*)>')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


@dataclass
class Outline:
    hidden_rows: list[range] = field(default_factory=list)  # counted from 1, as are the columns
    hidden_columns: list[range] = field(default_factory=list)


def outlines(path: Path) -> dict[str, Outline]:
    """By the sheets' names. Calamine allocates the whole rectangle around a sheet's cells, so that is checked here."""
    limits.check_workbook(path.stat().st_size, str(path))
    if not zipfile.is_zipfile(path):
        return _xls(path)
    with zipfile.ZipFile(path) as archive:
        limits.check_workbook(sum(member.file_size for member in archive.infolist()), str(path))
        return dict((_ods if "content.xml" in archive.namelist() else _xlsx)(archive, str(path)))


def _xls(path: Path) -> dict[str, Outline]:
    from xlrd import open_workbook

    def hidden(infos: dict[int, Any]) -> list[range]:
        return [range(at + 1, at + 2) for at, info in infos.items() if info.hidden]

    try:
        with open_workbook(str(path), io.StringIO(), formatting_info=True, ignore_workbook_corruption=True) as book:
            return {sheet.name: Outline(hidden(sheet.rowinfo_map), hidden(sheet.colinfo_map)) for sheet in book}
    except Exception as error:  # xlrd has no one error for a damaged file
        raise ValueError(error) from error


def _xlsx(archive: zipfile.ZipFile, where: str) -> Iterator[tuple[str, Outline]]:
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    members = {link.get("Id"): "xl/" + link.attrib["Target"].lstrip("/").removeprefix("xl/") for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        outline, height, letters, text = Outline(), 0, b"", b""
        if members.get(link) not in archive.namelist():
            continue
        with archive.open(members[link]) as file:
            while more := file.read(limits.MEBIBYTE):
                text = text[-1000:] + more
                if cells := _FILLED_CELL.findall(text):
                    columns, rows = map(set, zip(*cells, strict=True))
                    height = max(height, *map(int, rows))
                    letters = max(letters, *columns, key=lambda column: (len(column), column))
                for tag, attributes in _HIDDEN.findall(text):
                    places = [*map(int, re.findall(rb' (?:r|min|max)="([0-9]+)"', attributes))]
                    spans = outline.hidden_rows if tag == b"row" else outline.hidden_columns
                    spans.append(range(min(places), max(places) + 1))
        limits.check_sheet(height, sum((code - 64) * 26**place for place, code in enumerate(letters[::-1])), where)
        yield sheet.attrib["name"], outline


def _ods(archive: zipfile.ZipFile, where: str) -> Iterator[tuple[str, Outline]]:
    """OpenDocument can repeat a row or a cell any number of times in a few bytes."""
    outline, row, column, height, width = Outline(), 0, 0, 0, 0
    with archive.open("content.xml") as file:
        for event, element in ElementTree.iterparse(file, ("start", "end")):
            tag, hidden = element.tag.removeprefix(_TABLE), element.get(f"{_TABLE}visibility", "visible") != "visible"
            if event == "end":
                if tag == "table":
                    limits.check_sheet(height, width, where)
                    yield element.get(f"{_TABLE}name", ""), outline
                    outline, row, column, height, width = Outline(), 0, 0, 0, 0
                element.clear()
            elif tag == "table-row":
                first, row, column = row + 1, row + int(element.get(f"{_TABLE}number-rows-repeated", 1)), 0
                outline.hidden_rows += [range(first, row + 1)] * hidden
            elif tag in ("table-column", "table-cell", "covered-table-cell"):
                first, column = column + 1, column + int(element.get(f"{_TABLE}number-columns-repeated", 1))
                outline.hidden_columns += [range(first, column + 1)] * hidden
                if any(name.endswith("value-type") for name in element.attrib):
                    height, width = row, max(width, column)
