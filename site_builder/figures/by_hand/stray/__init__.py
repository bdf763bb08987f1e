"""The most outlying row of two features. The reader moves it toward the others, and PC1 follows. Nothing is scaled."""

from dataclasses import dataclass

import numpy as np

from site_builder import pca
from site_builder.analysis import Analysis
from site_builder.charts.figure import Content
from site_builder.figures.by_hand.cloud import Cloud, CloudOptions, cloud_figure, degrees
from site_builder.pca import Array
from site_builder.text.wording import counted

STEPS = 200


@dataclass(frozen=True, eq=False)
class Pull:
    """The row at even steps from the others' mean to where it really is."""

    row: int
    places: Array  # (steps + 1, 2)
    centers: Array  # (steps + 1, 2)
    directions: Array  # (steps + 1, 2) of PC1
    turns: Array  # (steps + 1,) degrees from the others' own PC1


def pull(values: Array, steps: int = STEPS) -> Pull:
    whole = pca.fit(values, scaling="center")
    row = int((whole.transform(values) ** 2 / whole.eigenvalues).sum(axis=1).argmax())
    others = pca.summarize(np.delete(values, row, axis=0))
    places = np.linspace(others.mean, values[row], steps + 1)
    summaries = [pca.merge(others, pca.summarize(place[None])) for place in places]
    both = np.ones((1, 2), dtype=bool)
    directions = np.array([pca.fit_subsets(summary, both, "center").eigenvectors[0, 0] for summary in summaries])
    turns = np.degrees(np.arccos(np.abs(directions @ directions[0]).clip(max=1)))
    return Pull(row, places, np.array([summary.mean for summary in summaries]), directions, turns)


def content(analysis: Analysis, options: CloudOptions) -> Content:
    cloud = Cloud(analysis, options, 2)
    path = pull(cloud.values - cloud.mean)
    others = cloud.shown[cloud.shown != path.row]
    return cloud.content() | {
        "centered": cloud.values[others] - cloud.mean,
        "groups": analysis.drawn.groups[others],
        "drawn": others,
        "pull": path,
        "params": {"step": STEPS},
        "description": (
            f"A scatter plot of {cloud.names[1]} against {cloud.names[0]}, for {counted(len(cloud.values), 'row')}. "
            f"Without row {analysis.drawn.numbers[path.row]}, the most outlying, PC1 is at "
            f"{degrees(path.directions[0]):.0f}°. That one row turns it by {path.turns[-1]:.0f}°."
        ),
    }


FIGURE = cloud_figure("One row's pull", content, CloudOptions)
