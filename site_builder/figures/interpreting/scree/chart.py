import altair as alt

from site_builder.charts import phrases
from site_builder.charts.layers import (
    SHORT_NUMBER,
    between,
    expr,
    named_data,
    percent_text,
    single_datum,
    themed_spec,
    tooltip,
)
from site_builder.charts.specs import Spec
from site_builder.figures.interpreting.scree import MOST_COMPONENTS
from site_builder.locales import gettext

# A report sets the threshold below zero, for a plot that has none and marks the kept components.
CHOSEN = "(threshold < 0 ? datum.pc <= keptCount : datum.eigenvalue > cutoff)"


def main() -> Spec:
    across = alt.Scale(domain=expr("[0.5, shownCount + 0.5]"), nice=False, zero=False)
    ticks = alt.Axis(
        values=expr("sequence(1, shownCount + 1)"),
        format="d",
        grid=False,
        title=gettext("component"),
        labelSeparation=4,
    )
    x = alt.X("pc:Q", scale=across, axis=ticks)

    def y(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", axis=alt.Axis(title=gettext("eigenvalue"), tickCount=6, labelExpr=SHORT_NUMBER))

    every = named_data("variance").transform_calculate(above="datum.eigenvalue > cutoff")
    shown = named_data("variance").transform_filter("datum.pc <= shownCount")
    line = shown.mark_line(color=expr("ink"), strokeWidth=1.5).encode(x=x, y=y("eigenvalue"))
    dots = shown.mark_point(
        size=expr("clamp(width / shownCount * 3, 24, 90)"),
        opacity=1,
        stroke=expr(f"{CHOSEN} ? accent : muted"),
        fill=expr(f"{CHOSEN} ? accent : paper"),
    ).encode(x=x, y=y("eigenvalue"), tooltip=tooltip({gettext("eigenvalue"): "format(datum.eigenvalue, '.3~r')"}))
    # Where a rule does not apply it is hidden, not filtered out: Vega warns of a scale's empty layer.
    noise = (
        shown.transform_calculate(level="datum.noise || 0")
        .mark_line(color=expr("second"), strokeWidth=2, strokeDash=[6, 4], opacity=expr("datum.level ? 1 : 0"))
        .encode(x=x, y=y("level"))
    )
    one = single_datum().transform_calculate(one="standardized ? 1 : 0")
    rule = one.mark_rule(strokeDash=[2, 3], strokeWidth=1.5, opacity=expr("datum.one")).encode(y=y("one"))

    level = "height * (1 - threshold)"
    cut = (
        single_datum()
        .transform_filter("threshold >= 0")
        .mark_rule(color=expr("accent"), strokeWidth=2)
        .encode(**between("0", level, "width", level))
    )
    grip = single_datum().mark_point(
        x=expr("width"), y=expr(level), filled=True, size=260, opacity=expr("onPaper ? 0 : 1"), color=expr("accent")
    )
    verdict = phrases.ngettext(
        "{count} component above {threshold}: {share} of the variance",
        "{count} components above {threshold}: {share} of the variance",
        "datum.count",
        threshold="format(cutoff, ',.3r')",
        share=percent_text("datum.held"),
    )
    reading = (
        every.transform_calculate(counted="datum.above ? 1 : 0", part="datum.above ? datum.share : 0")
        .transform_aggregate(count="sum(counted)", held="sum(part)")
        .transform_filter("threshold >= 0")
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
        one.transform_filter("datum.one").mark_text(
            x=0, text="···· " + gettext("eigenvalue 1"), color=expr("muted"), **key
        ),
        shown.transform_filter("datum.pc == 1 && datum.noise").mark_text(
            x=105, text="– – " + gettext("parallel analysis"), color=expr("second"), **key
        ),
    ]
    return themed_spec(
        alt.layer(*keys, rule, noise, line, cut, dots, grip, reading.properties(name="reading")),
        params={"threshold": 0.4, "onPaper": False},
        derived={"shownCount": f"min(componentCount, {MOST_COMPONENTS})", "cutoff": "threshold * domain('y')[1]"},
        margin=(38, 16, 42, 62),
    )
