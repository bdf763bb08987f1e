"""The subset map: a mark for every computed subset, by its size and its score. Choosing a mark selects that subset.

The score is how well PC1 and PC2 separate the groups or, with no label, the share of the variance that they hold.
"""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.lessons import prose
from site_builder.locales import deferred


class Subsets(Contract):
    """One record of lists, a quarter of the size of a record for each subset."""

    column: list[int]  # an index into `sizes`
    scores: list[list[float]]  # (scalings, subsets)


class Datasets(Contract):
    subsets: list[Subsets]


class Params(Contract):
    sizes: list[int]
    grouped: bool  # the score is the groups' separation
    mark_size: int


class Content(FigureContent):
    params: Params
    datasets: Datasets


def content(analysis: Analysis, options: FigureOptions) -> Content:
    selections, grouped = analysis.selections, len(analysis.dataset.groups) > 1
    scores = selections.separation if grouped else selections.explained[:, :2].sum(axis=1)
    sizes, columns = np.unique(analysis.family.masks.sum(axis=1), return_inverse=True)
    return Content(
        params=Params(
            sizes=sizes.tolist(),
            grouped=grouped,
            mark_size=int(np.clip(900 / np.sqrt(len(columns)), 9, 80)),
        ),
        datasets=Datasets([Subsets(columns.tolist(), selections.by_scaling(scores).round(5).tolist())]),
    )


def describe(analysis: Analysis) -> str:
    if len(analysis.dataset.groups) > 1:
        return prose.gettext(
            "A mark for each computed subset, by its number of features and by how well PC1 and PC2 separate the "
            "groups. The selected one scores {share}.",
            share="{{ separation }}",
        )
    return prose.gettext(
        "A mark for each computed subset, by its number of features and by the variance in PC1 and PC2. "
        "The selected one holds {share}.",
        share="{{ cumulative(2) }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Subset map"),
    describe=describe,
    charts=("main",),
    content=content,
)
