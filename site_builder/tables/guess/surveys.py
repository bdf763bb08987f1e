"""Surveys: answers in words, shared integer scales, and codes for a gap that lie far from a column's values."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence, Set
from typing import NamedTuple

from site_builder.tables.cells import number_text
from site_builder.tables.guess import answers, vocabulary
from site_builder.tables.guess.columns import Column
from site_builder.tables.limits import LARGEST_NUMBER
from site_builder.tables.options import ReadOptions
from site_builder.tables.wording import option

LONGEST_SCALE = 11
TICKS = {"no": 0.0, "maybe": 0.5, "yes": 1.0}
FEWEST_ANSWERS = 45  # in all, to be sure where a scale ends
# What statistics packages conventionally store for "no answer".
GAP_CODES = frozenset([66, 77, 88, 97, 98, 99, 666, 777, 888, 997, 998, 999, 9998, 9999, 99999])


class Scale(NamedTuple):
    low: float
    high: float
    strict: bool  # it is the table's main scale, not a few counts that happen to end alike

    def is_far(self, value: float) -> bool:
        if abs(value) in GAP_CODES:
            return True
        if not self.strict or self.low < 0:
            return False
        return value < 0 or (self.low == 1 and (value >= 4 * self.high or (value in (8, 9) and value >= self.high + 2)))


def levels_of(column: Column) -> list[float]:
    return column.profile.levels[0].tolist() if column.profile.levels else []


def shared_scales(columns: Sequence[Column]) -> dict[str, Scale]:
    """The columns that share a small integer scale with others, apart from any far-off codes."""
    whole = [column for column in columns if column.is_whole]
    small = [column for column in whole if 1 < column.variety <= LONGEST_SCALE + 3]
    spans = {column.name: span for column in small if (span := _span(column))}
    series = vocabulary.in_series(column.name for column in small)
    scales: dict[str, Scale] = {}
    for (low, high), sharing in Counter(spans.values()).most_common():
        inside = [c for c in small if c.name in spans and low <= spans[c.name][0] and spans[c.name][1] <= high]
        if sharing < 3 and not (high - low >= 3 and (sharing == 2 or len(inside) >= 3)):
            continue
        scale = Scale(low, high, 2 * len(inside) > len(whole) and sum(c.filled for c in inside) >= FEWEST_ANSWERS)
        for column in inside:
            first, last = spans[column.name]
            # Nobody need choose the lowest answer, but a column of only 1 and 2 is more likely a group.
            alike = (first, last) == (low, high) or column.name in series or last > low + 2
            alike |= last - first > 1 and len(vocabulary.words(column.name)) > 3
            if alike and all(low <= level <= high or scale.is_far(level) for level in levels_of(column)):
                scales.setdefault(column.name, scale)
    return scales


def _span(column: Column) -> tuple[float, float] | None:
    """The lowest and highest value, without those that lie far from the rest."""
    assert column.profile.levels
    values, counts = column.profile.levels
    levels = [level for level in values.tolist() if -5 <= level <= 10]
    highest_answer = max((level for level in levels if level < 8), default=0)
    while len(levels) > 1 and levels[-1] in (8, 9) and levels[0] > 0 and highest_answer <= levels[-1] - 2:
        levels.pop()
    levels = levels[1:] if len(levels) > 2 and levels[0] < 0 < levels[1] else levels
    usual = levels and 2 * counts[(values >= levels[0]) & (values <= levels[-1])].sum() >= counts.sum()
    return (levels[0], levels[-1]) if usual else None


def suspect_codes(column: Column, scale: Scale | None, real: Collection[float]) -> Iterator[tuple[float, str]]:
    """Numbers that likelier mean a gap, each with a message."""
    low, high = column.profile.low, column.profile.high
    causes = {
        code: "is far from the column's other numbers"
        for code in column.profile.sentinels
        if low <= high and max(low / code, high / code) < 0.1
    }
    if scale:
        causes |= dict.fromkeys(
            filter(scale.is_far, levels_of(column)), f"is far off the scale from {scale.low:g} to {scale.high:g}"
        )
    for code in causes.keys() - real:
        na, value = (option(flag, number_text(code)) for flag in ("na", "real"))
        yield code, f"{number_text(code)} {causes[code]}. If it means a gap, add {na}. If it is a value, add {value}."
    if LARGEST_NUMBER < abs(code := float(high if high > -low else low)) < math.inf:
        na = option("na", repr(code))
        yield code, f"{code:g} is beyond the limit of {LARGEST_NUMBER:g}. If it means a gap, add {na}."


def unknown_wordings(columns: Sequence[Column]) -> set[str]:
    """Text columns that draw on the same few words, as a survey's questions do."""
    few = {c.name: c.folded for c in columns if c.kind == "text" and 1 < len(c.cells) <= 2 * LONGEST_SCALE}
    uses = Counter(word for words in few.values() for word in words)
    return {name for name, words in few.items() if sum(uses[word] >= 3 for word in words) >= 3}


def code_answers(columns: Sequence[Column], options: ReadOptions) -> None:
    """Columns that share a wording are coded together. One alone, such as low, medium and high, is a label."""
    by_name = {c.name: c for c in columns if 0 < len(c.cells) <= 4 * LONGEST_SCALE and c.name != options.label}
    words = {name: column.folded for name, column in by_name.items()}
    coded = {name: {word: found[0] for word in own if (found := answers.numbered(word))} for name, own in words.items()}
    coded = {name: codes for name, codes in coded.items() if _share(words[name], codes.keys()) > 0.5}
    # "1. White" and "2. Black" are groups, which no other column shares.
    uses = Counter(word for codes in coded.values() for word in codes)
    is_survey = any(times > 1 for times in uses.values())
    coded = {
        name: codes
        for name, codes in coded.items()
        if name in options.features or (is_survey and not vocabulary.is_just(name, "classes", "groupings"))
    }

    pending = {name: own for name, own in words.items() if name not in coded and not by_name[name].profile.numbers}
    wordings = [*map(answers.ladder, options.answers), *answers.wordings()] if pending else []
    degrees = {name: answers.by_degree(own) for name, own in pending.items()}
    if len({key for found in degrees.values() for key in found.values() if answers.is_answer(key)}) < 2:
        degrees = {name: {} for name in degrees}  # "married" and "not married" are groups

    def keys(name: str, wording: answers.Wording) -> dict[str, str]:
        found = degrees[name] if wording.steps == "chosen" else {word: word for word in words[name]}
        return {word: key for word, key in found.items() if key in wording.ranks and word in words[name]}

    while pending:
        shares = [
            {name: _share(own, keys(name, wording).keys()) for name, own in pending.items()} for wording in wordings
        ]
        fits = [{name: share for name, share in found.items() if share > 0.5} for found in shares]
        best = max(
            range(len(fits)), key=lambda at: (at < len(options.answers) and bool(fits[at]), sum(fits[at].values()))
        )
        if not (fit := fits[best]):
            break
        codes = wordings[best].codes({key for name in fit for key in keys(name, wordings[best]).values()})
        sure = len(fit) > 1 or best < len(options.answers) or bool(coded)
        for name in fit:
            if sure or name in options.features or any(vocabulary.mentions(word, "agreeing") for word in words[name]):
                coded[name] = {word: codes[key] for word, key in keys(name, wordings[best]).items()}
            del pending[name]

    # Yes and no usually mark groups, unless they are all there is.
    ticks = [name for name, own in words.items() if all(vocabulary.is_cell(word, *TICKS) for word in own)]
    measured = len(coded) + sum(column.kind == "numbers" and column.variety > 1 for column in columns) if ticks else 0
    for name in ticks:
        if by_name[name].kind == "text" and (name in options.features or len(ticks) > max(2, 2 * measured)):
            codes = {word: TICKS[tick] for word in words[name] for tick in TICKS if vocabulary.is_cell(word, tick)}
            coded.setdefault(name, codes)
    for name, codes in coded.items():
        by_name[name].kind, by_name[name].answers = "answers", codes


def _share(words: Counter[str], known: Set[str]) -> float:
    return sum(words[word] for word in known) / words.total()
