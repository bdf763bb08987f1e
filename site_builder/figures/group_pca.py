"""Each compared group's own PCA: a column for each kept component, cut into the features' contributions."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import compared_groups, comparison
from site_builder.figures.comparing import halo, sides
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.shared import Records, records
from site_builder.figures.theme import alt, expr, finish, source
from site_builder.pca.compare import GroupPCA

MOST_COLUMNS = 30
MOST_BANDS = 30


def chart(side: int) -> Spec:
    place = {"left": "datum.start * width", "right": "(datum.start + datum.share) * width"}
    bands = source(f"bands{side}").transform_calculate(**place)
    columns = source(f"columns{side}").transform_calculate(**place)
    across = {"x": expr("datum.left"), "x2": expr("max(datum.left + 0.5, datum.right - 1.5)")}
    lit = "datum.feature >= 0 && datum.feature == litFeature"
    drawn = bands.mark_rect(
        **across,
        y=expr("datum.top * height"),
        y2=expr("(datum.top + datum.contribution) * height"),
        color=expr(f"{lit} ? ink : sideColors[{side}]"),
        opacity=expr(f"datum.order == 0 || {lit} ? 1 : datum.feature < 0 ? 0.1 : datum.order % 2 ? 0.22 : 0.4"),
    ).encode(
        tooltip=[
            alt.Tooltip("pc:Q", title="component"),
            alt.Tooltip("name:N", title="feature"),
            alt.Tooltip("contribution:Q", format=".1%"),
        ]
    )
    kept, wide = columns.transform_filter("datum.pc"), "datum.right - datum.left"
    rest = columns.transform_filter("!datum.pc")
    middle = expr("(datum.left + datum.right) / 2 - 1")
    numbers = kept.mark_text(
        x=middle, y=-9, fontSize=11, text=expr(f"{wide} > 28 ? 'PC' + datum.pc : {wide} > 13 ? datum.pc : ''")
    )
    # A name hangs from the top, where the leading band is.
    roomy = columns.transform_filter(f"{wide} > 13")
    writing: dict[str, Any] = {
        "x": middle,
        "y": 6,
        "align": "right",
        "angle": 270,
        "text": expr("datum.name"),
        "limit": expr("height - 12"),
        "fontWeight": expr("datum.pc ? 600 : 400"),
    }
    names, halos = roomy.mark_text(**writing), halo(roomy, writing)
    shares = columns.transform_filter(f"{wide} > 26").mark_text(
        x=middle, y=expr("height + 11"), fontSize=11, color=expr("muted"), text=expr("format(datum.share, '.0%')")
    )
    others = rest.mark_rect(**across, y=0, y2=expr("height"), color=expr("grid"))
    layers = alt.layer(others, drawn, numbers, halos, names, shares)
    return finish(layers, params={"sideColors": ["", ""]}, margin=(20, 2, 20, 2))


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
    contributions = group.eigenvectors[int(column["pc"]) - 1] ** 2
    # Rounding lets the first of two tied features lead, as it does everywhere.
    order = np.argsort(-contributions.round(9), kind="stable")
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
    charts={"a": partial(chart, 0), "b": partial(chart, 1)},
    content=content,
    needs=("compare",),
    follows_selection=False,
)
