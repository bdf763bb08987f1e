"""Each compared group's own PCA: a column for each kept component, cut into the features' contributions."""

import numpy as np
from msgspec import Struct

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import compared_groups, compared_names, comparison
from site_builder.analysis.ties import by_size
from site_builder.charts.contracts import Contract, records
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.comparing.ranking import Sides, side_colors
from site_builder.lessons import prose
from site_builder.locales import deferred, npgettext
from site_builder.pca.compare import GroupPCA

MOST_COLUMNS = 30
MOST_BANDS = 30


class Column(Contract):
    pc: int  # from 1; the last column is 0, and stands for all the components that have none
    start: float  # the share of the variance before it
    share: float
    feature: int  # that leads it
    name: str


class Band(Column):
    """One feature in a column, or as -1, all the others."""

    order: int
    top: float
    contribution: float


class Datasets(Contract):
    columns0: list[Column]
    bands0: list[Band]
    columns1: list[Column]
    bands1: list[Band]


class Panel(Struct):
    group: int
    rows: int
    kept: int
    led: list[Column]


class Content(FigureContent):
    params: Sides
    datasets: Datasets
    panels: list[Panel]
    most: int
    is_small: bool


def _more(count: int) -> str:
    return npgettext("the other features or components", "{count} more", "{count} more", count)


def _columns(analysis: Analysis, group: GroupPCA) -> list[Column]:
    count = min(group.kept, MOST_COLUMNS)
    shares, leaders = group.explained[:count], group.leading[:count]
    names = [analysis.names[feature] for feature in leaders]
    columns = records(
        Column, pc=range(1, count + 1), start=shares.cumsum() - shares, share=shares, feature=leaders, name=names
    )
    if others := len(group.explained) - count:
        columns.append(Column(0, float(shares.sum()), float(group.explained[count:].sum()), -1, _more(others)))
    return columns


def _bands(analysis: Analysis, group: GroupPCA, column: Column) -> list[Band]:
    weights = group.eigenvectors[column.pc - 1]
    features = by_size(weights)[:MOST_BANDS].tolist()
    names, sizes = [analysis.names[feature] for feature in features], weights[features] ** 2
    if others := len(weights) - len(features):
        features, names, sizes = [*features, -1], [*names, _more(others)], np.append(sizes, 1 - sizes.sum())
    bands = zip(features, names, (sizes.cumsum() - sizes).round(4).tolist(), sizes.round(4).tolist(), strict=True)
    return [
        Band(column.pc, round(column.start, 4), round(column.share, 4), feature, name, order, top, size)
        for order, (feature, name, top, size) in enumerate(bands)
    ]


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found = comparison(analysis)
    columns, bands, panels = [], [], []
    for index, group in zip(compared_groups(analysis), (found.a, found.b), strict=True):
        columns.append(_columns(analysis, group))
        kept = [column for column in columns[-1] if column.pc]
        bands.append([band for column in kept for band in _bands(analysis, group, column)])
        panels.append(Panel(index, group.rows, group.kept, kept))
    return Content(
        params=Sides(compared_names(analysis), side_colors(analysis)),
        datasets=Datasets(columns[0], bands[0], columns[1], bands[1]),
        panels=panels,
        most=MOST_BANDS,
        is_small=found.both is not None,
    )


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "Columns as wide as each component's variance, cut into the features' contributions. PC1 is led by "
        "{first_leader} in {first}, and by {second_leader} in {second}.",
        first_leader="{{ compared_leading(1) }}",
        first="{{ compared(1) }}",
        second_leader="{{ compared_leading(2) }}",
        second="{{ compared(2) }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Each group’s own PCA"),
    describe=describe,
    charts=("a", "b"),
    content=content,
    needs=("compare",),
    follows_selection=False,
)
