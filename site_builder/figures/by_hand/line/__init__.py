"""A line through the center of two features. The reader turns it, and every row drops onto it."""

from typing import Annotated

from msgspec import Meta

from site_builder.analysis import Analysis, Scaler
from site_builder.figures.by_hand.cloud import Cloud, CloudContent, CloudData, CloudOptions, cloud_figure, degrees
from site_builder.locales import deferred, format_number, gettext
from site_builder.text.wording import number, percent

PANEL = "(shadow|sums|curve)"


class Options(CloudOptions, frozen=True):
    # What stands beside the cloud: the shadow's histogram, the two sums of squares, the curve of spread against angle.
    panels: Annotated[str, Meta(pattern=rf"^{PANEL}([, ]+{PANEL})*$")] = "sums curve"
    turn: Annotated[float, Meta(ge=-180, le=180)] = 60  # how many degrees from PC1 the line starts
    triangle: bool = False  # mark the right triangle of the row under the pointer
    answer: bool = True  # offer "Show me", and say when the line is PC1


class Data(CloudData):
    best: list[float]  # the angle of PC1, under each scaling
    panels: list[str]
    turn: float
    triangle: bool
    answer: bool


class Content(CloudContent):
    data: Data


def describe(cloud: Cloud, scaling: Scaler) -> str:
    best = cloud.fits[scaling.name]
    along, off = (variance * (cloud.analysis.dataset.summary.rows - 1) for variance in best.eigenvalues)
    return gettext(
        "A scatter plot of {rows}, with a line through the center onto which each row drops. At every angle, the sums "
        "of squares along and off the line add up to {total}. The best line, PC1, is at {angle}°, with {along} along "
        "it and {off} off it: it keeps {share} of the variance.",
        rows=cloud.caption(scaling),
        total=number(along + off),
        angle=format_number(degrees(best.eigenvectors[0]), ".1f"),
        along=number(along),
        off=number(off),
        share=percent(best.explained[0]),
    )


def content(analysis: Analysis, options: Options) -> Content:
    cloud = Cloud(analysis, options, 2)
    data = Data(
        cloud=cloud.rows(),
        best=[degrees(fit.eigenvectors[0]) for fit in cloud.fits.values()],
        panels=options.panels.replace(",", " ").split(),
        turn=options.turn,
        triangle=options.triangle,
        answer=options.answer,
    )
    return Content(data=data, sample=cloud.sample, description=cloud.descriptions(describe))


FIGURE = cloud_figure(deferred.gettext("Turn the line"), content, Options)
