"""A sortable table of the selected features: the kept components that each leads, its contributions and its cos².

Of many features, it lists the first in the chosen order. It needs no rows.
"""

from site_builder.charts.figure import Figure, FigureOptions

MOST_LINES = 30


def contribution_decimals(features: int) -> int:
    """The more features share a component, the more decimals their percentages need."""
    return max(1, len(str(features)) - 1)


FIGURE: Figure[FigureOptions] = Figure(
    title="Informative features",
    description=(
        "A table of the features' parts in the components. The largest weight in PC1 is that of {{ leading(1) }}, "
        "and the plane of PC1 and PC2 shows {{ best_shown }} best."
    ),
    content=lambda analysis, options: {"most": MOST_LINES},
)
