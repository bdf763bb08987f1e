"""The table's two halves and the gap between their means, with the eigenvalues of each and of their merged summary."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.computing import halves, reference_fit
from site_builder.charts.contracts import records
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.figures.computing.experiments import source_note, split_digits
from site_builder.text.wording import number

DIGITS = 12
MOST_LINES = 6


def content(analysis: Analysis, options: FigureOptions) -> Content:
    table, parts = reference_fit(analysis), halves(analysis)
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
        "template": {"sizes": [len(half) for half in split], "lines": lines, "source_note": source_note(analysis)},
    }


FIGURE = Figure(
    title="Two halves and their merge",
    description=(
        "A scatter plot of the two halves, with their means joined, and a table of eigenvalues. "
        "The merged ones match the whole table's to {{ merge_digits }} digits."
    ),
    charts=("main",),
    content=content,
    needs=("rows",),
    follows_selection=False,
)
