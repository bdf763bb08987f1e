"""Every feature by three measures of difference, with what each measure means and where it misleads."""

from msgspec import Struct

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import comparison
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.comparing.ranking import p_phrase, ranked, scope_note
from site_builder.pca.compare import THRESHOLDS, Measure


class Cell(Struct):
    size: str
    p: str | None
    different: bool


class Line(Struct):
    name: str
    cells: list[Cell]  # by Kolmogorov–Smirnov, Bayes and cosine


class Content(FigureContent):
    lines: list[Line]
    counts: dict[Measure, int]  # of the features that differ
    thresholds: dict[Measure, float]
    scope: str


def _probability(chance: float) -> str:
    return "> 0.999" if chance > 0.999 else "< 0.001" if chance < 0.001 else f"{chance:.3f}"


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found = comparison(analysis)
    different = {measure: found.different(measure).tolist() for measure in THRESHOLDS}
    p_different = found.p_different

    def cells(feature: int) -> list[Cell]:
        return [
            Cell(f"{found.ks.statistic[feature]:.2f}", p_phrase(found.ks_p[feature]), different["ks"][feature]),
            Cell(_probability(p_different[feature]), None, different["bayes"][feature]),
            Cell(f"{found.cosine[feature]:.3f}", p_phrase(found.cosine_p[feature]), different["cosine"][feature]),
        ]

    return Content(
        lines=[Line(analysis.names[feature], cells(feature)) for feature in ranked(analysis).tolist()],
        counts={measure: sum(calls) for measure, calls in different.items()},
        thresholds=THRESHOLDS,
        scope=scope_note(analysis),
    )


FIGURE = Figure(
    title="Three measures of difference",
    description=(
        "Of {{ feature_count }} features, Kolmogorov–Smirnov calls {{ different_count('ks') }} different, "
        "the Bayesian model {{ different_count('bayes') }} and cosine similarity {{ different_count('cosine') }}."
    ),
    content=content,
    needs=("compare",),
    follows_selection=False,
)
