"""Find the header and the first data row among a table's first rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np

from site_builder.errors import InputError
from site_builder.tables.answers import KNOWN_ANSWERS, numbered
from site_builder.tables.cells import NUMBER_GAPS, clean, fold, read_number
from site_builder.tables.limits import check_width
from site_builder.tables.options import ReadOptions
from site_builder.tables.wording import count

Row = Sequence[str]

HEAD_ROWS = 300
JUDGED_COLUMNS = 60  # at each end of a wide table
GAP, WORD, BARE = "gap", "word", ""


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
        start = _first_data_row(rows, options)
        main = max(range(start), key=lambda index: _header_rank(rows, index, start), default=None)
        if main is not None and 2 * len(_filled(rows[main])) < max(len(_filled(row)) for row in rows):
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


def _filled(row: Row) -> list[str]:
    return [cell for cell in row if cell.strip()]


def _usual_width(body: Sequence[Row]) -> int:
    return Counter(map(len, body)).most_common(1)[0][0] if body else 0


@lru_cache(maxsize=4096)
def _kind(cell: str) -> str:
    """A number's kind is its unit, so that the header "400 nm" differs from the bare numbers below it."""
    if number := read_number(cell):
        return number.unit
    word = fold(cell)
    if word in NUMBER_GAPS:
        return GAP
    if answer := numbered(word):
        return f"numbered {answer[1]}"
    return "an answer" if word in KNOWN_ANSWERS else WORD


def _first_data_row(rows: Sequence[Row], options: ReadOptions) -> int:
    width = max(map(len, rows))
    judged = [column for column in range(width) if not JUDGED_COLUMNS <= column < width - JUDGED_COLUMNS]
    cells = np.array([[row[column] if column < len(row) else "" for column in judged] for row in rows], dtype=object)
    kinds = np.vectorize(_kind, otypes=[object])(cells)
    given = {fold(answer): "an answer" for answers in options.answers for answer in answers}
    if given := given | dict.fromkeys(map(fold, options.na), GAP):
        kinds = np.vectorize(lambda cell, kind: given.get(fold(cell), kind), otypes=[object])(cells, kinds)

    # Rows rich in values show which columns hold them, and what those columns' cells look like.
    valued = (kinds != GAP) & (kinds != WORD)
    body = 2 * valued.sum(axis=1) > np.quantile(valued.sum(axis=1), 0.9, method="higher")
    measured = valued[body].sum(axis=0) > (kinds[body] == WORD).sum(axis=0)
    full = (kinds != GAP).sum(axis=1)
    if not measured.any():
        return int(np.argmax(2 * full > full.max())) + 1
    kinds, cells = kinds[:, measured], cells[:, measured]
    usual = [Counter(column[column != GAP].tolist()) for column in kinds[body].T]
    fitting = np.column_stack(
        [
            np.isin(column, [kind for kind, times in seen.items() if kind != WORD and times >= min(2, seen.total())])
            for column, seen in zip(kinds.T, usual, strict=True)
        ]
    )
    fits, misfits = fitting.sum(axis=1), ((kinds != GAP) & ~fitting).sum(axis=1)

    # Everything down to the last row of words above the first clean rows is header or title.
    clean_rows = (misfits == 0) & (2 * fits > np.median(fits[body])) & (3 * full > 2 * np.median(full[body]))
    first_clean = int(np.argmax(clean_rows if clean_rows.any() else body))
    start = 0
    for index in range(first_clean):
        wide = 2 * full[index] >= np.median(full[body])
        recurs = (cells[index] == cells[first_clean:]).any(axis=0) & ~fitting[index] & (kinds[index] != GAP)
        repeated_header = any(list(row) == list(rows[index]) for row in rows[first_clean:])
        headed = start > 0 and 2 * full[start - 1] > np.median(full[body])
        if (
            (misfits[index] > fits[index] and (repeated_header or not headed or not recurs.any()))
            or (not headed and (not wide or (misfits[index] and misfits[index] == fits[index])))
            or (not headed and not fits[index] and not any(fold(cell) in NUMBER_GAPS for cell in _filled(rows[index])))
        ):
            start = index + 1
    headed = any(2 * len(_filled(row)) > np.median(full[body]) for row in rows[:start])
    if start < len(rows) - 2 and _is_numeric_header(
        cells[start:].tolist(), bool(misfits[start]) and not headed, headed
    ):
        return start + 1
    return start


def _is_numeric_header(cells: Sequence[Row], has_words: bool, headed: bool) -> bool:
    """Whether the first of these rows holds wavelengths, years or column numbers, unlike the rows below."""
    table = np.array([[_rough_value(cell) for cell in row] for row in cells[:50]])
    known = np.isfinite(table[0]) & np.isfinite(table[1:]).any(axis=0)
    first, below = table[0, known], table[1:, known]
    if len(first) < 2 or len(set(first)) < len(first):
        return False
    low, high = np.nanmin(below, axis=0), np.nanmax(below, axis=0)
    far = np.mean((first > 3 * high - 2 * low) | (first < 3 * low - 2 * high)) > 0.7
    ordered = _is_ordered(first)
    if ordered and len(first) >= 10 and np.mean([_is_ordered(row) for row in below]) < 0.1:
        return True
    if headed:
        return False
    whole_above_fractions = (first % 1 == 0).all() and np.mean(below % 1 > 0) > 0.5
    even = len(set(np.diff(first))) == 1 and (len(first) > 2 or first[0] == 0)
    if has_words:
        return bool(far or ordered or whole_above_fractions)
    return bool((far and (ordered or whole_above_fractions)) or (even and whole_above_fractions))


def _rough_value(cell: str) -> float:
    number = read_number(cell)
    return next(iter(number.readings.values())) if number else np.nan


def _is_ordered(values: Sequence[float] | np.ndarray) -> bool:
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))


def _header_rank(rows: Sequence[Row], index: int, start: int) -> tuple[bool, int, int]:
    """The fullest row names the columns: rows of groups, units and titles leave cells empty or repeat themselves."""
    cells = _filled(rows[index])
    return start - index <= 4, len(cells), len(set(cells))


def _join_header(rows: Sequence[Row], lines: Sequence[int], main: int) -> list[str]:
    header = [clean(cell) for cell in rows[main]]
    if header and header[0].startswith("# "):  # as numpy.savetxt writes it
        header[0] = header[0][2:]
    above = rows[main - 1] if main and lines[main - 1] == lines[main] - 1 and _filled(rows[main - 1][2:]) else []
    below = rows[main + 1] if main + 1 < len(rows) else []
    above, below = ([clean(cell) for cell in row] + [""] * len(header) for row in (above, below))
    if below[0] and not any(top and bottom for top, bottom in zip(header[1:], below[1:], strict=False)):
        header[0] = below[0]  # the two rows interlock, and the corner holds a title
    repeats = Counter(header)
    # A merged cell fills only its first column.
    spans: Iterator[str] = accumulate(above, lambda left, cell: cell or left)
    for column, (name, span) in enumerate(zip(header, spans, strict=False)):
        if not name:
            header[column] = below[column] or above[column]
        elif repeats[name] > 1:
            header[column] = f"{span} {name}" if span else f"{name} {below[column]}"
    return header


def _lacks_row_names_cell(header: Row, body: Sequence[Row]) -> bool:
    """R's write.table writes no header cell above its row names."""
    if _usual_width(body) != len(header) + 1 or not header[0]:
        return False
    firsts = [row[0] for row in body]
    named = len(set(firsts)) == len(firsts) and not any(_rough_value(cell) % 1 > 0 for cell in firsts)
    return named and any(row[-1].strip() for row in body if len(row) > len(header))
