"""The table's two halves and the gap between their means, with the eigenvalues of each and of their merged summary."""

import numpy as np
from msgspec import Struct

from site_builder.analysis import Analysis
from site_builder.analysis.computing import halves, reference_fit
from site_builder.charts.contracts import Contract, records
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.plane import bounds_of
from site_builder.figures.computing.experiments import Digits, source_note, split_digits
from site_builder.lessons import prose
from site_builder.locales import deferred
from site_builder.text.wording import number

DIGITS = 12
MOST_LINES = 6


class Point(Contract):
    half: bool  # the second
    x: float
    y: float


class Datasets(Contract):
    points: list[Point]
    means: list[Point]


class Params(Contract):
    reach: list[float]  # the bounds of the points


class Line(Struct):
    """One component's eigenvalues."""

    parts: list[str]  # of each half, and of both without the gap
    merged: Digits
    whole: Digits


class Content(FigureContent):
    params: Params
    datasets: Datasets
    sizes: list[int]
    lines: list[Line]
    source_note: str


def content(analysis: Analysis, options: FigureOptions) -> Content:
    table, parts = reference_fit(analysis), halves(analysis)
    scores = table.whole.transform(table.values)[:, :2]
    split = np.array_split(scores, 2)
    means = np.array([half.mean(axis=0) for half in split])
    lines = [
        Line(
            parts=[number(parts[part][component]) for part in ("first", "second", "stacked")],
            merged=split_digits(parts["merged"][component], whole, DIGITS),
            whole=split_digits(whole, parts["merged"][component], DIGITS),
        )
        for component, whole in enumerate(table.whole.eigenvalues[:MOST_LINES])
    ]
    return Content(
        params=Params(bounds_of(scores)),
        datasets=Datasets(
            points=records(Point, half=np.arange(len(scores)) >= len(split[0]), x=scores[:, 0], y=scores[:, 1]),
            means=records(Point, half=[False, True], x=means[:, 0], y=means[:, 1]),
        ),
        sizes=[len(half) for half in split],
        lines=lines,
        source_note=source_note(analysis),
    )


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "A scatter plot of the two halves, with their means joined, and a table of eigenvalues. "
        "The merged ones match the whole table's to {count} digit.",
        "A scatter plot of the two halves, with their means joined, and a table of eigenvalues. "
        "The merged ones match the whole table's to {count} digits.",
        "merge_digits()",
    )


FIGURE = Figure(
    title=deferred.gettext("Two halves and their merge"),
    describe=describe,
    charts=("main",),
    content=content,
    needs=("rows",),
    follows_selection=False,
)
