"""Correlation and covariance matrices, as programs write them and papers print them."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, product

import numpy as np

from site_builder.errors import InputError
from site_builder.locales import Message
from site_builder.locales.deferred import gettext
from site_builder.pca import Array
from site_builder.tables.cells import NUMBER_GAPS, Row, clean, filled, fold
from site_builder.tables.guess.files.layout import unique_names
from site_builder.tables.options import ReadOptions
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import quoted

LARGEST_MATRIX = 2000
SPARE_ROWS = 8  # titles, headers and footnotes
CORNER = 6
_ENTRY = re.compile(
    r"\(?([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?)\)? ?(?:[*†‡ᵃᵇᶜ]*|(?<=\.[0-9]{2})[a-c])"
)
_TYPOGRAPHY = str.maketrans("−–,", "--.")
_DESCRIPTIVES = frozenset(["m", "mean", "sd", "n", "α", "alpha", "min", "max", "range", "skewness", "kurtosis"])
_NUMBERING = re.compile(r"\(?[0-9]{1,3}[.)] ?(?=\D)")


@dataclass(frozen=True, eq=False)
class Matrix:
    where: str
    names: tuple[str, ...]
    values: Array  # full
    rounding: Array  # how far rounding may have moved each entry
    notes: tuple[Message, ...]

    @property
    def kind(self) -> str:
        return "correlation" if np.allclose(self.values.diagonal(), 1) else "covariance"


def matrix_in(sheets: Sequence[Sheet], options: ReadOptions) -> Matrix | None:
    for sheet in () if options.samples_in or options.pivot else sheets:
        if sheet.header is not None and not 0 <= len(sheet.header) - sheet.count_rows(0) <= 3:
            continue
        if matrix := find_matrix((row for _, row in sheet.records()), sheet.where):
            if len(sheets) > 1:
                raise InputError(
                    f"{sheet.where}: this is a {matrix.kind} matrix, which has no rows to join. Give it alone."
                )
            return matrix
    return None


def find_matrix(source: Iterable[Row], where: str) -> Matrix | None:
    """The matrix that these rows hold, if they are a symmetric square or a triangle of numbers."""
    source = iter(source)
    rows = list(islice(source, 2))
    rows += islice(source, 3 * SPARE_ROWS * (max(map(len, rows), default=0) <= LARGEST_MATRIX + 3))
    if len(rows) < 2 or max(map(len, rows)) > LARGEST_MATRIX + 3:
        return None
    # SPSS prints three rows for each variable, and each row of a triangle is longer than the last.
    spss = any(len(row) > 1 and fold(row[1]) == "pearson correlation" for row in rows)
    width = max(map(len, rows))
    for row in source:
        rows.append(row)
        width = max(width, len(row))
        if len(rows) > (3 if spss else 1) * min(width, LARGEST_MATRIX) + SPARE_ROWS:
            return None
    if spss:
        rows = [[row[0], *row[2:]] for row in rows if len(row) > 2 and fold(row[1]) == "pearson correlation"]
    elif any("-+-" in row[0] for row in rows[:SPARE_ROWS]):  # Stata rules off the names, and aligns the rest
        rows = [[row[0], *row[1].split()] for row in rows if len(row) == 2]
    return _search(rows, where) or _search(_without_descriptives(rows), where)


def _without_descriptives(rows: Sequence[Row]) -> Sequence[Row]:
    """Papers put means and deviations on any side of the matrix. Nothing is left to try if there are none."""
    columns = {at for row in rows[:SPARE_ROWS] for at, cell in enumerate(row) if at and fold(cell) in _DESCRIPTIVES}
    kept = [row for row in rows if fold(row[0]) not in _DESCRIPTIVES]
    if not columns and len(kept) == len(rows):
        return []
    return [[cell for at, cell in enumerate(row) if at not in columns] for row in kept]


def _search(rows: Sequence[Row], where: str) -> Matrix | None:
    if max((len(row) - _trailing_blanks(row) for row in rows), default=0) > len(rows) + 3:
        return None
    # The matrix starts after a name, and perhaps a number or a mean and a deviation, in each row.
    for top, left in product(range(min(SPARE_ROWS, len(rows) - 1)), range(4)):
        if any(_holds_only_entries(row[left + 1 :]) for row in rows[: max(top - 1, 0)]):
            continue  # data, not a title
        body = _body(rows[top:], left)
        header = rows[top - 1] if top else []
        if body and (matrix := _read(body, header, left, where)):
            return matrix
    return None


def _match(cell: str) -> re.Match[str] | None:
    return _ENTRY.fullmatch(cell.strip().translate(_TYPOGRAPHY).replace("- ", "-"))


def _entry(cell: str) -> float:
    """NaN for a blank, and infinity for anything but a number. Stars mark significance."""
    found = _match(cell)
    return float(found[1]) if found else math.nan if fold(cell) in NUMBER_GAPS else math.inf


def _body(rows: Sequence[Row], left: int) -> Sequence[Row]:
    """Without the footnotes, which hold no entry, although the last row of a triangle may hold none either."""
    end = len(rows)
    while end and not any(math.isfinite(_entry(cell)) for cell in rows[end - 1][left:]):
        if (end := end - 1) < len(rows) - SPARE_ROWS:
            return []
    width = max((len(row) - _trailing_blanks(row) for row in rows[:end]), default=0) - left
    upper = end >= 2 and end == width - 1 and end < len(rows)
    return rows[: end + upper] if end + upper >= 2 and width <= end + upper else []


def _holds_only_entries(cells: Row) -> bool:
    return not any(map(math.isinf, map(_entry, reversed(cells)))) and any(map(math.isfinite, map(_entry, cells)))


def _trailing_blanks(row: Row) -> int:
    return next((index for index, cell in enumerate(reversed(row)) if cell.strip()), len(row))


def _square(body: Sequence[Row], left: int, size: int) -> Array:
    values = np.full((size, size), np.nan)
    for target, row in zip(values, body, strict=False):
        entries = [_entry(cell) for cell in row[left : left + size]]
        target[: len(entries)] = entries
    return values


def _is_mirrored(values: Array) -> bool:
    below = np.tril_indices(len(values), -1)
    lower, upper = values[below], values.T[below]
    if np.isnan(lower).all() or np.isnan(upper).all():
        return bool(np.isfinite(np.fmax(lower, upper)).all())
    return bool(np.allclose(lower, upper, rtol=1e-6, atol=1e-12 * np.nanmax(np.abs(values))))


def _read(body: Sequence[Row], header: Row, left: int, where: str) -> Matrix | None:
    size = len(body)
    row_names = [next((cell for cell in row[:left] if math.isinf(_entry(cell))), "") for row in body]
    header_is_data = _holds_only_entries(header[left:])
    # Papers number the columns, and may leave out the last. Those before column 1 hold means and deviations.
    numbers = [_entry(cell) for cell in header]
    if 0 not in numbers and 1 in numbers[left + 1 :] and 2 in numbers:
        return None
    header = filled(header)
    numbered = [*filter(math.isfinite, numbers)] in ([*range(size)], [*range(1, size + 1)], [*range(1, size)])
    same_names = left > 0 and [fold(row[0]) for row in body] == [*map(fold, header[-size:])]
    if header_is_data and not same_names and not (numbered and size > 2):
        return None
    if left and not all(row_names) and not (left == 1 and same_names):
        return None
    corner = _square(body, left, min(size, CORNER))
    if size > 2 and left and (same_names or numbered) and (np.nan_to_num(corner.diagonal(), nan=1) == 1).all():
        _require_entries(body, left, where)
    if np.isinf(corner).any() or np.isnan(corner).all():
        return None
    left_packed = [len(row) - _trailing_blanks(row) - left for row in body] == [*range(size, 0, -1)]
    if not (_is_mirrored(corner) or same_names or left_packed or (corner.diagonal() == 1).all()):
        return None

    values = _square(body, left, size)
    if left_packed:  # an upper triangle whose indentation was spaces
        values = np.array([np.roll(row, shift) for shift, row in enumerate(values)])
    names = row_names if all(row_names) else header[-size:] if len(header) >= size else [""] * size
    if len(header) >= size and not same_names and row_names[:-1] == header[len(header) - size + 1 :] and size > 1:
        names = [header[-size], *row_names]  # a triangle without its diagonal, as R prints distances
        values = np.pad(values, ((1, 0), (0, 1)), constant_values=np.nan)
    if all(_NUMBERING.match(clean(name)) for name in names):
        names = [_NUMBERING.sub("", clean(name), count=1) for name in names]
    if np.isinf(values).any():
        return None
    if not _is_mirrored(values):
        ones = (values.diagonal() == 1).all() or (same_names and np.isnan(values.diagonal()).all())
        unit = size > 2 and ones and np.nanmin(np.abs(values[values != 0])) < 1
        if unit or (same_names and np.mean(np.isclose(values, values.T)) > 0.8):
            raise _asymmetry(values, unique_names(names), where)
        return None
    cells = [cell for row in body[:50] for cell in row[left : left + size]]
    reliabilities = any(row[left + at].strip().startswith("(") for at, row in enumerate(body) if len(row) > left + at)
    return _complete(values, unique_names(names), where, cells, reliabilities)


def _require_entries(body: Sequence[Row], left: int, where: str) -> None:
    for row in body:
        if stray := next((cell for cell in row[left:] if math.isinf(_entry(cell))), None):
            raise InputError(
                f"{where}: this looks like a correlation matrix, but {quoted(stray)} in the row {quoted(row[0])} "
                "is not a number. Correct it."
            )


def _rounding(cells: Iterable[str], values: Array) -> Array:
    """Papers print a fixed number of decimals, and programs a fixed number of digits, perhaps from float32."""
    found = filter(None, (_match(cell) for cell in cells))
    numbers = [Decimal(entry[1]).as_tuple() for entry in found]
    by_decimals = 0.5 * 10.0 ** min(int(number.exponent) for number in numbers)
    digits = min(max(len(number.digits) for number in numbers), 7)
    magnitudes = np.ceil(np.log10(np.maximum(np.abs(values), by_decimals)))
    return np.asarray(np.maximum(by_decimals, 0.5 * 10.0 ** (magnitudes - digits)))


def _complete(values: Array, names: tuple[str, ...], where: str, cells: Row, reliabilities: bool) -> Matrix:
    values = np.where(np.isnan(values), values.T, values)
    diagonal, others = values.diagonal(), values[~np.eye(len(values), dtype=bool)]
    blank = np.isnan(diagonal).all()
    if (diagonal == 0).all() or (blank and others.min() >= 0 and others.max() > 1):
        raise InputError(
            f"{where}: this is a matrix of distances, since its diagonal is zero or empty. PCA needs correlations "
            "or covariances. Give the table that the distances came from, or use multidimensional scaling."
        )
    notes: tuple[Message, ...] = ()
    if blank or reliabilities or np.nanmin(diagonal) == np.nanmax(diagonal) == 1:
        if blank or reliabilities:
            notes = (gettext("The diagonal was empty or held reliabilities in parentheses, so it was set to 1."),)
        np.fill_diagonal(values, 1.0)
    for name, variance in zip(names, values.diagonal(), strict=True):
        if not variance > 0:
            raise InputError(
                f"{where}: the matrix's diagonal entry for {quoted(name)} is {variance:g}, "
                "but a variance is above zero. Correct it, or remove that row and column."
            )
    rounding = _rounding(cells, values)
    unit = (values.diagonal() == 1).all()
    np.fill_diagonal(rounding, 0 if unit else rounding.diagonal())  # a correlation's 1 is exact
    largest = values.diagonal() + rounding.diagonal()
    bound = np.sqrt(np.outer(largest, largest)) + (1e-7 if unit else rounding)
    if len(beyond := np.argwhere(np.abs(values) > bound)):
        row, column = beyond[0]
        raise InputError(
            f"{where}: the matrix's entry for {quoted(names[row])} and {quoted(names[column])} is "
            f"{values[row, column]:g}, which is impossible: it implies a correlation beyond ±1. Correct it."
        )
    return Matrix(where, names, values, rounding, notes)


def _asymmetry(values: Array, names: Sequence[str], where: str) -> InputError:
    difference = np.nan_to_num(np.abs(values - values.T), nan=np.inf)
    np.fill_diagonal(difference, 0)
    row, column = divmod(int(difference.argmax()), len(values))
    entries = ["empty" if np.isnan(value) else f"{value:g}" for value in (values[row, column], values[column, row])]
    return InputError(
        f"{where}: this looks like a correlation or covariance matrix, but it is not symmetric and complete: "
        f"{quoted(names[row])} with {quoted(names[column])} is {entries[0]} above the diagonal and {entries[1]} "
        "below it. Correct the entry, or keep only one triangle."
    )
