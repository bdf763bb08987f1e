"""Why rows are odd: the features in which each is farthest from what would be expected of it."""

from dataclasses import dataclass

import numpy as np

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.selections import Distances, Selection
from site_builder.pca import Array, outliers
from site_builder.pca.solvers import Indices, Masks

REASONS = 3  # features for each row
CLEARLY = 1.05  # a lone feature's surprise is its distance from the mean, which is the plainer thing to say


@dataclass(frozen=True, eq=False)
class Reasons:
    """For n rows, their oddest few features, the oddest first. static/core/distances.js gives the same."""

    features: Indices  # (n, few)
    sizes: Array  # (n, few) the value less the expected one, in standard deviations of that difference
    values: Array  # (n, few) in the table's units
    expected: Array  # (n, few) given the row's other features, or else the mean
    from_mean: Masks  # (n,) where the row is extreme and yet keeps to the pattern, so that the mean is the measure


def reasons(analysis: Analysis, selection: Selection, rows: Indices | slice, by_q: Masks) -> Reasons:
    """Of some drawn `rows`. `by_q` says for each whether it is its Q that needs explaining, or its T²."""
    summary = analysis.dataset.summary
    used = np.flatnonzero(selection.used & (summary.deviation > 0))
    z = analysis.drawn.values[rows].take(used, axis=1)
    z -= summary.mean[used]
    z /= selection.scale[used]
    sizes, given_others = outliers.surprises(z, selection.kept_components[:, used], selection.eigenvalues)
    standardized = np.divide(z, (summary.deviation / selection.scale)[used], out=z)
    largest, largest_surprise = (np.abs(each).max(axis=1, initial=0) for each in (standardized, sizes))
    from_mean = ~by_q & (largest_surprise <= CLEARLY * largest)
    sizes[from_mean] = standardized[from_mean]

    columns = _largest(np.abs(sizes), min(REASONS, len(used)))
    features, sizes = used[columns], np.take_along_axis(sizes, columns, axis=1)
    values = np.take_along_axis(analysis.drawn.values[rows], features, axis=1)
    expected = values - sizes * given_others[columns] * selection.scale[features]
    return Reasons(features, sizes, values, np.where(from_mean[:, None], summary.mean[features], expected), from_mean)


def farthest_past(distances: Distances) -> Indices:
    """The drawn rows that are past a limit, the farthest first."""
    farthest = distances.ratios.max(axis=0)
    return np.argsort(-farthest, kind="stable")[: np.count_nonzero(farthest > 1)]


def _largest(sizes: Array, few: int) -> Indices:
    """(n, few) the columns of each row's largest `sizes`, which it uses up. For so few, this beats a partition."""
    columns, rows = np.empty((len(sizes), few), dtype=np.intp), np.arange(len(sizes))
    for place in range(few):
        columns[:, place] = sizes.argmax(axis=1)
        sizes[rows, columns[:, place]] = -1
    return columns
