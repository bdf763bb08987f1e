"""Sliders for one row's features, which move its point through the projection. The components stay as they are."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.units import units_note
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.sampling import representative_features
from site_builder.errors import InputError
from site_builder.lessons import prose
from site_builder.locales import Message, deferred

MOST_SLIDERS = 16


class Options(FigureOptions, frozen=True):
    # The row to start from until the reader chooses one, by its number in the file. By default, the first.
    row: int | None = None


class Data(Contract):
    row: int  # to start from, among the drawn rows


class Content(FigureContent):
    data: Data
    features: list[int]  # those with a slider
    units: Message | None


def content(analysis: Analysis, options: Options) -> Content:
    numbers = analysis.drawn.numbers
    found = np.flatnonzero(numbers == (numbers[0] if options.row is None else options.row))
    if not found.size:
        nearest = numbers[np.abs(numbers - float(options.row or 0)).argmin()]
        raise InputError(f"row {options.row} of {analysis.dataset.name} is not drawn. The nearest is row {nearest}.")
    return Content(
        data=Data(int(found[0])),
        features=representative_features(analysis, MOST_SLIDERS),
        units=units_note(analysis.dataset),
    )


def describe(analysis: Analysis) -> str:
    return prose.gettext("The projection, and sliders that change one row's features and so move its point.")


FIGURE = Figure(
    title=deferred.gettext("What if"),
    describe=describe,
    charts=("main",),
    content=content,
    options=Options,
    needs=("values",),
    legend="choice",
)
