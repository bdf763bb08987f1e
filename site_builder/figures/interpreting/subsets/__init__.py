"""The subset map: a mark for every computed subset, by its size and its score. Choosing a mark selects that subset.

The score is how well PC1 and PC2 separate the groups or, with no label, the share of the variance that they hold.
"""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.figure import Content, Figure, FigureOptions


def content(analysis: Analysis, options: FigureOptions) -> Content:
    selections, grouped = analysis.selections, len(analysis.dataset.groups) > 1
    scores = selections.separation if grouped else selections.explained[:, :2].sum(axis=1)
    sizes, columns = np.unique(analysis.family.masks.sum(axis=1), return_inverse=True)
    return {
        "datasets": {
            "subsets": [{"column": columns.tolist(), "scores": selections.by_scaling(scores).round(5).tolist()}]
        },
        "params": {
            "sizes": sizes.tolist(),
            "scoreName": "separation of the groups" if grouped else "variance in PC1 and PC2",
            "markSize": int(np.clip(900 / np.sqrt(len(columns)), 9, 80)),
        },
        "template": {"grouped": grouped},
    }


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
