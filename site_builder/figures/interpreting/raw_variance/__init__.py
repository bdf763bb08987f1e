"""The selected features, ranked by their variance in their own units. It needs no rows."""

from site_builder.analysis import Analysis
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.charts.plane import MOST_BARS


def content(analysis: Analysis, options: FigureOptions) -> Content:
    variances = (analysis.dataset.summary.deviation**2).tolist()
    spreads = []
    for checkbox, switch in enumerate(analysis.family.switches):
        ranked = sorted(switch.features, key=lambda feature: -variances[feature])
        spreads += [
            {"checkbox": checkbox, "feature": feature, "name": analysis.names[feature], "variance": variances[feature]}
            for feature in ranked[:MOST_BARS]
        ]
        # The others can never be drawn, and count only toward the total.
        if rest := ranked[MOST_BARS:]:
            spreads.append({"checkbox": checkbox, "feature": -1, "variance": sum(variances[f] for f in rest)})
    return {
        "datasets": {"spreads": spreads},
        "params": {"longestName": max(map(len, analysis.names))},
        "template": {"most": MOST_BARS},
    }


FIGURE = Figure(
    title="Raw variance",
    description="The features ranked by variance in their own units. The first, {{ widest }}, has {{ widest_share }}.",
    charts=("main",),
    content=content,
)
