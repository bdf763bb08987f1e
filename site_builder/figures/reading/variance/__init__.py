"""Each component's share of the variance, and how the shares add up."""

from site_builder.analysis import Analysis
from site_builder.charts.figure import Figure, FigureOptions
from site_builder.lessons import prose
from site_builder.lessons.prose import Counter
from site_builder.locales import deferred


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "Bars of each component's share of the variance, and a line of their running total. "
        "PC1 explains {share}. Reaching 80% takes {components}, and 95% takes {more}.",
        share="{{ explained(1) }}",
        components=prose.npgettext(
            "It takes …", "{count} component", "{count} components", Counter("components_for", "0.8")
        ),
        more="{{ components_for(0.95) }}",
    )


FIGURE: Figure[FigureOptions] = Figure(
    title=deferred.gettext("Variance explained"),
    describe=describe,
    charts=("main",),
)
