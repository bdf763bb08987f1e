"""The rows on two components, with the probe that rebuilds an observation."""

from site_builder.charts.figure import Figure, FigureOptions
from site_builder.charts.plane import ELLIPSE_LEVEL, SMALLEST_ELLIPSE

FIGURE: Figure[FigureOptions] = Figure(
    title="Projection",
    description=(
        "{% if rows_drawn() %}A scatter plot of the scores of {{ rows_drawn }} rows{% else %}An empty plane{% endif %}"
        ", from {{ used_count('feature') }}, {{ scaling }}. PC1 explains {{ explained(1) }} of the variance, "
        "and the first two components {{ cumulative(2) }}."
    ),
    charts=("main",),
    content=lambda analysis, options: {"template": {"level": ELLIPSE_LEVEL, "smallest": SMALLEST_ELLIPSE}},
    legend=True,
)
