"""Which columns are not measurements, and which one is the likeliest label."""

import re
from collections.abc import Mapping, Sequence, Set

import numpy as np

from site_builder.tables import headers
from site_builder.tables.arrays import distinct
from site_builder.tables.cells import clean, fold
from site_builder.tables.columns import MOST_CODES, Column
from site_builder.tables.given_names import share_of_people
from site_builder.tables.headers import is_just, mentions, only_says
from site_builder.tables.surveys import Scale

MOST_GROUPS = 50  # for a label that was not asked for
LONGEST_GROUP_NAME = 80

BY_FEATURES = "--features can include it"
EMPTY = "empty"
CONSTANT = "the same in every row"
COUNTER = f"a row counter; {BY_FEATURES}"
IDENTIFIER = f"an ID, not a measurement; {BY_FEATURES}"
NUMERIC_DATE = f"a date or time; {BY_FEATURES}"
CODES = "group codes; --label can color by it, and --features can include it"
PERSONAL = "may hold names or addresses; --label or --row-names would publish it"

_FULL_NAME = re.compile(r"(\w[^\W\d_]*['’.-]?[^\W\d_]*\.?,? ){1,3}\w[^\W\d_]*['’.-]?[^\W\d_]*\.?")
# "custid", but not "acid", "fluid" or "paid"
_ID_ENDING = re.compile(r"(number|nummer|(?<![aou])(?<!ac|ap|ar|ip|ol|al|am|um|ov|br|gr)id)$")
_CONTACT = re.compile(r"\S@\S+\.\S|^[0-9]{1,3}(\.[0-9]{1,3}){3}$|^\+?[0-9][0-9 ()-]{8,}$")


def bookkeeping(column: Column, *, first: bool) -> str | None:
    """Why a column of numbers counts, identifies or dates the rows, if it does."""
    if column.kind != "numbers" or len(column.values) < 3:
        return None
    if _is_date(column):
        return NUMERIC_DATE
    if not column.is_whole or column.name in ("x", "y", "z"):
        return None
    if _is_counter(column, first=first):
        return COUNTER
    return IDENTIFIER if _is_named_as_id(column) or _looks_like_ids(column, first=first) else None


def _is_date(column: Column) -> bool:
    words, values = headers.words(column.name), column.values
    if (
        0 < len(words) <= 3
        and "to" not in words
        and (words[-1] in headers.DATES or (words[0] in headers.DATES and column.is_whole))
    ):
        return True
    if words[:1] == ["time"] and _steps_evenly(column):
        return True
    if not column.is_whole:
        return False
    low, high = column.levels[0], column.levels[-1]
    years = mentions(column.name, headers.CALENDAR) and low >= 1800 and high <= 2200
    days = low >= 18000101 and high <= 22001231 and (values % 100 <= 31).all() and (values // 100 % 100 <= 12).all()
    unix = any(1e9 * unit < low < high < 2.2e9 * unit for unit in (1, 1000)) and mentions(column.name, headers.MOMENTS)
    return bool(years or days or unix or is_just(column.name, headers.CALENDAR))


def _is_counter(column: Column, *, first: bool) -> bool:
    """It may restart in each group, skip deleted rows, or count in tens."""
    rows = len(column.values)
    if rows >= 5 and np.mean(np.diff(column.values) == 1) >= 0.8:
        return True
    shuffled = len(column.levels) == rows == np.ptp(column.levels) + 1 and column.levels[0] in (0, 1)
    return rows >= 10 and first and (_steps_evenly(column) or (shuffled and "rank" not in column.name.casefold()))


def _is_named_as_id(column: Column) -> bool:
    name, last = column.name, headers.words(column.name)[-1:]
    if re.match(r"NO[0-9]?\b", name):  # a gas
        return False
    if mentions(name, headers.IDS) or is_just(name, headers.COUNTERS) or name in ("#", "№") or last == ["code"]:
        return True
    if mentions(name, headers.LONG_IDS) and np.median(column.values) >= 1000:
        return True
    numbering = last in (["no"], ["nr"], ["key"]) or _ID_ENDING.search(name.casefold())
    return bool(numbering) and len(column.levels) > 0.9 * len(column.values)


def _looks_like_ids(column: Column, *, first: bool) -> bool:
    values, (low, high) = column.values, column.levels[[0, -1]]
    # Measurements this close together would repeat. Ranks do not, but they stop at the number of rows.
    if 20 <= len(values) == len(column.levels) < high and high - low < len(values) ** 2 / 20:
        return True
    unnamed = first and column.name.startswith("#") and len(column.levels) > 0.9 * len(values)
    return bool(unnamed and np.median(values) >= 100_000) or _is_zero_padded(column)


def _steps_evenly(column: Column) -> bool:
    steps = np.diff(column.values)
    return bool(steps[0] > 0 and np.allclose(steps, steps[0], rtol=0.05))


def _is_zero_padded(column: Column) -> bool:
    texts = [text for text in distinct(column.cells.slice(0, 100))[0] if text.isdecimal()]
    return len(set(map(len, texts))) == 1 and any(len(text) >= 5 and text[0] == "0" for text in texts)


def has_contacts(column: Column) -> bool:
    return any(_CONTACT.search(word) for word in column.words)


def is_personal(column: Column) -> bool:
    """Errs on the side of not publishing: "New York" looks like a name unless the header says "city"."""
    name = column.name
    # The last word decides: "student group" holds groups, and "course instructor" holds people.
    grouping = mentions(name, headers.GROUPINGS) and headers.PEOPLE.isdisjoint(headers.words(name)[-1:])
    if has_contacts(column) or (mentions(name, headers.PEOPLE) and not grouping):
        return True
    if share_of_people(column.words) > (0.5 if grouping else 0.2):
        return True
    if grouping:
        return False
    texts = [clean(text) for text in column.spellings]
    full_names = [
        text for text in texts if _FULL_NAME.fullmatch(text) and text[0].isupper() and text.split()[-1][0].isupper()
    ]
    initials = {text.split()[0] for text in full_names}  # "Iris Setosa" and "Iris Virginica" are not people
    named = not headers.NAMES.isdisjoint(headers.words(name))
    return named or (len(full_names) > 0.6 * len(texts) and len(initials) > 1)


def text_reason(column: Column) -> str:
    if column.kind == "dates":
        return "dates or times"
    if column.kind == "mixed":
        return "a mix of numbers and many different words; --features can include it once it holds only numbers"
    if is_personal(column):
        return PERSONAL
    if column.variety <= MOST_GROUPS and 2 * column.variety <= column.spellings.total():
        return "text; --label can color by it"
    return "text that differs from row to row; --row-names would publish it"


def is_group_code(column: Column, scales: Mapping[str, Scale]) -> bool:
    """Whether a few integers stand for groups, going by the column's name."""
    if not column.is_whole or column.kind != "numbers" or mentions(column.name, headers.AMOUNTS):
        return False
    if column.name in scales and not only_says(column.name, headers.CLASSES):
        return False
    named = mentions(column.name, headers.GROUPINGS) and len(headers.words(column.name)) <= 2
    return named and _has_few_groups(column, MOST_GROUPS)


def _has_few_groups(column: Column, most: int) -> bool:
    filled = len(column.values) if column.is_numeric else column.spellings.total()
    room = filled if only_says(column.name, headers.CLASSES) and column.variety < filled else filled / 2
    return 2 <= column.variety <= min(most, room) and 2 * filled >= len(column.cells)


def likeliest_label(
    columns: Sequence[Column], measured: Sequence[Column], scales: Mapping[str, Scale], wanted: Set[str]
) -> Column | None:
    """`measured` are the columns that would otherwise be features. `wanted` are groups that the label must have."""
    candidates = [column for column in columns if _is_text_label(column) or is_group_code(column, scales)]
    if not candidates and (codes := _unnamed_codes(columns, measured, scales)):
        candidates = [codes]

    def rank(column: Column) -> tuple[bool, ...]:
        return (
            wanted <= set(map(fold, column.spellings)),
            mentions(column.name, headers.CLASSES),
            not column.is_numeric,
            column.variety <= MOST_CODES,
        )

    return max(candidates, key=rank, default=None)


def _is_text_label(column: Column) -> bool:
    if column.kind != "text" or not _has_few_groups(column, MOST_GROUPS) or is_personal(column):
        return False
    if mentions(column.name, headers.FREE_TEXT | headers.IDS) and not mentions(column.name, headers.GROUPINGS):
        return False
    lengths = sorted(map(len, column.spellings))
    return lengths[len(lengths) // 2] <= LONGEST_GROUP_NAME


def _unnamed_codes(columns: Sequence[Column], measured: Sequence[Column], scales: Mapping[str, Scale]) -> Column | None:
    """A few integers at the table's edge, or the only such column among real measurements."""
    series = headers.in_series(column.name for column in measured)
    few = [column for column in measured if column.is_whole and _has_few_groups(column, 30)]
    codes = [
        column
        for column in few
        if column in columns and column.name not in series and _could_be_codes(column)
        if column.name not in scales or _stands_apart(column, few, scales[column.name])
        if column.variety <= 10 or len(few) == 1
    ]
    if len(measured) < 3:
        return None
    edges = [column for column in (measured[-1], measured[0]) if column in codes]
    if len(edges) == 2:
        return min(edges, key=lambda column: (not _is_balanced(column), column.variety))
    return edges[0] if edges else codes[0] if len(few) == len(codes) == 1 and codes[0].variety <= 6 else None


def _stands_apart(column: Column, others: Sequence[Column], scale: Scale) -> bool:
    """With no header to go by, classes differ from counts or ratings in the same range by their even sizes."""
    if not column.name.startswith("#") or (scale.strict and column.variety > 2):
        return False
    alike = [other for other in others if np.array_equal(other.levels, column.levels) and _is_balanced(other)]
    return alike == [column]


def _is_balanced(column: Column) -> bool:
    sizes = np.unique_counts(column.values).counts
    return bool(sizes.max() <= 3 * sizes.min())


def _could_be_codes(column: Column) -> bool:
    """Codes are consecutive unless there are only two or three, and more than one of them is in real use."""
    sizes = np.sort(np.unique(column.values, return_counts=True)[1])
    consecutive = np.ptp(column.levels) < len(sizes) and (len(sizes) <= 10 or column.levels[0] in (0, 1))
    used = len(sizes) > 1 and sizes[-2] >= 3 and sizes.mean() >= 3
    named_amount = mentions(column.name, headers.AMOUNTS)
    return bool(column.kind == "numbers" and used and (consecutive or len(sizes) <= 3) and not named_amount)


def repeats_label(column: Column, label: Column) -> bool:
    """Whether the column only renumbers the label's groups, which would leak them into the PCA."""
    if len(column.cells) != len(label.cells):
        return False
    if not column.is_whole or column.variety != label.variety or 3 * label.variety > len(label.cells):
        return False
    pairs = np.column_stack([distinct(column.cells)[1], distinct(label.cells)[1]])
    return len(np.unique(pairs, axis=0)) == int(pairs.max()) + 1
