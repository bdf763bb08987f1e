"""The first components' shares of the variance, recomputed as each block of rows is folded into the summary."""

from site_builder.analysis import Analysis
from site_builder.analysis.computing import Order, reference_fit, settling
from site_builder.charts.contracts import records
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.figures.computing.experiments import source_note

COMPONENTS = 2


class Options(FigureOptions, frozen=True):
    order: Order = "file"  # in which the rows first arrive: file or shuffled


def content(analysis: Analysis, options: Options) -> Content:
    estimates = [
        estimate | {"order": order, "pc": component + 1}
        for order, run in settling(analysis).items()
        for component in range(COMPONENTS)
        for estimate in records(rows=run.rows, share=run.explained[:, component])
    ]
    whole = records(pc=range(1, COMPONENTS + 1), share=reference_fit(analysis).whole.explained[:COMPONENTS])
    return {
        "datasets": {"estimates": estimates, "whole": whole},
        "params": {"order": options.order},
        "template": {"source_note": source_note(analysis)},
    }


FIGURE = Figure(
    title="The estimate as blocks arrive",
    description=(
        "Lines of PC1's and PC2's shares of the variance over {{ block_count }} blocks. "
        "In the file's order, PC1's goes from {{ settling_share(1) }} to {{ settling_share(block_count()) }}."
    ),
    charts=("main",),
    content=content,
    options=Options,
    needs=("rows",),
    follows_selection=False,
)
