"""The outside columns, which are the label and the supplementary ones, and how each follows the components."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from site_builder.analysis.analysis import FEW_COMPONENTS, Analysis
from site_builder.analysis.memo import memoized
from site_builder.analysis.selections import Selection
from site_builder.pca import Array, merge
from site_builder.pca.solvers import Indices
from site_builder.pca.supplementary import FLAT, between_variances, chance_share, overlap, score_variances
from site_builder.tables.dataset import Dataset, Grouping, Quantity
from site_builder.tables.schema import MISSING_GROUP

Column = Quantity | Grouping
ENTANGLED = 1 / 3  # the overlap from which one column's link may be the other's


@dataclass(frozen=True, eq=False)
class Link:
    """One column against one component."""

    column: Column
    share: float  # r² or η²
    correlation: float  # 0 for groups
    centers: Array  # (groups,) their mean scores; empty for numbers
    tested: bool  # the first ten components are, against columns that vary
    real: bool  # beyond chance


@memoized
def outside_columns(analysis: Analysis) -> tuple[Column, ...]:
    """The label, if there is one, and then the supplementary columns."""
    data = analysis.dataset
    return (_label(data, data.label), *data.supplementary) if data.label else data.supplementary


def _label(data: Dataset, name: str) -> Grouping:
    """The rows with no label are no group."""
    groups = tuple(group for group in data.groups if group != MISSING_GROUP)
    summaries = data.group_summaries[: len(groups)]
    return Grouping(
        name=name,
        features=merge(*summaries) if 0 < len(groups) < len(data.groups) else data.summary,
        groups=groups,
        sizes=np.array([summary.rows for summary in summaries], np.intp),
        means=np.array([summary.mean for summary in summaries]).reshape(len(groups), len(data.features)),
        drawn=np.where(data.drawn.groups < len(groups), data.drawn.groups, -1) if data.drawn else None,
    )


def is_testable(column: Column) -> bool:
    """Whether it varies, so that it can follow anything."""
    return column.deviation > 0 if isinstance(column, Quantity) else len(column.groups) > 1


def freedom(column: Column) -> int:
    """The degrees of freedom that it takes from a component."""
    return len(column.groups) - 1 if isinstance(column, Grouping) else 1


def expected_share(column: Column) -> float:
    """Its r² or η² with a component that has nothing to do with it, on average."""
    return freedom(column) / max(column.features.rows - 1, 1)


def offsets(analysis: Analysis, column: Column) -> Array:
    """(groups or 1, P) vectors whose scores are its groups' centers, or its r times the scores' deviation."""
    if isinstance(column, Grouping):
        return np.asarray(column.means - analysis.dataset.summary.mean)
    return column.covariances[None] / (column.deviation or 1)


@memoized
def thresholds(analysis: Analysis) -> Array:
    """(columns, up to 10) the share that a link must pass to be real, where 1, 2… components are tested."""
    columns = outside_columns(analysis)
    tests = max(sum(map(is_testable, columns)), 1) * np.arange(1, FEW_COMPONENTS + 1)
    shares = [chance_share(column.features.rows, freedom(column), tests) for column in columns]
    return np.array(shares).reshape(len(columns), FEW_COMPONENTS)


def links(analysis: Analysis, selection: Selection, component: int, sign: int = 1) -> list[Link]:
    """Each outside column against a component, counted from 0. A `sign` of −1 flips it."""
    axis, eigenvalue = sign * selection.eigenvectors[component] / selection.scale, selection.eigenvalues[component]
    # A component that is not kept must stand out among all of them.
    count, found = min(selection.kept if component < selection.kept else selection.available, FEW_COMPONENTS), []
    for column, passing in zip(outside_columns(analysis), thresholds(analysis)[:, count - 1], strict=True):
        is_whole = column.features.rows == analysis.dataset.rows
        variance = eigenvalue if is_whole else float(score_variances(axis, column.features))
        variance = variance if variance > FLAT * eigenvalue and is_testable(column) else np.inf
        scores = offsets(analysis, column) @ axis
        if isinstance(column, Quantity):
            correlation, centers = float(np.clip(scores[0] / np.sqrt(variance), -1, 1)), scores[:0]
            share = correlation**2
        else:
            between = between_variances(scores, column.sizes) if len(scores) else 0
            correlation, centers, share = 0.0, scores, min(float(between / variance), 1.0)
        tested = component < count and is_testable(column)
        found.append(Link(column, share, correlation, centers, tested, bool(tested and share > passing)))
    return found


def supplementary_scores(analysis: Analysis, selection: Selection) -> Array:
    """(supplementary rows, stored components)"""
    data = analysis.dataset
    values = data.supplementary_rows.values if data.supplementary_rows else np.empty((0, len(data.features)))
    return np.asarray((values - data.summary.mean) / selection.scale @ selection.eigenvectors.T)


@memoized
def entangled(analysis: Analysis) -> list[tuple[float, Column, Column]]:
    """The pairs of outside columns that overlap in the drawn rows, with that overlap, from the largest down."""
    pairs = []
    for pair in combinations(filter(is_testable, outside_columns(analysis)), 2):
        first, second = (column.drawn for column in pair)
        if first is not None and second is not None and (both := _has(first) & _has(second)).any():
            pairs.append((overlap(_design(first[both]), _design(second[both])), *pair))
    return sorted((pair for pair in pairs if pair[0] >= ENTANGLED), key=lambda pair: -pair[0])


def _has(cells: Array | Indices) -> Any:
    return ~np.isnan(cells) if cells.dtype.kind == "f" else cells >= 0


def _design(cells: Array | Indices) -> Array:
    return np.asarray(cells[:, None] if cells.dtype.kind == "f" else cells[:, None] == np.unique(cells), np.float64)


def supplementary_results(analysis: Analysis) -> dict[str, Any]:
    """The keys of results.json."""
    opening, rows = analysis.opening, analysis.dataset.supplementary_rows
    count = min(opening.available, FEW_COMPONENTS)
    columns: dict[str, Any] = {}
    for each in zip(*(links(analysis, opening, component) for component in range(count)), strict=True):
        column, measures = each[0].column, {"real": [link.real for link in each]}
        if isinstance(column, Quantity):
            columns[column.name] = {"correlations": [link.correlation for link in each], **measures}
        else:
            centers = dict(zip(column.groups, np.array([link.centers for link in each]).T.tolist(), strict=True))
            columns[column.name] = {"eta2": [link.share for link in each], "centers": centers, **measures}
    keys = []
    if rows:
        # Two files may both have a row 3.
        marked = rows.projected & ~rows.projected.all()
        keys = [f"projected:{row}" if mark else str(row) for row, mark in zip(rows.numbers, marked, strict=True)]
    scores = supplementary_scores(analysis, opening)[:, :count].tolist()
    return {"supplementary": columns, "supplementary_rows": dict(zip(keys, scores, strict=True))}
