"""A few rows of the data matrix, beside their scores."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.names import abridged
from site_builder.analysis.units import shown_values, units_note
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.sampling import representative_features
from site_builder.lessons import prose
from site_builder.locales import deferred, format_number
from site_builder.pca import Array
from site_builder.pca.solvers import Masks

ROWS = 4
COLUMNS = 5
HEADING_LETTERS = 30


class Content(FigureContent):
    rows: list[int]
    features: list[int]
    headings: list[str]
    cells: list[tuple[str, ...]]  # for each row
    units_note: str


def _aligned(column: Array, filled: Masks) -> list[str]:
    """With the same number of decimals: the fewest that show the values, up to about six digits."""
    most = max(0, 5 - int(np.log10(np.abs(column).max() or 1)))
    real = column[~filled]
    # A value whose logarithm was undone is off in its last digits.
    decimals = next((count for count in range(most) if np.allclose(real.round(count), real, 1e-12, 0)), most)
    return [
        format_number(value, f".{decimals}f") + "*" * gap for value, gap in zip(column, filled.tolist(), strict=True)
    ]


def content(analysis: Analysis, options: FigureOptions) -> Content:
    drawn, features = analysis.drawn, representative_features(analysis, COLUMNS)
    rows = np.unique(np.linspace(0, len(drawn.values) - 1, ROWS).round().astype(int))
    values = shown_values(analysis.dataset, drawn.values[rows][:, features])
    filled = np.zeros(values.shape, bool) if drawn.filled is None else drawn.filled[rows][:, features]
    cells = list(zip(*map(_aligned, values.T, filled.T), strict=True))
    note = str(units_note(analysis.dataset) or "")
    headings = abridged([analysis.names[feature] for feature in features], HEADING_LETTERS)
    return Content(rows=rows.tolist(), features=features, headings=headings, cells=cells, units_note=note)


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
