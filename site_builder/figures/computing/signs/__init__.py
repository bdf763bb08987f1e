"""One component's loadings as two solvers happen to sign them, and after the rule that settles the sign."""

from site_builder.analysis import Analysis
from site_builder.analysis.computing import opposed_components, raw_eigenvectors, reference_fit
from site_builder.charts.contracts import records
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.figures.computing.experiments import source_note
from site_builder.pca import leading

PANELS = ("SVD solver", "Eigensolver", "After the rule")


def content(analysis: Analysis, options: FigureOptions) -> Content:
    table = reference_fit(analysis)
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
        "template": {"count": len(table.whole.eigenvalues), "source_note": source_note(analysis)},
    }


FIGURE = Figure(
    title="Loadings from two solvers",
    description=(
        "Bars of one component's loadings from each solver, and after the sign rule. "
        "The solvers give opposite signs to {{ opposed_count('component') }}."
    ),
    charts=("main",),
    content=content,
    needs=("rows",),
    follows_selection=False,
)
