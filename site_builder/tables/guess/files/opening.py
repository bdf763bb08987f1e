"""Open a source's files: their encodings, separators and sheets."""

import codecs
import re
from dataclasses import replace
from itertools import islice
from pathlib import Path

from site_builder.errors import InputError
from site_builder.files import decode
from site_builder.locales.deferred import gettext
from site_builder.tables.cells import read_number
from site_builder.tables.guess.files.layout import TOP_ROWS
from site_builder.tables.guess.files.separators import find_separator
from site_builder.tables.limits import MEBIBYTE
from site_builder.tables.options import SEPARATORS, ReadOptions
from site_builder.tables.sources import Source, file_format, source_name, table_files
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.sources.frames import open_frame, open_parquet
from site_builder.tables.sources.text import TextSheet
from site_builder.tables.sources.textfile import TextFile
from site_builder.tables.wording import cited

ENCODING_SAMPLE_BYTES = 8 * MEBIBYTE
# Almost any bytes decode as Windows-1252, but its languages never have four accented letters in a row.
_OTHER_SCRIPT = re.compile(rb"[\x80-\x9f\xa1-\xff]{4}")


def open_sheets(source: Source, options: ReadOptions, roles: ReadOptions | None = None) -> list[Sheet]:
    """`roles` are the options that name columns, where they are not among `options`."""
    if not isinstance(source, Path):
        return [open_frame(source, source_name(source))]
    return [_open_file(path, options, roles or options) for path in table_files(source)]


def _open_file(path: Path, options: ReadOptions, roles: ReadOptions) -> Sheet:
    kind = file_format(path)
    if kind == "workbook":
        return _worksheet(path, options)
    if options.sheet is not None:
        raise InputError(f"{path}: only a workbook has sheets. Leave out --sheet.")
    if kind == "parquet":
        return open_parquet(path)
    if kind == "statistical":
        from site_builder.tables.guess.files.labeled import open_labeled

        return open_labeled(path, options, roles)
    file = TextFile(path.absolute(), str(path), kind == "gzip")
    file = replace(file, encoding=_encoding(file, options))
    head = next(file.pieces(MEBIBYTE), (b"",))[0].decode()
    if head.count("\0") > len(head) // 10:
        raise InputError(f"{path}: this is not a table in text. If it is, name its encoding with --encoding.")
    head = "\n".join(head.split("\n", TOP_ROWS)[:TOP_ROWS])
    separator = SEPARATORS[options.separator] if options.separator else find_separator(head)
    # Other one-byte encodings can pass for Windows-1252.
    doubtful = file.encoding == "cp1252" and not options.encoding
    notes = (gettext("Read the text as Windows-1252; if names look garbled, --encoding names another."),) * doubtful
    return TextSheet(where=str(path), path=path, size=path.stat().st_size, notes=notes, file=file, separator=separator)


def _encoding(file: TextFile, options: ReadOptions) -> str:
    if options.encoding:
        try:
            "".encode(options.encoding)
        except LookupError as error:
            raise InputError(
                f'{file.where}: "{options.encoding}" is not a text encoding. '
                "Give --encoding a name such as cp1251, shift_jis or gb18030."
            ) from error
        return codecs.lookup(options.encoding).name.replace("-", "_")
    with file.open() as (unpacked, _):
        sample = unpacked.read(ENCODING_SAMPLE_BYTES)
        for _ in range(1000):  # end on a whole character
            sample += b"" if sample[-2:].isascii() else unpacked.read(2)
    match = decode(sample)
    if match is None or (match.encoding == "cp1252" and _OTHER_SCRIPT.search(sample)):
        raise InputError(
            f"{file.where}: this is not text in UTF-8, UTF-16 or Windows-1252. "
            "Name its encoding with --encoding, such as --encoding cp1251, or save it as UTF-8."
        )
    return match.encoding


def _worksheet(path: Path, options: ReadOptions) -> Sheet:
    """The first with numbers in it. Without one, the fullest may hold survey answers."""
    from site_builder.tables.sources.workbook import worksheets

    cells = {}
    for sheet in worksheets(path, options.sheet):
        head = [row for _, row in islice(sheet.records(), TOP_ROWS)]
        if sum(sum(read_number(cell) is not None for cell in row[:50]) >= 2 for row in head) >= 3:
            break
        cells[sum(bool(cell) for row in head for cell in row)] = sheet
    else:
        if not cells:
            raise InputError(f"{path}: the workbook has no visible sheet. Name one with --sheet.")
        sheet = cells[max(cells)]
    note = gettext("Read the sheet {sheet}; --sheet picks another.", sheet=cited(sheet.name))
    return sheet if len(sheet.worksheets) == 1 or options.sheet else replace(sheet, notes=(note,))
