"""Each row's T² against its Q, with both limits, a ranked list, and the features that make the chosen row odd.

The `components` option says how many components are kept. Rows chosen or marked here are so in the projection too.
"""

from __future__ import annotations

from site_builder.analysis import Analysis
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.theme import SHORT_NUMBER, alt, axis_titles, by_group, expr, finish, once, source
from site_builder.pca.outliers import ALPHA, too_many

MOST_LISTED = 20


def chart() -> Spec:
    x = alt.X("t2:Q", axis=alt.Axis(title=None, tickCount=expr("max(3, width / 80)")))
    labels = f"qLimit ? ({SHORT_NUMBER}) : ''"
    y = alt.Y("up:Q", axis=alt.Axis(title=None, tickCount=4, labelExpr=labels, gridOpacity=expr("qLimit ? 1 : 0")))
    past = "(t2Limit && datum.t2 > t2Limit || qLimit && datum.q > qLimit)"
    points = (
        source("distances")
        # With no Q, golden-ratio steps spread the rows apart.
        .transform_calculate(up="qLimit ? datum.q : 0.05 + 0.9 * (datum.row * 0.618034 % 1)")
        .mark_point(
            filled=True,
            size=expr(f"clamp(sqrt(width * height / rowCount) * 1.5, 10, 45) * ({past} ? 1.5 : 1)"),
            opacity=expr(f"brushed && !brushed[datum.row] ? 0.1 : {past} ? 1 : 0.45"),
        )
        .encode(x=x, y=y, **by_group())
        .properties(name="points")
    )
    # A limit that does not exist is hidden, not filtered out: Vega warns of a scale's empty layer.
    both = once().transform_calculate(t2="t2Limit || 0", up="qLimit || 0")
    t2, q = (
        both.encode(color=alt.value(expr("ink")), opacity=alt.value(expr(f"{limit} ? 1 : 0")), **place)
        for limit, place in (("t2Limit", {"x": x}), ("qLimit", {"y": y}))
    )
    limits = [
        t2.mark_rule(strokeDash=[5, 4]),
        q.mark_rule(strokeDash=[5, 4]),
        t2.mark_text(y=-8, text="T² limit", fontSize=11),
        q.mark_text(x=expr("width + 4"), text=["Q", "limit"], dy=-6, align="left", fontSize=11),
    ]
    titles = axis_titles(
        "'T²: far out along ' + (keptCount == 1 ? 'PC1' : 'PC1 to PC' + keptCount)",
        "qLimit ? 'Q: far from ' + (keptCount == 1 ? 'it' : 'them') : ''",
    )
    return finish(alt.layer(points, *limits, *titles), margin=(18, 30, 42, 64), keys={"points": "row"})


def content(analysis: Analysis, options: FigureOptions) -> Content:
    return {"alpha": ALPHA, "tooMany": too_many(len(analysis.drawn.values)), "most": MOST_LISTED}


FIGURE = Figure(
    title="Outliers",
    description=(
        "Each row's T², how far out it lies along the {{ kept('kept component') }}, against Q, its squared distance "
        "from them. Dashed lines mark the limits."
    ),
    charts={"main": chart},
    content=content,
    needs=("rows",),
    legend=True,
)
