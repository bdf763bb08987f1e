"""Each compared group's own PCA: a column for each kept component, cut into the features' contributions."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import compared_groups, comparison
from site_builder.analysis.ties import by_size
from site_builder.charts.contracts import Records, records
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.figures.comparing.ranking import sides
from site_builder.pca.compare import GroupPCA

MOST_COLUMNS = 30
MOST_BANDS = 30


def _columns(analysis: Analysis, group: GroupPCA) -> Records:
    """The last one, numbered 0, stands for all the components that have no column."""
    count = min(group.kept, MOST_COLUMNS)
    shares, leaders = group.explained[:count], group.leading[:count]
    columns = records(
        pc=range(1, count + 1),
        start=shares.cumsum() - shares,
        share=shares,
        feature=leaders,
        name=[analysis.names[feature] for feature in leaders],
    )
    if others := len(group.explained) - count:
        rest = {"start": float(shares.sum()), "share": float(group.explained[count:].sum())}
        columns.append({"pc": 0, "name": f"{others:,} more", "feature": -1, **rest})
    return columns


def _bands(analysis: Analysis, group: GroupPCA, column: dict[str, float]) -> Records:
    weights = group.eigenvectors[int(column["pc"]) - 1]
    contributions, order = weights**2, by_size(weights)
    features, names = order[:MOST_BANDS].tolist(), [analysis.names[feature] for feature in order[:MOST_BANDS]]
    sizes = contributions[features]
    if others := len(order) - len(features):
        features, names, sizes = [*features, -1], [*names, f"{others:,} more"], np.append(sizes, 1 - sizes.sum())
    tops = (sizes.cumsum() - sizes).round(4)
    bands = records(order=range(len(sizes)), feature=features, name=names, top=tops, contribution=sizes.round(4))
    return [band | {key: round(column[key], 4) for key in ("pc", "start", "share")} for band in bands]


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found = comparison(analysis)
    datasets, panels = {}, []
    for side, group in enumerate((found.a, found.b)):
        datasets[f"columns{side}"] = _columns(analysis, group)
        kept = [column for column in datasets[f"columns{side}"] if column["pc"]]
        datasets[f"bands{side}"] = [band for column in kept for band in _bands(analysis, group, column)]
        panels.append({"group": compared_groups(analysis)[side], "rows": group.rows, "kept": group.kept, "led": kept})
    return {"datasets": datasets, "params": sides(analysis), "template": {"panels": panels, "most": MOST_BANDS}}


FIGURE = Figure(
    title="Each group’s own PCA",
    description=(
        "Columns as wide as each component's variance, cut into the features' contributions. PC1 is led by "
        "{{ compared_leading(1) }} in {{ compared(1) }}, and by {{ compared_leading(2) }} in {{ compared(2) }}."
    ),
    charts=("a", "b"),
    content=content,
    needs=("compare",),
    follows_selection=False,
)
