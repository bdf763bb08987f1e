from typing import Any

import altair as alt

from site_builder.charts.layers import (
    component_text,
    expr,
    fitted_name,
    named_data,
    percent_text,
    stacked,
    themed_spec,
    tooltip,
)
from site_builder.charts.specs import Spec
from site_builder.figures.comparing.layers import halo
from site_builder.locales import gettext, pgettext


def _panel(side: int, label: str) -> Spec:
    place = {"left": "datum.start * width", "right": "(datum.start + datum.share) * width"}
    bands = named_data(f"bands{side}").transform_calculate(**place)
    columns = named_data(f"columns{side}").transform_calculate(**place)
    across = {"x": expr("datum.left"), "x2": expr("max(datum.left + 0.5, datum.right - 1.5)")}
    lit = "datum.feature >= 0 && datum.feature == litFeature"
    drawn = bands.mark_rect(
        **across,
        y=expr("datum.top * height"),
        y2=expr("(datum.top + datum.contribution) * height"),
        color=expr(f"{lit} ? ink : sideColors[{side}]"),
        opacity=expr(f"datum.order == 0 || {lit} ? 1 : datum.feature < 0 ? 0.1 : datum.order % 2 ? 0.22 : 0.4"),
    ).encode(
        tooltip=tooltip(
            {
                gettext("component"): "datum.pc",
                gettext("feature"): "datum.name",
                gettext("contribution"): percent_text("datum.contribution"),
            }
        )
    )
    kept, wide = columns.transform_filter("datum.pc"), "datum.right - datum.left"
    rest = columns.transform_filter("!datum.pc")
    middle = expr("(datum.left + datum.right) / 2 - 1")
    numbers = kept.mark_text(
        x=middle,
        y=-9,
        fontSize=11,
        text=expr(f"{wide} > 28 ? {component_text('datum.pc')} : {wide} > 13 ? datum.pc : ''"),
    )
    # A name hangs from the top, where the leading band is.
    roomy = columns.transform_filter(f"{wide} > 13").transform_calculate(
        lines=fitted_name("height - 14", f"({wide} > 30 ? 2 : 1)", "12.5")
    )
    writing: dict[str, Any] = {
        "x": middle,
        "y": 6,
        "align": "right",
        "angle": 270,
        **stacked("12"),
        "limit": expr("height - 12"),
        "fontWeight": expr("datum.pc ? 600 : 400"),
    }
    names, halos = roomy.mark_text(**writing), halo(roomy, writing)
    shares = columns.transform_filter(f"{wide} > 26").mark_text(
        x=middle,
        y=expr("height + 11"),
        fontSize=11,
        color=expr("muted"),
        text=expr(percent_text("datum.share", 0, short=True)),
    )
    others = rest.mark_rect(**across, y=0, y2=expr("height"), color=expr("grid"))
    layers = alt.layer(others, drawn, numbers, halos, names, shares)
    return themed_spec(layers, params={"sideColors": ["", ""]}, margin=(20, 2, 20, 2), label=label)


def a() -> Spec:
    return _panel(0, pgettext("the first group's chart", "a"))


def b() -> Spec:
    return _panel(1, pgettext("the second group's chart", "b"))
