"""Sliders for one row's features, which move its point through the projection. The components stay as they are."""

from __future__ import annotations

import numpy as np

from site_builder.analysis import Analysis
from site_builder.errors import InputError
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.projection import points
from site_builder.figures.shared import telling_features
from site_builder.figures.theme import alt, axis_titles, between, expr, finish, once, plane

MOST_SLIDERS = 16
# One number each, so that the rows are drawn again only when the moved point widens the plot.
EDGES = {
    "west": "min(bounds[0], trail ? trail[2] : 0)",
    "east": "max(bounds[1], trail ? trail[2] : 0)",
    "south": "min(bounds[2], trail ? trail[3] : 0)",
    "north": "max(bounds[3], trail ? trail[3] : 0)",
}


class Options(FigureOptions, frozen=True):
    # The row to start from until the reader chooses one, by its number in the file. By default, the first.
    row: int | None = None


def chart() -> Spec:
    moved = once().transform_filter("trail")
    x, y, x2, y2 = (f"scale('{axis}', trail[{index}])" for index, axis in enumerate("xyxy"))
    layers = [
        points(0.45).encode(**plane(bounds=f"[{', '.join(EDGES)}]")),
        moved.mark_rule(color=expr("accent"), strokeWidth=2).encode(**between(x, y, x2, y2)),
        moved.mark_point(x=expr(x), y=expr(y), size=320, opacity=1, color=expr("accent")),
        moved.mark_point(x=expr(x2), y=expr(y2), size=170, opacity=1, fill=expr("accent"), stroke=expr("paper")),
    ]
    return finish(alt.layer(*layers, *axis_titles()), params={"trail": None}, derived=EDGES, keys={"points": "row"})


def content(analysis: Analysis, options: Options) -> Content:
    numbers = analysis.drawn.numbers
    found = np.flatnonzero(numbers == (numbers[0] if options.row is None else options.row))
    if not found.size:
        nearest = numbers[np.abs(numbers - float(options.row or 0)).argmin()]
        raise InputError(f"row {options.row} of {analysis.dataset.name} is not drawn. The nearest is row {nearest}.")
    return {"row": int(found[0]), "features": telling_features(analysis, MOST_SLIDERS)}


FIGURE = Figure(
    title="What if",
    description="The projection, and sliders that change one row's features and so move its point.",
    charts={"main": chart},
    content=content,
    options=Options,
    needs=("values",),
    legend=True,
)
