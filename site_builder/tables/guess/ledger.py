"""The rows that may be totals or footnotes, with the running sums that can test them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

import numpy as np
import pyarrow.compute as pc

from site_builder.pca import Array
from site_builder.tables import arrays
from site_builder.tables.arrays import Cells
from site_builder.tables.guess import vocabulary
from site_builder.tables.parsing import PLAIN, Parsed
from site_builder.tables.sources.blocks import Block
from site_builder.tables.sources.text import FOOTER_LINES

T = TypeVar("T")

JUDGED_COLUMNS = 30  # at each end of a wide table
MOST_SUSPECTS = 2000
LONGEST_TITLE = 60


@dataclass(frozen=True, eq=False)
class Suspect:
    line: int
    values: Array  # (columns,)
    before: Array  # (3, columns): the count, sum and sum of squares of the rows above it
    title: str  # its cell that holds a word such as "total", if it has one
    footer: Mapping[str, str]  # its cells, if only lines without numbers follow it
    apart: bool  # a blank line is above it


@dataclass(frozen=True, eq=False)
class Ledger:
    """Enough of one file's numbers to test its suspect rows."""

    moments: Array  # as `Suspect.before`, of every row
    suspects: tuple[Suspect, ...]

    def __add__(self, other: "Ledger") -> "Ledger":
        room = MOST_SUSPECTS + 1 - len(self.suspects)
        kept = [row for index, row in enumerate(other.suspects) if index < room or row.footer]
        later = [replace(row, before=row.before + self.moments) for row in kept]
        return Ledger(self.moments + other.moments, (*self.suspects, *later))


@cache
def _pattern(*lists: str) -> str:
    """Both Python and Arrow read it."""
    words = [re.escape(word).replace("\\ ", " ") for word in sorted(vocabulary.spelled(*lists), key=len, reverse=True)]
    bounded = ["\\b" * word[0].isascii() + word + "\\b" * word[-1].isascii() for word in words]
    return f"(?i){'|'.join(bounded)}" + "|^(25|50|75)%$" * ("statistics" in lists)


def names_a_sum(cell: str) -> bool:
    return bool(re.search(_pattern("sums"), cell))


def is_only_title(cell: str) -> bool:
    """ "Std. dev." and "Mean (g)" are. "Max Weber" is not."""
    rest = re.sub(_pattern("sums", "statistics", "qualifiers"), "", re.sub(r"\(.*\)", "", cell))
    return bool(re.search(_pattern("sums", "statistics"), cell)) and not any(map(str.isalnum, rest))


def _moments(values: Array) -> Array:
    """(columns, rows) to (3, columns)"""
    with np.errstate(over="ignore", invalid="ignore"):
        moments = np.array([[values.shape[1]] * len(values), values.sum(axis=1), np.einsum("ij,ij->i", values, values)])
        for at in np.flatnonzero(np.isnan(moments[1])):
            known = values[at, ~np.isnan(values[at])]
            moments[:, at] = len(known), known.sum(), np.square(known).sum()
    return moments


def _judged(items: Sequence[T]) -> list[T]:
    return [*items[:JUDGED_COLUMNS], *items[JUDGED_COLUMNS:][-JUDGED_COLUMNS:]]


def ledger_of(block: Block, names: Sequence[str], parsed: Mapping[str, Parsed], values: Array) -> Ledger:
    """`values` are (columns, rows), in the order of `parsed`."""
    names, values = _judged(names), values[_judged(range(len(values)))] if len(values) > 2 * JUDGED_COLUMNS else values
    if not len(block):
        return Ledger(np.zeros((3, len(values))), ())
    titles = {row: text for name in names for row, text in _titles(block.columns[name], parsed.get(name)).items()}
    footer = len(block)
    if block.ends_file:  # from the last row but one that has numbers
        last = np.arange(len(block))[-FOOTER_LINES:]
        footer = max([last[0], *last[np.isfinite(values[:, last]).any(axis=0)][-2:-1]])
    # A total is half of its column's sum, wherever it stands. The squares show cheaply where no row can be.
    moments = _moments(values)
    heavy = values[(moments[1] > 0) & (moments[1] <= 2.5 * np.sqrt(moments[2]))]
    peaks = Counter((heavy == np.fmax.reduce(heavy, axis=1, keepdims=True)).argmax(axis=1).tolist())
    largest = [row for row, times in peaks.items() if times >= max(2, peaks.total() / 2)]
    suspects, before, done = [], np.zeros_like(moments), 0
    for row in sorted({*sorted(titles)[: MOST_SUSPECTS + 1], *largest, *range(footer, len(block))}):
        line, before, done = int(block.lines[row]), before + _moments(values[:, done:row]), row
        apart = row > 0 and line - 1 not in (block.lines[row - 1], *block.skipped[-FOOTER_LINES:])
        cells = {name: arrays.cell_text(block.columns[name], row).strip() for name in names if row >= footer}
        suspects.append(Suspect(line, values[:, row].copy(), before, titles.get(row, ""), cells, apart))
    return Ledger(moments, tuple(suspects))


def _titles(cells: Cells, parsed: Parsed | None) -> dict[int, str]:
    """By row: the cells that hold a word for a statistic."""
    pattern = _pattern("sums", "statistics")
    if arrays.is_typed(cells) or (parsed and PLAIN in parsed.forms[:1]):
        return {}
    if parsed and parsed.verbatim and len(parsed.forms) < 100:
        found = np.array([bool(re.search(pattern, form)) for form in parsed.forms])[parsed.which]
    else:
        # One search through all the column's text is far quicker than one for each cell, and usually finds nothing.
        data, bounds = arrays.characters(cells)
        anywhere = pc.match_substring_regex(arrays.from_characters(data, bounds[[0, -1]]), pattern.replace("\\b", ""))
        found = arrays.mask(pc.match_substring_regex(cells, pattern) if anywhere[0].as_py() else anywhere)
    if not len(rows := np.flatnonzero(found)):
        return {}
    texts, which = arrays.distinct(arrays.take(cells, rows))
    # A word that often comes twice in a row is a group's name.
    runs = np.bincount(which[1:][(np.diff(rows) == 1) & (np.diff(which) == 0)], minlength=len(texts))
    titles = [len(text) <= LONGEST_TITLE and (names_a_sum(text) or is_only_title(text)) for text in texts]
    kept = ((runs < 3) & np.array(titles))[which]
    return {row: texts[index] for row, index in zip(rows[kept].tolist(), which[kept].tolist(), strict=True)}
