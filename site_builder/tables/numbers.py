"""How a column writes its numbers, and reading them that way."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from site_builder.pca import Array
from site_builder.tables.answers import numbered
from site_builder.tables.arrays import Cells, distinct, floats, mask, take
from site_builder.tables.cells import NUMBER_GAPS, Number, fold, read_number

MAGNITUDES = {"": 1.0, "k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9}


class StrayCellError(Exception):
    """A cell that its column cannot hold. Whoever knows the file and the line words the message."""

    def __init__(self, row: int) -> None:
        self.row = row


@dataclass(frozen=True)
class Style:
    marks: str = "."  # the decimal mark, or both where each cell shows which it uses
    units: Mapping[str, float] = field(default_factory=lambda: {"": 1.0})  # those allowed, and their factors
    answers: Mapping[str, float] = field(default_factory=dict)
    numbered: bool = False
    na: Set[str] = frozenset()  # folded

    @cached_property
    def na_numbers(self) -> list[float]:
        """So that the code 99 also matches 99.0."""
        numbers = filter(None, map(read_number, self.na))
        return [number.readings.get(".", number.readings.get(",", math.nan)) for number in numbers if not number.unit]

    @property
    def _decorations(self) -> list[str]:
        symbols = [unit for unit in self.units if unit and not any(map(str.isalnum, unit))]
        return [*symbols, " ", "." if self.marks == "," else ","]

    @property
    def _usual_cell(self) -> str:
        """A number, perhaps in groups of three, perhaps with the column's symbol on one side."""
        *symbols, _, group = self._decorations
        digits = rf"([0-9]+|[1-9][0-9]{{0,2}}([{group}][0-9]{{3}})+)([{self.marks}][0-9]+)?"
        forms = [rf"-?{digits}([eE][-+]?[0-9]+)?"] if "" in self.units else []
        for symbol in symbols:
            forms += [rf"(-\Q{symbol}\E ?|\Q{symbol}\E ?-?){digits}", rf"-?{digits} ?\Q{symbol}\E"]
        return rf"^ *({'|'.join(forms)}) *$"

    def value(self, text: str) -> float | None:
        """NaN for a gap, and None for a cell that does not belong."""
        word = fold(text)
        if word in self.na:
            return math.nan
        if word in self.answers:
            return self.answers[word]
        if word in NUMBER_GAPS:
            return math.nan
        if self.numbered and (answer := numbered(word)):
            return answer[0]
        number = read_number(text)
        if number is None:
            return None
        readings = {number.readings[mark] for mark in self.marks if mark in number.readings}
        if readings == {0.0} and not number.unit:
            return 0.0
        return readings.pop() * self.units[number.unit] if len(readings) == 1 and number.unit in self.units else None

    def read(self, cells: Cells) -> Array:
        """Gaps and infinities become NaN. Raises StrayCellError."""
        values = floats(cells) if pa.types.is_floating(cells.type) else self._read_text(cells)
        gaps = np.isinf(values)
        if self.na_numbers:
            gaps |= np.isin(values, self.na_numbers)
        return np.where(gaps, np.nan, values) if gaps.any() else values

    def _read_text(self, cells: Cells) -> Array:
        """Arrow reads the usual cells, and `value` reads each distinct cell that is left."""
        plain = self.marks in (".", ",") and self.units != MAGNITUDES
        if plain and "" in self.units:
            swapped = cells if self.marks == "." else _with_points(pc.replace_substring(cells, ".", "_"))
            if (whole := plain_numbers(swapped)) is not None:
                return whole
        values, rest = np.full(len(cells), np.nan), np.arange(len(cells))
        if plain:
            usual = mask(pc.match_substring_regex(cells, self._usual_cell))
            digits = take(cells, rest[usual])
            for decoration in self._decorations:
                if pc.any(pc.match_substring(digits, decoration)).as_py():
                    digits = pc.replace_substring(digits, decoration, "")
            values[usual], rest = floats(digits if self.marks == "." else _with_points(digits)), rest[~usual]
        texts, which = distinct(take(cells, rest))
        readings = [self.value(text) for text in texts]
        if None in readings:
            raise StrayCellError(int(rest[np.argmax(which == readings.index(None))]))
        values[rest] = np.array(readings, dtype=float)[which]
        return values


def _with_points(cells: Cells) -> Cells:
    return pc.replace_substring(cells, ",", ".")


def plain_numbers(cells: Cells) -> Array | None:
    try:
        if len(cells) > 1000:
            floats(cells.slice(0, 8))  # Arrow is slow to fail on a long column
        return floats(cells)
    except pa.ArrowInvalid:
        return None


def shown_marks(numbers: Sequence[Number]) -> str:
    """The decimal marks that some number can only be read with."""
    shown = {next(iter(number.readings)) for number in numbers if len(number.readings) == 1}
    return "".join(mark for mark in ".," if mark in shown)


def is_ambiguous(number: Number) -> bool:
    return len(set(number.readings.values())) > 1


def allowed_units(units: Counter[str]) -> dict[str, float]:
    """A column has one unit. Beside percentages a bare number could mean either 5% or 500%, so it is a stray."""
    if len(units) > 1 and units.keys() <= MAGNITUDES.keys() and units[""] < 0.9 * units.total():
        return MAGNITUDES
    unit = units.most_common(1)[0][0] if units else ""
    return {unit: 1.0} if unit == "%" else {unit: 1.0, "": 1.0}
