import altair as alt

from site_builder.charts.layers import expr, fitted_name, named_data, percent_text, stacked, themed_spec, tooltip
from site_builder.charts.plane import MOST_BARS, TALLEST_BAR
from site_builder.charts.specs import Spec
from site_builder.locales import gettext


def main() -> Spec:
    rows = (
        named_data("spreads")
        .transform_filter("switchesOn[datum.checkbox]")
        .transform_joinaggregate(total="sum(variance)")
        .transform_filter("datum.feature >= 0")
        .transform_window(rank="row_number()", sort=[{"field": "variance", "order": "descending"}])
        .transform_filter(f"datum.rank <= {MOST_BARS} || datum.feature == examinedFeature")
        .transform_calculate(rank=f"min(datum.rank, {MOST_BARS + 1})")
        .transform_joinaggregate(count="count()", largest="max(variance)")
        .transform_calculate(
            step=f"min({TALLEST_BAR}, height / datum.count)", share="datum.variance / (datum.total || 1)"
        )
        .transform_calculate(middle="(datum.rank - 0.5) * datum.step")
    )

    def band(half: str) -> Spec:
        return {"y": expr(f"datum.middle - {half}"), "y2": expr(f"datum.middle + {half}")}

    found = "datum.feature == examinedFeature"
    color, lit = expr(f"{found} ? accent : grid"), expr(f"{found} ? 0.12 : datum.feature == litFeature ? 1 : 0.001")
    stripes = rows.mark_rect(x=0, x2=expr("width"), color=color, opacity=lit, **band("datum.step / 2"))
    end = expr("nameWidth + max(1, datum.variance / (datum.largest || 1) * (width - nameWidth - 52))")
    bars = rows.mark_rect(x=expr("nameWidth"), x2=end, **band("min(9, datum.step * 0.35)"))
    line = {"y": expr("datum.middle"), "align": "right", "fontSize": expr("min(12, datum.step)")}
    font = "min(12, datum.step)"
    names = rows.transform_calculate(lines=fitted_name("nameWidth - 8", "(datum.step >= 26 ? 2 : 1)", font)).mark_text(
        x=expr("nameWidth - 6"), limit=expr("nameWidth - 6"), **line | stacked(font)
    )
    shares = rows.mark_text(x=expr("width - 2"), text=expr(percent_text("datum.share", short=True)), **line)
    tip = tooltip({gettext("name"): "datum.name", gettext("variance"): "format(datum.variance, ',.3~r')"})
    return themed_spec(
        alt.layer(stripes, bars, names.properties(name="names"), shares).encode(tooltip=tip),
        params={"longestName": 12},
        derived={
            "nameWidth": "min(width * 0.5, longestName * 7 + 22)",
            "idealHeight": f"21 * min(length(data('spreads')), {MOST_BARS})",
        },
        margin=(4, 2, 4, 2),
    )
