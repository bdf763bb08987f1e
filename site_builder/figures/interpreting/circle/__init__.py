"""The correlation circle: each feature's correlations with the two shown components, as an arrow.

An arrow's squared length is its cos², so one that reaches the circle lies wholly in the plane. It needs no rows.
"""

from site_builder.charts.figure import Figure, FigureOptions
from site_builder.charts.plane import MOST_BARS

FIGURE: Figure[FigureOptions] = Figure(
    title="Correlation circle",
    description=(
        "An arrow for each feature, at its correlations with the two shown components. The plane of PC1 and PC2 shows "
        "{{ best_shown }} best."
    ),
    charts=("main",),
    content=lambda analysis, options: {"template": {"most": MOST_BARS}},
)
