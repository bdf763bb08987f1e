"""Arrows for the features, which the biplot and the correlation circle share. charts/labels/ names them."""

from site_builder.charts.layers import Layer, between, expr, named_data

SHORTEST = 4  # pixels: a shorter arrow has no direction to show
FOUND = "examinedFeature >= 0 && datum.feature == examinedFeature"
ORIGIN = {"originX": "scale('x', 0)", "originY": "scale('y', 0)"}


def from_origin() -> Layer:
    """The data set of arrows, with the origin in pixels as originX and originY."""
    return named_data("arrows").transform_calculate(**ORIGIN)


def arrows(tips: Layer) -> list[Layer]:
    """`tips` is `from_origin` with the fields tipX and tipY, in pixels."""
    # Vega's interpreter, which runs under a content security policy, has no hypot.
    length = "sqrt(pow(datum.tipX - datum.originX, 2) + pow(datum.tipY - datum.originY, 2))"
    tips = tips.transform_calculate(cos2="datum.rx * datum.rx + datum.ry * datum.ry")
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
    heads = tips.transform_filter(f"{length} >= {SHORTEST} || {FOUND}").mark_point(
        shape="M0 0L-2.2 0.9L-2.2 -0.9Z",
        filled=True,
        size=expr(f"{lit} ? 130 : 70"),
        angle=expr("atan2(datum.tipY - datum.originY, datum.tipX - datum.originX) * 180 / PI"),
        x=expr("datum.tipX"),
        y=expr("datum.tipY"),
        **look,
    )
    return [shafts, heads]
