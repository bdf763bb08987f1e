"""The first components' shares of the variance, recomputed as each block of rows is folded into the summary."""

from __future__ import annotations

from site_builder.analysis import Analysis
from site_builder.analysis.computing import Order, settling, specimen
from site_builder.figures.experiments import provenance
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.shared import records
from site_builder.figures.theme import alt, axis_titles, expr, finish, source

COMPONENTS = 2


class Options(FigureOptions, frozen=True):
    order: Order = "file"  # in which the rows first arrive: file or shuffled


def chart() -> Spec:
    x = alt.X("rows:Q", scale=alt.Scale(nice=False), axis=alt.Axis(title=None, tickCount=expr("width / 90")))
    y = alt.Y("share:Q", axis=alt.Axis(title=None, format="%", tickCount=6))
    color = expr("datum.pc == 1 ? accent : second")
    # Both orders set the axes, which so stay put. The file's stays faintly in view, to compare with.
    estimates = source("estimates").encode(x=x, y=y)
    opacity = expr("datum.order == order ? 1 : datum.order == 'file' ? 0.2 : 0")
    lines = estimates.mark_line(color=color, strokeWidth=2, opacity=opacity)
    dots = estimates.transform_filter("datum.order == order").mark_circle(color=color, size=45, opacity=1)
    whole = source("whole").encode(y=y)
    names = whole.mark_text(
        x=expr("width + 8"), align="left", color=color, fontWeight=600, text=expr("'PC' + datum.pc")
    )
    layers = alt.layer(
        whole.mark_rule(strokeDash=[5, 4]),
        lines.encode(detail=["pc:N", "order:N"]),
        dots.encode(tooltip=["rows:Q", alt.Tooltip("share:Q", format=".1%")]),
        names,
        *axis_titles("'rows seen so far'", "'share of the variance'"),
    )
    return finish(layers, params={"order": "file"}, margin=(12, 40, 42, 54))


def content(analysis: Analysis, options: Options) -> Content:
    estimates = [
        estimate | {"order": order, "pc": component + 1}
        for order, fold in settling(analysis).items()
        for component in range(COMPONENTS)
        for estimate in records(rows=fold.rows, share=fold.explained[:, component])
    ]
    whole = records(pc=range(1, COMPONENTS + 1), share=specimen(analysis).whole.explained[:COMPONENTS])
    return {
        "datasets": {"estimates": estimates, "whole": whole},
        "params": {"order": options.order},
        "template": {"provenance": provenance(analysis)},
    }


FIGURE = Figure(
    title="The estimate as blocks arrive",
    description=(
        "Lines of PC1's and PC2's shares of the variance over {{ block_count }} blocks. "
        "In the file's order, PC1's goes from {{ settling_share(1) }} to {{ settling_share(block_count()) }}."
    ),
    charts={"main": chart},
    content=content,
    options=Options,
    needs=("rows",),
    follows_selection=False,
)
