"""Importance against difference for every feature, and the ranked list of those that have both."""

from typing import Any

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import comparison
from site_builder.charts.contracts import records
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.figures.comparing.ranking import measured, ranked, scope
from site_builder.pca import Array
from site_builder.pca.compare import STRONG_CORRELATION, THRESHOLDS, Comparison, Measure
from site_builder.pca.solvers import Indices

MOST_COMPONENTS = 20
P_LIMITS = (0.2, 0.1, 0.05, 0.01, 0.001)
PROBABILITY_LIMITS = (0.5, 0.9, 0.95, 0.99, 0.999)


class Options(FigureOptions, frozen=True):
    test: Measure = "ks"  # the measure of difference that it opens with: ks, bayes or cosine


def _tests(found: Comparison, order: Indices) -> dict[Measure, dict[str, Any]]:
    """For each measure: where the features lie along its axis, and their verdicts at each threshold."""
    axes: dict[Measure, tuple[str, Array, float]] = {
        "ks": ("difference: the gap D", found.ks.statistic, 1),
        "bayes": ("difference: log₁₀ of the odds", found.log_odds / np.log(10), 10),
        "cosine": ("difference: 1 − cosine", 1 - found.cosine, 1),
    }
    tests = {}
    for measure, (title, places, least_reach) in axes.items():
        limits, words = (PROBABILITY_LIMITS, "probability >") if measure == "bayes" else (P_LIMITS, "adjusted p <")
        domain = [float(min(0, np.floor(places[order].min()))), float(max(least_reach, np.ceil(places[order].max())))]
        tests[measure] = {
            "axis": {"title": title, "domain": domain},
            "places": places[order].round(3).tolist(),
            "thresholds": [f"{words} {limit}" for limit in limits],
            "usual": limits.index(THRESHOLDS[measure]),
            "verdicts": [np.array(found.verdicts(measure, limit))[order].tolist() for limit in limits],
        }
    return tests


def _rules(found: Comparison, order: Indices) -> list[dict[str, Any]]:
    """Importance with the components that each group keeps, and then with 1, 2, 3… components."""
    kept = " and ".join(dict.fromkeys(str(group.kept) for group in (found.a, found.b)))
    most = min(MOST_COMPONENTS, max(len(found.a.leading), len(found.b.leading)))
    return [
        {
            "label": str(count or f"as kept: {kept}"),
            "importance": found.importance(count)[order].round(3).tolist(),
            "important": found.important(count)[order].astype(int).tolist(),
        }
        for count in (None, *range(1, most + 1))
    ]


def content(analysis: Analysis, options: Options) -> Content:
    found, order = comparison(analysis), ranked(analysis)
    tests, rules = _tests(found, order), _rules(found, order)
    test = tests[options.test]
    points = records(
        feature=order,
        name=[analysis.names[feature] for feature in order],
        gap=[f"{gap:.2f}" for gap in found.ks.statistic[order]],
        difference=test["places"],
        different=found.different(options.test)[order],
        importance=rules[0]["importance"],
        important=found.important()[order],
    )
    choices = {"test": options.test, "threshold": test["usual"], "rule": 0}
    return {
        "datasets": {"points": points},
        "params": choices | {"axis": test["axis"], "pointSize": 60 if len(order) <= 100 else 24},
        "tests": tests,
        "rules": rules,
        "measured": measured(analysis),
        "template": {"scope": scope(analysis), "strong": STRONG_CORRELATION},
    }


FIGURE = Figure(
    title="Critical features",
    description=(
        "A scatter plot of each feature's importance against its difference between the groups, and a ranked list. "
        "By Kolmogorov–Smirnov, {{ critical_count }} of {{ feature_count }} are both important and different."
    ),
    charts=("main",),
    content=content,
    options=Options,
    needs=("compare",),
    follows_selection=False,
)
