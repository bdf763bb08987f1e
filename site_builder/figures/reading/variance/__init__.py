"""Each component's share of the variance, and how the shares add up."""

from site_builder.charts.figure import Figure, FigureOptions

FIGURE: Figure[FigureOptions] = Figure(
    title="Variance explained",
    description=(
        "Bars of each component's share of the variance, and a line of their running total. "
        "PC1 explains {{ explained(1) }}. Reaching 80% takes {{ components_for(0.8, 'component') }}, "
        "and 95% takes {{ components_for(0.95) }}."
    ),
    charts=("main",),
)
