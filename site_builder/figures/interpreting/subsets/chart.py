import altair as alt

from site_builder.charts import phrases
from site_builder.charts.layers import GOLDEN_RATIO, axis_titles, expr, named_data, themed_spec
from site_builder.charts.specs import Spec
from site_builder.locales import gettext


def main() -> Spec:
    ticks = alt.Axis(
        values=expr("sequence(length(sizes))"), labelExpr="sizes[datum.value]", grid=False, labelSeparation=4
    )
    across = alt.Scale(domain=expr("[-0.5, length(sizes) - 0.5]"), nice=False, zero=False)
    x = alt.X("across:Q", scale=across, axis=ticks, title=gettext("features in the subset"))
    y = alt.Y(
        "score:Q",
        scale=alt.Scale(zero=False, nice=False, padding=10),
        axis=alt.Axis(format="~%", title=None, tickCount=6),
    )
    subsets = (
        named_data("subsets")
        .transform_calculate(subset="sequence(length(datum.column))", score="datum.scores[scaling]")
        .transform_flatten(["subset", "column", "score"])
        .transform_calculate(
            across=f"datum.column + (markSize > 40 ? 0.25 : 0.7) * ((datum.subset * {GOLDEN_RATIO} + 0.5) % 1 - 0.5)",
        )
    )
    marks = subsets.mark_square(size=expr("markSize"), opacity=expr("markSize < 20 ? 0.4 : 0.7"), color=expr("accent"))
    everything = subsets.transform_filter("datum.subset == 0").encode(y=y)
    width = "peek(sizes)"  # as a slot too, since the margin has no room to group its digits
    # Translators: It marks the score of all the features together.
    whole = phrases.ngettext("all {count}", "all {count}", width, count=width)
    separation, variance = phrases.gettext("separation of the groups"), phrases.gettext("variance in PC1 and PC2")
    layers = [
        marks.encode(x=x, y=y).properties(name="subsets"),
        everything.mark_rule(color=expr("ink"), strokeDash=[5, 4]),
        everything.mark_text(x=expr("width + 4"), align="left", text=expr(whole), fontSize=11),
        subsets.transform_filter("datum.subset == ringed").mark_point(
            x=expr("scale('x', datum.across)"),
            y=expr("scale('y', datum.score)"),
            size=200,
            color=expr("ink"),
            opacity=1,
        ),
        axis_titles(y=f"grouped ? {separation} : {variance}")[1],
    ]
    params = {"sizes": [1], "grouped": False, "markSize": 9, "ringed": 0}
    return themed_spec(alt.layer(*layers), params=params, margin=(8, 44, 42, 54))
