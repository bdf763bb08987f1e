"""Importance against difference for every feature, and the ranked list of those that have both."""

from typing import Literal

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import comparison
from site_builder.charts.contracts import Contract, records
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.comparing.ranking import Sheet, Verdicts, measures_sheet, ranked, ranked_verdicts, scope_note
from site_builder.lessons import prose
from site_builder.locales import Message, deferred, format_number, gettext
from site_builder.pca import Array
from site_builder.pca.compare import STRONG_CORRELATION, THRESHOLDS, Comparison, Measure
from site_builder.pca.solvers import Indices

MOST_COMPONENTS = 20
P_LIMITS = (0.2, 0.1, 0.05, 0.01, 0.001)
PROBABILITY_LIMITS = (0.5, 0.9, 0.95, 0.99, 0.999)


class Options(FigureOptions, frozen=True):
    test: Measure = "default"  # the measure of difference that it opens with: default, means, ks, bayes or cosine


class Point(Contract):
    feature: int
    name: str
    gap: str
    difference: float
    different: bool
    importance: float
    important: bool


class Axis(Contract):
    title: str
    domain: list[float]


class Test(Contract):
    """One measure of difference. Lists of features are by rank."""

    axis: Axis
    measure: Literal["means", "ks", "bayes", "cosine"]  # that the axis shows
    places: list[float]  # along the axis
    thresholds: list[str]
    saved_thresholds: list[str]  # in English, for the CSV
    verdicts: list[Verdicts]  # at each threshold


class Rule(Contract):
    """Importance, with some number of components."""

    label: str
    saved_label: str  # in English, for the CSV
    importance: list[float]
    important: list[int]  # 0 or 1


class Datasets(Contract):
    points: list[Point]


class Params(Contract):
    test: Measure
    threshold: int
    rule: int
    axis: Axis
    point_size: int


class Data(Contract):
    tests: dict[Measure, Test]
    rules: list[Rule]
    sheet: Sheet


class Content(FigureContent):
    params: Params
    datasets: Datasets
    data: Data
    scope: str
    strong: float
    is_small: bool


def _limits(measure: Measure) -> tuple[float, ...]:
    return PROBABILITY_LIMITS if measure == "bayes" else P_LIMITS


def _threshold(measure: Measure, limit: float) -> Message:
    if measure == "bayes":
        return deferred.gettext("probability > {limit}", limit=limit)
    # Translators: A p-value, adjusted for the number of features tested.
    return deferred.gettext("adjusted p < {limit}", limit=limit)


def _tests(analysis: Analysis) -> dict[Measure, Test]:
    found, order = comparison(analysis), ranked(analysis)
    gap = (gettext("difference: the gap D"), found.ks.statistic[order], 1.0)
    effects = np.abs(found.mean_tests.effect[order])
    widest = effects[np.isfinite(effects)].max(initial=1)
    means = (gettext("difference: of the means, in SD"), effects.clip(max=widest), 1.0)
    axes: dict[Measure, tuple[str, Array, float]] = {
        "default": means if found.both else gap,
        "means": means,
        "ks": gap,
        "bayes": (gettext("difference: log₁₀ of the odds"), found.log_odds[order] / np.log(10), 10),
        "cosine": (gettext("difference: 1 − cosine"), 1 - found.cosine[order], 1),
    }
    tests = {}
    for measure, (title, places, least_reach) in axes.items():
        thresholds = [_threshold(measure, limit) for limit in _limits(measure)]
        domain = [float(min(0, np.floor(places.min()))), float(max(least_reach, np.ceil(places.max())))]
        tests[measure] = Test(
            axis=Axis(title, domain),
            measure=measure if measure != "default" else "means" if found.both else "ks",
            places=places.round(3).tolist(),
            thresholds=[str(each) for each in thresholds],
            saved_thresholds=[each.english for each in thresholds],
            verdicts=[ranked_verdicts(analysis, measure, limit) for limit in _limits(measure)],
        )
    return tests


def _rules(found: Comparison, order: Indices) -> list[Rule]:
    """With the components that each group keeps, and then with 1, 2, 3… components."""
    kept = deferred.listing(dict.fromkeys(group.kept for group in found.deciding))
    # Translators: The numbers of components that the two groups keep, such as "3 and 4".
    as_kept = deferred.gettext("as kept: {counts}", counts=kept)
    most = min(MOST_COMPONENTS, max(len(group.leading) for group in found.deciding))
    return [
        Rule(
            label=str(count or as_kept),
            saved_label=str(count or as_kept.english),
            importance=found.importance(count)[order].round(3).tolist(),
            important=found.important(count)[order].astype(int).tolist(),
        )
        for count in (None, *range(1, most + 1))
    ]


def content(analysis: Analysis, options: Options) -> Content:
    found, order = comparison(analysis), ranked(analysis)
    tests, rules = _tests(analysis), _rules(found, order)
    test, usual = tests[options.test], _limits(options.test).index(THRESHOLDS[options.test])
    points = records(
        Point,
        feature=order,
        name=[analysis.names[feature] for feature in order],
        gap=[format_number(gap, ".2f") for gap in found.ks.statistic[order]],
        difference=test.places,
        different=found.different(options.test)[order],
        importance=rules[0].importance,
        important=found.important()[order],
    )
    return Content(
        params=Params(options.test, usual, rule=0, axis=test.axis, point_size=60 if len(order) <= 100 else 24),
        datasets=Datasets(points),
        data=Data(tests, rules, measures_sheet(analysis)),
        scope=scope_note(analysis),
        strong=STRONG_CORRELATION,
        is_small=found.both is not None,
    )


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "A scatter plot of each feature's importance against its difference between the groups, and a ranked list. "
        "Of {features}, {count} is both important and different.",
        "A scatter plot of each feature's importance against its difference between the groups, and a ranked list. "
        "Of {features}, {count} are both important and different.",
        "critical_count()",
        features="{{ feature_count }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Critical features"),
    describe=describe,
    charts=("main",),
    content=content,
    options=Options,
    needs=("compare",),
    follows_selection=False,
)
