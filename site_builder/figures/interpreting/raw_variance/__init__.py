"""The selected features, ranked by their variance in their own units. It needs no rows."""

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.plane import MOST_BARS, bars_height
from site_builder.lessons import prose
from site_builder.locales import deferred


class Spread(Contract):
    checkbox: int
    feature: int  # -1 for those of a checkbox that can never be drawn, and count only toward the total
    name: str
    variance: float


class Datasets(Contract):
    spreads: list[Spread]


class Params(Contract):
    longest_name: int


class Content(FigureContent):
    params: Params
    datasets: Datasets
    most: int


def content(analysis: Analysis, options: FigureOptions) -> Content:
    variances = (analysis.dataset.summary.deviation**2).tolist()
    spreads = []
    for checkbox, switch in enumerate(analysis.family.switches):
        ranked = sorted(switch.features, key=lambda feature: -variances[feature])
        spreads += [Spread(checkbox, index, analysis.names[index], variances[index]) for index in ranked[:MOST_BARS]]
        if rest := ranked[MOST_BARS:]:
            spreads.append(Spread(checkbox, -1, "", sum(variances[index] for index in rest)))
    params, height = Params(max(map(len, analysis.names))), bars_height(len(analysis.names))
    return Content(params=params, datasets=Datasets(spreads), most=MOST_BARS, height=height)


def describe(analysis: Analysis) -> str:
    if analysis.dataset.transform:
        return prose.gettext(
            "The features ranked by variance after the transform. The first, {feature}, has {share}.",
            feature="{{ widest }}",
            share="{{ widest_share }}",
        )
    return prose.gettext(
        "The features ranked by variance in their own units. The first, {feature}, has {share}.",
        feature="{{ widest }}",
        share="{{ widest_share }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Raw variance"),
    describe=describe,
    charts=("main",),
    content=content,
)
