"""The rows on two components, with the probe that rebuilds an observation."""

from site_builder.analysis import Analysis
from site_builder.charts.ellipses import ScoresContent
from site_builder.charts.figure import Figure, FigureOptions
from site_builder.lessons import prose
from site_builder.lessons.prose import Counter
from site_builder.locales import deferred


def content(analysis: Analysis, options: FigureOptions) -> ScoresContent:
    return ScoresContent()


def describe(analysis: Analysis) -> str:
    features = prose.npgettext("a plot from …", "{count} feature", "{count} features", Counter("used_count"))
    slots = {"features": features, "scaling": "{{ scaling }}"}
    if analysis.dataset.drawn:
        plot = prose.ngettext(
            "A scatter plot of the scores of {count} row, from {features}, {scaling}.",
            "A scatter plot of the scores of {count} rows, from {features}, {scaling}.",
            "rows_drawn()",
            **slots,
        )
    else:
        plot = prose.gettext("An empty plane, from {features}, {scaling}.", **slots)
    shares = prose.gettext(
        "PC1 explains {share} of the variance, and the first two components {total}.",
        share="{{ explained(1) }}",
        total="{{ cumulative(2) }}",
    )
    return f"{plot} {shares}"


FIGURE = Figure(
    title=deferred.gettext("Projection"),
    describe=describe,
    charts=("main",),
    content=content,
    legend="choice",
)
