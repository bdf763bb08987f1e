"""What separates the cells of a text file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from site_builder.tables.cells import is_bare_number, read_number

CHARACTERS = ",;\t|"
SPACES = " "  # any run of spaces and tabs
WIDE_SPACES = "  "  # two or more, so that names may hold single spaces
SAMPLE_LINES = 40
SAMPLE_CHARACTERS = 2000

_QUOTED = re.compile(r'"[^"]*"')
_WIDE_GAP = re.compile(r"[ \t]{2,}|\t")


def is_aligned(separator: str) -> bool:
    return separator in (SPACES, WIDE_SPACES)


def delimited(lines: Iterable[str], separator: str) -> tuple[Iterable[str], str]:
    """The lines with one character between cells, and that character."""
    if not is_aligned(separator):
        return lines, separator
    # numpy.savetxt starts its header with "# ".
    stripped = (line.strip().removeprefix("# ") for line in lines)
    if separator == SPACES:
        return (" ".join(line.split()) + "\n" for line in stripped), " "
    return (_WIDE_GAP.sub("\t", line) + "\n" for line in stripped), "\t"


def find_separator(head: str) -> str:
    if declared := re.match(r'"?sep=(.)"?\n', head):  # Excel's convention
        return declared[1]
    # Titles come first, so the last lines are the typical ones. Separators inside quotes do not count.
    lines = [
        line[:SAMPLE_CHARACTERS] for line in _QUOTED.sub(_one_word, head.replace("\0", "")).split("\n") if line.strip()
    ]
    lines = lines[-SAMPLE_LINES:]
    common = [character for character in CHARACTERS if 2 * sum(character in line for line in lines) > len(lines)]
    if len(common) > 1:
        from clevercsv import Detector  # slow to import, and most files leave nothing to choose

        sample = "\n".join(line.replace('"', "") for line in lines if any(character in line for character in common))
        dialect = Detector().detect(sample, delimiters=common)
        common = [dialect.delimiter if dialect and dialect.delimiter else common[-1]]
    if common == [","] and "," not in lines[0] and all(map(is_bare_number, lines[1:])):
        return ";"  # one column, with decimal commas
    if common and not _only_aligns(lines, common[0]):
        return common[0]
    wide = list(_split(lines, WIDE_SPACES))
    regular = _regular_rows(_split(lines, SPACES))
    better = _regular_rows(wide) > regular or 2 * regular < len(lines)
    if better and _most(len(row) > 1 for row in wide) and not any(map(_runs_on, wide)):
        return WIDE_SPACES
    return SPACES if _most(len(row) > 1 and any(map(read_number, row)) for row in _split(lines, SPACES)) else ";"


def _one_word(quoted: re.Match[str]) -> str:
    return re.sub(r'[\s,;|"]', "", quoted[0]) or "_"


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    lines, delimiter = delimited(lines, separator)
    return csv.reader(lines, delimiter=delimiter, quoting=csv.QUOTE_NONE)


def _most(verdicts: Iterable[bool]) -> bool:
    listed = list(verdicts)
    return 2 * sum(listed) > len(listed)


def _regular_rows(rows: Iterable[Sequence[str]]) -> int:
    return max(Counter(map(len, rows)).values(), default=0)


def _is_rectangular(lines: Sequence[str], separator: str) -> bool:
    first, *rest = [len(row) for row in _split(lines, separator)] or [0]
    return len(set(rest)) == 1 and rest[0] - first in (0, 1)


def _runs_on(row: Sequence[str]) -> bool:
    """Whether a cell holds one number after another."""
    return any(
        is_bare_number(left) and is_bare_number(right) and not is_bare_number(cell)
        for cell in row
        for left, right in pairwise(cell.split())
    )


def _only_aligns(lines: Sequence[str], character: str) -> bool:
    """Whether spaces separate the numbers, and this character only pads them or marks their decimals."""
    rows = list(_split(lines, character))
    if character == "\t":
        padded = not _is_rectangular(lines, "\t") and _is_rectangular(lines, SPACES)
        return padded or _most(_runs_on(row) and sum(map(is_bare_number, row)) < 2 for row in rows)
    words = _split(lines, SPACES)
    return _most(len(row) > 1 and all(read_number(word) for word in row if character in word) for row in words)
