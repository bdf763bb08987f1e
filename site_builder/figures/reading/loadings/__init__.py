"""Each feature's weight in the two shown components: bars, or curves where the features lie along an axis."""

from typing import Literal

from site_builder.analysis import Analysis
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.charts.plane import MOST_BARS


class Options(FigureOptions, frozen=True):
    measure: Literal["weights", "correlations"] = "weights"


def content(analysis: Analysis, options: Options) -> Content:
    partial = len(analysis.names) > MOST_BARS
    return {
        "charts": ["curves" if partial and analysis.dataset.positions is not None else "bars"],
        "params": {"measure": options.measure, "nameLength": max(map(len, analysis.names))},
        "template": {"most": MOST_BARS, "partial": partial},
    }


FIGURE = Figure(
    title="Loadings",
    description=(
        "Each feature's weight in the two shown components. The largest in PC1 is that of {{ leading(1) }}, "
        "{{ loading(1) }}. A step up PC1 mainly {{ direction(1) }}."
    ),
    charts=("bars", "curves"),
    content=content,
    options=Options,
)
