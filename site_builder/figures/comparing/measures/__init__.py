"""Every feature by four measures of difference, with what each measure means and where it misleads."""

from msgspec import Struct

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import comparison
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.comparing.ranking import p_phrase, ranked, scope_note
from site_builder.lessons import prose
from site_builder.locales import deferred, format_number
from site_builder.pca.compare import THRESHOLDS, Measure


class Cell(Struct):
    size: str
    p: str | None
    different: bool


class Line(Struct):
    name: str
    cells: list[Cell]  # by the means, Kolmogorov–Smirnov, Bayes and cosine


class Content(FigureContent):
    lines: list[Line]
    counts: dict[Measure, int]  # of the features that differ
    thresholds: dict[Measure, float]
    scope: str
    moderated: bool


def _probability(chance: float) -> str:
    text = format_number(min(max(chance, 0.001), 0.999), ".3f")
    return f"> {text}" if chance > 0.999 else f"< {text}" if chance < 0.001 else text


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found = comparison(analysis)
    different = {measure: found.different(measure).tolist() for measure in THRESHOLDS}
    p_different = found.p_different

    def cells(feature: int) -> list[Cell]:
        gap, cosine = format_number(found.ks.statistic[feature], ".2f"), format_number(found.cosine[feature], ".3f")
        effect = format_number(found.mean_tests.effect[feature], "z.2f").replace("inf", "∞")
        return [
            Cell(effect, p_phrase(found.t_p[feature]), different["means"][feature]),
            Cell(gap, p_phrase(found.ks_p[feature]), different["ks"][feature]),
            Cell(_probability(p_different[feature]), None, different["bayes"][feature]),
            Cell(cosine, p_phrase(found.cosine_p[feature]), different["cosine"][feature]),
        ]

    return Content(
        lines=[Line(analysis.names[feature], cells(feature)) for feature in ranked(analysis).tolist()],
        counts={measure: sum(calls) for measure, calls in different.items()},
        thresholds=THRESHOLDS,
        scope=scope_note(analysis),
        moderated=found.mean_tests.moderated,
    )


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "Of {count} feature, the test of means calls {means} different, Kolmogorov–Smirnov {ks}, "
        "the Bayesian model {bayes} and cosine similarity {cosine}.",
        "Of {count} features, the test of means calls {means} different, Kolmogorov–Smirnov {ks}, "
        "the Bayesian model {bayes} and cosine similarity {cosine}.",
        "feature_count()",
        means="{{ different_count('means') }}",
        ks="{{ different_count('ks') }}",
        bayes="{{ different_count('bayes') }}",
        cosine="{{ different_count('cosine') }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Measures of difference"),
    describe=describe,
    content=content,
    needs=("compare",),
    follows_selection=False,
)
