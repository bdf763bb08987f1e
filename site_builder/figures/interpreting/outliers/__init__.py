"""Each row's T² against its Q, with both limits, a ranked list, and the features that make the chosen row odd.

The `components` option says how many components are kept. Rows chosen or marked here are so in the projection too.
"""

from site_builder.analysis import Analysis
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.pca.outliers import ALPHA, too_many

MOST_LISTED = 20


def content(analysis: Analysis, options: FigureOptions) -> Content:
    return {"alpha": ALPHA, "tooMany": too_many(len(analysis.drawn.values)), "most": MOST_LISTED}


FIGURE = Figure(
    title="Outliers",
    description=(
        "Each row's T², how far out it lies along the {{ kept('kept component') }}, against Q, its squared distance "
        "from them. Dashed lines mark the limits."
    ),
    charts=("main",),
    content=content,
    needs=("rows",),
    legend=True,
)
