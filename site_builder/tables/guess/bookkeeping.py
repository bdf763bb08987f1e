"""Which columns are no measurements. Values alone show that only of a counter and of personal numbers."""

import re
from collections.abc import Sequence

from site_builder.locales import Message
from site_builder.locales.deferred import gettext
from site_builder.tables import limits
from site_builder.tables.guess import people, vocabulary
from site_builder.tables.guess.columns import Column
from site_builder.tables.guess.surveys import unknown_wordings
from site_builder.tables.guess.vocabulary import is_just, mentions

MOST_GROUPS = 50  # for a label that was not asked for
INDEX_HEADERS = ("rownames", "row.names", "Row.names", "Unnamed: 0", "...1")

EMPTY = gettext("empty")
CONSTANT = gettext("the same in every row")
IGNORED = gettext("named in --ignore")
UNCHOSEN = gettext("not named in --features")
HIDDEN = gettext("hidden in the workbook; --features, --label or --row-names can use it")
FROM_TOOL = gettext("the survey tool's own record; --features or --label can use it")
COUNTER = gettext("a row counter; --features can include it")
IDENTIFIER = gettext("an ID, not a measurement; --features can include it")
LONG_NUMBERS = gettext("long numbers of one length, as IDs and phone numbers are; --features can include it")
NUMERIC_DATE = gettext("a date or time; --features can include it")
CODES = gettext("group codes; --label can color by it, and --features can include it")
OFF_CURVE = gettext("not part of the curve that the numeric headers form; --features can include it")
BESIDE = gettext("it describes the samples; --supplementary shows it against the components")
KEY = gettext("the samples’ names or numbers; --row-names would publish them")
DATES = gettext("dates or times")
MIXED = gettext("a mix of numbers and many different words; --features can include it once it holds only numbers")
UNKNOWN_WORDING = gettext("answers in an unknown wording; the key `answers` in lesson.toml can give their order")
PERSONAL = gettext("may hold names or addresses; --label or --row-names would publish it")
GROUP_TEXT = gettext("text; --label can color by it")
MANY_GROUPS = gettext("text with many different values; --label can color by up to {most}", most=limits.GROUPS)
ROW_TEXT = gettext("text that differs from row to row; --row-names would publish it")
# These offer --features, which cannot take what describes the samples of a turned or pivoted table.
OF_NUMBERS = (COUNTER, IDENTIFIER, LONG_NUMBERS, NUMERIC_DATE, CODES, MIXED)

# "custid", but not "acid", "fluid" or "paid"
_ID_ENDING = re.compile(r"(?<![aou])(?<!ac|ap|ar|ip|ol|al|am|um|ov|br|gr)id$")


def is_index(name: str, names: Sequence[str], has_index: bool) -> bool:
    """Whether the column is the one in which R or pandas wrote the rows' names."""
    return name in INDEX_HEADERS or (has_index and name == names[0])


def reasons_of(
    columns: Sequence[Column], names: Sequence[str], has_index: bool, alone: bool = False
) -> dict[str, Message]:
    """`names` are all of the table's, in order. With `alone`, the columns are not those that the PCA rests on."""
    unknown, series, reasons = unknown_wordings(columns), vocabulary.in_series(names if columns else ()), {}
    for column in columns:
        name, profile, reason = column.name, column.profile, None
        if profile.low >= profile.high or column.kind != "numbers":
            reason = {0: EMPTY, 1: CONSTANT}.get(column.variety)
        if not reason and column.kind not in ("numbers", "answers"):
            reason = UNKNOWN_WORDING if name in unknown else _text_reason(column)
        elif not reason and column.kind == "numbers" and name not in series:
            # R's read.csv calls an unnamed column X.
            by_r = name == "X" and "X" in names[:2] and "Y" not in names and _never_repeats(column)
            is_counter = column.is_whole and (by_r or is_index(name, names, has_index))
            reason = COUNTER if is_counter else _number_reason(column, name in names[:2])
        if reason:
            reasons[name] = reason
    return reasons if alone else _without_false_alarms(reasons, columns)


def coordinates(features: Sequence[Column]) -> list[str]:
    """By their names. An x and a y may as well be sizes, unless they lie far from 0, as those of a map's grid do."""

    def is_one(column: Column) -> bool:
        words = [word for word in vocabulary.words(column.name) if word not in vocabulary.entries("coordinate_units")]
        if words in (["x"], ["y"]):
            return column.profile.low > max(1e4, (column.profile.high - column.profile.low))
        return len(words) == 1 and words[0] in vocabulary.entries("coordinates")

    found = [column.name for column in features if is_one(column)]
    return found if len(found) <= 4 else []


def _text_reason(column: Column) -> Message:
    if column.kind != "text":
        return DATES if column.kind == "dates" else MIXED
    if not column.is_crowded and people.are_people(column.name, column.cells):
        return PERSONAL
    if column.is_crowded or column.variety > column.filled / 2:
        return ROW_TEXT
    return GROUP_TEXT if column.variety <= MOST_GROUPS else MANY_GROUPS


def _number_reason(column: Column, leading: bool) -> Message | None:
    name, profile = column.name, column.profile
    if mentions(name, "dates", "calendar", "times") and _is_date(column, leading):
        return NUMERIC_DATE
    if not column.is_whole or name in ("x", "y", "z"):
        return None
    if _is_named_as_id(column, leading):
        return IDENTIFIER
    if _counts_from_one(column) and not _names_a_quantity(column):
        return COUNTER
    is_long = profile.padded or (profile.low >= 1e6 and _has_one_length(column))
    varied = column.variety >= min(profile.numbers / 4, 200)
    return LONG_NUMBERS if is_long and varied and not _names_a_quantity(column) else None


def _has_one_length(column: Column) -> bool:
    return len(f"{column.profile.low:.0f}") == len(f"{column.profile.high:.0f}")


def _is_date(column: Column, leading: bool) -> bool:
    words, profile = vocabulary.words(column.name), column.profile
    if len(words) <= 3 and "to" not in words and mentions(words[-1] + f" {words[0]}" * column.is_whole, "dates"):
        return True
    if mentions(words[0], "times"):  # a clock, whose even steps put its mean halfway
        off_center = abs(profile.total / profile.numbers - (profile.low + profile.high) / 2)
        return leading and _never_repeats(column) and off_center < 1e-4 * (profile.high - profile.low)
    years = mentions(column.name, "calendar") and profile.low >= 1800 and profile.high <= 2200
    return column.is_whole and (years or is_just(column.name, "calendar"))


def _is_named_as_id(column: Column, leading: bool) -> bool:
    name, profile, last = column.name, column.profile, "".join(vocabulary.words(column.name)[-1:])
    if re.match(r"NO[0-9]?\b", name):  # a gas
        return False
    if mentions(name, "ids") or is_just(name, "counters") or name in ("#", "№") or last == "code":
        return True
    if mentions(name, "long_ids") and profile.total >= 1000 * profile.numbers:
        return True
    # "Trees" and "copy number" may count things, so the numbers must look like IDs too.
    serial = profile.low >= 1000 and _has_one_length(column) and _never_repeats(column)
    if leading and is_just(name, "things", "people", "counters") and not mentions(name, "classes", "groupings"):
        return serial or column.is_numbering
    ends_so = last == "no" or last.endswith(("key", "号", *vocabulary.entries("id_endings"))) or _ID_ENDING.search(last)
    return bool(ends_so or is_just(name, "things", "people")) and (
        serial or (leading and bool(ends_so) and _never_repeats(column))
    )


def _never_repeats(column: Column) -> bool:
    return not column.profile.levels or column.variety > 0.9 * column.profile.numbers


def _counts_from_one(column: Column) -> bool:
    """Or from 0. Deleted rows may leave holes."""
    profile, size = column.profile, column.profile.high - column.profile.low + 1
    if profile.low not in (0, 1) or not 5 <= profile.numbers <= size + len(profile.sentinels) <= 1.25 * profile.numbers:
        return False
    if profile.levels:
        return column.variety == profile.numbers and (size == profile.numbers or size >= 20)
    return profile.total == profile.numbers * (2 * profile.low + profile.numbers - 1) / 2


def _names_a_quantity(column: Column) -> bool:
    """By a word, by a unit, or by being a number itself, such as a year."""
    name, units = column.name, column.profile.units
    by_unit = units.total() > units[""] + units["0"] or any(map(vocabulary.is_unit, re.findall(r"\((.*)\)", name)))
    by_word = mentions(re.sub(r"(?i)\b(n|num|nb)(\b|_)", "", name), "amounts")
    return by_unit or by_word or name[0].isdigit()


def _without_false_alarms(reasons: dict[str, Message], columns: Sequence[Column]) -> dict[str, Message]:
    used = [column for column in columns if column.name not in reasons]
    index, restored = {*INDEX_HEADERS, "#1", "X"}, set()
    # In a small table of two columns, 1, 2, 3 is data. So are several columns of ranks.
    if len(used) < 2 or sum(why == COUNTER and name not in index for name, why in reasons.items()) > 1:
        restored.add(COUNTER)
    # Among many large measurements, such as peak areas, some have one length by chance.
    large = sum(column.is_whole and column.profile.high >= 1e6 and not _names_a_quantity(column) for column in used)
    if large >= max(3, [*reasons.values()].count(LONG_NUMBERS)):
        restored.add(LONG_NUMBERS)
    return {name: reason for name, reason in reasons.items() if reason not in restored or name in index}
