"""Centering two features, step by step: each mean, the center, and the cloud's slide to the origin."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.figures.by_hand.cloud import Cloud, CloudContent, CloudData, CloudOptions, cloud_figure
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
        description=(
            f"A scatter plot of {cloud.names[1]} against {cloud.names[0]}. The mean of {cloud.names[0]} is {means[0]}, "
            f"and that of {cloud.names[1]} is {means[1]}. Subtracting them slides the cloud until its center is at "
            "(0, 0). No distance between two rows changes."
        ),
    )


FIGURE = cloud_figure("Centering", content, CloudOptions)
