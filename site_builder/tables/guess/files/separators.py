"""What separates the cells of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from site_builder.tables.cells import is_bare_number, read_number
from site_builder.tables.sources.text import delimited

SPACES, WIDE_SPACES = " ", "  "
SAMPLE_LINES = 40
SAMPLE_CHARACTERS = 2000
_QUOTED = re.compile(r'"[^"]*"')


def find_separator(head: str) -> str:
    if declared := re.match(r'"?sep=([,;\t|])"?\n', head):  # Excel's convention
        return declared[1]
    # Titles come first, so the last lines are the typical ones. Separators inside quotes do not count.
    unquoted = _QUOTED.sub(lambda cell: re.sub(r'[\s,;|"]', "", cell[0]) or "_", head.replace("\0", ""))
    lines = [line[:SAMPLE_CHARACTERS] for line in unquoted.split("\n") if line.strip()][-SAMPLE_LINES:]
    common = [character for character in "\t;|," if _most(character in line for line in lines)]
    if common == [","] and "," not in lines[0] and all(map(is_bare_number, lines[1:])):
        return ";"  # one column, with decimal commas
    if len(common) > 1:
        common = [max(common, key=lambda character: _tidiness(_split(lines, character)))]
    if common and not _only_aligns(lines, common[0]):
        return common[0]
    wide, narrow = _split(lines, WIDE_SPACES), _split(lines, SPACES)
    better = _regular_rows(wide) > _regular_rows(narrow) or 2 * _regular_rows(narrow) < len(lines)
    if better and _most(len(row) > 1 for row in wide) and not any(map(_runs_on, wide)):
        return WIDE_SPACES
    return SPACES if _most(len(row) > 1 and any(map(read_number, row)) for row in narrow) else ";"


def _split(lines: Iterable[str], separator: str) -> list[list[str]]:
    lines, delimiter = delimited(lines, separator)
    return list(csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE))


def _most(verdicts: Iterable[bool]) -> bool:
    listed = list(verdicts)
    return 2 * sum(listed) > len(listed)


def _regular_rows(rows: Iterable[Sequence[str]]) -> int:
    return max(Counter(map(len, rows)).values(), default=0)


def _tidiness(rows: Sequence[Sequence[str]]) -> float:
    """The right separator gives rows of one length, and leaves the numbers whole."""
    cells = [cell for row in rows for cell in row]
    in_numbers = sum(len(cell) for cell in cells if read_number(cell)) / max(sum(map(len, cells)), 1)
    return _regular_rows(rows) / len(rows) + in_numbers


def _is_rectangular(lines: Sequence[str], separator: str) -> bool:
    first, *rest = [len(row) for row in _split(lines, separator)] or [0]
    return len(set(rest)) == 1 and rest[0] - first in (0, 1)


def _runs_on(row: Sequence[str]) -> bool:
    """Whether a cell holds one number after another, with fewer words among them than "Jan 1 2000" has."""
    cells = ([*map(is_bare_number, cell.split())] for cell in row if not is_bare_number(cell))
    return any(3 * sum(numbers) > 2 * len(numbers) > 2 for numbers in cells)


def _only_aligns(lines: Sequence[str], character: str) -> bool:
    """Whether spaces separate the numbers, and this character only pads them or marks their decimals."""
    if character == "\t":
        padded = not _is_rectangular(lines, "\t") and _is_rectangular(lines, SPACES)
        return padded or _most(_runs_on(row) and sum(map(is_bare_number, row)) < 2 for row in _split(lines, "\t"))
    rows = _split(lines, SPACES)
    return _most(len(row) > 1 and all(read_number(word) for word in row if character in word) for row in rows)
