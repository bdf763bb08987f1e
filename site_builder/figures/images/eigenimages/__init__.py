"""A table of pixels' mean and first components, each drawn as an image."""

from typing import Annotated

from msgspec import Meta

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.images.pixels import check_image
from site_builder.lessons import prose
from site_builder.lessons.prose import Counter
from site_builder.locales import deferred


class Options(FigureOptions, frozen=True):
    count: Annotated[int, Meta(ge=1, le=35)] = 11  # how many components; a very large table has only its first 10


class Data(Contract):
    count: int  # components


class Content(FigureContent):
    data: Data


def content(analysis: Analysis, options: Options) -> Content:
    check_image(analysis)
    return Content(data=Data(min(options.count, analysis.selections.stored)))


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "The mean image, then each component's loadings drawn as an image, from {pixels}. "
        "PC1 explains {share} of the variance, and mainly {direction}.",
        pixels=prose.npgettext("an image from …", "{count} pixel", "{count} pixels", Counter("used_count")),
        share="{{ explained(1) }}",
        direction="{{ direction(1) }}",
    )


FIGURE = Figure(
    title=deferred.gettext("The components as images"),
    describe=describe,
    content=content,
    options=Options,
)
