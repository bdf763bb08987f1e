"""One component's loadings as two solvers happen to sign them, and after the rule that settles the sign."""

from site_builder.analysis import Analysis
from site_builder.analysis.computing import opposed_components, raw_eigenvectors, reference_fit
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.plane import bars_height
from site_builder.figures.computing.experiments import source_note
from site_builder.lessons import prose
from site_builder.locales import deferred
from site_builder.pca import leading


class Weight(Contract):
    pc: int
    panel: int  # the SVD solver, the eigensolver, or after the rule
    line: int
    feature: int
    name: str
    weight: float
    leads: bool


class Datasets(Contract):
    weights: list[Weight]


class Params(Contract):
    component: int  # from 1
    lines: int


class Content(FigureContent):
    params: Params
    datasets: Datasets
    count: int  # components
    source_note: str


def content(analysis: Analysis, options: FigureOptions) -> Content:
    table = reference_fit(analysis)
    names = [analysis.names[feature] for feature in table.features]
    weights = [
        Weight(pc, panel, line, int(table.features[line]), names[line], weight, leads=line == leader)
        for panel, vectors in enumerate([*raw_eigenvectors(analysis), table.whole.eigenvectors])
        for pc, (vector, leader) in enumerate(zip(vectors, leading(vectors).tolist(), strict=True), 1)
        for line, weight in enumerate(vector.round(4).tolist())
    ]
    opposed = opposed_components(analysis)
    return Content(
        params=Params(opposed[0] + 1 if opposed else 1, len(names)),
        datasets=Datasets(weights),
        height=bars_height(len(names)),
        count=len(table.whole.eigenvalues),
        source_note=source_note(analysis),
    )


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "Bars of one component's loadings from each solver, and after the sign rule. "
        "The solvers give opposite signs to {count} component.",
        "Bars of one component's loadings from each solver, and after the sign rule. "
        "The solvers give opposite signs to {count} components.",
        "opposed_count()",
    )


FIGURE = Figure(
    title=deferred.gettext("Loadings from two solvers"),
    describe=describe,
    charts=("main",),
    content=content,
    needs=("rows",),
    follows_selection=False,
)
