"""A column's cells become numbers under a given decimal mark. Guessing and reading share the result."""

import math
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from site_builder.pca import Array
from site_builder.tables import arrays
from site_builder.tables.arrays import Cells, Indices
from site_builder.tables.cells import MAY_BE_NUMBER, Number, fold, read_number

PLAIN = "<plain>"  # the form of every number that Arrow read
_PLAIN_NUMBER = {PLAIN: Number({".": 1.0, ",": 1.0}, "")}
_ALL = np.empty(0, np.intp)
_USUAL_GAPS = ["", "NA", "N/A", "n/a", "NULL", "null", "#N/A", "None", "?", "-", "."]
_NINES = bytes.maketrans(b"0123456789", b"9" * 10)
_SWAPPED = bytes.maketrans(b",.", b"._")


@dataclass(frozen=True, eq=False)
class Parsed:
    values: Array  # without units; NaN for gaps and for all that is no number
    forms: Sequence[str]  # a word as it is, and a number as it is, or as its shape, such as $9,999.99, or as PLAIN
    which: Indices  # each cell's form; empty where every cell is PLAIN
    numbers: Mapping[str, Number]  # the forms that are numbers
    verbatim: bool = False  # the forms are the cells themselves
    infinite: bool = False  # some cells were, and are gaps now

    def counts(self) -> dict[str, int]:
        """Of the forms in use."""
        if not len(self.which):
            return {PLAIN: len(self.values)}
        return {form: n for form, n in zip(self.forms, np.bincount(self.which).tolist(), strict=False) if n}


def parse(cells: Cells, marks: str, na: frozenset[str]) -> Parsed:
    """`na` holds folded codes for a gap."""
    if arrays.is_typed(cells):
        parsed = Parsed(arrays.floats(cells), [PLAIN], _ALL, _PLAIN_NUMBER)
    elif len(cells) and (first := cells[0].as_py()) and first not in _USUAL_GAPS and first[:1].isalpha():
        parsed = _by_text(cells, marks, na)
    else:
        parsed = _plain(cells, marks) or _by_shape(cells, marks, na)
    gaps = np.isinf(parsed.values)
    parsed = replace(parsed, infinite=True) if gaps.any() else parsed
    if na:
        gaps |= np.isin(parsed.values, numbers_in(na))
    return replace(parsed, values=np.where(gaps, np.nan, parsed.values)) if gaps.any() else parsed


@cache
def numbers_in(codes: frozenset[str]) -> list[float]:
    """So that the code 99 also matches 99.0."""
    bare = [number for number in map(read_number, codes) if number and not number.unit and not number.censored]
    return [next(iter(number.readings.values())) for number in bare]


def _shapes(cells: Cells) -> tuple[list[str], Indices]:
    """As `arrays.distinct`, with 9 for each digit. A leading 0 stays, since 0,125 cannot be in thousands."""
    data, bounds = arrays.characters(cells)
    nines = _translated(data, _NINES).copy()
    leading = np.ones(len(data) + 1, bool)
    leading[1:] = (nines != ord("9")) & (nines != ord(".")) & (nines != ord(","))
    leading[bounds] = True
    nines[leading[:-1] & (data == ord("0"))] = ord("0")
    return arrays.distinct(arrays.from_characters(nines, bounds))


def _translated(data: arrays.Bytes, table: bytes) -> arrays.Bytes:
    return np.frombuffer(data.tobytes().translate(table), np.uint8)


def _plain(cells: Cells, marks: str) -> Parsed | None:
    """Arrow reads a column of nothing but numbers and the usual gaps many times faster."""
    if len(marks) > 1:
        return None
    numbers = cells
    if marks == ",":
        data, bounds = arrays.characters(cells)
        numbers = arrays.from_characters(_translated(data, _SWAPPED), bounds)
        numbers = arrays.with_nulls(numbers, bounds[1:] == bounds[:-1]) if cells.null_count else numbers
    if (values := _floats(numbers)) is not None:
        return Parsed(values, [PLAIN], _ALL, _PLAIN_NUMBER)
    gaps = arrays.floats(pc.index_in(cells, arrays.strings(_USUAL_GAPS)))
    if (is_gap := np.isfinite(gaps)).any() and (values := _floats(arrays.with_nulls(numbers, is_gap))) is not None:
        return Parsed(values, [PLAIN, *_USUAL_GAPS], np.nan_to_num(gaps + 1).astype(np.intp), _PLAIN_NUMBER)
    return None


def _floats(cells: Cells) -> Array | None:
    try:
        if len(cells) > 1000:
            arrays.floats(cells.slice(0, 50))  # Arrow is slow to fail on a long column
        return arrays.floats(cells)
    except pa.ArrowInvalid:
        return None


def _by_text(cells: Cells, marks: str, na: frozenset[str]) -> Parsed:
    texts, which = arrays.distinct(cells)
    candidates = filter(MAY_BE_NUMBER.match, texts)
    numbers = {text: number for text in candidates if (number := read_number(text)) and not (na and fold(text) in na)}
    values = np.array([numbers[text].value(marks) if text in numbers else None for text in texts], float)
    return Parsed(values[which], texts, which, numbers, verbatim=True)


def _by_shape(cells: Cells, marks: str, na: frozenset[str]) -> Parsed:
    """Numbers whose shape says all about them are read together, and each other distinct cell by itself."""
    found, which = _shapes(cells)
    coded = {number.unit for number in map(read_number, na) if number and number.unit}
    signs = np.array([_sign(shape, marks, coded) for shape in found])
    values = signs[which].astype(float)
    simple, rest = np.flatnonzero(values), np.flatnonzero(values == 0)
    if not len(simple):
        return _by_text(cells, marks, na)
    data, bounds = arrays.characters(arrays.take(cells, simple))
    kept = ((data >= ord("0")) & (data <= ord("9"))) | (data == ord(marks))
    digits = _translated(data[kept], _SWAPPED) if marks == "," else data[kept]
    ends = np.concatenate([[0], np.cumsum(kept, dtype=np.int32)])[bounds]
    values[simple] *= arrays.floats(arrays.from_characters(digits, ends))
    others = _by_text(arrays.take(cells, rest), marks, na)
    values[rest], which[rest] = others.values, len(found) + others.which
    numbers = {
        shape: number for shape, sign in zip(found, signs, strict=True) if sign and (number := read_number(shape))
    }
    return Parsed(values, [*found, *others.forms], which, {**numbers, **others.numbers})


def _sign(shape: str, marks: str, coded_units: Set[str]) -> float:
    """±1 if cells of this shape are their digits and their mark, with at most a symbol beside them. Otherwise 0."""
    number = None if len(marks) > 1 or any(map(str.isalpha, shape)) else read_number(shape)
    if not number or number.censored or number.unit in coded_units or (value := number.value(marks)) is None:
        return 0
    digits = "".join(character for character in shape if character in f"09{marks}").replace(",", ".")
    return math.copysign(1, value) if re.fullmatch(r"[09]*\.?[09]+", digits) and float(digits) == abs(value) else 0
