import altair as alt

from site_builder.charts import phrases
from site_builder.charts.annotations import annotations
from site_builder.charts.layers import (
    GOLDEN_RATIO,
    SHORT_NUMBER,
    axis_titles,
    by_row,
    expr,
    named_data,
    single_datum,
    themed_spec,
)
from site_builder.charts.specs import Spec
from site_builder.locales import gettext


def main() -> Spec:
    x = alt.X("t2:Q", axis=alt.Axis(title=None, tickCount=expr("max(3, width / 80)")))
    labels = f"qLimit ? ({SHORT_NUMBER}) : ''"
    y = alt.Y("up:Q", axis=alt.Axis(title=None, tickCount=4, labelExpr=labels, gridOpacity=expr("qLimit ? 1 : 0")))
    past = "(t2Limit && datum.t2 > t2Limit || qLimit && datum.q > qLimit)"
    points = (
        named_data("distances")
        # With no Q, the rows are spread apart.
        .transform_calculate(up=f"qLimit ? datum.q : 0.05 + 0.9 * (datum.row * {GOLDEN_RATIO} % 1)")
        .mark_point(
            filled=True,
            size=expr(f"clamp(sqrt(width * height / rowCount) * 1.5, 10, 45) * ({past} ? 1.5 : 1)"),
            opacity=expr(f"brushed && !brushed[datum.row] ? 0.1 : {past} ? 1 : 0.45"),
        )
        .encode(x=x, y=y, **by_row())
        .properties(name="points")
    )
    # A limit that does not exist is hidden, not filtered out: Vega warns of a scale's empty layer.
    both = single_datum().transform_calculate(t2="t2Limit || 0", up="qLimit || 0")
    t2, q = (
        both.encode(color=alt.value(expr("ink")), opacity=alt.value(expr(f"{limit} ? 1 : 0")), **place)
        for limit, place in (("t2Limit", {"x": x}), ("qLimit", {"y": y}))
    )
    limits = [
        t2.mark_rule(strokeDash=[5, 4]),
        q.mark_rule(strokeDash=[5, 4]),
        t2.mark_text(y=-8, text=gettext("T² limit"), fontSize=11),
        # Translators: On two lines, in a narrow margin.
        q.mark_text(x=expr("width + 4"), text=gettext("Q\nlimit").split("\n"), dy=-6, align="left", fontSize=11),
    ]
    along_one = phrases.gettext("T²: far out along PC1")
    along_more = phrases.gettext("T²: far out along PC1 to PC{number}", number="keptCount")
    # Translators: Far from the kept components, which the other axis names.
    away = phrases.ngettext("Q: far from it", "Q: far from them", "keptCount")
    titles = axis_titles(f"keptCount == 1 ? {along_one} : {along_more}", f"qLimit ? {away} : ''")
    return themed_spec(
        alt.layer(points, *limits, *annotations(), *titles), margin=(18, 30, 42, 64), keys={"points": "row"}
    )
