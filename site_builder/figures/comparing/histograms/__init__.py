"""One feature in both compared groups: histograms with credible bands, and cumulative curves with their widest gap."""

from typing import Any

import numpy as np
from msgspec import UNSET, UnsetType

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import compared_names, compared_values, comparison
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.comparing.ranking import (
    TEST_NAMES,
    VERDICT_WORDS,
    Sides,
    p_phrase,
    ranked,
    scope_note,
    side_colors,
)
from site_builder.lessons import prose
from site_builder.locales import deferred, format_number, gettext
from site_builder.pca import Array
from site_builder.pca.compare import Verdict
from site_builder.text.wording import number

CURVE_POINTS = 60
WHOLE = 1000  # shares are shipped as whole thousandths, which keeps hundreds of features small


class Options(FigureOptions, frozen=True):
    feature: str | None = None  # the one to open on; by default the one last clicked, or the most different


class Distributions(Contract):
    """What both charts draw for one feature. Shares are in thousandths, and have a list for each group."""

    title: str
    labels: list[str] | None  # for a feature with few values, which gets a slot for each
    domain: list[float]
    start: float  # of the first bin
    step: float
    share: list[list[int]]
    low: list[list[int]]  # the credible band
    high: list[list[int]]
    top: float
    places: list[float]  # of the cumulative curves' points, from 0 to 1 along the domain
    below: list[list[int]]
    gap_text: str
    gap_at: float
    gap_ends: list[float]
    reading: str
    values: list[float] | UnsetType = UNSET  # that the labels stand for


class Params(Sides):
    shown: Distributions


class Data(Contract):
    distributions: dict[int, Distributions]  # by feature, in rank order
    opening: int
    pinned: bool  # the slide names the feature
    whole: int  # what a share of 1 is shipped as


class Content(FigureContent):
    params: Params
    data: Data
    scope: str


def _thousandths(shares: Array | list[Array]) -> Any:
    return np.round(np.multiply(shares, WHOLE)).astype(int).tolist()


def _labels(values: Array) -> list[str]:
    """With the fewest digits that tell the values apart."""
    tries = (
        [number(value, digits) if value % 1 else format_number(value, "z,.0f") for value in values]
        for digits in range(3, 18)
    )
    return next(each for each in tries if len(set(each)) == len(each))


def _title(analysis: Analysis, feature: int) -> str:
    """The axis is in the values that are tested, so it says so where they are not the table's own."""
    unit = analysis.units[feature]
    name = analysis.names[feature] + (f" ({unit})" if unit else "")
    match analysis.dataset.transform:
        case None:
            return name
        case "log":
            return f"ln({name})"
        case "log1p":
            return f"ln(1 + {name})"
        case "counts":
            return gettext("log₂ of the normalized counts of {name}", name=analysis.names[feature])
        case transform:
            return gettext("{transform} transform of {name}", transform=transform, name=name)


def _distributions(analysis: Analysis, feature: int, values: list[Array], verdict: Verdict) -> Distributions:
    """`values` has each group's, in order."""
    found = comparison(analysis)
    histograms, gap_at = found.histograms, found.ks.location[feature]
    bins = histograms.bins[feature]
    lefts, counts = histograms.left[feature, :bins], histograms.counts[:, feature, :bins]
    if histograms.discrete[feature]:
        labels = _labels(lefts)
        values = [np.searchsorted(lefts, each).astype(float) for each in values]
        start, step, gap_at = -0.5, 1.0, np.searchsorted(lefts, gap_at)
    else:
        labels, start, step = None, lefts[0], histograms.right[feature, 0] - lefts[0]
        # A gap that opens at the very lowest value is drawn at the next, so that a wild one cannot stretch the axis.
        gap_at = gap_at if gap_at > min(each[0] for each in values) else start
    domain = min(start, gap_at), max(start + step * bins, gap_at)
    places = np.sort(np.append(np.linspace(*domain, 2 * bins + 1 if labels else CURVE_POINTS), gap_at))
    low, high = histograms.band(feature)
    shares = counts / counts.sum(axis=1, keepdims=True)
    return Distributions(
        title=_title(analysis, feature),
        labels=labels,
        values=lefts.tolist() if labels else UNSET,
        domain=[float(end) for end in domain],
        start=float(start),
        step=float(step),
        share=_thousandths(shares),
        low=_thousandths(low),
        high=_thousandths(high),
        top=round(float(max(high.max(), shares.max())) + 0.002, 3),
        places=((places - domain[0]) / (domain[1] - domain[0])).round(3).tolist(),
        below=_thousandths([np.searchsorted(each, places, "right") / len(each) for each in values]),
        gap_text=f"D = {format_number(found.ks.statistic[feature], '.2f')}",
        gap_at=float(gap_at),
        gap_ends=found.ks.heights[:, feature].round(4).tolist(),
        # Translators: The slot {p} is such as "p = 0.012".
        reading=gettext(
            "Verdict: {verdict} ({test}, adjusted {p})",
            verdict=VERDICT_WORDS[verdict],
            test=TEST_NAMES[found.test(feature)],
            p=p_phrase(found.p[feature]),
        ),
    )


def content(analysis: Analysis, options: Options) -> Content:
    features = ranked(analysis).tolist()
    different = comparison(analysis).different()
    first = next((feature for feature in features if different[feature]), features[0])
    opening = first if options.feature is None else analysis.feature(options.feature)
    features += [] if opening in features else [opening]
    ordered = [np.sort(values.T[features], axis=1) for values in compared_values(analysis)]
    verdicts = comparison(analysis).verdicts()
    distributions = {
        feature: _distributions(analysis, feature, [a, b], verdicts[feature])
        for feature, a, b in zip(features, *ordered, strict=True)
    }
    return Content(
        params=Params(compared_names(analysis), side_colors(analysis), distributions[opening]),
        data=Data(distributions, opening, pinned=options.feature is not None, whole=WHOLE),
        scope=scope_note(analysis),
    )


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "One feature's histogram and cumulative curve in {first} and in {second}. "
        "The widest gap of all, {gap}, is that of {feature}.",
        first="{{ compared(1) }}",
        second="{{ compared(2) }}",
        gap="{{ ks_gap }}",
        feature="{{ most_different }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Paired histograms"),
    describe=describe,
    charts=("bars", "curves"),
    content=content,
    options=Options,
    needs=("compare",),
    follows_selection=False,
)
