"""One component's loadings as two solvers happen to sign them, and after the rule that settles the sign."""

from __future__ import annotations

from site_builder.analysis import Analysis
from site_builder.analysis.computing import opposed_components, raw_eigenvectors, specimen
from site_builder.figures.experiments import provenance
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.shared import records
from site_builder.figures.theme import alt, expr, finish, source
from site_builder.pca import leading

PANELS = ("SVD solver", "Eigensolver", "After the rule")


def chart() -> Spec:
    weights = source("weights").transform_filter("datum.pc == component")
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
    names = first_panel.mark_text(
        **place, x=expr("width / 4 - 4"), align="right", text=expr("datum.name"), limit=expr("width / 4 - 6")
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
        x=expr("datum.zero - 0.5"), x2=expr("datum.zero + 0.5"), y=0, y2=expr("height"), color=expr("muted")
    )
    titles = first_line.mark_text(x=expr("datum.zero"), y=-12, fontWeight=600, text=expr("datum.source"))
    return finish(
        alt.layer(band, names, bars, numbers, zeros, titles),
        params={"component": 1, "lines": 1},
        derived={"step": "height / lines"},
        margin=(30, 6, 6, 2),
    )


def content(analysis: Analysis, options: FigureOptions) -> Content:
    table = specimen(analysis)
    names, lines = [analysis.names[feature] for feature in table.features], range(len(table.features))
    weights = [
        bar | {"pc": component + 1, "panel": panel, "source": PANELS[panel]}
        for panel, vectors in enumerate([*raw_eigenvectors(analysis), table.whole.eigenvectors])
        for component, vector in enumerate(vectors)
        for bar in records(line=lines, name=names, weight=vector.round(4), leads=leading(vector) == lines)
    ]
    opposed = opposed_components(analysis)
    return {
        "datasets": {"weights": weights},
        "params": {"component": opposed[0] + 1 if opposed else 1, "lines": len(lines)},
        "template": {"count": len(table.whole.eigenvalues), "provenance": provenance(analysis)},
    }


FIGURE = Figure(
    title="Loadings from two solvers",
    description=(
        "Bars of one component's loadings from each solver, and after the sign rule. "
        "The solvers give opposite signs to {{ opposed_count('component') }}."
    ),
    charts={"main": chart},
    content=content,
    needs=("rows",),
    follows_selection=False,
)
