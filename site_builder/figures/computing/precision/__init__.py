"""How many digits of the last eigenvalue each method gets right, as the table's cloud is pressed flat."""

from site_builder.analysis import Analysis
from site_builder.analysis.computing import POWERS, REPEATS, agreeing_digits, flattening_ratios
from site_builder.charts.contracts import records
from site_builder.charts.figure import Content, Figure, FigureOptions
from site_builder.figures.computing.experiments import source_note

NAMES = ("SVD", "correlation")


def content(analysis: Analysis, options: FigureOptions) -> Content:
    tried = [
        point | {"route": route, "method": NAMES[route]}
        for route, ratios in enumerate(flattening_ratios(analysis))
        for point in records(power=POWERS, digits=agreeing_digits(ratios, 1.0).round(2), zero=ratios == 0)
    ]
    return {"datasets": {"tried": tried}, "template": {"repeats": REPEATS, "source_note": source_note(analysis)}}


FIGURE = Figure(
    title="Where digits are lost",
    description=(
        "Correct digits against the thinness of the cloud. At a millionth of its length, "
        "SVD keeps {{ correct_digits('svd', 6) }} and the correlation method {{ correct_digits('correlation', 6) }}."
    ),
    charts=("main",),
    content=content,
    needs=("rows",),
    follows_selection=False,
)
