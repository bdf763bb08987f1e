"""Values for lessons on how PCA finds its directions, where it misleads, and how well it rebuilds."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.curse import noise_accuracy
from site_builder.errors import InputError
from site_builder.lessons.prose import Noun
from site_builder.pca.prediction import NOISE_COUNTS
from site_builder.text.live import Live, lookup
from site_builder.text.values.registry import component_index, value
from site_builder.text.wording import counted, numbers, percent, percents


@value
def accuracy_with_noise(analysis: Analysis, columns: int) -> str:
    """How often nearest neighbors guess a held-out row's group, with so many columns of noise added to all features."""
    if columns not in NOISE_COUNTS:
        raise InputError(f"{columns!r} columns of noise are not tried. Use one of {', '.join(map(str, NOISE_COUNTS))}.")
    return percent(noise_accuracy(analysis).accuracy[NOISE_COUNTS.index(columns)], 0)


@value
def total_variance(analysis: Analysis) -> Live:
    """The sum of the selected features' variances, as scaled, which is also the sum of the eigenvalues."""
    return numbers(analysis.selections.eigenvalues.sum(axis=1))


@value
def sum_of_squares(analysis: Analysis) -> Live:
    """The sum of the rows' squared distances from the center."""
    return numbers(analysis.selections.eigenvalues.sum(axis=1) * (analysis.dataset.summary.rows - 1))


@value
def between_groups(analysis: Analysis, component: int) -> Live:
    """The share of one component's variance that lies between the groups."""
    if len(analysis.dataset.groups) < 2:
        raise InputError(f"between_groups needs groups, and {analysis.dataset.name} has none. Set a label.")
    data, index = analysis.dataset, component_index(analysis, component)
    offsets = np.array([np.sqrt(group.rows) * (group.mean - data.summary.mean) for group in data.group_summaries])
    scores = (analysis.selections.eigenvectors[:, index] / analysis.selections.scales) @ offsets.T
    total = analysis.selections.eigenvalues[:, index] * (data.summary.rows - 1)
    return percents((scores**2).sum(axis=1) / np.where(total > 0, total, np.inf))


@value
def rebuild_error(analysis: Analysis, count: int) -> Live:
    """The root-mean-square error of a selected value rebuilt from so many components, in the table's own units."""
    if not isinstance(count, int) or not 0 <= count <= max(10, analysis.selections.stored):
        raise InputError(f"rebuild_error takes 0 to {max(10, analysis.selections.stored)} components, not {count!r}.")
    summary, weights = analysis.dataset.summary, analysis.selections.eigenvectors[:, :count]
    # A component's scores rebuild eigenvalue × (scale × weight)² of each feature's variance.
    sizes = np.einsum("skp,skp,sp->sk", weights, weights, analysis.selections.scales**2)
    left = analysis.selections.masks @ summary.deviation**2 - (
        sizes * analysis.selections.eigenvalues[:, : sizes.shape[1]]
    ).sum(axis=1)
    mean_square = left.clip(0) * (summary.rows - 1) / summary.rows / analysis.selections.masks.sum(axis=1)
    return numbers(np.where(count < analysis.selections.ranks, np.sqrt(mean_square), 0), 2)


@value
def storage(analysis: Analysis, count: int) -> Live:
    """The size of so many components, their scores and the mean, as a share of the selected values' size."""
    if not isinstance(count, int) or count < 1:
        raise InputError(f"storage takes a number of components, such as 10, not {count!r}.")
    rows, width, kept = (
        analysis.dataset.summary.rows,
        analysis.selections.masks.sum(axis=1),
        analysis.selections.ranks.clip(max=count),
    )
    return percents((kept * (rows + width) + width) / (rows * width), 0)


@value
def constant_count(analysis: Analysis, noun: Noun = "") -> Live:
    """The number of selected features that never vary, such as an image's blank corners."""
    return lookup(
        (analysis.selections.masks & (analysis.dataset.summary.deviation == 0)).sum(axis=1), lambda n: counted(n, noun)
    )
