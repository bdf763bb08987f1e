"""One component's features, ranked from its positive end to its negative end. It needs no rows."""

from typing import Annotated, Literal

from msgspec import Meta

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.errors import InputError
from site_builder.lessons import prose
from site_builder.locales import deferred

Measure = Literal["weights", "correlations"]
MOST_LINES = 25
FEWEST_AT_AN_END = 3


class Options(FigureOptions, frozen=True):
    # The one to open on, from 1. By default, the one on the horizontal axis.
    component: Annotated[int, Meta(ge=1)] | None = None
    measure: Measure = "weights"


class Params(Contract):
    component: int  # from 1; 0 follows the horizontal axis
    measure: Measure


class Data(Contract):
    most: int  # lines, until the reader asks for more
    fewest_at_an_end: int


class Content(FigureContent):
    params: Params
    data: Data
    name_length: int  # of the longest


def content(analysis: Analysis, options: Options) -> Content:
    most = analysis.selections.stored
    if (options.component or 1) > most:
        raise InputError(f"there is no component {options.component}. Use a number from 1 to {most}.")
    return Content(
        params=Params(options.component or 0, options.measure),
        data=Data(MOST_LINES, FEWEST_AT_AN_END),
        name_length=max(map(len, analysis.full_names)),
    )


def describe(analysis: Analysis) -> str:
    return prose.gettext("One component's leading features as bars, from its positive end down to its negative end.")


FIGURE = Figure(
    title=deferred.gettext("Leading features"),
    describe=describe,
    content=content,
    options=Options,
)
