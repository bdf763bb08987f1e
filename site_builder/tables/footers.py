"""Rows among the data that are not data: blank rows, repeated headers, totals and footnotes."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pyarrow.compute as pc

from site_builder.pca import Array
from site_builder.tables.arrays import Cells, cell_text, mask, take
from site_builder.tables.blocks import Block
from site_builder.tables.cells import NUMBER_GAPS, clean, fold, is_bare_number
from site_builder.tables.numbers import StrayCellError, Style
from site_builder.tables.wording import count

FOOTER_ROWS = 20
JUDGED_COLUMNS = 40
_STATISTIC = re.compile(
    r"(grand |overall |column |class |team |league )?"
    r"(totals?|totale|totaal|sum|summe|somme|suma|gesamt|итого|合计|合計|mean|means|average|"
    r"avg|moyenne|mittelwert|durchschnitt|promedio|"
    r"median|sd|std|st(andar)?d?\.? ?dev(iation)?|variance|min(imum)?|max(imum)?|"
    r"count|(25|50|75)%):?( \(.*\))?"
)


def data_rows(block: Block, *, first: bool, last: bool) -> Block:
    """`first` and `last` say whether the block holds the start and the end of its file."""
    block = _without_blanks_and_headers(block)
    rows = len(block)
    if last:
        block = block.take(np.arange(_footer_start(block)))
    if first and last:
        block = _without_statistics(block)
    if len(block) == rows:
        return block
    return replace(block, notes=(f"Skipped {count(rows - len(block), 'row')} of totals or footnotes.",))


def _without_blanks_and_headers(block: Block) -> Block:
    rows = np.arange(len(block))
    blank = headers = rows
    for name, cells in block.columns.items():
        if len(blank):
            trimmed = pc.utf8_trim_whitespace(cells if len(blank) == len(rows) else take(cells, blank))
            blank = blank[~mask(pc.cast(pc.binary_length(trimmed), "bool"))]
        if len(headers) and not name.startswith("#"):
            some = cells if len(headers) == len(rows) else take(cells, headers)
            headers = headers[mask(pc.starts_with(pc.utf8_trim(some, " \ufeff"), name))]
        if not len(blank) and not len(headers):
            return block
    # Files joined end to end repeat their header.
    names = [name for name in block.columns if not name.startswith("#") and not is_bare_number(name)]
    repeats = [
        row
        for row in headers.tolist()
        if names and all(clean(cell_text(block.columns[name], row)) == name for name in names)
    ]
    return block.take(np.setdiff1d(rows, [*blank, *repeats]))


def _footer_start(block: Block) -> int:
    """Go up through rows that could be a footer, and start it at the highest that surely is one."""
    columns = list(block.columns.values())
    columns = columns[:JUDGED_COLUMNS] + columns[JUDGED_COLUMNS:][-JUDGED_COLUMNS:]
    start = len(block)
    for row in range(len(block) - 1, max(len(block) - FOOTER_ROWS, 0), -1):
        filled = [(cells, text) for cells in columns if (text := cell_text(cells, row).strip())]
        words = [(cells, text) for cells, text in filled if not is_bare_number(text) and fold(text) not in NUMBER_GAPS]
        if not words or (len(words) > 1 and words[0][0] is not filled[0][0]):
            break
        cells, word = words[0]
        if _STATISTIC.fullmatch(fold(word)):
            # Max may be a person and SD a state, and a word that comes twice is a group.
            alone = row == len(block) - 1 and fold(word) in ("max", "min", "sd")
            sure = not alone and int(mask(pc.match_like(cells, word, ignore_case=True)).sum()) <= 1
        elif len(words) == len(filled) <= max(len(columns) // 3, 1 + word.endswith(":")) and len(columns) > 1:
            # A name with no numbers beside it may only be a row of gaps.
            apart = block.lines[row] > block.lines[row - 1] + 1 or is_bare_number(cell_text(cells, 0))
            sure = bool(apart) or not word[0].isalnum() or ":" in word or len(word.split()) > 3
        else:
            break
        start = row if sure else start
    return start


def _without_statistics(block: Block) -> Block:
    """Drop rows, whatever they are called, that add up the rows above them: subtotals, a total or a mean."""
    if len(block) < 6:
        return block
    columns = list(block.columns.values())[:JUDGED_COLUMNS]
    numbers = [values for values in map(_numbers, columns) if values is not None]
    if len(numbers) < 2:
        return block
    values = np.column_stack(numbers)
    called_total = np.any([mask(pc.match_substring(cells, "total", ignore_case=True)) for cells in columns], axis=0)
    kept, start = np.ones(len(block), bool), 0
    for row in sorted({*np.flatnonzero(called_total)[:1000].tolist(), len(block) - 1}):
        fewest = 2 if called_total[row] else 5
        if any(_adds_up(rows, values[row], fewest) for rows in (values[start:row], values[:row][kept[:row]])):
            kept[row], start = False, row + 1
    for row in range(len(block) - 2, len(block)):
        if _is_statistic(above := values[:row][kept[:row]], values[row], np.mean):
            kept[row] = False
            kept[-1] &= not _is_statistic(above, values[-1], partial(np.std, ddof=1))
    return block.take(np.flatnonzero(kept))


def _is_statistic(rows: Array, row: Array, statistic: Callable[[Array], Any]) -> bool:
    """In three columns or more, so closely that chance does not explain it. A design's center point is whole."""
    pairs = [
        (column[np.isfinite(column)], value) for column, value in zip(rows.T, row, strict=True) if np.isfinite(value)
    ]
    if len(pairs) < 3 or not any(value % 1 for _, value in pairs) or any(len(column) < 5 for column, _ in pairs):
        return False
    with np.errstate(over="ignore", invalid="ignore"):
        return all(abs(statistic(column) - value) < 0.01 * column.std() for column, value in pairs)


def _numbers(cells: Cells) -> Array | None:
    for mark in ".,":
        try:
            Style(mark).read(cells.slice(0, 2))
            return Style(mark).read(cells)
        except StrayCellError:
            continue
    return None


def _adds_up(rows: Array, total: Array, fewest: int) -> bool:
    filled = np.isfinite(total)
    rows, total = np.nan_to_num(rows[:, filled]), total[filled]
    telling = np.count_nonzero(rows, axis=0) >= fewest
    # Without a name, a sum must also stand out, which the rows of centered data never do.
    telling &= np.abs(total) > np.abs(rows).max(axis=0, initial=0)
    return bool(telling.sum() >= 2 and np.allclose(rows.sum(axis=0), total, rtol=1e-4, atol=0))
