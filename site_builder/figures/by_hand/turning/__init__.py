"""Both components of two features, and the plane turning until they are its axes."""

from typing import Literal

from site_builder.analysis import Analysis, Scaler
from site_builder.charts.contracts import Contract
from site_builder.figures.by_hand.cloud import Cloud, CloudContent, CloudData, CloudOptions, cloud_figure
from site_builder.locales import deferred, gettext
from site_builder.text.wording import number

Panel = Literal["variances", "loadings"]


class Options(CloudOptions, frozen=True):
    panel: Panel = "variances"  # what stands beside the cloud
    turned: bool = False  # start with the components as the axes


class Params(Contract):
    turned: float  # from 0 to 1


class Data(CloudData):
    panel: Panel


class Content(CloudContent):
    params: Params
    data: Data


def describe(cloud: Cloud, scaling: Scaler) -> str:
    best = cloud.fits[scaling.name]
    return gettext(
        "A scatter plot of {rows}, with PC1 and PC2 at right angles. "
        "PC1 has the loadings {first_loadings}, and a variance of {first_variance}. "
        "PC2 has the loadings {second_loadings}, and a variance of {second_variance}. "
        "Once the plane is turned so that they are its axes, the two coordinates are uncorrelated.",
        rows=cloud.caption(scaling),
        first_loadings=cloud.loadings_text(best.eigenvectors[0]),
        first_variance=number(best.eigenvalues[0]),
        second_loadings=cloud.loadings_text(best.eigenvectors[1]),
        second_variance=number(best.eigenvalues[1]),
    )


def content(analysis: Analysis, options: Options) -> Content:
    cloud = Cloud(analysis, options, 2)
    return Content(
        params=Params(int(options.turned)),
        data=Data(cloud.rows(), options.panel),
        sample=cloud.sample,
        description=cloud.descriptions(describe),
    )


FIGURE = cloud_figure(deferred.gettext("New axes"), content, Options)
