"""The subset map: a mark for every computed subset, by its size and its score. Choosing a mark selects that subset.

The score is how well PC1 and PC2 separate the groups or, with no label, the share of the variance that they hold.
"""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions


class Subsets(Contract):
    """One record of lists, a quarter of the size of a record for each subset."""

    column: list[int]  # an index into `sizes`
    scores: list[list[float]]  # (scalings, subsets)


class Datasets(Contract):
    subsets: list[Subsets]


class Params(Contract):
    sizes: list[int]
    score_name: str
    mark_size: int


class Content(FigureContent):
    params: Params
    datasets: Datasets
    grouped: bool


def content(analysis: Analysis, options: FigureOptions) -> Content:
    selections, grouped = analysis.selections, len(analysis.dataset.groups) > 1
    scores = selections.separation if grouped else selections.explained[:, :2].sum(axis=1)
    sizes, columns = np.unique(analysis.family.masks.sum(axis=1), return_inverse=True)
    return Content(
        params=Params(
            sizes=sizes.tolist(),
            score_name="separation of the groups" if grouped else "variance in PC1 and PC2",
            mark_size=int(np.clip(900 / np.sqrt(len(columns)), 9, 80)),
        ),
        datasets=Datasets([Subsets(columns.tolist(), selections.by_scaling(scores).round(5).tolist())]),
        grouped=grouped,
    )


FIGURE = Figure(
    title="Subset map",
    description=(
        "A mark for each computed subset, by its number of features and by "
        "{% if group_count() > 1 %}how well PC1 and PC2 separate the groups. The selected one scores {{ separation }}"
        "{% else %}the variance in PC1 and PC2. The selected one holds {{ cumulative(2) }}{% endif %}."
    ),
    charts=("main",),
    content=content,
)
