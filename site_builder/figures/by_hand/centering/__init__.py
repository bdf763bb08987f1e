"""Centering two features, step by step: each mean, the center, and the cloud's slide to the origin."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.figure import Content
from site_builder.figures.by_hand.cloud import Cloud, CloudOptions, cloud_figure
from site_builder.text.wording import number


def content(analysis: Analysis, options: CloudOptions) -> Content:
    cloud = Cloud(analysis, options, 2)
    # A ruler joins two rows that are far enough apart to see that it keeps its length.
    along = cloud.values[cloud.shown] @ cloud.solutions["center"].eigenvectors[0]
    ruler = np.argsort(along, kind="stable")[[len(along) // 10, len(along) // 2 + 1]]
    means = [f"{number(mean)} {unit}".strip() for mean, unit in zip(cloud.mean, cloud.units, strict=True)]
    return cloud.content() | {
        "ruler": ruler,
        "means": means,
        "params": {"progress": 0},
        "description": (
            f"A scatter plot of {cloud.names[1]} against {cloud.names[0]}. The mean of {cloud.names[0]} is {means[0]}, "
            f"and that of {cloud.names[1]} is {means[1]}. Subtracting them slides the cloud until its center is at "
            "(0, 0). No distance between two rows changes."
        ),
    }


FIGURE = cloud_figure("Centering", content, CloudOptions)
