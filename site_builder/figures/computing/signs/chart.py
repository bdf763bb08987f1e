import altair as alt

from site_builder.charts import phrases
from site_builder.charts.layers import expr, fitted_name, named_data, stacked, themed_spec
from site_builder.charts.plane import TALLEST_BAR
from site_builder.charts.specs import Spec


def main() -> Spec:
    weights = named_data("weights").transform_filter("datum.pc == component")
    weights = weights.transform_calculate(zero="(datum.panel + 1.5) * width / 4", middle="(datum.line + 0.5) * step")
    place = {"y": expr("datum.middle"), "fontWeight": expr("datum.leads ? 700 : 400")}
    first_panel, first_line = (weights.transform_filter(f"datum.{field} == 0") for field in ("panel", "line"))
    band = first_panel.transform_filter("datum.leads").mark_rect(
        x=0,
        x2=expr("width"),
        y=expr("datum.line * step"),
        y2=expr("(datum.line + 1) * step"),
        color=expr("grid"),
        cornerRadius=4,
    )
    lines = fitted_name("width / 4 - 8", "(step >= 26 ? 2 : 1)", "12")
    names = first_panel.transform_calculate(lines=lines).mark_text(
        **place, **stacked("12"), x=expr("width / 4 - 4"), align="right", limit=expr("width / 4 - 4")
    )
    bars = weights.mark_rect(
        x=expr("datum.zero"),
        x2=expr("datum.zero + datum.weight * (width / 8 - 3)"),
        y=expr("datum.middle - min(16, step * 0.3)"),
        y2=expr("datum.middle + min(16, step * 0.3)"),
        color=expr("datum.weight < 0 ? second : accent"),
    )
    numbers = weights.mark_text(
        **place,
        x=expr("datum.zero + (datum.weight < 0 ? 4 : -4)"),
        align=expr("datum.weight < 0 ? 'left' : 'right'"),
        text=expr("format(datum.weight, '+.2f')"),
    )
    zeros = first_line.mark_rect(
        x=expr("datum.zero - 0.5"), x2=expr("datum.zero + 0.5"), y=0, y2=expr("lines * step"), color=expr("muted")
    )
    sources = [phrases.gettext("SVD solver"), phrases.gettext("Eigensolver"), phrases.gettext("After the rule")]
    source = expr(f"[{', '.join(sources)}][datum.panel]")
    titles = first_line.mark_text(x=expr("datum.zero"), y=-12, fontWeight=600, text=source)
    return themed_spec(
        alt.layer(band, names, bars, numbers, zeros, titles),
        params={"component": 1, "lines": 1},
        derived={"step": f"min({TALLEST_BAR}, height / lines)", "idealHeight": "28 * lines"},
        margin=(30, 6, 6, 2),
    )
