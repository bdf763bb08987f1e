"""Arrows for the features, with names that never collide. The biplot and the correlation circle share them."""

from site_builder.charts.layers import Layer, between, expr, named_data

LINE = 15  # pixels from one name to the next, where there is room
SHORTEST = 4  # pixels: a shorter arrow has no direction to show
# Expressions cannot measure text. This guesses a name's width in ems, and `limit` makes up for a guess that is short.
NAME_EMS = "(0.6 * length(datum.name) + 0.2 * length(replace(datum.name, regexp('[ -/:-@_a-ln-vx-z]', 'g'), '')) + 0.4)"
FOUND = "examinedFeature >= 0 && datum.feature == examinedFeature"
ORIGIN = {"originX": "scale('x', 0)", "originY": "scale('y', 0)"}


def from_origin() -> Layer:
    """The data set of arrows, with the origin in pixels as originX and originY."""
    return named_data("arrows").transform_calculate(**ORIGIN)


def arrows(tips: Layer) -> list[Layer]:
    """`tips` is `from_origin` with the fields tipX and tipY, in pixels."""
    # Vega's interpreter, which runs under a content security policy, has no hypot.
    length = "sqrt(pow(datum.tipX - datum.originX, 2) + pow(datum.tipY - datum.originY, 2))"
    tips = tips.transform_filter(f"{length} >= {SHORTEST} || {FOUND}").transform_calculate(
        cos2="datum.rx * datum.rx + datum.ry * datum.ry"
    )
    outside, lit = "datum.feature < 0", f"(litFeature >= 0 && datum.feature == litFeature || {FOUND})"
    look = {
        "color": expr(f"{outside} ? second : {lit} ? accent : ink"),
        "opacity": expr(f"{outside} || {lit} ? 1 : 0.15 + 0.85 * datum.cos2"),
    }
    shafts = (
        tips.mark_rule(strokeWidth=expr(f"{lit} ? 3 : 1.5"), strokeDash=expr(f"{outside} ? [5, 3] : [1, 0]"), **look)
        .encode(**between("datum.originX", "datum.originY", "datum.tipX", "datum.tipY"))
        .properties(name="shafts")
    )
    heads = tips.mark_point(
        shape="M0 0L-2.2 0.9L-2.2 -0.9Z",
        filled=True,
        size=expr(f"{lit} ? 130 : 70"),
        angle=expr("atan2(datum.tipY - datum.originY, datum.tipX - datum.originX) * 180 / PI"),
        x=expr("datum.tipX"),
        y=expr("datum.tipY"),
        **look,
    )
    placed = _place_names(tips)
    leaders = (
        placed.transform_filter("abs(datum.nameY - datum.tipY) > 9")
        .mark_rule(strokeWidth=0.8, strokeDash=[1, 2])
        .encode(**between("datum.tipX", "datum.tipY", "datum.nameX", "datum.nameY"))
    )
    text = {
        "x": expr("datum.nameX"),
        "y": expr("datum.nameY"),
        "text": expr("datum.name"),
        "align": expr("datum.right ? 'left' : 'right'"),
        "fontSize": expr("datum.font"),
        "fontWeight": 600,
        "fontStyle": expr(f"{outside} ? 'italic' : 'normal'"),
        "limit": expr("max(1, datum.right ? width - datum.nameX : datum.nameX)"),
    }
    halos = placed.mark_text(stroke=expr("paper"), strokeWidth=3.5, strokeJoin="round", opacity=0.85, **text)
    names = placed.mark_text(
        color=expr(f"{outside} ? second : {lit} ? accent : datum.cos2 < 0.5 ? muted : ink"), **text
    )
    return [leaders, shafts, heads, halos, names.properties(name="names")]


def _place_names(tips: Layer) -> Layer:
    """Names stay on their arrow's side of the origin, and each side's are pushed apart until each has its own line.

    Take one line per rank off the wanted heights, and any rising sequence is free of collisions. The mean of the
    running maximum from above and the running minimum from below is one that stays close to them.
    """
    in_order = {"groupby": ["right"], "sort": [{"field": "wantedY"}, {"field": "order"}]}
    room = f"{NAME_EMS} * datum.font"
    return (
        tips.transform_calculate(
            right="datum.tipX >= datum.originX",
            wantedY="datum.tipY + 8 * sin(atan2(datum.tipY - datum.originY, datum.tipX - datum.originX))",
        )
        .transform_joinaggregate(onSide="count()", groupby=["right"])
        .transform_window(place="row_number()", **in_order)
        .transform_calculate(line=f"min(clamp(width / 26, {LINE - 2}, {LINE}), height / datum.onSide)")
        .transform_calculate(slack="datum.wantedY - (datum.place - 0.5) * datum.line", font="datum.line * 0.8")
        .transform_window(pushedDown="max(slack)", frame=[None, 0], **in_order)
        .transform_window(pushedUp="min(slack)", frame=[0, None], **in_order)
        .transform_calculate(
            nameY="clamp((datum.pushedDown + datum.pushedUp) / 2, 0, height - datum.onSide * datum.line)"
            " + (datum.place - 0.5) * datum.line",
            nameX=f"datum.right ? max(datum.originX + 3, min(datum.tipX + 5, width - {room}))"
            f" : min(datum.originX - 3, max(datum.tipX - 5, {room}))",
        )
    )
