"""What a column holds: numbers, survey answers, dates or text, and how it writes its numbers."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from site_builder.locales import Message
from site_builder.locales.deferred import gettext
from site_builder.tables.cells import NUMBER_GAPS, fold, read_number
from site_builder.tables.guess import vocabulary
from site_builder.tables.guess.census import FEW_LEVELS, MOST_LEVELS, MOST_WORDS, Profile
from site_builder.tables.options import ReadOptions
from site_builder.tables.wording import cited

Kind = Literal["numbers", "answers", "dates", "text", "mixed"]

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = re.compile(
    r"[0-9]{1,4}([-/.])[0-9]{1,2}\1[0-9]{1,4}([ t,].*)?|([0-9]+ days?,? )?[0-9]{1,3}:[0-9]{2}.*"
    r"|(19|20)[0-9]{2}([-/ ]?q[1-4]|[-/][0-9]{2}|年.*)"
    rf"|([a-z]+,? )?([0-9]{{1,2}}[- ]{_MONTH}([- ,]+[0-9]{{2,4}}.*)?|{_MONTH}[- ][0-9]{{1,4}}(,? [0-9]{{4}}.*)?)"
)
_MAGNITUDES = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "bn": 1e9, "Mio": 1e6, "Mrd": 1e9, "万": 1e4, "亿": 1e8}
_SUFFIXED = re.compile(rf"(\W?)({'|'.join(_MAGNITUDES)}|)(\W?)")
_BARE = ("", "0", "<")


@dataclass(eq=False, slots=True)
class Column:
    name: str
    profile: Profile
    kind: Kind = "numbers"
    cells: Counter[str] = field(default_factory=Counter)  # those with letters, as written and without gaps
    answers: dict[str, float] = field(default_factory=dict)

    @property
    def is_whole(self) -> bool:
        return self.kind == "numbers" and self.profile.whole and self.profile.numbers > 0

    @property
    def is_numbering(self) -> bool:
        """Whether it holds 1, 2, 3 and so on, with few missing."""
        levels = self.profile.levels[0] if self.profile.levels and self.is_whole else None
        return levels is not None and levels[0] in (0, 1) and levels[-1] - levels[0] < 1.25 * len(levels)

    @property
    def is_crowded(self) -> bool:
        """Whether it has more distinct words than a census keeps."""
        return max(len(self.profile.words), len(self.profile.lettered)) > MOST_WORDS

    @property
    def filled(self) -> int:
        return self.profile.units.total() + self.cells.total() - self.profile.lettered.total()

    @property
    def variety(self) -> int:
        """How many different values it has, up to the limits of a census."""
        levels = self.profile.levels
        numbers = (len(levels[0]) if levels else MOST_LEVELS + 1) * (self.filled > self.cells.total())
        return numbers + len({*map(str.strip, self.cells)})

    @property
    def folded(self) -> Counter[str]:
        counts: Counter[str] = Counter()
        for text, times in self.cells.items():
            counts[fold(text)] += times
        return counts


def describe(name: str, profile: Profile, options: ReadOptions) -> Column:
    column = Column(name, profile)
    if len(profile.words) > MOST_WORDS:
        column.cells = profile.words
        column.kind = _kind(column, options)
    elif profile.words or profile.lettered:
        # "None" can be a group, such as a treatment, and so can "-" beside "+".
        signs = {"-", "−"} if "+" in map(str.strip, profile.words) else set()
        real = {"none", *signs, *map(fold, options.real)} if not profile.units.total() else {"none"}
        gaps = (NUMBER_GAPS - real) | options.gap_codes
        column.cells = Counter(
            {cell: n for cell, n in (profile.words + profile.lettered).items() if fold(cell) not in gaps}
        )
        column.kind = _kind(column, options) if column.cells else "numbers"
    return column


def _kind(column: Column, options: ReadOptions) -> Kind:
    """A few words among numbers are strays, which reading reports with their line."""
    name, cells, filled = column.name, column.cells, column.filled
    sample = sorted(cells)[:: len(cells) // 200 + 1]
    if 2 * sum(bool(_DATE.fullmatch(fold(cell))) for cell in sample) * cells.total() > len(sample) * filled:
        return "dates"
    if len(column.profile.words) > MOST_WORDS or (vocabulary.names_things(name) and 2 * cells.total() > filled):
        return "text"
    few, units = column.variety <= FEW_LEVELS, unit_factors(column, options)
    odd = Counter[str]()
    for cell, times in cells.items():
        if number := read_number(cell):  # lengths in both mm and cm are numbers, and 1st, 2nd and 9A are not
            fits = number.unit in units or (not few and vocabulary.is_unit(number.unit) and len(number.unit) > 1)
        else:
            fits = fold(cell) == "none" or vocabulary.is_cell(cell, "undetected")
        odd[cell] += times * (not fits or not column.profile.units.total())
    odd, share = +odd, 1 - odd.total() / filled
    if share < 0.8 and len(odd) > 10:
        return "mixed" if share > 0.2 else "text"
    lettered = column.profile.lettered and (share < 0.9 or cells.total() == filled)
    if odd and few and (lettered or vocabulary.mentions(name, "classes", "groupings")):
        return "text"
    measured = column.variety - len(odd) > 2 * len(odd) and not (few and column.profile.whole)
    return "numbers" if share >= 0.5 or measured else "text"


def _suffixes(column: Column) -> dict[str, float]:
    """Each unit's factor, if some are K, M or B and the rest at most a currency sign."""
    found = {unit: _SUFFIXED.fullmatch(unit) for unit in column.profile.units if unit not in _BARE}
    factors = {unit: _MAGNITUDES.get(match[2], 1.0) for unit, match in found.items() if match and "%" not in unit}
    return factors if len(factors) == len(found) and max(factors.values(), default=1) > 1 else {}


def has_unclear_suffix(column: Column, options: ReadOptions) -> bool:
    """As in 950 beside 2.5K, where K may be thousands or kelvins, or in 1B and 2M, which may be codes."""
    suffixes = _suffixes(column)
    if options.suffixes or not suffixes or not all(len(unit) == 1 and unit.isascii() for unit in suffixes):
        return False
    return column.profile.units[""] > 0 if len(suffixes) == 1 else column.is_whole and column.variety <= FEW_LEVELS


def unit_factors(column: Column, options: ReadOptions) -> dict[str, float]:
    """A column has one unit. Beside percentages a bare number could mean either 5% or 500%, so it is a stray."""
    units = column.profile.units
    if units.keys() <= {*_BARE}:
        return {"": 1.0}
    if suffixes := _suffixes(column):
        # One letter alone, as in 0.5M, is a unit. K beside M, or M beside a currency sign, is a magnitude.
        sure = len(suffixes) > 1 or min(suffixes) not in "kKMB" or has_unclear_suffix(column, options)
        multiply = options.suffixes == "multiply" or (sure and not options.suffixes)
        return {"": 1.0} | (suffixes if multiply else dict.fromkeys(suffixes, 1.0))
    unit = max(sorted(units.keys() - {"0", "<"}), key=lambda unit: units[unit])
    return {unit: 1.0} if unit == "%" else {unit: 1.0, "": 1.0}


def readings(column: Column, options: ReadOptions) -> Iterator[Message]:
    """What reading does to the column's numbers. Columns with the same message share it, and fill {columns}."""
    factors = unit_factors(column, options)
    if max(factors.values()) > 1:
        yield gettext(
            "In {columns}, endings such as K and M were read as thousands and millions (--suffixes changes that)."
        )
    elif (unit := max(factors)) and not column.answers:
        yield gettext("In {columns}, the numbers were read without their {unit}.", unit=cited(unit))
    if column.profile.units["<"]:
        yield gettext("In {columns}, a value below a limit was read as half of that limit.")
