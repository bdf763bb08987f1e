"""A replay of the bootstrap: the features' arrows hold still on stable components, and wander on the others."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.stability import BORDERLINE, STABLE, stability
from site_builder.charts.contracts import Contract, Packed, packed
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.errors import InputError
from site_builder.figures.structure.resampled import Component, Kind, kinds, resampling_scope
from site_builder.figures.structure.showing import tags
from site_builder.locales import deferred
from site_builder.text.values.stability import stability_summary

FRAMES = 40
STEPS = 4000  # to a loading of 1, as whole numbers


class Params(Contract):
    resample: float  # 0 is the table itself, and a fraction is on the way to the next
    kind: int
    across: int
    up: int


class Replay(Contract):
    components: list[Component]
    frames: Packed  # (frames, components, features) loadings, in steps


class Data(Contract):
    replays: list[Replay]
    frames: int
    steps: int
    tags: list[str] | None


class Content(FigureContent):
    params: Params
    data: Data
    kinds: list[Kind]
    resamples: int
    limits: tuple[float, float]
    scope: str


def content(analysis: Analysis, options: FigureOptions) -> Content:
    shown = kinds(analysis)
    if any(len(kind.components) < 2 for kind in shown):
        raise InputError(f'the figure "resamples" needs two kept components, and {analysis.dataset.name} has one.')
    replays = [
        Replay(kind.components, packed(np.round(kind.resampled[:FRAMES].clip(-8, 8) * STEPS), "i2")) for kind in shown
    ]
    return Content(
        params=Params(0, 0, 0, 1),
        data=Data(replays, FRAMES, STEPS, tags(analysis)),
        kinds=shown,
        resamples=stability(analysis).resamples,
        limits=(STABLE, BORDERLINE),
        scope=resampling_scope(analysis),
        description=stability_summary(analysis),
    )


FIGURE = Figure(title=deferred.gettext("Resamples"), content=content, follows_selection=False)
