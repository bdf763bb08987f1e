"""A cloud of three features, which the reader turns to find its widest shadow."""

from site_builder.analysis import Analysis, Scaler
from site_builder.figures.by_hand.cloud import Cloud, CloudContent, CloudData, CloudOptions, cloud_figure
from site_builder.locales import deferred, gettext
from site_builder.text.wording import percent


class Options(CloudOptions, frozen=True):
    plane: bool = False  # draw the plane of PC1 and PC2, and each row's distance from it


class Data(CloudData):
    plane: bool


class Content(CloudContent):
    data: Data


def describe(cloud: Cloud, scaling: Scaler) -> str:
    explained = cloud.fits[scaling.name].explained
    return gettext(
        "A three-dimensional cloud of {rows}. Its narrowest flat shadow keeps {least} of the variance. "
        "Its widest, on the plane of PC1 and PC2, keeps {most}.",
        rows=cloud.caption(scaling),
        least=percent(sum(explained[1:])),
        most=percent(sum(explained[:2])),
    )


def content(analysis: Analysis, options: Options) -> Content:
    cloud = Cloud(analysis, options, 3)
    return Content(
        data=Data(cloud.rows(), options.plane), sample=cloud.sample, description=cloud.descriptions(describe)
    )


FIGURE = cloud_figure(deferred.gettext("Turn the cloud"), content, Options)
