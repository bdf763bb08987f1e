import altair as alt

from site_builder.charts import phrases
from site_builder.charts.layers import (
    between,
    component_text,
    expr,
    fitted_name,
    named_data,
    single_datum,
    stacked,
    themed_spec,
)
from site_builder.charts.plane import TALLEST_BAR
from site_builder.charts.specs import Spec
from site_builder.locales import gettext


def bars() -> Spec:
    """A panel for each shown component, with a bar for each feature."""
    rows = named_data("loadings").transform_joinaggregate(count="count()")
    rows = rows.transform_calculate(step=f"min({TALLEST_BAR}, height / datum.count)")
    rows = rows.transform_calculate(middle="(datum.order + 0.5) * datum.step")
    stripes = rows.mark_rect(
        x=0,
        x2=expr("width"),
        y=expr("datum.middle - datum.step / 2"),
        y2=expr("datum.middle + datum.step / 2"),
        color=expr("datum.feature == examinedFeature ? accent : grid"),
        opacity=expr("datum.feature == examinedFeature ? 0.12 : datum.feature == litFeature ? 1 : 0.001"),
        cornerRadius=4,
    )
    lines = fitted_name("nameWidth - 10", "(datum.step >= 26 ? 2 : 1)", "datum.font")
    names = rows.transform_calculate(font="min(12, datum.step + 1)").transform_calculate(lines=lines)
    names = names.mark_text(
        **stacked("datum.font"),
        x=expr("nameWidth - 8"),
        y=expr("datum.middle"),
        align="right",
        limit=expr("nameWidth - 6"),
        color=expr("datum.on ? ink : muted"),
        fontWeight=expr("datum.feature == examinedFeature ? 600 : 400"),
        fontStyle=expr("datum.on ? 'normal' : 'italic'"),
    ).encode(tooltip="name:N")
    panels = (
        rows.transform_calculate(panel="yComponent ? [0, 1] : [0]")
        .transform_flatten(["panel"])
        .transform_calculate(
            zero="nameWidth + (datum.panel + 0.5) * panelWidth",
            value="measure == 'weights' ? (datum.panel ? datum.wy : datum.wx) : (datum.panel ? datum.ry : datum.rx)",
        )
        .transform_calculate(size="abs(datum.value)")
        .transform_joinaggregate(largest="max(size)")
    )
    # Among many features every weight is small, so there the longest bar fills the panel.
    reach = "(datum.count > 6 && measure == 'weights' ? datum.largest : 1)"
    sign = f"(datum.size < ({reach} < 0.1 ? 0.0005 : 0.005) ? '' : '+')"
    weights = panels.mark_rect(
        x=expr("datum.zero"),
        x2=expr(f"datum.zero + datum.value / {reach} * (panelWidth / 2 - 6)"),
        y=expr("datum.middle - min(14, datum.step * 0.32)"),
        y2=expr("datum.middle + min(14, datum.step * 0.32)"),
        color=expr("datum.value < 0 ? second : accent"),
    )
    # Translators: Of a feature that is not selected.
    unused = phrases.gettext("unused")
    numbers = panels.mark_text(
        x=expr("datum.zero + (datum.value < 0 ? 5 : -5)"),
        y=expr("datum.middle"),
        align=expr("datum.value < 0 ? 'left' : 'right'"),
        text=expr(f"datum.on ? format(datum.value, {sign} + ({reach} < 0.1 ? '.3f' : '.2f')) : {unused}"),
        color=expr("datum.on ? ink : muted"),
        fontSize=expr("datum.step > 30 ? 12 : min(11, datum.step + 1)"),
    )
    first = panels.transform_filter("datum.order == 0")
    axes = first.mark_rect(
        x=expr("datum.zero - 0.5"),
        x2=expr("datum.zero + 0.5"),
        y=0,
        y2=expr("datum.count * datum.step"),
        color=expr("muted"),
    )
    titles = first.mark_text(
        x=expr("datum.zero"), y=-10, fontWeight=600, text=expr(component_text("datum.panel ? yComponent : xComponent"))
    )
    count = "length(data('loadings'))"
    return themed_spec(
        alt.layer(stripes, names, weights, numbers, axes, titles),
        params={"measure": "weights", "nameLength": 12},
        derived={
            "nameWidth": "min(width * (nameLength > 30 ? 0.5 : 0.42), nameLength * 7 + 16)",
            "panelWidth": "(width - nameWidth) / 2",
            "idealHeight": f"{count} * ({count} > 8 && nameLength * 6 < nameWidth ? 19 : 28)",
        },
        margin=(22, 4, 4, 4),
    )


def curves() -> Spec:
    """A curve for each shown component, along the features' positions."""
    lines = (
        named_data("curves")
        .transform_fold(["wx", "wy"])
        .transform_filter("datum.key == 'wx' || yComponent")
        .transform_calculate(weight="datum.on ? datum.value : null")
    )
    color = alt.value(expr("datum.key == 'wx' ? accent : second"))
    # Translators: A feature's place along an axis, such as its wavelength.
    across = gettext("position")
    drawn = lines.mark_line(strokeWidth=1.8).encode(
        x=alt.X("position:Q", title=across, scale=alt.Scale(zero=False, nice=False), axis=alt.Axis(tickCount=6)),
        y=alt.Y("weight:Q", title=gettext("weight"), axis=alt.Axis(tickCount=5)),
        color=color,
        strokeDash=alt.StrokeDash("key:N", scale=alt.Scale(domain=["wx", "wy"], range=[[1, 0], [5, 2]]), legend=None),
    )
    first, second = component_text("xComponent"), component_text("yComponent")
    names = (
        lines.transform_aggregate(n="count()", groupby=["key"])
        .mark_text(
            x=expr("datum.key == 'wx' ? 0 : 80"),
            y=-12,
            align="left",
            fontWeight=600,
            text=expr(f"datum.key == 'wx' ? '—— ' + {first} : '- - - ' + {second}"),
        )
        .encode(color=color)
    )
    place = "scale('x', foundAt)"
    found = (
        single_datum().transform_filter("isValid(foundAt)").mark_rule().encode(**between(place, "0", place, "height"))
    )
    return themed_spec(alt.layer(drawn, names, found), params={"foundAt": None}, margin=(24, 18, 42, 60))
