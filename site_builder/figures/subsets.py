"""The subset map: a mark for every computed subset, by its size and its score. Choosing a mark selects that subset.

The score is how well PC1 and PC2 separate the groups or, with no label, the share of the variance that they hold.
"""

from __future__ import annotations

import numpy as np

from site_builder.analysis import SCALINGS, Analysis
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.theme import alt, axis_titles, expr, finish, source


def chart() -> Spec:
    ticks = alt.Axis(
        values=expr("sequence(length(sizes))"), labelExpr="sizes[datum.value]", grid=False, labelSeparation=4
    )
    across = alt.Scale(domain=expr("[-0.5, length(sizes) - 0.5]"), nice=False, zero=False)
    x = alt.X("across:Q", scale=across, axis=ticks, title="features in the subset")
    y = alt.Y(
        "score:Q",
        scale=alt.Scale(zero=False, nice=False, padding=10),
        axis=alt.Axis(format="~%", title=None, tickCount=6),
    )
    # The data is one row of lists, a quarter of the size of a row for each subset.
    subsets = (
        source("subsets")
        .transform_calculate(subset="sequence(length(datum.column))")
        .transform_flatten(["subset", "column", *SCALINGS])
        .transform_calculate(
            score="standardized ? datum.standard : datum.center",
            across="datum.column + (markSize > 40 ? 0.25 : 0.7) * ((datum.subset * 0.618034 + 0.5) % 1 - 0.5)",
        )
    )
    marks = subsets.mark_square(size=expr("markSize"), opacity=expr("markSize < 20 ? 0.4 : 0.7"), color=expr("accent"))
    everything = subsets.transform_filter("datum.subset == 0").encode(y=y)
    layers = [
        marks.encode(x=x, y=y).properties(name="subsets"),
        everything.mark_rule(color=expr("ink"), strokeDash=[5, 4]),
        everything.mark_text(x=expr("width + 4"), align="left", text=expr("'all ' + peek(sizes)"), fontSize=11),
        subsets.transform_filter("datum.subset == ringed").mark_point(
            x=expr("scale('x', datum.across)"),
            y=expr("scale('y', datum.score)"),
            size=200,
            color=expr("ink"),
            opacity=1,
        ),
        axis_titles(y="scoreName")[1],
    ]
    params = {"sizes": [1], "scoreName": "", "markSize": 9, "ringed": 0}
    return finish(alt.layer(*layers), params=params, margin=(8, 44, 42, 54))


def content(analysis: Analysis, options: FigureOptions) -> Content:
    grouped = len(analysis.dataset.groups) > 1
    scores = analysis.separation if grouped else analysis.explained[:, :2].sum(axis=1)
    sizes, columns = np.unique(analysis.family.masks.sum(axis=1), return_inverse=True)
    lists = dict(zip(SCALINGS, scores.reshape(2, -1).round(5).tolist(), strict=True))
    return {
        "datasets": {"subsets": [{"column": columns.tolist(), **lists}]},
        "params": {
            "sizes": sizes.tolist(),
            "scoreName": "separation of the groups" if grouped else "variance in PC1 and PC2",
            "markSize": int(np.clip(900 / np.sqrt(analysis.subset_count), 9, 80)),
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
    charts={"main": chart},
    content=content,
)
