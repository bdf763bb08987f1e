import altair as alt

from site_builder.charts import phrases
from site_builder.charts.layers import component_text, expr, named_data, percent_text, themed_spec, tooltip
from site_builder.charts.specs import Spec
from site_builder.locales import gettext

LEVELS = (0.8, 0.95)


def main() -> Spec:
    scale = alt.Scale(domain=expr("[0.5, componentCount + 0.5]"), nice=False, zero=False)
    x = alt.X("pc:Q", scale=scale, axis=None)
    axis = alt.Axis(format="%", values=[0, 0.25, 0.5, 0.75, 1], title=None)

    def y(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", scale=alt.Scale(domain=[0, 1]), axis=axis)

    shares = named_data("variance")
    tip = tooltip(
        {
            gettext("component"): "datum.pc",
            # Translators: A part of a whole, as a percentage.
            gettext("share"): percent_text("datum.share"),
            gettext("cumulative"): percent_text("datum.cumulative"),
        }
    )
    half = "max(0.5, min(32, step * 0.36))"
    bars = shares.mark_rect(
        x=expr(f"scale('x', datum.pc) - {half}"), x2=expr(f"scale('x', datum.pc) + {half}"), y2=expr("height")
    ).encode(y=y("share"), tooltip=tip)
    line = shares.mark_line(color=expr("ink"), strokeWidth=1.5).encode(x=x, y=y("cumulative"))
    dots = shares.mark_circle(color=expr("ink"), opacity=1, size=expr("step > 12 ? 36 : 0")).encode(
        x=x, y=y("cumulative"), tooltip=tip
    )
    name = f"step > 34 || datum.pc == 1 ? {component_text('datum.pc')} : '' + datum.pc"
    share = f"step > 44 ? {percent_text('datum.share', short=True)} : ''"
    names = (
        shares.transform_filter("datum.pc == 1 || datum.pc % every == 0 && (datum.pc - 1) * step > 21")
        .mark_text(y=expr("height + 14"), text=expr(f"[{name}, {share}]"), fontSize=11, lineHeight=14)
        .encode(x=x)
    )
    reached = (
        shares.transform_calculate(level=str(list(LEVELS)))
        .transform_flatten(["level"])
        .transform_filter("datum.cumulative >= datum.level - 1e-7")
        .transform_aggregate(pc="min(pc)", groupby=["level"])
        .encode(y=y("level"))
    )
    rules = reached.mark_rule(strokeDash=[4, 4])
    # Translators: The running total reaches this share at this component.
    label = phrases.gettext("{share} by PC{number}", share="format(datum.level, '.0%')", number="datum.pc")
    counts = reached.mark_text(x=expr("width + 6"), align="left", text=expr(label))
    derived = {
        "step": "width / componentCount",
        "every": "step > 22 ? 1 : step > 12 ? 2 : step > 6 ? 5 : 10 * ceil(4 / step)",
    }
    return themed_spec(alt.layer(bars, rules, line, dots, names, counts), derived=derived, margin=(10, 92, 38, 42))
