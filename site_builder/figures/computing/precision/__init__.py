"""How many digits of the last eigenvalue each method gets right, as the table's cloud is pressed flat."""

from site_builder.analysis import Analysis
from site_builder.analysis.computing import POWERS, REPEATS, agreeing_digits, flattening_ratios
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.computing.experiments import source_note
from site_builder.lessons import prose
from site_builder.locales import deferred


class Trial(Contract):
    route: int  # 0 for SVD, and 1 for the correlation method
    power: int
    digits: float
    zero: bool  # the eigenvalue was reported as exactly 0


class Datasets(Contract):
    tried: list[Trial]


class Content(FigureContent):
    datasets: Datasets
    repeats: int
    source_note: str


def content(analysis: Analysis, options: FigureOptions) -> Content:
    tried = [
        Trial(route, power, digits, ratio == 0)
        for route, ratios in enumerate(flattening_ratios(analysis))
        for power, digits, ratio in zip(
            POWERS, agreeing_digits(ratios, 1.0).round(2).tolist(), ratios.tolist(), strict=True
        )
    ]
    return Content(datasets=Datasets(tried), repeats=REPEATS, source_note=source_note(analysis))


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "Correct digits against the thinness of the cloud. At a millionth of its length, "
        "SVD keeps {svd} and the correlation method {correlation}.",
        svd="{{ correct_digits('svd', 6) }}",
        correlation="{{ correct_digits('correlation', 6) }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Where digits are lost"),
    describe=describe,
    charts=("main",),
    content=content,
    needs=("rows",),
    follows_selection=False,
)
