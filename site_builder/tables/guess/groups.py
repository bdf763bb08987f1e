"""Which column is the likeliest label, and which of its cells are one group or a gap."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from site_builder.locales import Message
from site_builder.locales.deferred import gettext
from site_builder.tables.cells import GAPS, clean, fold, number_text, spelling
from site_builder.tables.guess import bookkeeping, vocabulary
from site_builder.tables.guess.bookkeeping import MOST_GROUPS
from site_builder.tables.guess.census import FEW_LEVELS
from site_builder.tables.guess.columns import Column
from site_builder.tables.guess.surveys import Scale, levels_of
from site_builder.tables.guess.vocabulary import is_just, mentions
from site_builder.tables.options import ReadOptions
from site_builder.tables.schema import MISSING_GROUP, Check, Label, Question, Remark
from site_builder.tables.wording import cited, option, quoted

LONGEST_GROUP_NAME = 80
_DITTO = re.compile(r"[\"“”„〃]|''|-\"-")
# NA is North America beside EU, and Na is sodium beside Ca.
_NA_BESIDE = {"NA": "[A-Z]{2,5}", "Na": "[A-Z][a-z]?"}
_GENOTYPE = re.compile(r"(([a-z])([/ ]?\2)+[/ ]?)+")


def has_few_groups(column: Column, rows: int) -> bool:
    room = column.filled - 1 if is_just(column.name, "classes") else column.filled / 2
    return 2 <= column.variety <= min(MOST_GROUPS, room) and 2 * column.filled >= rows


def is_group_code(column: Column, rows: int, scales: Mapping[str, Scale]) -> bool:
    """Whether a few integers stand for groups, going by the column's name."""
    name = column.name
    if not column.is_whole or not mentions(name, "classes", "groupings") or mentions(name, "amounts"):
        return False
    named = len(vocabulary.words(name)) <= 2 and (name not in scales or is_just(name, "classes"))
    few = column.variety <= FEW_LEVELS or column.is_numbering or is_just(name, "classes", "groupings")
    return named and few and has_few_groups(column, rows)


def likeliest_label(
    columns: Sequence[Column],
    reasons: Mapping[str, Message],
    rows: int,
    scales: Mapping[str, Scale],
    wanted: Sequence[str],
) -> Column | None:
    """`wanted` are the groups that `compare` names."""

    def has_wanted(column: Column) -> bool:
        return bool(wanted) and {*map(fold, wanted)} <= {
            *map(fold, [*column.cells, *map(number_text, levels_of(column))])
        }

    def may_be_label(column: Column) -> bool:
        name, reason = column.name, reasons.get(column.name)
        if reason in (bookkeeping.GROUP_TEXT, bookkeeping.ROW_TEXT) and has_few_groups(column, rows):
            prose = mentions(name, "free_text", "ids") and not mentions(name, "classes", "groupings")
            return not prose and sorted(map(len, column.cells))[len(column.cells) // 2] <= LONGEST_GROUP_NAME
        if reason or not column.is_whole or name in scales:
            return reason == bookkeeping.CODES
        few = column.variety <= FEW_LEVELS and has_few_groups(column, rows)
        return few and (is_just(name, "outcomes") or (column.variety == len(wanted) and has_wanted(column)))

    def rank(column: Column) -> tuple[bool, ...]:
        is_class, is_text = mentions(column.name, "classes"), column.kind == "text"
        return has_wanted(column), column.name in reasons, is_class, is_text, column.variety <= FEW_LEVELS

    return max(filter(may_be_label, columns), key=rank, default=None)


def class_column(measured: Sequence[Column], rows: int) -> Column | None:
    """With no header to go by: a few codes at the table's edge, in groups of like size, that no other column shares."""

    def is_even(column: Column) -> bool:
        if not column.is_whole or not column.profile.levels or not has_few_groups(column, rows):
            return False
        levels, sizes = column.profile.levels
        consecutive = levels[-1] - levels[0] < len(levels) <= 30
        return sizes.min() >= 3 and (
            len(levels) == 2 or ((consecutive or len(levels) == 3) and sizes.max() <= 3 * sizes.min())
        )

    even = [column for column in measured if is_even(column)] if len(measured) >= 3 else []
    shared = Counter(tuple(levels_of(column)) for column in even)
    edges = [column for column in even if column in (measured[0], measured[-1]) and shared[(*levels_of(column),)] == 1]
    return min(reversed(edges), key=lambda column: column.variety, default=None)


def may_be_codes(features: Sequence[Column], first: str, rows: int, scales: Mapping[str, Scale]) -> Iterator[str]:
    """Features that may number something: as evenly as a design does, or in a place where codes stand."""
    series = vocabulary.in_series(column.name for column in features if column.is_whole)
    found = []
    for column in features:
        name, levels = column.name, column.profile.levels
        if name == first and vocabulary.names_things(first):
            yield first
        elif levels and column.is_whole and name not in scales and name not in series and column.variety <= rows / 2:
            at_edge = name == first or (name.startswith("#") and column is features[-1])
            is_even = len(levels[0]) > 2 and np.ptp(levels[1]) <= max(1, levels[1].max() / 10)
            found += [name] * bool(is_even or (at_edge and column.is_numbering))
    if len(found) <= max(3, len(features) / 4):
        yield from (name for name in found if not mentions(name, "amounts"))


def label_of(column: Column, rows: int, where: str, options: ReadOptions) -> tuple[Label, list[Remark]]:
    """The label, and what there is to say of it."""
    cells, real = Counter[str](), {*map(fold, options.real)}
    for cell, times in (column.profile.words + column.profile.lettered).items():
        cells[spelling(cell)] += times
    gaps = (GAPS - real - ({"-", "−"} if "+" in cells else set())) | options.gap_codes | {MISSING_GROUP}
    groups = sorted(cell for cell in cells if fold(cell) not in gaps)
    remarks: list[Remark] = []
    for cell in sorted(cell for cell in cells if fold(cell) in gaps - options.gap_codes and cell[:1].isalpha()):
        slots = {"column": cited(column.name), "cell": cited(cell)}
        among_codes = cell in _NA_BESIDE and all(re.fullmatch(_NA_BESIDE[cell], group) for group in groups)
        if among_codes and len(groups) > 1 and options.version > 1:
            gaps -= {"na"}
            text = gettext(
                "In {column}, {cell} was read as a group. If it means a gap, give {option}.",
                **slots,
                option=option("na", cell),
            )
            remarks.append(Check("group_or_gap", text))
        elif 10 * cells[cell] >= rows:
            text = gettext(
                "In {column}, {cell} was read as a gap. If it is a group, give {option}.",
                **slots,
                option=option("real", cell),
            )
            remarks.append(Check("group_or_gap", text))
    for cell in groups:
        if fold(cell) not in real and (_DITTO.fullmatch(cell) or vocabulary.is_cell(cell, "ditto")):
            fix = f"Write its group out, or give {option('real', cell)}."
            remarks.append(
                Question(where, "ditto", f"In {quoted(column.name)}, a line has the ditto mark {cell}. {fix}")
            )
    spellings, said = _spellings(Counter({cell: n for cell, n in cells.items() if fold(cell) not in gaps}), options)
    return Label(column.name, gaps, spellings), remarks + said


def _spellings(cells: Counter[str], options: ReadOptions) -> tuple[dict[str, str], list[Remark]]:
    """In a word, case is only how it was typed. In a symbol, such as Aa or mM, it is the meaning."""
    alike: dict[str, list[str]] = {}
    for cell in sorted(cells, key=lambda cell: (-cells[cell], cell)):
        alike.setdefault(fold(cell), []).append(cell)
    spellings, apart, remarks = dict[str, str](), list[str](), list[Remark]()
    for key, (usual, *others) in sorted(alike.items()):
        typed = all(cell in (cell.lower(), cell.upper(), cell.title(), cell.capitalize()) for cell in (usual, *others))
        is_word = (options.version == 1 or (typed and sum(map(str.isalpha, key)) > 2)) and not _GENOTYPE.fullmatch(key)
        if options.spellings == "merge" or (is_word and not options.spellings):
            spellings |= dict.fromkeys(others, usual)
        elif others and not options.spellings and not (_GENOTYPE.fullmatch(key) and len(others) > 1):
            apart += [usual, *others]
    if spellings:
        merged = cited(*sorted({*spellings.values()}), most=6)
        remarks.append(
            gettext(
                "Spellings that differ only in case are one group: {groups}; --spellings keep parts them.",
                groups=merged,
            )
        )
    if apart:
        text = gettext(
            "These were read as different groups: {groups}. If case means nothing, give --spellings merge.",
            groups=cited(*apart, most=6),
        )
        remarks.append(Check("spelling", text))
    return spellings, remarks


def resolve_group(name: str, label: Label, column: Column) -> str:
    """A group as an option spells it. Case matters only where it tells groups apart."""
    groups = {label.group(cell) for cell in column.cells}
    alike = [group for group in groups if fold(group) == fold(clean(name))]
    return alike[0] if len(alike) == 1 else label.group(name)
