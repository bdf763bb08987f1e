"""One component's loadings with their bootstrap intervals, and the range of its share of the variance."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.stability import stability
from site_builder.analysis.ties import by_size
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.structure.resampled import Component, kinds, resampling_scope
from site_builder.locales import deferred
from site_builder.text.values.stability import stability_summary


class Params(Contract):
    component: int


class Data(Contract):
    components: list[Component]
    orders: list[list[int]]  # for each of them, the features from the largest loading down


class Content(FigureContent):
    params: Params
    data: Data
    resamples: int
    scope: str


def content(analysis: Analysis, options: FigureOptions) -> Content:
    components = [component for kind in kinds(analysis) for component in kind.components]
    return Content(
        params=Params(0),
        data=Data(components, by_size(np.array([component.loadings for component in components])).tolist()),
        resamples=stability(analysis).resamples,
        scope=resampling_scope(analysis),
        description=stability_summary(analysis),
    )


FIGURE = Figure(title=deferred.gettext("Intervals"), content=content, follows_selection=False)
