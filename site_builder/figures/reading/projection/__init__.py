"""The rows on two components, with the probe that rebuilds an observation."""

from site_builder.analysis import Analysis
from site_builder.charts.ellipses import ScoresContent
from site_builder.charts.figure import Figure, FigureOptions


def content(analysis: Analysis, options: FigureOptions) -> ScoresContent:
    return ScoresContent()


FIGURE = Figure(
    title="Projection",
    description=(
        "{% if rows_drawn() %}A scatter plot of the scores of {{ rows_drawn }} rows{% else %}An empty plane{% endif %}"
        ", from {{ used_count('feature') }}, {{ scaling }}. PC1 explains {{ explained(1) }} of the variance, "
        "and the first two components {{ cumulative(2) }}."
    ),
    charts=("main",),
    content=content,
    legend=True,
)
