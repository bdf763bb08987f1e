"""The most outlying row of two features. The reader moves it toward the others, and PC1 follows. Nothing is scaled."""

import numpy as np

from site_builder import pca
from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.figures.by_hand.cloud import Cloud, CloudContent, CloudData, CloudOptions, cloud_figure, degrees
from site_builder.locales import deferred, ngettext
from site_builder.pca import Array

STEPS = 200


class Influence(Contract):
    """One row's influence on PC1, as it moves in even steps from the others' mean to where it really is."""

    row: int
    places: list[list[float]]  # (steps + 1, 2)
    centers: list[list[float]]  # (steps + 1, 2)
    directions: list[list[float]]  # (steps + 1, 2) of PC1
    turns: list[float]  # (steps + 1,) degrees from the others' own PC1


class Params(Contract):
    step: int


class Data(CloudData):
    influence: Influence


class Content(CloudContent):
    params: Params
    data: Data


def influence(values: Array, steps: int = STEPS) -> Influence:
    """Of the one among (rows, 2) values that has the largest T²."""
    whole = pca.fit(values, scaling="center")
    row = int((whole.transform(values) ** 2 / whole.eigenvalues).sum(axis=1).argmax())
    others = pca.summarize(np.delete(values, row, axis=0))
    places = np.linspace(others.mean, values[row], steps + 1)
    summaries = [pca.merge(others, pca.summarize(place[None])) for place in places]
    both = np.ones((1, 2), dtype=bool)
    directions = np.array([pca.fit_subsets(summary, both, "center").eigenvectors[0, 0] for summary in summaries])
    turns = np.degrees(np.arccos(np.abs(directions @ directions[0]).clip(max=1)))
    return Influence(
        row, places.tolist(), [each.mean.tolist() for each in summaries], directions.tolist(), turns.tolist()
    )


def content(analysis: Analysis, options: CloudOptions) -> Content:
    cloud = Cloud(analysis, options, 2)
    path = influence(cloud.values - cloud.mean)
    return Content(
        params=Params(STEPS),
        data=Data(cloud.rows(without=path.row), path),
        sample=cloud.sample,
        description=ngettext(
            "A scatter plot of {y} against {x}, for {count} row. Without row {number}, the most outlying, PC1 is at "
            "{angle}°. That one row turns it by {turn}°.",
            "A scatter plot of {y} against {x}, for {count} rows. Without row {number}, the most outlying, PC1 is at "
            "{angle}°. That one row turns it by {turn}°.",
            len(cloud.values),
            x=cloud.names[0],
            y=cloud.names[1],
            number=str(analysis.drawn.numbers[path.row]),
            angle=round(degrees(path.directions[0])),
            turn=round(path.turns[-1]),
        ),
    )


FIGURE = cloud_figure(deferred.gettext("One row's pull"), content, CloudOptions)
