"""A table of pixels' mean and first components, each drawn as an image."""

from typing import Annotated

from msgspec import Meta

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.images.pixels import check_image


class Options(FigureOptions, frozen=True):
    count: Annotated[int, Meta(ge=1, le=35)] = 11  # how many components; a very large table has only its first 10


class Data(Contract):
    count: int  # components


class Content(FigureContent):
    data: Data


def content(analysis: Analysis, options: Options) -> Content:
    check_image(analysis)
    return Content(data=Data(min(options.count, analysis.selections.stored)))


FIGURE = Figure(
    title="The components as images",
    description=(
        "The mean image, then each component's loadings drawn as an image, from {{ used_count('pixel') }}. "
        "PC1 explains {{ explained(1) }} of the variance, and mainly {{ direction(1) }}."
    ),
    content=content,
    options=Options,
)
