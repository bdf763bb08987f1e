from typing import Any

import altair as alt

from site_builder.charts import phrases
from site_builder.charts.annotations import line_legend
from site_builder.charts.layers import (
    Layer,
    axis_titles,
    expr,
    percent_text,
    single_datum,
    themed_spec,
    tooltip,
)
from site_builder.charts.specs import Spec
from site_builder.figures.comparing.histograms import WHOLE
from site_builder.figures.comparing.layers import faded, halo
from site_builder.locales import gettext, pgettext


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
    both = single_datum().transform_calculate(side="[0, 1]").transform_flatten(["side"])
    return both.transform_calculate(at=f"sequence({count})").transform_flatten(["at"])


def _legend(colors: list[str], second_dash: list[int], width: int) -> Layer:
    return line_legend(["sideNames[0]", "sideNames[1]"], colors, [[1, 0], second_dash], [width, width])


def _finish(layers: list[Layer], y_title: str, label: str) -> Spec:
    params = {"shown": {}, "sideNames": ["", ""], "sideColors": ["", ""]}
    return themed_spec(
        alt.layer(*layers, *axis_titles("shown.title", y_title)), params=params, margin=(10, 14, 42, 54), label=label
    )


def bars() -> Spec:
    """Each group's histogram, with its credible bands."""
    shares = {name: f"shown.{name}[datum.side][datum.at] / {WHOLE}" for name in ("share", "low", "high")}
    bins = _for_each_side("length(shown.share[0])").transform_calculate(
        **shares,
        group="sideNames[datum.side]",
        middle="shown.start + shown.step * (datum.at + 0.29 + 0.42 * datum.side)",
        left="datum.middle - 0.2 * shown.step",
        right="datum.middle + 0.2 * shown.step",
    )
    lines = {
        gettext("group"): "datum.group",
        gettext("share"): percent_text("datum.share"),
        pgettext("a credible band's ends", "credible from"): percent_text("datum.low"),
        pgettext("a credible band's ends", "to"): percent_text("datum.high"),
    }
    # The second group is hollow, so that the two differ by more than color.
    color = expr("sideColors[datum.side]")
    drawn = bins.mark_rect(
        fill=color, fillOpacity=expr("datum.side ? 0.3 : 0.85"), stroke=color, strokeWidth=1, y2=expr("height")
    ).encode(x=_x("left"), x2="right:Q", y=_y("share", "shown.top"), tooltip=tooltip(lines))
    bands = bins.mark_rule(color=expr("ink"), opacity=0.75).encode(
        x=_x("middle"), y=_y("low", "shown.top"), y2="high:Q"
    )
    legend = _legend(["sideColors[0]", faded("sideColors[1]", 0.3)], [1, 0], 10)
    return _finish([drawn, bands, legend], phrases.gettext("share of the group"), pgettext("a chart's name", "bars"))


def curves() -> Spec:
    """Each group's cumulative curve, and the widest gap between them."""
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
    gap = single_datum().transform_calculate(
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
    layers = [
        lines,
        rule,
        halo(place, text),
        place.mark_text(**text),
        _legend(["sideColors[0]", "sideColors[1]"], [4, 2], 2),
    ]
    return _finish(layers, phrases.gettext("share at or below"), pgettext("a chart's name", "curves"))
