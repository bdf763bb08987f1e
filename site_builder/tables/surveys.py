"""Surveys: answers in words, shared integer scales, and codes far off those scales."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

import numpy as np

from site_builder.tables import answers, headers
from site_builder.tables.columns import Column
from site_builder.tables.options import ReadOptions

LONGEST_SCALE = 11
FEWEST_ANSWERS = 45  # in all, to be sure where a scale ends
# What statistics packages conventionally store for "no answer".
GAP_CODES = frozenset([66, 77, 88, 97, 98, 99, 666, 777, 888, 997, 998, 999, 9998, 9999, 99999])
NEGATIVE_GAP_CODES = frozenset([-66, -77, -88, -97, -98, -99, -888, -999, -9999, -99999])


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    strict: bool  # it is the table's main scale, not a few counts that happen to end alike

    def is_far(self, value: float) -> bool:
        if value in GAP_CODES or value in NEGATIVE_GAP_CODES:
            return True
        if not self.strict or self.low < 0:
            return False
        return value < 0 or (self.low == 1 and (value >= 4 * self.high or (value in (8, 9) and value >= self.high + 2)))


def shared_scales(columns: Sequence[Column]) -> dict[str, Scale]:
    """The columns that share a small integer scale with others, apart from any far-off codes."""
    small = [column for column in columns if column.is_whole and 1 < len(column.levels) <= LONGEST_SCALE + 3]
    spans = {column.name: span for column in small if (span := _span(column))}
    whole = sum(column.is_whole for column in columns)
    series = headers.in_series(column.name for column in small)
    scales: dict[str, Scale] = {}
    for (low, high), sharing in Counter(spans.values()).most_common():
        inside = [
            column for column in small if low <= spans.get(column.name, (-99, 0))[0] and spans[column.name][1] <= high
        ]
        if sharing < 3 and not (high - low >= 3 and (sharing == 2 or len(inside) >= 3)):
            continue
        scale = Scale(
            low, high, strict=2 * len(inside) > whole and sum(len(c.values) for c in inside) >= FEWEST_ANSWERS
        )
        for column in inside:
            first, last = spans[column.name]
            # Nobody need choose the lowest answer, but a column of only 1 and 2 is more likely a group.
            alike = (first, last) == (low, high) or column.name in series or column.kind == "answers"
            alike |= last > low + 2 or (
                last - first > 1
                and not headers.mentions(column.name, headers.GROUPINGS)
                and len(headers.words(column.name)) > 3
            )
            if alike and all(low <= level <= high or scale.is_far(level) for level in column.levels):
                scales.setdefault(column.name, scale)
    return scales


def _span(column: Column) -> tuple[float, float] | None:
    """The lowest and highest value, without those that lie far from the rest."""
    levels = column.levels[(column.levels >= -5) & (column.levels <= 10)]
    while (
        len(levels) > 1
        and levels[-1] in (8, 9)
        and levels[0] > 0
        and levels[levels < 8].max(initial=0) <= levels[-1] - 2
    ):
        levels = levels[:-1]
    if len(levels) > 2 and levels[0] < 0 < levels[1]:
        levels = levels[1:]
    if not len(levels) or np.isin(column.values, levels).mean() < 0.5:
        return None
    return float(levels[0]), float(levels[-1])


def unknown_wordings(columns: Sequence[Column]) -> set[str]:
    """Text columns that draw on the same few words, as a survey's questions do."""
    few = [column for column in columns if column.kind == "text" and 1 < len(column.words) <= LONGEST_SCALE]
    uses = Counter(word for column in few for word in column.words)
    return {column.name for column in few if sum(uses[word] >= 3 for word in column.words) >= 3}


def with_answers(columns: Sequence[Column], options: ReadOptions) -> list[Column]:
    """Columns that share a wording are coded together. One alone, such as low, medium and high, is a label."""
    wordings = [*map(answers.ladder, options.answers), *answers.WORDINGS]
    open_columns = [column for column in columns if column.words and column.name != options.label]
    coded: dict[str, Column] = {}

    numbered = [column for column in open_columns if _share(column, set(filter(answers.numbered, column.words))) > 0.5]
    for column in numbered:
        if len(numbered) > 1 or column.name in options.features:
            style = replace(column.style, numbered=True, units={"": 1.0})
            coded[column.name] = replace(column, kind="answers", style=style)

    while open_columns := [column for column in open_columns if column.name not in coded and not column.numbers]:
        fits = [[c for c in open_columns if _share(c, wording.ranks.keys()) > 0.5] for wording in wordings]
        covered = [
            (index < len(options.answers) and bool(fit), sum(_share(column, wording.ranks.keys()) for column in fit))
            for index, (wording, fit) in enumerate(zip(wordings, fits, strict=True))
        ]
        best = covered.index(max(covered))
        if not (fit := fits[best]):
            break
        codes = wordings[best].codes({word for column in fit for word in column.words})
        sure = len(fit) > 1 or best < len(options.answers) or any(c.kind == "answers" for c in coded.values())
        for column in fit:
            if sure or column.name in options.features or any("agree" in word for word in column.words):
                coded[column.name] = replace(column, kind="answers", style=replace(column.style, answers=codes))
        open_columns = [column for column in open_columns if column not in fit]

    # Yes and no usually mark groups, unless they are all there is.
    checks = [c for c in columns if c.words and not c.numbers and c.words.keys() <= answers.YES_NO.keys()]
    measured = len(coded) + sum(column.kind == "numbers" and column.varies for column in columns)
    for column in checks:
        wanted = column.name in options.features or (len(checks) >= 3 and len(checks) > 2 * measured)
        if wanted and column.name not in (options.label, *coded):
            coded[column.name] = replace(column, kind="answers", style=replace(column.style, answers=answers.YES_NO))
    return [coded.get(column.name, column) for column in columns]


def _share(column: Column, known: Set[str]) -> float:
    return sum(times for word, times in column.words.items() if word in known) / column.words.total()
