"""A few rows of the data matrix, beside their scores."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.sampling import representative_features
from site_builder.lessons import prose
from site_builder.locales import deferred, format_number
from site_builder.pca import Array

ROWS = 4
COLUMNS = 5


class Content(FigureContent):
    rows: list[int]
    features: list[int]
    cells: list[tuple[str, ...]]  # for each row


def _aligned(column: Array) -> list[str]:
    """With the same number of decimals: the fewest that show the values, up to about six digits."""
    most = max(0, 5 - int(np.log10(np.abs(column).max() or 1)))
    decimals = next((count for count in range(most) if (column.round(count) == column).all()), most)
    return [format_number(value, f".{decimals}f") for value in column]


def content(analysis: Analysis, options: FigureOptions) -> Content:
    values, features = analysis.drawn.values, representative_features(analysis, COLUMNS)
    rows = np.unique(np.linspace(0, len(values) - 1, ROWS).round().astype(int))
    cells = list(zip(*(_aligned(values[rows, feature]) for feature in features), strict=True))
    return Content(rows=rows.tolist(), features=features, cells=cells)


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "A few of the {count} row: their features, and the two scores that stand in for them.",
        "A few of the {count} rows: their features, and the two scores that stand in for them.",
        "rows()",
    )


FIGURE = Figure(
    title=deferred.gettext("The data matrix and its scores"),
    describe=describe,
    content=content,
    needs=("rows",),
)
