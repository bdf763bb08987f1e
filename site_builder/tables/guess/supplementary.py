"""Supplementary columns and rows: numbers or groups, which rows, and which other columns could serve."""

import re
from collections.abc import Iterator, Mapping, Sequence

from site_builder.errors import InputError
from site_builder.locales import Message
from site_builder.tables import limits
from site_builder.tables.cells import spelling
from site_builder.tables.guess import bookkeeping, groups
from site_builder.tables.guess.census import FEW_LEVELS
from site_builder.tables.guess.columns import Column
from site_builder.tables.guess.surveys import levels_of
from site_builder.tables.guess.vocabulary import mentions
from site_builder.tables.read.supplementary import too_many_groups
from site_builder.tables.wording import option, quoted

MOST_SUGGESTED = 8
_SPAN = re.compile(r"([0-9]{1,15})(?:[-–:]([0-9]{1,15}))?")


def holds_groups(column: Column, rows: int) -> bool:
    """Words do. Numbers do under a name such as "batch", or where they are only 0 and 1, or 1 and 2."""
    if column.kind == "answers":
        return len({*column.answers.values()}) <= 2
    if column.kind != "numbers":
        return column.kind != "mixed"
    return levels_of(column) in ([0, 1], [1, 2]) or groups.is_group_code(column, rows, {})


def fault_of_groups(column: Column) -> str | None:
    """Why the column cannot serve as groups."""
    if column.is_crowded or column.variety > limits.GROUPS:
        return too_many_groups(column.name)
    if column.variety == column.filled > 2:
        return (
            f"The column {quoted(column.name)} has a different value in every row, so it forms no groups. "
            f"Take it out of --supplementary. To name the rows by it, give {option('row-names', column.name)}."
        )
    return None


def candidates(
    columns: Mapping[str, Column], left_out: Mapping[str, Message], has_index: bool, rows: int
) -> Iterator[str]:
    """The left-out columns that could be supplementary: never IDs, people's names or a tool's records."""
    ignored = [columns[name] for name, reason in left_out.items() if reason == bookkeeping.IGNORED][:100]
    own = bookkeeping.reasons_of(ignored, [*columns], has_index, alone=True)
    numbers = []
    for name, reason in left_out.items():
        column = columns[name]
        if mentions(name, "ids", "long_ids", "births") or (reason == bookkeeping.IGNORED and column not in ignored):
            continue
        found = own.get(name) if reason == bookkeeping.IGNORED else reason
        if found in (bookkeeping.GROUP_TEXT, bookkeeping.CODES, bookkeeping.UNKNOWN_WORDING):
            yield from [name] * (groups.has_few_groups(column, rows) and not mentions(name, "free_text"))
        elif found in (bookkeeping.NUMERIC_DATE, bookkeeping.DATES):  # such as the days of an instrument's runs
            yield from [name] * (column.variety <= FEW_LEVELS and groups.has_few_groups(column, rows))
        elif found in (None, bookkeeping.UNCHOSEN, bookkeeping.OFF_CURVE, bookkeeping.BESIDE):
            numbers.append(name)
    # Many of them are more features, which were left out on purpose.
    yield from (name for name in numbers if len(numbers) <= MOST_SUGGESTED or left_out[name] == bookkeeping.BESIDE)


def rows_meant(entries: Sequence[str], rows: int | None, where: str) -> tuple[tuple[range, ...], frozenset[str]]:
    """The spans of row numbers, and the names. A number past the last of `rows` can only be a name, as 2019 is."""
    spans, names = [], set()
    for entry in map(spelling, entries):
        found = _SPAN.fullmatch(entry)
        if not found or found[1].startswith("0") or (rows is not None and int(found[1]) > rows):
            names.add(entry)
            continue
        first, last = int(found[1]), int(found[2] or found[1])
        if last < first:
            names.add(entry)
        elif rows is not None and last > rows:
            raise InputError(f"{where}: --supplementary-rows {entry} goes past the last row, {rows:,}. Correct it.")
        else:
            spans.append(range(first, last + 1))
    return tuple(spans), frozenset(names)
