"""Find the header and the first data row among a table's first rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from site_builder.errors import InputError
from site_builder.tables.cells import Row, clean, filled
from site_builder.tables.limits import check_width
from site_builder.tables.options import ReadOptions
from site_builder.tables.titles import first_data_row, rough_value
from site_builder.tables.wording import count

HEAD_ROWS = 300


@dataclass(frozen=True)
class Layout:
    start: int  # the index of the first data row
    names: tuple[str, ...]
    marks_row_names: bool
    notes: tuple[str, ...]


def find_layout(rows: Sequence[Row], lines: Sequence[int], where: str, options: ReadOptions) -> Layout:
    """`rows` are the first rows that are not blank, and `lines` their places in the file."""
    if not rows:
        raise InputError(f"{where}: the file is empty. Save the table again.")
    check_width(max(map(len, rows)), where)
    if options.header is None:
        start = first_data_row(rows, options)
        # Below a header of two rows, pandas gives the name of its index a row to itself.
        start += start == 2 < len(rows) and not rows[1][0] and filled(rows[2]) == [rows[2][0]]
        main = max(range(start), key=lambda index: _header_rank(rows, index, start), default=None)
        if main is not None and 2 * len(filled(rows[main])) < max(len(filled(row)) for row in rows):
            main = None  # only a title
    elif options.header and options.header not in lines:
        raise InputError(f"{where}: line {options.header} holds no column names. Correct --header, or leave it out.")
    else:
        start = lines.index(options.header) + 1 if options.header else 0
        main = start - 1 if start else None
    body = rows[start:]
    header = [] if main is None else _join_header(rows[:start], lines, main)
    width = max(map(len, body), default=0) if main is None else max(len(header), _usual_width(body))
    if main is not None and _lacks_row_names_cell(header, body):
        header = ["", *header]
    notes = []
    if main is None and options.header is None:
        notes.append("The table has no header, so its columns are named by position; --header LINE changes that.")
    if skipped := start - (main is not None):
        notes.append(f"Skipped {count(skipped, 'title or header row')} above the data; --header LINE changes that.")
    names = unique_names([*header, *[""] * (width - len(header))])
    return Layout(start, names, bool(header) and not header[0], tuple(notes))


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
