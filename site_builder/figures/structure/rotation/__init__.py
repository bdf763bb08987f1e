"""The axes turning from the unrotated components to the rotated ones, among features that stay where they are."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.rotation import CUTOFF, solution
from site_builder.charts.contracts import Contract, Packed, packed
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.errors import InputError
from site_builder.figures.structure.showing import listed, rotation_scope, tags
from site_builder.locales import deferred, gettext
from site_builder.pca import Array
from site_builder.pca.rotation import along, turning

MOST_FEATURES = 100
FRAMES = 13  # the script blends between them


class Params(Contract):
    turned: float  # from 0 to 1
    across: int
    up: int


class Start(Contract):
    """The unrotated component that an axis starts from."""

    component: int
    flipped: bool


class Data(Contract):
    features: list[int]  # in blocks
    tags: list[str] | None  # for each of them
    homes: list[int]
    points: list[list[float]]  # (features, K) correlations with the unrotated components
    starts: list[Start]
    axes: Packed  # (frames, K, K) unit vectors among the unrotated components
    weights: Packed  # (frames, K, K) these times a point give its loadings
    cutoff: float
    oblique: bool


class Content(FigureContent):
    params: Params
    data: Data
    path: Array  # (frames, K, K) the axes
    share: float
    scope: str


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found = solution(analysis)
    if found.count < 2:
        raise InputError(f'the figure "rotation" needs two kept components, and {analysis.dataset.name} has one.')
    features, path, numbers = listed(found, MOST_FEATURES), turning(found.rotated.axes, FRAMES), tags(analysis)
    points, starts = found.unrotated.T[features], path[0].round()
    before, after = (
        int(((np.abs(along(axes, points.T)) >= CUTOFF).sum(axis=0) == 1).sum()) for axes in (path[0], path[-1])
    )
    return Content(
        params=Params(0, 0, 1),
        data=Data(
            features=features.tolist(),
            tags=[numbers[feature] for feature in features] if numbers else None,
            homes=found.homes[features].tolist(),
            points=points.round(6).tolist(),
            starts=[Start(int(np.abs(start).argmax()), bool(start.sum() < 0)) for start in starts],
            axes=packed(path),
            weights=packed(along(path, np.eye(found.count))),
            cutoff=CUTOFF,
            oblique=found.criterion == "oblimin",
        ),
        path=path,
        share=float(found.explained.sum()),
        scope=rotation_scope(analysis, MOST_FEATURES),
        description=gettext(
            "The features stay in place while the axes turn, seen in the plane of two rotated components. "
            "Features that load on exactly one component: {before} before, and {after} after, of {total}.",
            before=before,
            after=after,
            total=len(features),
        ),
    )


FIGURE = Figure(title=deferred.gettext("Turning the axes"), content=content, follows_selection=False)
