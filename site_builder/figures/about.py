"""Which columns were used, which were left out, and why."""

from site_builder.figures.figure import Figure, FigureOptions

FIGURE: Figure[FigureOptions] = Figure(
    title="Columns",
    description="A list of the {{ feature_count }} features, the label and the columns that were left out.",
    follows_selection=False,
)
