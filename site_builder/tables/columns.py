"""What each column of a table's first rows holds: numbers, survey answers, dates or text."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa

from site_builder.pca import Array
from site_builder.tables import answers, headers
from site_builder.tables.arrays import Cells, distinct, floats
from site_builder.tables.cells import NUMBER_GAPS, Number, fold, read_number
from site_builder.tables.numbers import StrayCellError, Style, allowed_units, is_ambiguous, plain_numbers, shown_marks
from site_builder.tables.options import ReadOptions

Kind = Literal["numbers", "answers", "dates", "text", "mixed"]

MOST_CODES = 12
JUDGED_CELLS = 10_000  # distinct ones, shared among the columns that hold more than plain numbers
STYLE_SAMPLE = 100  # cells of a plain column that show its decimal mark and padding

_SIMPLE = re.compile(r" *-?[0-9]+([.,][0-9]+)? *")
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}([ t,].*)?|([0-9]+ days?,? )?[0-9]{1,3}:[0-9]{2}.*"
    r"|(19|20)[0-9]{2}[-/ ]?(q[1-4]|[-/][0-9]{2})"
    rf"|([a-z]+,? )?([0-9]{{1,2}}[- ]{_MONTH}([- ,]+[0-9]{{2,4}}.*)?|{_MONTH}[- ][0-9]{{1,4}}(,? [0-9]{{4}}.*)?)"
)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    cells: Cells
    kind: Kind
    style: Style
    plain: Array | None = None  # the values, where every cell is a plain number or a gap
    numbers: Mapping[str, Number] = field(default_factory=dict)  # a sample, by text, unless all are plain
    words: Counter[str] = field(default_factory=Counter)  # the other cells, folded and without gaps
    doubt: str | None = None  # a cell such as 1,234 whose decimal mark nothing settles

    @cached_property
    def values(self) -> Array:
        """The numbers, without gaps and stray words."""
        try:
            values = self.plain if self.plain is not None and self.style.marks == "." else self.style.read(self.cells)
        except StrayCellError:
            texts, which = distinct(self.cells)
            values = np.array([self.style.value(text) for text in texts], dtype=float)[which]
        values = values[np.isfinite(values)]
        return values[~np.isin(values, self.style.na_numbers)] if self.style.na_numbers else values

    @cached_property
    def levels(self) -> Array:
        ordered = np.sort(self.values)  # on a short column, several times faster than `np.unique`
        return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and len(self.values) > 0 and self.values[0] % 1 == 0 and not (self.values % 1).any()

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("numbers", "answers")

    @cached_property
    def spellings(self) -> Counter[str]:
        """The cells that are not gaps, as written."""
        texts, which = distinct(self.cells)
        gaps = (NUMBER_GAPS - {"none"}) | set(self.style.na)
        if any(text.strip() == "+" for text in texts):
            gaps -= {"-", "−"}
        return Counter(
            {text: n for text, n in zip(texts, np.bincount(which).tolist(), strict=True) if fold(text) not in gaps}
        )

    @property
    def varies(self) -> bool:
        """Usually known from two cells, which spares a wide table the sorting."""
        return (self.is_numeric and len(self.values) > 1 and self.values[0] != self.values[1]) or self.variety > 1

    @cached_property
    def variety(self) -> int:
        """How many different values there are."""
        if self.is_numeric:
            return len(self.levels) + len(self.words.keys() - self.style.answers.keys() - {"none"})
        return len(set(map(fold, self.spellings)))


def describe(columns: Mapping[str, Cells], separator: str, options: ReadOptions) -> list[Column]:
    style = Style(na=frozenset(map(fold, options.na)))
    sample = max(MOST_CODES + 1, JUDGED_CELLS // max(len(columns), 1))
    described = [_describe(name, cells, style, sample) for name, cells in columns.items()]
    return _with_marks(described, separator, options)


def _describe(name: str, cells: Cells, style: Style, sample: int) -> Column:
    if pa.types.is_floating(cells.type):
        return Column(name, cells, "numbers", style, floats(cells))
    if (plain := plain_numbers(cells)) is not None:
        return Column(name, cells, "numbers", style, plain)
    numbers, words = {}, Counter[str]()
    amounts = _sampled_cells(cells, sample)
    for text, times in amounts.items():
        word = fold(text)
        if word in style.na or (word in NUMBER_GAPS and word != "none"):
            continue
        if (number := read_number(text)) and not answers.numbered(word) and not _DATE.fullmatch(word):
            numbers[text] = number
        else:
            words[word] += times
    units = Counter[str]()
    for text, number in numbers.items():
        units[number.unit] += amounts[text]
    style = replace(style, units=allowed_units(units))
    for text in [text for text, number in numbers.items() if number.unit not in style.units]:
        words[fold(text)] += amounts[text]
        del numbers[text]
    kind = _kind(name, numbers, sum(amounts[text] for text in numbers), words)
    return Column(name, cells, kind, style, None, numbers, words)


def _sampled_cells(cells: Cells, sample: int) -> dict[str, int]:
    """The first distinct simple numbers and the first other cells, each with the number of cells it stands for."""
    texts, which = distinct(cells)
    times = np.bincount(which)
    simple = np.fromiter(map(bool, map(_SIMPLE.fullmatch, texts)), bool)
    amounts: dict[str, int] = {}
    for members in (np.flatnonzero(simple), np.flatnonzero(~simple)):
        kept = members[:sample]
        weight = times[members].sum() / max(times[kept].sum(), 1)
        amounts |= {texts[index]: round(times[index] * weight) for index in kept}
    return amounts


def _kind(name: str, numbers: Mapping[str, Number], amount: int, words: Counter[str]) -> Kind:
    """A few words among numbers are strays, which are reported later with their line."""
    if not words:
        return "numbers"
    share = amount / (amount + words.total())
    if 2 * sum(times for word, times in words.items() if _DATE.fullmatch(word)) > amount + words.total():
        return "dates"
    if share < 0.8 and len(words) > 10:
        return "mixed" if share > 0.2 else "text"
    few = len(numbers) + len(words) <= MOST_CODES
    lettered = any(number.unit.isalpha() or "/" in number.unit for number in numbers.values())  # 1st, 9A or 1/2
    if few and ((share < 0.9 and lettered) or headers.mentions(name, headers.GROUPINGS)):
        return "text"
    codes = few and not any(value % 1 for number in numbers.values() for value in number.readings.values())
    return "numbers" if share >= 0.5 or (len(numbers) > 2 * len(words) and not codes) else "text"


def _telling_numbers(column: Column) -> list[Number]:
    """Numbers that show the decimal mark if any does. Arrow has read a plain column, so a few of its cells do."""
    if column.plain is None:
        return list(column.numbers.values())
    if pa.types.is_floating(column.cells.type):
        return []
    found: list[Number] = []
    for text in (cell.as_py() for cell in column.cells.slice(0, STYLE_SAMPLE)):
        if text and "." in text and (number := read_number(text)):
            found.append(number)
            if not is_ambiguous(number):
                break
    return found


def _with_marks(columns: Sequence[Column], separator: str, options: ReadOptions) -> list[Column]:
    """A column's own numbers settle its decimal mark, or else the other columns', or else the separator."""
    if options.decimal:
        mark = {"point": ".", "comma": ","}[options.decimal]
        return [_marked(column, mark) for column in columns]
    if separator != ";" and all(column.plain is not None or column.kind != "numbers" for column in columns):
        return list(columns)
    numbers = [_telling_numbers(column) if column.kind == "numbers" else [] for column in columns]
    own = [shown_marks(found) for found in numbers]
    shared = "".join(mark for mark in ".," if any(mark in marks for marks in own))
    settled = []
    for column, found, marks in zip(columns, numbers, own, strict=True):
        unsure = [number for number in found if is_ambiguous(number)]
        if len(marks) == 2 and unsure:  # the commoner mark wins, and the other's cells are strays
            marks = max(marks, key=lambda mark: sum(mark in number.readings for number in found))
        if marks or not unsure or len(shared) == 1:
            settled.append(_marked(column, marks or shared[:1] or "."))
            continue
        has_comma = any(abs(number.readings["."]) > abs(number.readings[","]) for number in unsure)
        # 950 beside 1.234, in the format of countries where that is a thousand and more
        grouped = separator == ";" and any(map(str.isdecimal, distinct(column.cells)[0]))
        if not shared and (separator == "," or not (has_comma or grouped)):
            settled.append(column)
        elif not shared and separator == ";" and has_comma:
            settled.append(_marked(column, ","))
        else:
            texts = filter(None, map(str.strip, distinct(column.cells)[0]))
            doubt = next(text for text in texts if (number := read_number(text)) and is_ambiguous(number))
            settled.append(replace(column, doubt=doubt))
    return settled


def _marked(column: Column, marks: str) -> Column:
    if marks == column.style.marks or pa.types.is_floating(column.cells.type):
        return column
    return replace(column, style=replace(column.style, marks=marks))
