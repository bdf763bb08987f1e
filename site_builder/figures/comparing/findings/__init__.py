"""A comparison's result as a table to hand on: each differing feature's means, their difference and a verdict."""

import numpy as np
from msgspec import Struct

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import compared_groups, compared_names, comparison
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.comparing.ranking import (
    TEST_NAMES,
    VERDICT_WORDS,
    Sheet,
    Verdicts,
    measures_sheet,
    p_value,
    ranked,
    ranked_verdicts,
    rule_note,
    scope_note,
    unit_of,
)
from site_builder.lessons import prose
from site_builder.locales import deferred, format_number, gettext, pgettext
from site_builder.pca import Array
from site_builder.pca.compare import LARGE_GAP, STRONG_CORRELATION, THRESHOLDS, Verdict
from site_builder.text.wording import number

NEAREST_MISSES = 5


class Line(Struct):
    """One feature in the table, in words."""

    name: str
    unit: str
    means: list[str]
    higher: int | None  # the group with the clearly higher mean
    difference: str
    interval: str
    gap: str
    p: str
    verdict: str
    test: str


class Data(Contract):
    sheet: Sheet
    important: list[int]  # 0 or 1, by rank
    verdicts: Verdicts


class Content(FigureContent):
    data: Data
    sides: list[tuple[int, int]]  # each group, and its number of rows
    sections: dict[str, list[Line]]  # by title
    alike: int  # features with no evidence of a difference
    scope: str
    rule: str
    is_small: bool
    p_limit: float = THRESHOLDS["default"]
    large_gap: float = LARGE_GAP
    strong: float = STRONG_CORRELATION


def _written(numbers: Array, size: float) -> list[str]:
    """With the same decimals: those that give three digits of `size`, however large the means are beside it."""
    if not 1e-7 < size < 1e12:
        return [number(each) for each in numbers]
    decimals = max(0, 2 - int(np.floor(np.log10(size))))
    return [format_number(each, f"z,.{decimals}f") for each in numbers]


def _line(analysis: Analysis, feature: int, verdict: Verdict) -> Line:
    found, groups = comparison(analysis), compared_groups(analysis)
    means = found.means
    low, high = means.low[feature], means.high[feature]
    numbers = np.array([means.a[feature], means.b[feature], means.difference[feature], low, high])
    mean_a, mean_b, difference, start, end = _written(numbers, max(abs(low), abs(high)))
    # The moderated t can be sure of a shift that one feature's own interval leaves open.
    is_shifted = low > 0 or high < 0 or found.t_p[feature] < THRESHOLDS["means"]
    return Line(
        name=analysis.names[feature],
        unit=unit_of(analysis, feature),
        means=[mean_a, mean_b],
        higher=groups[int(means.difference[feature] < 0)] if is_shifted else None,
        difference=difference,
        interval=pgettext("a range of numbers", "{low} to {high}", low=start, high=end),
        gap=format_number(found.ks.statistic[feature], ".2f"),
        p=p_value(found.p[feature]),
        verdict=str(VERDICT_WORDS[verdict]),
        test=str(TEST_NAMES[found.test(feature)]),
    )


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found, order = comparison(analysis), ranked(analysis)
    important, different, verdicts = found.important(), found.different(), found.verdicts()
    closest = np.argsort(found.raw_p, kind="stable")[: 0 if different.any() else NEAREST_MISSES]
    sections = {
        gettext("Critical: important and different"): order[(important & different)[order]],
        gettext("Different, but not important"): order[(~important & different)[order]],
        gettext("No evidence of a difference. These come closest"): closest,
    }
    a, b = compared_names(analysis)
    return Content(
        title=gettext("Findings: {first} against {second}", first=a, second=b),
        data=Data(measures_sheet(analysis), important[order].astype(int).tolist(), ranked_verdicts(analysis)),
        sides=list(zip(compared_groups(analysis), (found.a.rows, found.b.rows), strict=True)),
        sections={
            title: [_line(analysis, feature, verdicts[feature]) for feature in features]
            for title, features in sections.items()
            if len(features)
        },
        alike=int((~different).sum()),
        scope=scope_note(analysis),
        rule=rule_note(analysis),
        is_small=found.both is not None,
    )


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "A table of the features that differ between {first} and {second}, with their means. "
        "Critical: {critical} of {features}.",
        first="{{ compared(1) }}",
        second="{{ compared(2) }}",
        critical="{{ critical_count }}",
        features="{{ feature_count }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Findings"),
    describe=describe,
    content=content,
    needs=("compare",),
    follows_selection=False,
)
