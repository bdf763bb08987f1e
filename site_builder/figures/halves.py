"""The table's two halves and the gap between their means, with the eigenvalues of each and of their merged summary."""

from __future__ import annotations

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.computing import halves, specimen
from site_builder.figures.experiments import provenance, split_digits
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.shared import records
from site_builder.figures.theme import alt, axis_titles, expr, finish, plane, source
from site_builder.text.wording import number

DIGITS = 12
MOST_LINES = 6


def chart() -> Spec:
    place = plane(bounds="reach", y_shown="true")
    look = {"color": expr("datum.half ? second : accent"), "shape": expr("datum.half ? 'square' : 'circle'")}
    points = source("points").mark_point(**look, filled=True, size=34, opacity=0.45).encode(**place)
    means = source("means").encode(**place)
    layers = alt.layer(
        points,
        means.mark_line(color=expr("ink"), strokeWidth=2.5),
        means.mark_point(**look, filled=True, size=220, opacity=1, stroke=expr("ink"), strokeWidth=2),
        *axis_titles("'PC1 of the whole table'", "'PC2'"),
    )
    return finish(layers, params={"reach": [-1, 1, -1, 1]})


def content(analysis: Analysis, options: FigureOptions) -> Content:
    table, parts = specimen(analysis), halves(analysis)
    scores = table.whole.transform(table.values)[:, :2]
    split = np.array_split(scores, 2)
    means = np.array([half.mean(axis=0) for half in split])
    lines = [
        {
            "parts": [number(parts[part][component]) for part in ("first", "second", "stacked")],
            "merged": split_digits(parts["merged"][component], whole, DIGITS),
            "whole": split_digits(whole, parts["merged"][component], DIGITS),
        }
        for component, whole in enumerate(table.whole.eigenvalues[:MOST_LINES])
    ]
    return {
        "datasets": {
            "points": records(half=np.arange(len(scores)) >= len(split[0]), x=scores[:, 0], y=scores[:, 1]),
            "means": records(half=[False, True], x=means[:, 0], y=means[:, 1]),
        },
        "params": {"reach": np.column_stack([scores.min(axis=0), scores.max(axis=0)]).ravel().tolist()},
        "template": {"sizes": [len(half) for half in split], "lines": lines, "provenance": provenance(analysis)},
    }


FIGURE = Figure(
    title="Two halves and their merge",
    description=(
        "A scatter plot of the two halves, with their means joined, and a table of eigenvalues. "
        "The merged ones match the whole table's to {{ merge_digits }} digits."
    ),
    charts={"main": chart},
    content=content,
    needs=("rows",),
    follows_selection=False,
)
