"""The rotated loadings as a heat map in blocks, for the kept number of components and those around it."""

from typing import Annotated

from msgspec import Meta

from site_builder.analysis import Analysis
from site_builder.analysis.rotation import CUTOFF, solution, standardized
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.structure.showing import listed, rotation_scope
from site_builder.locales import deferred, ngettext
from site_builder.text.values.rotation import count_advice, rotation_summary

MOST_LINES = 300
FEWER, MORE = 5, 3  # steps from the kept number
FEW_LOADINGS = 2000  # a solution with more gets one step each way
DECIMALS = 6


class Options(FigureOptions, frozen=True):
    cutoff: Annotated[float, Meta(ge=0, le=0.9)] = CUTOFF


class Line(Contract):
    feature: int
    home: int  # the component of its block
    loadings: list[float]
    communality: float


class Sheet(Contract):
    """The solution for one number of components."""

    lines: list[Line]
    variances: list[float]
    explained: list[float]
    correlations: list[list[float]] | None  # between the components, where they may have any
    advice: str


class Params(Contract):
    cutoff: float
    count: int


class Data(Contract):
    sheets: list[Sheet]  # for one more component each
    oblique: bool


class Content(FigureContent):
    params: Params
    data: Data
    opening: Sheet
    scope: str


def _sheet(analysis: Analysis, count: int) -> Sheet:
    found = solution(analysis, count)
    rotated, advice = found.rotated, count_advice(analysis, found)
    loadings, communalities = rotated.loadings.T.round(DECIMALS), rotated.communalities.round(DECIMALS)
    if count != (kept := solution(analysis).count):
        elsewhere = ngettext(
            "The text and the other figures keep {count} component.",
            "The text and the other figures keep {count} components.",
            kept,
        )
        advice = f"{advice} {elsewhere}"
    return Sheet(
        lines=[
            Line(feature, int(found.homes[feature]), loadings[feature].tolist(), float(communalities[feature]))
            for feature in listed(found, MOST_LINES).tolist()
        ],
        variances=rotated.variances.round(DECIMALS).tolist(),
        explained=found.explained.round(DECIMALS).tolist(),
        correlations=rotated.correlations.round(DECIMALS).tolist() if found.criterion == "oblimin" else None,
        advice=advice,
    )


def content(analysis: Analysis, options: Options) -> Content:
    kept = solution(analysis)
    fewer, more = (FEWER, MORE) if kept.unrotated.size <= FEW_LOADINGS else (1, 1)
    counts = range(max(1, kept.count - fewer), min(standardized(analysis).rank, kept.count + more) + 1)
    sheets = [_sheet(analysis, count) for count in counts]
    return Content(
        params=Params(options.cutoff, kept.count),
        data=Data(sheets, kept.criterion == "oblimin"),
        opening=sheets[counts.index(kept.count)],
        scope=rotation_scope(analysis, MOST_LINES),
        description=rotation_summary(analysis),
    )


FIGURE = Figure(title=deferred.gettext("Rotated loadings"), content=content, options=Options, follows_selection=False)
