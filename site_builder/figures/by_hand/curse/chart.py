import altair as alt

from site_builder.charts import phrases
from site_builder.charts.layers import (
    axis_titles,
    by_group,
    equal_axes,
    expr,
    named_data,
    percent_text,
    single_datum,
    themed_spec,
)
from site_builder.charts.specs import Spec
from site_builder.locales import gettext, pgettext
from site_builder.pca.prediction import NOISE_COUNTS


def neighbors() -> Spec:
    """A map of the rows, each joined to its nearest neighbor at the current step."""
    place = equal_axes(bounds="reach", y_shown="true")
    for channel in place.values():
        channel["axis"] = None
    links = (
        named_data("links")
        .transform_calculate(to="datum.nearest[step]")
        .transform_calculate(x2="datum.to[0]", y2="datum.to[1]", alike="datum.to[2] == datum.group")
        .mark_rule(
            color=expr("datum.alike ? muted : unused"), strokeDash=expr("datum.alike ? [1, 0] : [4, 3]"), opacity=0.6
        )
        .encode(**place, x2="x2:Q", y2="y2:Q")
    )
    points = named_data("places").mark_point(filled=True, size=45, opacity=0.9).encode(**place, **by_group())
    return themed_spec(
        alt.layer(links, points),
        params={"step": 0, "reach": [-1, 1, -1, 1]},
        margin=(2, 2, 2, 2),
        label=pgettext("a chart's name", "neighbors"),
    )


def accuracy() -> Spec:
    """The accuracy against the number of noise columns."""
    ticks = alt.Axis(title=None, values=[0, 5, 20, 50, 100, 200], grid=False)
    x = alt.X("count:Q", scale=alt.Scale(type="sqrt", domain=[0, NOISE_COUNTS[-1]]), axis=ticks)
    y = alt.Y("accuracy:Q", scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(title=None, format="%", values=[0, 0.5, 1]))
    curve = named_data("accuracies").encode(x=x, y=y)
    now = curve.transform_filter("datum.step == step")
    level = expr("scale('y', baseline)")
    layers = [
        single_datum().mark_rule(strokeDash=[4, 4]).encode(y=alt.datum(expr("baseline"), type="quantitative")),
        single_datum().mark_text(x=4, y=level, dy=9, align="left", color=expr("muted"), text=gettext("blind guessing")),
        curve.transform_filter("datum.step <= reached").mark_line(strokeWidth=2.5),
        now.mark_circle(size=110, opacity=1),
        now.mark_text(
            dy=-14, dx=12, fontSize=14, fontWeight=700, text=expr(percent_text("datum.accuracy", 0, short=True))
        ),
        *axis_titles(phrases.gettext("columns of noise added"), phrases.gettext("guessed right")),
    ]
    # Print shows the whole curve. The page draws it only as far as the reader has gone.
    params = {"step": 0, "reached": len(NOISE_COUNTS), "baseline": 0}
    return themed_spec(
        alt.layer(*layers), params=params, margin=(24, 26, 42, 54), label=pgettext("a chart's name", "accuracy")
    )
