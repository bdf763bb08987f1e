"""The matrix plot: a scatter plot for each pair of features, and histograms on the diagonal.

It is one view, in which panel (column, row) is the unit square at those coordinates. Facets are many times slower.
"""

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract, records
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.sampling import even_sample, representative_features
from site_builder.lessons import prose
from site_builder.locales import deferred, format_number, pgettext
from site_builder.pca import Array
from site_builder.text.wording import coefficient, number

MOST_FEATURES = 6
MOST_ROWS = 500
BINS = 14
INSET = 0.09  # of a panel, on each side
FEW_VALUES = 10
MOST_JITTER = 0.07  # of a feature's range, each way


class Panel(Contract):
    column: int
    line: int
    name: str  # of the column's feature, as is `range`
    column_feature: int
    row_feature: int
    column_switch: int
    row_switch: int
    correlation: float
    r: str  # the correlation in words
    range: str


class Row(Contract):
    row: int
    group: int
    shares: list[float]  # of each shown feature's range


class Bin(Contract):
    column: int
    bin: int
    group: int
    low: float
    high: float


class Datasets(Contract):
    panels: list[Panel]
    rows: list[Row]
    bins: list[Bin]


class Params(Contract):
    size: int  # how many features are shown


class Data(Contract):
    features: list[int]
    low: list[float]
    span: list[float]
    inset: float


class Content(FigureContent):
    params: Params
    datasets: Datasets
    data: Data
    jittered: bool


def _histograms(shares: Array, groups: NDArray[np.intp]) -> list[Bin]:
    """Stacked by group, with each feature's tallest stack as 1."""
    bins = []
    for column, values in enumerate(shares.T):
        counts = np.zeros((BINS, groups.max() + 1))
        np.add.at(counts, ((values * BINS).astype(int).clip(max=BINS - 1), groups), 1)
        heights = counts / counts.sum(axis=1).max()
        high = heights.cumsum(axis=1)
        place, group = np.nonzero(counts)
        edges = {"low": (high - heights)[place, group].round(3), "high": high[place, group].round(3)}
        bins += records(Bin, column=[column] * len(place), bin=place, group=group, **edges)
    return bins


def _jitter(shares: Array) -> Array:
    """Seeded nudges for features with few values, such as ratings, whose points would all cover each other."""
    levels = [np.unique(column) for column in shares.T]
    few = [1 < len(each) <= min(FEW_VALUES, len(shares) / 5) for each in levels]
    reach = [min(np.diff(each).min() / 3, MOST_JITTER) if hides else 0 for each, hides in zip(levels, few, strict=True)]
    return np.random.default_rng(0).uniform(np.negative(reach), reach, shares.shape)


def _range(low: float, high: float) -> str:
    """With enough digits to tell its ends apart."""
    digits = 2 + int(np.log10(max(abs(low), abs(high)) / (high - low)).clip(0, 6)) if high > low else 2
    lowest, highest = (
        format_number(end, "z,.0f") if end.is_integer() and abs(end) < 1e6 else number(end, digits)
        for end in (low, high)
    )
    return pgettext("a range of numbers", "{low} to {high}", low=lowest, high=highest)


def content(analysis: Analysis, options: FigureOptions) -> Content:
    drawn, features = analysis.drawn, representative_features(analysis, MOST_FEATURES)
    values = drawn.values[:, features]
    low, high = values.min(axis=0), values.max(axis=0)
    span = np.where(high > low, high - low, 1)
    shares = (values - low) / span
    rows = even_sample(len(values), MOST_ROWS)
    # A wide table's page has no values but these, so they stay exact.
    jitter = _jitter(shares)[rows] * (not analysis.wide)
    correlations = analysis.feature_correlations(features)
    switch = [next(i for i, s in enumerate(analysis.family.switches) if index in s.features) for index in features]
    panels = [
        Panel(
            column=column,
            line=line,
            name=analysis.names[across],
            column_feature=across,
            row_feature=down,
            column_switch=switch[column],
            row_switch=switch[line],
            correlation=round(float(correlations[column, line]), 2),
            r=coefficient(correlations[column, line]),
            range=f"{_range(low[column], high[column])} {analysis.units[across]}".strip(),
        )
        for column, across in enumerate(features)
        for line, down in enumerate(features)
    ]
    points = records(Row, row=rows, group=drawn.groups[rows], shares=(shares[rows] + jitter).round(3))
    return Content(
        params=Params(len(features)),
        datasets=Datasets(panels, points, _histograms(shares, drawn.groups)),
        data=Data(features, low.tolist(), span.tolist(), INSET),
        jittered=bool(jitter.any()),
    )


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "A grid with a scatter plot and a correlation for each pair of features, and each feature's histogram on the "
        "diagonal. The PCA uses {used} of the {count} feature; solid frames mark those.",
        "A grid with a scatter plot and a correlation for each pair of features, and each feature's histogram on the "
        "diagonal. The PCA uses {used} of the {count} features; solid frames mark those.",
        "feature_count()",
        used="{{ used_count }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Matrix plot"),
    describe=describe,
    charts=("main",),
    content=content,
    needs=("rows",),
    legend="label",
)
