"""The matrix plot: a scatter plot for each pair of features, and histograms on the diagonal.

It is one view, in which panel (column, row) is the unit square at those coordinates. Facets are many times slower.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.figures.clouds import even_sample
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.shared import Records, records, telling_features
from site_builder.figures.theme import alt, by_group, expr, finish, source
from site_builder.pca import Array
from site_builder.text.wording import coefficient, number

MOST_FEATURES = 6
MOST_ROWS = 500
BINS = 14
INSET = 0.09  # of a panel, on each side
FEW_VALUES = 10
MOST_JITTER = 0.07  # of a feature's range, each way


def _x(panels: str) -> Any:
    return expr(f"({panels}) * panelWidth")


def _y(panels: str) -> Any:
    return expr(f"({panels}) * panelHeight")


def _inside(share: str) -> str:
    return f"{INSET} + {1 - 2 * INSET} * ({share})"


def chart() -> Spec:
    panels = source("panels").transform_calculate(on="switchesOn[datum.columnSwitch] && switchesOn[datum.rowSwitch]")
    frames = panels.mark_rect(
        x=expr("datum.column * panelWidth + 3"),
        x2=expr("(datum.column + 1) * panelWidth - 3"),
        y=expr("datum.line * panelHeight + 3"),
        y2=expr("(datum.line + 1) * panelHeight - 3"),
        fill=expr("grid"),
        fillOpacity=expr("datum.columnFeature == litFeature || datum.rowFeature == litFeature ? 0.7 : 0.001"),
        stroke=expr("datum.on ? used : unused"),
        strokeDash=expr("datum.on ? [1, 0] : [4, 4]"),
        strokeWidth=1.2,
        cornerRadius=5,
    )
    middle = {"x": _x("datum.column + 0.5"), "y": _y("datum.line + 0.5")}
    correlations = panels.transform_filter("datum.column > datum.line").mark_text(
        **middle,
        text=expr("(panelWidth > 80 ? 'r = ' : '') + datum.r"),
        fontSize=expr("clamp(panelWidth / 9, 11, 16)"),
        color=expr("datum.on ? ink : muted"),
    )
    points = (
        source("rows")
        .transform_calculate(pair="sequence(size * size)")
        .transform_flatten(["pair"])
        .transform_calculate(column="datum.pair % size", line="floor(datum.pair / size)")
        .transform_filter("datum.column < datum.line")
        .mark_point(
            filled=True,
            x=_x(f"datum.column + {_inside('datum.shares[datum.column]')}"),
            y=_y(f"datum.line + {_inside('1 - datum.shares[datum.line]')}"),
            size=expr("clamp(panelWidth * panelHeight / 1000, 6, 24) * (rowCount < 60 ? 2 : 1)"),
            opacity=expr("brushed && !brushed[datum.row] ? 0.07 : 0.7"),
        )
        .encode(**by_group())
    )
    histograms = (
        source("bins")
        .mark_rect(
            x=_x(f"datum.column + {_inside(f'datum.bin / {BINS}')}"),
            x2=_x(f"datum.column + {_inside(f'(datum.bin + 0.9) / {BINS}')}"),
            y=_y(f"datum.column + {_inside('1 - datum.low')}"),
            y2=_y(f"datum.column + {_inside('1 - datum.high')}"),
            opacity=0.85,
        )
        .encode(**by_group(shape=False))
    )
    diagonal = panels.transform_filter("datum.column == datum.line")
    name = {
        "text": expr("(datum.on ? '✓ ' : '✕ ') + datum.name"),
        "color": expr("datum.on ? used : unused"),
        "fontSize": expr("min(panelWidth, panelHeight) > 100 ? 12 : 10"),
    }
    tops = diagonal.mark_text(**name, x=middle["x"], y=-9, fontWeight=600, limit=expr("panelWidth - 4"))
    sides = diagonal.mark_text(**name, x=-10, y=middle["y"], angle=270, fontWeight=600, limit=expr("panelHeight - 4"))
    ranges = diagonal.mark_text(
        x=middle["x"], y=expr("height + 9"), text=expr("datum.range"), color=expr("muted"), fontSize=11,
        limit=expr("panelWidth - 4"),
    )  # fmt: skip
    return finish(
        alt.layer(frames, correlations, points, histograms, tops.encode(tooltip="name:N"), sides, ranges),
        params={"size": 1},
        derived={"panelWidth": "width / size", "panelHeight": "height / size"},
        margin=(20, 2, 20, 20),
        renderer="svg",
    )


def _histograms(shares: Array, groups: NDArray[np.intp]) -> Records:
    """Stacked by group, with each feature's tallest stack as 1."""
    bins: Records = []
    for column, values in enumerate(shares.T):
        counts = np.zeros((BINS, groups.max() + 1))
        np.add.at(counts, ((values * BINS).astype(int).clip(max=BINS - 1), groups), 1)
        heights = counts / counts.sum(axis=1).max()
        high = heights.cumsum(axis=1)
        place, group = np.nonzero(counts)
        edges = {"low": (high - heights)[place, group].round(3), "high": high[place, group].round(3)}
        bins += records(column=[column] * len(place), bin=place, group=group, **edges)
    return bins


def _jitter(shares: Array) -> Array:
    """Seeded nudges for features with few values, such as ratings, whose points would all cover each other."""
    levels = [np.unique(column) for column in shares.T]
    few = [1 < len(each) <= min(FEW_VALUES, len(shares) / 5) for each in levels]
    reach = [min(np.diff(each).min() / 3, MOST_JITTER) if hides else 0 for each, hides in zip(levels, few, strict=True)]
    return np.random.default_rng(0).uniform(np.negative(reach), reach, shares.shape)


def _range(low: float, high: float) -> str:
    """With enough digits to tell its ends apart."""
    digits = 2 + int(np.log10(max(abs(low), abs(high)) / (high - low)).clip(0, 6)) if high > low else 2
    return " to ".join(
        f"{end:z,.0f}".replace("-", "−") if end.is_integer() and abs(end) < 1e6 else number(end, digits)
        for end in (low, high)
    )


def content(analysis: Analysis, options: FigureOptions) -> Content:
    drawn, features = analysis.drawn, telling_features(analysis, MOST_FEATURES)
    values = drawn.values[:, features]
    low, high = values.min(axis=0), values.max(axis=0)
    span = np.where(high > low, high - low, 1)
    shares = (values - low) / span
    rows = even_sample(len(values), MOST_ROWS)
    # A wide table's page has no values but these, so they stay exact.
    jitter = _jitter(shares)[rows] * (not analysis.wide)
    correlations = analysis.feature_correlations(features)
    switch = [next(i for i, s in enumerate(analysis.family.switches) if index in s.features) for index in features]
    panels = [
        {
            "column": column,
            "line": line,
            "name": analysis.names[across],
            "columnFeature": across,
            "rowFeature": down,
            "columnSwitch": switch[column],
            "rowSwitch": switch[line],
            "r": coefficient(correlations[column, line]),
            "range": f"{_range(low[column], high[column])} {analysis.units[across]}".strip(),
        }
        for column, across in enumerate(features)
        for line, down in enumerate(features)
    ]
    return {
        "datasets": {
            "panels": panels,
            "rows": records(row=rows, group=drawn.groups[rows], shares=(shares[rows] + jitter).round(3)),
            "bins": _histograms(shares, drawn.groups),
        },
        "params": {"size": len(features)},
        "inset": INSET,
        "low": low,
        "span": span,
        "template": {"jittered": bool(jitter.any())},
    }


FIGURE = Figure(
    title="Matrix plot",
    description=(
        "A grid with a scatter plot and a correlation for each pair of features, and each feature's histogram on the "
        "diagonal. The PCA uses {{ used_count }} of the {{ feature_count }} features; solid frames mark those."
    ),
    charts={"main": chart},
    content=content,
    needs=("rows",),
    legend=True,
)
