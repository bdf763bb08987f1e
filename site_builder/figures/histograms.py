"""One feature in both compared groups: histograms with credible bands, and cumulative curves with their widest gap."""

from __future__ import annotations

from typing import Any

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import compared_values, comparison
from site_builder.figures.comparing import halo, p_phrase, ranked, scope, sides
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.theme import Layer, alt, axis_titles, expr, finish, once
from site_builder.pca import Array
from site_builder.text.wording import number

CURVE_POINTS = 60
WHOLE = 1000  # shares are shipped as whole thousandths, which keeps hundreds of features small


class Options(FigureOptions, frozen=True):
    feature: str | None = None  # the one to open on; by default the one last clicked, or the most different


def _x(field: str) -> alt.X:
    """A feature with few values has a slot for each, however far apart they are."""
    ticks = expr("shown.labels ? length(shown.labels) : max(2, width / 80)")
    axis = alt.Axis(
        title=None,
        grid=False,
        labelSeparation=8,
        tickCount=ticks,
        labelExpr="shown.labels ? shown.labels[datum.value] || '' : datum.label",
    )
    return alt.X(f"{field}:Q", scale=alt.Scale(domain=expr("shown.domain"), nice=False, zero=False), axis=axis)


def _y(field: str, top: str) -> alt.Y:
    axis = alt.Axis(title=None, format="%", tickCount=expr("max(2, height / 50)"))
    return alt.Y(f"{field}:Q", scale=alt.Scale(domain=expr(f"[0, {top}]"), nice=False), axis=axis)


def _for_each_side(count: str) -> Layer:
    both = once().transform_calculate(side="[0, 1]").transform_flatten(["side"])
    return both.transform_calculate(at=f"sequence({count})").transform_flatten(["at"])


def _finish(layers: list[Layer], y_title: str) -> Spec:
    params = {"shown": {}, "sideNames": ["", ""], "sideColors": ["", ""]}
    return finish(
        alt.layer(*layers, *axis_titles("shown.title", f"'{y_title}'")), params=params, margin=(10, 14, 42, 54)
    )


def bars() -> Spec:
    shares = {name: f"shown.{name}[datum.side][datum.at] / {WHOLE}" for name in ("share", "low", "high")}
    bins = _for_each_side("length(shown.share[0])").transform_calculate(
        **shares,
        group="sideNames[datum.side]",
        middle="shown.start + shown.step * (datum.at + 0.29 + 0.42 * datum.side)",
        left="datum.middle - 0.2 * shown.step",
        right="datum.middle + 0.2 * shown.step",
    )
    percents = {"share": "share", "low": "credible from", "high": "to"}
    tooltip = [alt.Tooltip(f"{field}:Q", title=title, format=".1%") for field, title in percents.items()]
    # The second group is hollow, so that the two differ by more than color.
    color = expr("sideColors[datum.side]")
    drawn = bins.mark_rect(
        fill=color, fillOpacity=expr("datum.side ? 0.3 : 0.85"), stroke=color, strokeWidth=1, y2=expr("height")
    ).encode(x=_x("left"), x2="right:Q", y=_y("share", "shown.top"), tooltip=["group:N", *tooltip])
    bands = bins.mark_rule(color=expr("ink"), opacity=0.75).encode(
        x=_x("middle"), y=_y("low", "shown.top"), y2="high:Q"
    )
    return _finish([drawn, bands], "share of the group")


def curves() -> Spec:
    lines = (
        _for_each_side("length(shown.places)")
        .transform_calculate(
            x="shown.domain[0] + span(shown.domain) * shown.places[datum.at]",
            y=f"shown.below[datum.side][datum.at] / {WHOLE}",
        )
        .mark_line(
            interpolate="step-after",
            strokeWidth=2,
            color=expr("sideColors[datum.side]"),
            strokeDash=expr("datum.side ? [4, 2] : [1, 0]"),
        )
        .encode(x=_x("x"), y=_y("y", "1"), detail="side:N")
    )
    gap = once().transform_calculate(
        x="shown.gapAt",
        a="shown.gapEnds[0]",
        b="shown.gapEnds[1]",
        # The label goes in a wide gap, and below a narrow one.
        y="abs(datum.a - datum.b) > 0.3 ? (datum.a + datum.b) / 2 : max(0.05, min(datum.a, datum.b) - 0.07)",
    )
    rule = gap.mark_rule(color=expr("ink"), strokeWidth=3).encode(x=_x("x"), y=_y("a", "1"), y2="b:Q")
    is_left = "scale('x', datum.x) < width - 80"
    text: dict[str, Any] = {
        "text": expr("shown.gapText"),
        "align": expr(f"{is_left} ? 'left' : 'right'"),
        "dx": expr(f"{is_left} ? 7 : -7"),
        "fontWeight": 600,
    }
    place = gap.encode(x=_x("x"), y=_y("y", "1"))
    return _finish([lines, rule, halo(place, text), place.mark_text(**text)], "share at or below")


def _thousandths(shares: Array | list[Array]) -> Any:
    return np.round(np.multiply(shares, WHOLE)).astype(int).tolist()


def _labels(values: Array) -> list[str]:
    """With the fewest digits that tell the values apart."""
    tries = ([number(value, digits) if value % 1 else f"{value:z,.0f}" for value in values] for digits in range(3, 18))
    return [label.replace("-", "−") for label in next(each for each in tries if len(set(each)) == len(each))]


def _shown(analysis: Analysis, feature: int, values: list[Array], verdict: str) -> dict[str, Any]:
    """What both charts draw for a feature. `values` has each group's, in order."""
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
    shares, unit = counts / counts.sum(axis=1, keepdims=True), analysis.units[feature]
    return {
        "title": analysis.names[feature] + (f" ({unit})" if unit else ""),
        "labels": labels,
        "domain": [float(end) for end in domain],
        "start": float(start),
        "step": float(step),
        "share": _thousandths(shares),
        "low": _thousandths(low),
        "high": _thousandths(high),
        "top": round(float(max(high.max(), shares.max())) + 0.002, 3),
        "places": ((places - domain[0]) / (domain[1] - domain[0])).round(3).tolist(),
        "below": _thousandths([np.searchsorted(each, places, "right") / len(each) for each in values]),
        "gapText": f"D = {found.ks.statistic[feature]:.2f}",
        "gapAt": float(gap_at),
        "gapEnds": found.ks.heights[:, feature].round(4).tolist(),
        "reading": f"Verdict: {verdict} (adjusted {p_phrase(found.ks_p[feature])})",
    }


def content(analysis: Analysis, options: Options) -> Content:
    features = ranked(analysis).tolist()
    opening = features[0] if options.feature is None else analysis.feature(options.feature)
    features += [] if opening in features else [opening]
    ordered = [np.sort(values.T[features], axis=1) for values in compared_values(analysis)]
    verdicts = comparison(analysis).verdicts()
    shown = {
        feature: _shown(analysis, feature, [a, b], verdicts[feature])
        for feature, a, b in zip(features, *ordered, strict=True)
    }
    return {
        "params": sides(analysis) | {"shown": shown[opening]},
        "shown": shown,
        "opening": opening,
        "pinned": options.feature is not None,
        "template": {"scope": scope(analysis)},
    }


FIGURE = Figure(
    title="Paired histograms",
    description=(
        "One feature's histogram and cumulative curve in {{ compared(1) }} and in {{ compared(2) }}. "
        "The widest gap of all, {{ ks_gap }}, is that of {{ most_different }}."
    ),
    charts={"bars": bars, "curves": curves},
    content=content,
    options=Options,
    needs=("compare",),
    follows_selection=False,
)
