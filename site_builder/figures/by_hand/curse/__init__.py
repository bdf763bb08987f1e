"""The curse of dimensionality: each row's nearest neighbor, and a classifier's accuracy, as noise columns are added."""

import numpy as np
from msgspec import UNSET, UnsetType
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.analysis.curse import noise_accuracy
from site_builder.charts.contracts import Contract, records
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.plane import bounds_of
from site_builder.charts.sampling import even_sample
from site_builder.locales import deferred, gettext, ngettext
from site_builder.pca import Array
from site_builder.pca.prediction import NOISE_COUNTS, Accuracy
from site_builder.text.wording import percent

MOST_LINKS = 200


class Place(Contract):
    x: float
    y: float
    group: int


class Link(Place):
    nearest: list[list[float]]  # at each step, its nearest neighbor's x, y and group


class Step(Contract):
    step: int
    count: int  # columns of noise
    accuracy: float


class Datasets(Contract):
    places: list[Place]
    links: list[Link]
    accuracies: list[Step]


class Params(Contract):
    step: int
    baseline: float
    reach: list[float]  # the bounds of the places
    reached: int | UnsetType = UNSET  # the farthest step that the reader has gone to, which the script sets


class Content(FigureContent):
    params: Params
    datasets: Datasets
    result: Accuracy


def nearest_rows(z: Array) -> NDArray[np.intp]:
    """(noise counts, rows): each row's nearest other row, once that many seeded noise columns join `z`."""
    noisy = np.hstack([z, np.random.default_rng(0).standard_normal((len(z), NOISE_COUNTS[-1]))])
    nearest = []
    for count in NOISE_COUNTS:
        seen = noisy[:, : z.shape[1] + count]
        distances = np.vecdot(seen, seen) - 2 * seen @ seen.T
        np.fill_diagonal(distances, np.inf)
        nearest.append(distances.argmin(axis=1))
    return np.array(nearest)


def _description(analysis: Analysis, result: Accuracy) -> str:
    first, last, baseline = (percent(share, 0) for share in (*result.accuracy[[0, -1]], result.baseline))
    sentences = [
        ngettext(
            "Guessing each row's {label} from its {count} nearest neighbor is right {share} of the time.",
            "Guessing each row's {label} from its {count} nearest neighbors is right {share} of the time.",
            result.neighbors,
            label=analysis.dataset.label,
            share=first,
        ),
        ngettext(
            "With {count} more column of pure noise, it is right {share} of the time.",
            "With {count} more columns of pure noise, it is right {share} of the time.",
            result.counts[-1],
            share=last,
        ),
        gettext("Always naming the largest group gets {share}.", share=baseline),
    ]
    return " ".join(sentences)


def content(analysis: Analysis, options: FigureOptions) -> Content:
    result = noise_accuracy(analysis)
    shown = even_sample(len(analysis.drawn.values), MOST_LINKS)
    standardized = analysis.select(scaling="standard")
    z = standardized.scaled(shown)
    x, y = np.pad(z @ standardized.eigenvectors[:2].T, ((0, 0), (0, 1))).T[:2]
    places = {"x": x, "y": y, "group": analysis.drawn.groups[shown]}
    return Content(
        params=Params(0, result.baseline, bounds_of(np.column_stack([x, y]))),
        datasets=Datasets(
            places=records(Place, **places),
            links=records(Link, **places, nearest=np.column_stack([x, y, places["group"]])[nearest_rows(z).T]),
            accuracies=records(Step, step=range(len(result.counts)), count=result.counts, accuracy=result.accuracy),
        ),
        result=result,
        description=_description(analysis, result),
    )


FIGURE: Figure[FigureOptions] = Figure(
    title=deferred.gettext("Each row and its nearest neighbor"),
    charts=("neighbors", "accuracy"),
    content=content,
    needs=("rows", "groups"),
    follows_selection=False,
    legend="label",
)
