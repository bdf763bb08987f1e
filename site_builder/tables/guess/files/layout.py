"""Find the header and the first line of data among a file's first rows."""

import glob
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice
from typing import Any

from site_builder.errors import InputError
from site_builder.tables.cells import Row, clean, filled, fold, is_bare_number
from site_builder.tables.guess.answers import is_answer
from site_builder.tables.guess.files.titles import first_data_row, rough_value
from site_builder.tables.guess.survey_tools import trial_cells
from site_builder.tables.options import MARKS, Lines, ReadOptions
from site_builder.tables.schema import Layout, among
from site_builder.tables.sources.blocks import Sheet

TOP_ROWS = 300
TOP_CELLS = 500_000


def find_layout(sheet: Sheet, options: ReadOptions) -> Layout:
    skip, keep = (own_lines(lines, sheet) for lines in (options.skip, options.keep))
    layout: dict[str, Any] = {"skip": skip, "keep": keep, "decimal": MARKS[options.decimal or "point"]}
    if options.hidden == "skip":
        layout["skip"] += tuple(range(line, line + 1) for line in sorted(sheet.hidden_rows) if not among(line, keep))
    if sheet.header is not None:
        names = unique_names(sheet.header)
        return Layout(names, has_index=sheet.header[:1] == ("",), trials=trial_cells(names, {}), **layout)

    records = sheet.records()
    first = list(islice(records, 5))
    if not first:
        raise InputError(f"{sheet.where}: the file is empty. Save the table again.")
    head = dict(islice(chain(first, records), min(TOP_ROWS, max(12, TOP_CELLS // max(len(row) for _, row in first)))))
    lines, rows = list(head), list(head.values())
    main, start = _header_and_start(rows, lines, sheet.where, skip, keep, options)
    body = rows[start:]
    while start - 1 not in (main, -1) and among(lines[start - 1], skip) and not _is_caption(rows[start - 1]):
        start -= 1  # a row of data that the user skips
    header = [] if main is None else _join_header(rows[:start], lines, main)
    width = max(len(header), _usual_width(body))
    indent = [""] * (main is not None and _lacks_row_names_cell(header, body))
    names = unique_names([*indent, *header, *[""] * (width - len(indent) - len(header))])
    below = [*indent, *rows[main + 1]] if main is not None and main + 1 < start else []
    captions = {name: clean(cell) for name, cell in zip(names, below, strict=False) if cell.strip()}
    if not options.decimal and any("," in cell and is_bare_number(cell) for row in body[:3] for cell in row[:50]):
        layout["decimal"] = ","  # only a start: the whole file decides
    return Layout(
        names,
        header=0 if main is None else lines[main],
        start=lines[start] if start < len(lines) else lines[-1] + 1,
        above={line: tuple(row) for line, row in zip(lines[:start], rows, strict=False)},
        captions=captions,
        has_index=bool(indent) or header[:1] == [""],
        trials=trial_cells(names, captions),
        **layout,
    )


def _is_caption(row: Row) -> bool:
    return not any(is_bare_number(cell) or is_answer(fold(cell)) for cell in row)


def own_lines(given: Lines, sheet: Sheet) -> tuple[range, ...]:
    """Those that name this file, or no file."""
    entries = [entry.rpartition(":") for entry in given]
    own = [lines.split("-") for file, _, lines in entries if not file or sheet.path.match(glob.escape(file))]
    return tuple(range(int(ends[0]), int(ends[-1]) + 1) for ends in own)


def _header_and_start(
    rows: Sequence[Row],
    lines: list[int],
    where: str,
    skip: Sequence[range],
    keep: Sequence[range],
    options: ReadOptions,
) -> tuple[int | None, int]:
    """As indices into `rows`."""
    if options.header and options.header not in lines:
        raise InputError(f"{where}: line {options.header} holds no column names. Correct --header, or leave it out.")
    shown = [index for index, line in enumerate(lines) if not among(line, skip)]
    if options.header is not None or not shown:
        main = lines.index(options.header) if options.header else None
        return main, next((index for index in shown if main is None or index > main), len(rows))
    start = [*shown, len(rows)][first_data_row([rows[index] for index in shown], options)]
    # Below a header of two rows, pandas gives the name of its index a row to itself.
    start += start == 2 < len(rows) and not rows[1][0] and filled(rows[2]) == [rows[2][0]]
    start = min([start, *(index for index in shown if among(lines[index], keep))])
    main = max((index for index in shown if index < start), key=lambda at: _header_rank(rows, at, start), default=None)
    only_title = main is not None and 2 * len(filled(rows[main])) < max(len(filled(row)) for row in rows)
    return None if only_title else main, start


def unique_names(header: Row) -> tuple[str, ...]:
    names: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for position, cell in enumerate(header, 1):
        name = base = clean(cell) or f"#{position}"
        while name in names:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        names[name] = None
    return tuple(names)


def _usual_width(body: Sequence[Row]) -> int:
    return Counter(map(len, body)).most_common(1)[0][0] if body else 0


def _header_rank(rows: Sequence[Row], index: int, start: int) -> tuple[bool, int, int]:
    """The fullest row names the columns: rows of groups, units and titles leave cells empty or repeat themselves."""
    cells = filled(rows[index])
    return start - index <= 4, len(cells), len(set(cells))


def _join_header(rows: Sequence[Row], lines: Sequence[int], main: int) -> list[str]:
    header = [clean(cell) for cell in rows[main]]
    if header and header[0].startswith("# "):  # as numpy.savetxt writes it
        header[0] = header[0][2:]
    above = rows[main - 1] if main and lines[main - 1] == lines[main] - 1 and filled(rows[main - 1][2:]) else []
    below = rows[main + 1] if main + 1 < len(rows) else []
    above, below = ([clean(cell) for cell in row] + [""] * len(header) for row in (above, below))
    if below[0] and not any(top and bottom for top, bottom in zip(header[1:], below[1:], strict=False)):
        header[0] = below[0]  # the two rows interlock, and the corner holds a title
    elif not header[0] and len(rows) - main == 3 and len(filled(rows[-1])) == 1:
        header[0] = clean(rows[-1][0])  # pandas names its index below a header of two rows
    repeats = Counter(header)
    # A merged cell fills only its first column.
    spans: Iterator[str] = accumulate(above, lambda left, cell: cell or left)
    for column, (name, span) in enumerate(zip(header, spans, strict=False)):
        if not name:
            header[column] = below[column] or above[column]
        elif below[column] and below[column + 1] and header[column + 1 : column + 2] == [""]:
            header[column] = below[column]  # the name spans several columns, each named below it
        elif repeats[name] > 1:
            header[column] = f"{span} {name}" if span else f"{name} {below[column]}"
    return header


def _lacks_row_names_cell(header: Row, body: Sequence[Row]) -> bool:
    """R's write.table writes no header cell above its row names."""
    if _usual_width(body) != len(header) + 1 or not header[0]:
        return False
    firsts = [row[0] for row in body]
    named = len(set(firsts)) == len(firsts) and not any(rough_value(cell) % 1 > 0 for cell in firsts)
    return named and any(row[-1].strip() for row in body if len(row) > len(header))
