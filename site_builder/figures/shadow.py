"""A cloud of three features, which the reader turns to find its widest shadow."""

from site_builder.analysis import Analysis
from site_builder.figures.clouds import Cloud, CloudOptions, cloud_figure
from site_builder.figures.figure import Content
from site_builder.text.wording import percent


class Options(CloudOptions, frozen=True):
    plane: bool = False  # draw the plane of PC1 and PC2, and each row's distance from it


def content(analysis: Analysis, options: Options) -> Content:
    cloud = Cloud(analysis, options, 3)
    explained = cloud.opening.explained
    return cloud.content() | {
        "plane": options.plane,
        "description": (
            f"A three-dimensional cloud of {cloud.caption()}. Its narrowest flat shadow keeps "
            f"{percent(explained[1:].sum())} of the variance. Its widest, on the plane of PC1 and PC2, keeps "
            f"{percent(explained[:2].sum())}."
        ),
    }


FIGURE = cloud_figure("Turn the cloud", content, Options)
