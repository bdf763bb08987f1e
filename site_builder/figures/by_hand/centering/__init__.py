"""Centering two features, step by step: each mean, the center, and the cloud's slide to the origin."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.figures.by_hand.cloud import Cloud, CloudContent, CloudData, CloudOptions, cloud_figure
from site_builder.locales import deferred, gettext
from site_builder.text.wording import number


class Params(Contract):
    progress: float  # through the steps


class Data(CloudData):
    ruler: list[int]  # two of the cloud's rows
    means: list[str]


class Content(CloudContent):
    params: Params
    data: Data


def content(analysis: Analysis, options: CloudOptions) -> Content:
    cloud = Cloud(analysis, options, 2)
    # A ruler joins two rows that are far enough apart to see that it keeps its length.
    along = cloud.values[cloud.shown] @ cloud.fits["center"].eigenvectors[0]
    ruler = np.argsort(along, kind="stable")[[len(along) // 10, len(along) // 2 + 1]]
    means = [f"{number(mean)} {unit}".strip() for mean, unit in zip(cloud.mean, cloud.units, strict=True)]
    return Content(
        params=Params(progress=0),
        data=Data(cloud.rows(), ruler.tolist(), means),
        sample=cloud.sample,
        description=gettext(
            "A scatter plot of {y} against {x}. The mean of {x} is {x_mean}, and that of {y} is {y_mean}. Subtracting "
            "them slides the cloud until its center is at (0, 0). No distance between two rows changes.",
            x=cloud.names[0],
            y=cloud.names[1],
            x_mean=means[0],
            y_mean=means[1],
        ),
    )


FIGURE = cloud_figure(deferred.gettext("Centering"), content, CloudOptions)
