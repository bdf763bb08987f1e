"""The evidence that guesses rest on. It adds up over blocks, so no guess depends on the order of the rows."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

import numpy as np

from site_builder.pca import Array
from site_builder.tables import arrays
from site_builder.tables.arrays import Cells
from site_builder.tables.cells import POINTED, is_bare_number, read_number
from site_builder.tables.guess.ledger import Ledger, ledger_of
from site_builder.tables.parsing import PLAIN, Parsed
from site_builder.tables.schema import Layout
from site_builder.tables.sources.blocks import Block

MOST_WORDS = 5000
MOST_LEVELS = 1000  # of whole numbers
FEW_LEVELS = 12
# What instruments and agencies store for "no value". The last is the US Census Bureau's.
SENTINELS = (999, 999.9, 9999, 99999, 999999, -99, -99.9, -99.99, -999, -999.9, -999.25, -9999, -99999, -666666666)
_CLASSES = np.array(
    [{"@": 4}.get(c, c.isdigit() + 2 * (c.isalpha() or not c.isascii())) for c in map(chr, range(256))], np.uint8
)

Levels = tuple[Array, arrays.Indices]  # distinct values in order, and how often each occurs


@dataclass(eq=False, slots=True)
class Profile:
    """One column's cells."""

    numbers: int
    total: float
    low: float  # like `high`, without sentinels that lie beyond it
    high: float
    sentinels: frozenset[float]
    whole: bool
    levels: Levels | None  # unless there are too many
    padded: bool = False  # to seven digits or more, after a 0 or a +
    units: Counter[str] = field(default_factory=Counter)  # of the numbers; bare ones count under "0", "<" or ""
    # The first distinct cells of two kinds: words and gaps, and numbers that may be words too, such as 1st or <25.
    words: Counter[str] = field(default_factory=Counter)
    lettered: Counter[str] = field(default_factory=Counter)
    shapes: frozenset[str] = frozenset()  # see `NumberFormat`

    def __add__(self, other: "Profile") -> "Profile":
        return Profile(
            self.numbers + other.numbers,
            self.total + other.total,
            min(self.low, other.low),
            max(self.high, other.high),
            self.sentinels | other.sentinels,
            self.whole and other.whole,
            self.levels and other.levels and _joined(self.levels, other.levels, self.whole and other.whole),
            self.padded or other.padded,
            self.units + other.units,
            _first(self.words + other.words) if other.words else self.words,
            _first(self.lettered + other.lettered) if other.lettered else self.lettered,
            self.shapes | other.shapes,
        )


@dataclass(frozen=True, eq=False)
class FileCensus:
    marks: Mapping[str, frozenset[str]]  # by column: the ways in which its numbers use points and commas
    misfits: Mapping[int, int]  # the first line with each wrong number of cells
    short: int  # how many lines have too few
    ledger: Ledger

    def __add__(self, other: "FileCensus") -> "FileCensus":
        marks = {**self.marks, **{name: ways.union(self.marks.get(name, ())) for name, ways in other.marks.items()}}
        return FileCensus(
            marks, {**other.misfits, **self.misfits}, self.short + other.short, self.ledger + other.ledger
        )


@dataclass(frozen=True, eq=False)
class Census:
    rows: int
    profiles: Mapping[str, Profile]
    files: Mapping[int, FileCensus]
    coded: frozenset[str]  # columns of nothing but codes such as S17

    def __add__(self, other: "Census") -> "Census":
        """`other` is of the rows that follow."""
        files = {**self.files, **other.files} | {
            index: self.files[index] + other.files[index] for index in other.files if index in self.files
        }
        profiles = {name: profile + other.profiles[name] for name, profile in self.profiles.items()}
        return Census(self.rows + other.rows, profiles, files, self.coded & other.coded)


@dataclass(frozen=True)
class Scope:
    """The columns that a census looks at."""

    names: Sequence[str]  # all that every file has
    settled: Set[str] = frozenset()  # no later row can change their role, so they get no profile
    naming: Set[str] = frozenset()  # those that may name the rows


def take_census(block: Block, layout: Layout, scope: Scope, na: frozenset[str]) -> Census:
    parsed = {name: block.parsed(name, layout.marks(name), na) for name in scope.names if name not in scope.settled}
    values = np.array([column.values for column in parsed.values()]).reshape(len(parsed), len(block))
    profiles, marks = dict(zip(parsed, _number_profiles(values), strict=True)), {}
    for name, profile in profiles.items():
        _count_forms(profile, parsed[name], block.columns[name])
        if ways := _ways(parsed[name], profile, block.columns[name], layout.marks(name)):
            marks[name] = ways
    lines = set(block.lines.tolist()) if block.misfits else set()
    misfits = {cells: line for line, cells in reversed([*block.misfits.items()]) if line in lines}
    coded = frozenset(name for name in scope.naming if _are_codes(block.columns[name]))
    file = FileCensus(marks, misfits, len(lines & block.misfits.keys()), ledger_of(block, scope.names, parsed, values))
    return Census(len(block), profiles, {block.file: file}, coded)


def _number_profiles(table: Array) -> Iterator[Profile]:
    """One for each row of (columns, rows)."""
    with np.errstate(over="ignore", invalid="ignore"):
        totals, start = table.sum(axis=1).tolist(), np.sort(table[:, : 2 * FEW_LEVELS])
        lows, highs = np.fmin.reduce(table, axis=1, initial=np.inf), np.fmax.reduce(table, axis=1, initial=-np.inf)
        # The first few values show of most columns that they are plain measurements.
        plain = (start % 1 > 0).any(axis=1) & ((np.diff(start) > 0).sum(axis=1) >= FEW_LEVELS)
    for values, total, low, high, measured in zip(table, totals, lows.tolist(), highs.tolist(), plain, strict=True):
        if math.isnan(total):
            values = values[~np.isnan(values)]
            total = float(values.sum())
        whole = not measured and bool((values == np.floor(values)).all())
        levels = None if measured else _levels(values, low, high, MOST_LEVELS if whole else FEW_LEVELS)
        sentinels: frozenset[float] = frozenset()
        if low in SENTINELS or high in SENTINELS:
            is_code = np.isin(values, SENTINELS)
            sentinels = frozenset(values[is_code].tolist())
            low, high = values[~is_code].min(initial=np.inf), values[~is_code].max(initial=-np.inf)
        yield Profile(len(values), total, low, high, sentinels, whole, levels)


def _levels(values: Array, low: float, high: float, most: int) -> Levels | None:
    if most > FEW_LEVELS and 0 <= low <= high < 4 * most:  # counting is several times faster than sorting
        counts = np.bincount(values.astype(np.intp))
        found = np.flatnonzero(counts)
        return (found.astype(float), counts[found]) if len(found) <= most else None
    if len(values) > 4 * most and _levels(values[: 2 * most], low, high, most) is None:
        return None
    levels, counts = np.unique(values, return_counts=True)
    return (levels, counts) if len(levels) <= most else None


def _joined(one: Levels, other: Levels, whole: bool) -> Levels | None:
    levels, which = np.unique(np.concatenate([one[0], other[0]]), return_inverse=True)
    counts = np.bincount(which, np.concatenate([one[1], other[1]])).astype(np.intp)
    return (levels, counts) if len(levels) <= (MOST_LEVELS if whole else FEW_LEVELS) else None


def _first(words: Counter[str]) -> Counter[str]:
    """One past the limit, which shows that there are more."""
    return words if len(words) <= MOST_WORDS + 1 else Counter(dict(islice(words.items(), MOST_WORDS + 1)))


def _count_forms(profile: Profile, parsed: Parsed, cells: Cells) -> None:
    """Fill in what the profile says of the text."""
    counts, bare, zeros = parsed.counts(), 0, 0
    for form, times in counts.items():
        if (number := parsed.numbers.get(form)) is None:
            profile.words[form] = times
        elif number.unit or number.censored:
            profile.units[number.unit or "<"] += times
            if number.censored or "/" in number.unit or any(map(str.isalpha, number.unit)):
                profile.lettered[form] = times
        else:
            bare += times
    numbers = [form for form in counts if form in parsed.numbers and form != PLAIN] + ["inf"] * parsed.infinite
    if numbers:
        profile.shapes = frozenset(re.sub("[0-9]+", "9", "\0".join(numbers)).split("\0"))
    if PLAIN in counts:
        bare = profile.numbers  # empty cells have this form too
    if bare and profile.low <= 0:
        is_zero = parsed.values == 0
        forms = parsed.which[is_zero].tolist() if profile.units else []
        zeros = sum(is_bare_number(parsed.forms[form]) for form in forms) if forms else int(is_zero.sum())
    profile.units[""], profile.units["0"] = bare - zeros, zeros
    profile.words, profile.lettered = _first(profile.words), _first(profile.lettered)
    if profile.whole and profile.high > 999 and not arrays.is_typed(cells):
        data, bounds = arrays.characters(cells)
        starts = bounds[:-1][np.diff(bounds) >= 7]
        profile.padded = bool((np.isin(data[starts], (ord("0"), ord("+"))) & (data[starts + 1] - ord("0") < 10)).any())


def _ways(parsed: Parsed, profile: Profile, cells: Cells, mark: str) -> frozenset[str]:
    if arrays.is_typed(cells) or not profile.units.total():
        return frozenset()
    if PLAIN not in parsed.numbers:
        return frozenset(map(way_of, parsed.numbers))
    # Where Arrow has read a column, all its cells use one mark, and the first few usually show which.
    starts = (cells[row].as_py() or "" for row in range(0 if profile.whole else min(len(cells), 20)))
    if any(POINTED.fullmatch(cell.replace(",", ".")) for cell in starts):
        return frozenset(mark)
    data, bounds = arrays.characters(cells)
    marked = int(np.count_nonzero(data == ord(mark))) - profile.words[mark]
    if marked:
        sizes, three_decimals = np.abs(parsed.values), data.take(bounds[1:] - 4, mode="clip") == ord(mark)
        if marked > np.count_nonzero(three_decimals & (np.diff(bounds) > 4) & (sizes >= 1) & (sizes < 1000)):
            return frozenset(mark)
    return frozenset([f"?{mark}"] * bool(marked) + ["9"] * (profile.numbers > marked))


@lru_cache(maxsize=4096)
def way_of(form: str) -> str:
    """The only decimal mark that it can have; "?." for the likes of 1.234, "?," for 1,234, and "9" for no mark."""
    number = read_number(form)
    if number is None:
        return ""
    if len(number.readings) == 1:
        return next(iter(number.readings))
    with_point, with_comma = map(abs, number.readings.values())
    return "9" if with_point == with_comma else "?." if with_point < with_comma else "?,"


def _are_codes(cells: Cells) -> bool:
    """Whether each filled cell has a digit and a letter, and no @."""
    if arrays.is_typed(cells):
        return False
    data, bounds = arrays.characters(cells)
    starts = bounds[:-1][np.diff(bounds) > 0]
    return not len(starts) or bool((np.bitwise_or.reduceat(_CLASSES[data], starts) == 3).all())
