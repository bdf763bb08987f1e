"""Tell data rows from the titles and headers above them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from site_builder.pca import Array
from site_builder.tables.arrays import Mask
from site_builder.tables.cells import NUMBER_GAPS, Row, filled, fold, read_number
from site_builder.tables.guess import vocabulary
from site_builder.tables.guess.answers import is_answer, numbered
from site_builder.tables.limits import LARGEST_NUMBER
from site_builder.tables.options import ReadOptions

Grid = NDArray[np.object_]  # (rows, columns) of text

JUDGED_COLUMNS = 60  # at each end of a wide table
GAP, WORD, ANSWER = "a gap", "a word", "an answer"


def first_data_row(rows: Sequence[Row], options: ReadOptions) -> int:
    """Everything down to the last row of words above the first flawless data row is title or header."""
    cells = _grid(rows)
    kinds = kinds_of(cells, options)
    widths = (kinds != GAP).sum(axis=1)
    # Rows rich in values show which columns hold values, and what those look like.
    valued = (kinds != GAP) & (kinds != WORD)
    typical = 2 * valued.sum(axis=1) > np.quantile(valued.sum(axis=1), 0.9, method="higher")
    measured = valued[typical].sum(axis=0) > (kinds[typical] == WORD).sum(axis=0)
    if not measured.any():
        return int(np.argmax(2 * widths > widths.max())) + 1
    fitting = np.column_stack([_fitting(column, typical) for column in kinds.T[measured]])
    fits, misfits = fitting.sum(axis=1), ((kinds[:, measured] != GAP) & ~fitting).sum(axis=1)
    usual_width = np.median(widths[typical])
    flawless = (misfits == 0) & (2 * fits > np.median(fits[typical])) & (3 * widths > 2 * usual_width)
    sure = int(np.argmax(flawless if flawless.any() else typical))

    words, start = np.where(kinds == WORD, cells, ""), 0
    for index in range(sure):
        if start and 2 * widths[start - 1] > usual_width:
            # A caption's words do not come again in the data, as a group's do.
            recurs = ((words[index] == words[sure:]) & (words[index] != "")).any() and rows[index] not in rows[sure:]
            captions = options.version == 1 or _are_captions(cells[index], cells[start - 1], measured)
            no_units = not widths[index] and "-" in rows[index]
            above_data = (misfits[index] > fits[index] and not recurs and captions) or no_units
        else:
            only_gaps = not misfits[index] and any(fold(cell) in NUMBER_GAPS for cell in filled(rows[index]))
            above_data = 2 * widths[index] < usual_width or (misfits[index] >= fits[index] and not only_gaps)
        start = index + 1 if above_data else start
    if start >= len(rows) - 2:
        return start
    if start and any(vocabulary.is_cell(cell.rstrip(": "), "full_marks") for cell in rows[start][:3]):
        return start + 1  # a gradebook's first row
    headed = any(2 * len(filled(row)) > usual_width for row in rows[:start])
    return start + _is_numeric_header(cells[start:, measured], has_words=bool(misfits[start]), headed=headed)


def _are_captions(row: Grid, header: Grid, measured: Mask) -> bool:
    """Units, or more of each column's name. One word over and over, such as "lost", is data."""
    cells = filled(row[measured].tolist())
    units_or_names = 2 * sum(map(vocabulary.is_unit, cells)) >= len(cells) or 2 * len(set(cells)) > len(cells) > 1
    header_needs_more = len(set(filled(header[measured].tolist()))) < measured.sum()
    no_sample = any(header[~measured]) and not any(row[~measured])
    return bool(units_or_names or header_needs_more or no_sample)


def _grid(rows: Sequence[Row]) -> Grid:
    width = max(map(len, rows))
    judged = [column for column in range(width) if not JUDGED_COLUMNS <= column < width - JUDGED_COLUMNS]
    return np.array([[row[column] if column < len(row) else "" for column in judged] for row in rows], dtype=object)


def kinds_of(cells: Grid, options: ReadOptions) -> Grid:
    given = {fold(answer): ANSWER for answers in options.answers for answer in answers}
    given |= dict.fromkeys(map(fold, options.na), GAP)
    return np.array([[(given and given.get(fold(cell))) or _kind(cell) for cell in row] for row in cells], dtype=object)


def _fitting(kinds: Grid, typical: Mask) -> Mask:
    """Which of a column's cells are of a kind that is usual in it."""
    seen = Counter(kind for kind in kinds[typical] if kind != GAP)
    return np.isin(kinds, [kind for kind, times in seen.items() if kind != WORD and times >= min(2, seen.total())])


@lru_cache(maxsize=4096)
def _kind(cell: str) -> str:
    """A number's kind is its unit, so that the header "400 nm" differs from the bare numbers below it."""
    if cell.lstrip("-").replace(".", "", 1).isdecimal():  # most cells
        return ""
    if number := read_number(cell):
        return number.unit
    word = fold(cell)
    if word in NUMBER_GAPS:
        return GAP
    if vocabulary.is_cell(cell, "undetected"):
        return ""
    if answer := numbered(word):
        return f"numbered {answer[1]}"
    return ANSWER if is_answer(word) else WORD


def _is_numeric_header(cells: Grid, *, has_words: bool, headed: bool) -> bool:
    """Whether the first of these rows holds wavelengths, years or column numbers, unlike the rows below."""
    table = np.array([[rough_value(cell) for cell in row] for row in cells[:50]])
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
    counts_up = (np.diff(first) == 1).all() and not (np.diff(below) == 1).all(axis=1).any()
    if counts_up and len(first) >= (2 if 1800 < first[0] < 2200 else 3 if first[0] == 0 else 4):
        return True
    whole_above_fractions = (first % 1 == 0).all() and np.mean(below % 1 > 0) > 0.5
    even = len(set(np.diff(first))) == 1 and (len(first) > 2 or first[0] == 0)
    if has_words:
        return bool(far or ordered or whole_above_fractions)
    return bool((far and (ordered or whole_above_fractions)) or (even and whole_above_fractions))


def rough_value(cell: str) -> float:
    number = read_number(cell)
    value = next(iter(number.readings.values())) if number else np.nan
    return value if abs(value) <= LARGEST_NUMBER else np.nan


def _is_ordered(values: Array) -> bool:
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))
