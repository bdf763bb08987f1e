"""The eigenvalues in order, with a threshold that the reader drags.

Standardized features also get the eigenvalue-one rule and, where the number of rows is known, parallel analysis.
"""

from __future__ import annotations

from typing import Annotated

from msgspec import Meta

from site_builder.analysis import Analysis
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.theme import SHORT_NUMBER, alt, between, expr, finish, once, source

MOST_COMPONENTS = 30


class Options(FigureOptions, frozen=True):
    # Where the threshold starts, as a share of the plot's height.
    threshold: Annotated[float, Meta(ge=0, le=1)] = 0.4


def chart() -> Spec:
    across = alt.Scale(domain=expr("[0.5, shownCount + 0.5]"), nice=False, zero=False)
    ticks = alt.Axis(
        values=expr("sequence(1, shownCount + 1)"), format="d", grid=False, title="component", labelSeparation=4
    )
    x = alt.X("pc:Q", scale=across, axis=ticks)

    def y(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", axis=alt.Axis(title="eigenvalue", tickCount=6, labelExpr=SHORT_NUMBER))

    every = source("variance").transform_calculate(above="datum.eigenvalue > cutoff")
    shown = source("variance").transform_filter("datum.pc <= shownCount")
    line = shown.mark_line(color=expr("ink"), strokeWidth=1.5).encode(x=x, y=y("eigenvalue"))
    dots = shown.mark_point(
        size=expr("clamp(width / shownCount * 3, 24, 90)"),
        opacity=1,
        stroke=expr("datum.eigenvalue > cutoff ? accent : muted"),
        fill=expr("datum.eigenvalue > cutoff ? accent : paper"),
    ).encode(x=x, y=y("eigenvalue"), tooltip=[alt.Tooltip("eigenvalue:Q", format=".3~r")])
    # Where a rule does not apply it is hidden, not filtered out: Vega warns of a scale's empty layer.
    noise = (
        shown.transform_calculate(level="datum.noise || 0")
        .mark_line(color=expr("second"), strokeWidth=2, strokeDash=[6, 4], opacity=expr("datum.level ? 1 : 0"))
        .encode(x=x, y=y("level"))
    )
    one = once().transform_calculate(one="standardized ? 1 : 0")
    rule = one.mark_rule(strokeDash=[2, 3], strokeWidth=1.5, opacity=expr("datum.one")).encode(y=y("one"))

    level = "height * (1 - threshold)"
    cut = once().mark_rule(color=expr("accent"), strokeWidth=2).encode(**between("0", level, "width", level))
    grip = once().mark_point(x=expr("width"), y=expr(level), filled=True, size=260, opacity=1, color=expr("accent"))
    verdict = (
        "datum.count + (datum.count == 1 ? ' component' : ' components') + ' above ' + format(cutoff, ',.3r')"
        " + ': ' + format(datum.held, '.1%') + ' of the variance'"
    )
    reading = (
        every.transform_calculate(counted="datum.above ? 1 : 0", part="datum.above ? datum.share : 0")
        .transform_aggregate(count="sum(counted)", held="sum(part)")
        .mark_text(
            x=expr("width + 12"),
            y=expr("width > 540 ? -12 : -28"),
            align="right",
            fontWeight=600,
            color=expr("accent"),
            text=expr(verdict),
        )
    )
    key: Spec = {"y": -12, "align": "left", "fontSize": 11}
    keys = [
        one.transform_filter("datum.one").mark_text(x=0, text="···· eigenvalue 1", color=expr("muted"), **key),
        shown.transform_filter("datum.pc == 1 && datum.noise").mark_text(
            x=105, text="– – parallel analysis", color=expr("second"), **key
        ),
    ]
    return finish(
        alt.layer(*keys, rule, noise, line, cut, dots, grip, reading.properties(name="reading")),
        params={"threshold": 0.4},
        derived={"shownCount": f"min(componentCount, {MOST_COMPONENTS})", "cutoff": "threshold * domain('y')[1]"},
        margin=(38, 16, 42, 62),
    )


def content(analysis: Analysis, options: Options) -> Content:
    return {"params": {"threshold": options.threshold}, "most": MOST_COMPONENTS}


FIGURE = Figure(
    title="Scree plot",
    description=(
        "The eigenvalues from largest to smallest. The first is {{ eigenvalue(1) }}. With standardized features, "
        "the eigenvalue-one rule keeps {{ above_one('component') }}"
        "{% if rows() %}, and parallel analysis keeps {{ above_noise }}{% endif %}."
    ),
    charts={"main": chart},
    content=content,
    options=Options,
)
