"""A cloud of three features, which the reader turns to find its widest shadow."""

from site_builder.analysis import Analysis, Scaler
from site_builder.charts.figure import Content
from site_builder.figures.by_hand.cloud import Cloud, CloudOptions, cloud_figure
from site_builder.text.wording import percent


class Options(CloudOptions, frozen=True):
    plane: bool = False  # draw the plane of PC1 and PC2, and each row's distance from it


def describe(cloud: Cloud, scaling: Scaler) -> str:
    explained = cloud.solutions[scaling.name].explained
    return (
        f"A three-dimensional cloud of {cloud.caption(scaling)}. Its narrowest flat shadow keeps "
        f"{percent(explained[1:].sum())} of the variance. Its widest, on the plane of PC1 and PC2, keeps "
        f"{percent(explained[:2].sum())}."
    )


def content(analysis: Analysis, options: Options) -> Content:
    cloud = Cloud(analysis, options, 3)
    return cloud.content() | {
        "plane": options.plane,
        "description": cloud.descriptions(describe),
    }


FIGURE = cloud_figure("Turn the cloud", content, Options)
