import altair as alt

from site_builder.charts import phrases
from site_builder.charts.annotations import line_legend
from site_builder.charts.layers import (
    axis_titles,
    expr,
    named_data,
    percent_text,
    single_datum,
    themed_spec,
    tooltip,
)
from site_builder.charts.specs import Spec
from site_builder.figures.comparing.layers import faded
from site_builder.locales import gettext


def main() -> Spec:
    # The counts thin out as they rise, so each gets an equal step.
    scale = alt.Scale(domain=expr("[-0.5, length(counts) - 0.5]"), nice=False, zero=False)
    labels = "counts[datum.value] || ''"
    axis = alt.Axis(
        title=None, grid=False, values=expr("sequence(length(counts))"), labelExpr=labels, labelSeparation=4
    )
    x = alt.X("step:Q", scale=scale, axis=axis)

    def y(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(format="%", tickCount=5, title=None))

    tried, half = named_data("tried"), "min(24, 0.36 * width / length(counts))"
    tip = tooltip(
        {
            gettext("components"): "datum.components",
            gettext("accuracy"): percent_text("datum.accuracy"),
            gettext("variance kept"): percent_text("datum.variance"),
        }
    )
    bars = tried.mark_rect(
        x=expr(f"scale('x', datum.step) - {half}"),
        x2=expr(f"scale('x', datum.step) + {half}"),
        y2=expr("height"),
        color=expr("muted"),
        opacity=0.22,
    ).encode(y=y("variance"), tooltip=tip)
    line = tried.mark_line(strokeWidth=2.5).encode(x=x, y=y("accuracy"))
    dots = tried.mark_circle(size=60, opacity=1).encode(x=x, y=y("accuracy"), tooltip=tip)
    levels = [
        single_datum().transform_calculate(level=level).mark_rule(color=expr(color), strokeDash=dash, strokeWidth=1.5)
        for level, color, dash in (("allFeatures", "ink", [6, 4]), ("baseline", "second", [2, 3]))
    ]
    titles = axis_titles(phrases.gettext("components"), "''")
    names = [
        phrases.gettext("accuracy"),
        phrases.gettext("variance kept"),
        phrases.gettext("all features: {accuracy}", accuracy=percent_text("allFeatures")),
        phrases.gettext("guessing the largest group: {accuracy}", accuracy=percent_text("baseline")),
    ]
    colors = ["accent", faded("muted", 0.22), "ink", "second"]
    legend = line_legend(names, colors, [[1, 0], [1, 0], [6, 4], [2, 3]], [2.5, 10, 1.5, 1.5])
    return themed_spec(
        alt.layer(bars, *(level.encode(y=y("level")) for level in levels), line, dots, legend, *titles),
        params={"counts": [1], "allFeatures": 1, "baseline": 0.5},
        margin=(12, 12, 42, 44),
    )
