"""The matrix plot: a scatter plot for each pair of features, and histograms on the diagonal.

It is one view, in which panel (column, row) is the unit square at those coordinates. Facets are many times slower.
"""

from math import isclose

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.analysis.units import logarithm_of, shown_values, units_note
from site_builder.charts.contracts import Contract, Packed, packed, records
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.sampling import even_sample, representative_features
from site_builder.lessons import prose
from site_builder.locales import deferred, format_number, pgettext
from site_builder.pca import Array
from site_builder.text.wording import coefficient, number

MOST_FEATURES = 6
MOST_ROWS = 500
BINS = 14
EDGE = 1e-5  # so that rounding never drops a value on a bin's lower edge into the bin below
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
    filled: int  # a bit for each shown feature whose gap was filled in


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


class Others(Contract):
    """What the page needs to show any other feature in the last place."""

    correlations: Packed  # (features, shown) in hundredths
    jitter: Packed  # (features,) how far its points are nudged
    bins: int
    edge: float


class Data(Contract):
    features: list[int]
    low: list[float]
    span: list[float]
    inset: float
    others: Others | None  # None where all are shown, or the page lacks the values


class Content(FigureContent):
    params: Params
    datasets: Datasets
    data: Data
    jittered: bool
    units_note: str
    is_logarithm: bool


def _histograms(shares: Array, groups: NDArray[np.intp]) -> list[Bin]:
    """Stacked by group, with each feature's tallest stack as 1."""
    bins = []
    for column, values in enumerate(shares.T):
        counts = np.zeros((BINS, groups.max() + 1))
        np.add.at(counts, (((values + EDGE) * BINS).astype(int).clip(max=BINS - 1), groups), 1)
        heights = counts / counts.sum(axis=1).max()
        high = heights.cumsum(axis=1)
        place, group = np.nonzero(counts)
        edges = {"low": (high - heights)[place, group].round(3), "high": high[place, group].round(3)}
        bins += records(Bin, column=[column] * len(place), bin=place, group=group, **edges)
    return bins


def _jitter(values: Array) -> Array:
    """(features,) how far to nudge those with few values, such as ratings, whose points would all cover each other."""
    steps = np.diff(np.sort(values, axis=0), axis=0)
    levels, span = 1 + np.count_nonzero(steps, axis=0), steps.sum(axis=0)
    few = (levels > 1) & (levels <= min(FEW_VALUES, len(values) / 5))
    smallest = steps.min(axis=0, where=steps > 0, initial=np.inf) / np.where(few, span, 1)
    return np.where(few, np.minimum(smallest / 3, MOST_JITTER), 0)


def _others(analysis: Analysis, features: list[int]) -> Others | None:
    if analysis.wide or len(features) == len(analysis.names):
        return None
    factor = analysis.dataset.summary.factor
    unit = factor / np.linalg.norm(factor, axis=0).clip(np.finfo(float).tiny)
    hundredths = (100 * unit.T @ unit[:, features]).round()
    return Others(packed(hundredths, "i2"), packed(_jitter(analysis.drawn.values)), BINS, EDGE)


def _range(low: float, high: float) -> str:
    """With enough digits to tell its ends apart."""
    digits = 2 + int(np.log10(max(abs(low), abs(high)) / (high - low)).clip(0, 6)) if high > low else 2
    lowest, highest = (
        format_number(end, "z,.0f")
        if isclose(end, round(end), rel_tol=1e-12) and abs(end) < 1e6
        else number(end, digits)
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
    reach = _jitter(values) * (not analysis.wide)
    jitter = np.random.default_rng(0).uniform(-reach, reach, shares.shape)[rows]
    ends = shown_values(analysis.dataset, np.column_stack([low, high]))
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
            range=f"{_range(*ends[column])} {analysis.units[across]}".strip(),
        )
        for column, across in enumerate(features)
        for line, down in enumerate(features)
    ]
    gaps = np.zeros(values.shape, bool) if drawn.filled is None else drawn.filled[:, features]
    filled = gaps[rows] @ (1 << np.arange(len(features)))
    points = records(Row, row=rows, group=drawn.groups[rows], shares=(shares[rows] + jitter).round(3), filled=filled)
    return Content(
        params=Params(len(features)),
        datasets=Datasets(panels, points, _histograms(shares, drawn.groups)),
        data=Data(features, low.tolist(), span.tolist(), INSET, _others(analysis, features)),
        jittered=bool(jitter.any()),
        units_note=str(units_note(analysis.dataset) or ""),
        is_logarithm=logarithm_of(analysis.dataset) is not None,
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
