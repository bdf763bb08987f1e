"""Every feature by three measures of difference, with what each measure means and where it misleads."""

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import comparison
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.figures.comparing.ranking import p_phrase, ranked, scope
from site_builder.pca.compare import THRESHOLDS


def _probability(chance: float) -> str:
    return "> 0.999" if chance > 0.999 else "< 0.001" if chance < 0.001 else f"{chance:.3f}"


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found = comparison(analysis)
    different = {measure: found.different(measure) for measure in THRESHOLDS}
    p_different = found.p_different
    lines = [
        {
            "name": analysis.names[feature],
            "ks": (f"{found.ks.statistic[feature]:.2f}", p_phrase(found.ks_p[feature])),
            "bayes": (_probability(p_different[feature]), None),
            "cosine": (f"{found.cosine[feature]:.3f}", p_phrase(found.cosine_p[feature])),
            "different": {measure: calls[feature] for measure, calls in different.items()},
        }
        for feature in ranked(analysis)
    ]
    counts = {measure: int(calls.sum()) for measure, calls in different.items()}
    return {"template": {"lines": lines, "counts": counts, "thresholds": THRESHOLDS, "scope": scope(analysis)}}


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
