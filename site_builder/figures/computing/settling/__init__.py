"""The first components' shares of the variance, recomputed as each block of rows is folded into the summary."""

from site_builder.analysis import Analysis
from site_builder.analysis.computing import Order, reference_fit, settling
from site_builder.charts.contracts import Contract, records
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.computing.experiments import source_note
from site_builder.lessons import prose
from site_builder.locales import deferred

COMPONENTS = 2


class Options(FigureOptions, frozen=True):
    order: Order = "file"  # in which the rows first arrive: file or shuffled


class Share(Contract):
    pc: int
    share: float


class Estimate(Share):
    order: Order
    rows: int  # seen so far


class Datasets(Contract):
    estimates: list[Estimate]
    whole: list[Share]


class Params(Contract):
    order: Order


class Content(FigureContent):
    params: Params
    datasets: Datasets
    source_note: str


def content(analysis: Analysis, options: Options) -> Content:
    estimates = [
        Estimate(component + 1, share, order, rows)
        for order, run in settling(analysis).items()
        for component in range(COMPONENTS)
        for rows, share in zip(run.rows, run.explained[:, component].tolist(), strict=True)
    ]
    whole = records(Share, pc=range(1, COMPONENTS + 1), share=reference_fit(analysis).whole.explained[:COMPONENTS])
    return Content(params=Params(options.order), datasets=Datasets(estimates, whole), source_note=source_note(analysis))


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "Lines of PC1's and PC2's shares of the variance over {count} block. "
        "In the file's order, PC1's goes from {first} to {last}.",
        "Lines of PC1's and PC2's shares of the variance over {count} blocks. "
        "In the file's order, PC1's goes from {first} to {last}.",
        "block_count()",
        first="{{ settling_share(1) }}",
        last="{{ settling_share(block_count()) }}",
    )


FIGURE = Figure(
    title=deferred.gettext("The estimate as blocks arrive"),
    describe=describe,
    charts=("main",),
    content=content,
    options=Options,
    needs=("rows",),
    follows_selection=False,
)
