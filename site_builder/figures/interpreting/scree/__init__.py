"""The eigenvalues in order, with a threshold that the reader drags.

Standardized features also get the eigenvalue-one rule and, where the number of rows is known, parallel analysis.
"""

from typing import Annotated

from msgspec import Meta

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions

MOST_COMPONENTS = 30


class Options(FigureOptions, frozen=True):
    # Where the threshold starts, as a share of the plot's height.
    threshold: Annotated[float, Meta(ge=0, le=1)] = 0.4


class Params(Contract):
    threshold: float


class Data(Contract):
    most: int  # components drawn


class Content(FigureContent):
    params: Params
    data: Data


def content(analysis: Analysis, options: Options) -> Content:
    return Content(params=Params(options.threshold), data=Data(MOST_COMPONENTS))


FIGURE = Figure(
    title="Scree plot",
    description=(
        "The eigenvalues from largest to smallest. The first is {{ eigenvalue(1) }}. With standardized features, "
        "the eigenvalue-one rule keeps {{ above_one('component') }}"
        "{% if rows() %}, and parallel analysis keeps {{ above_noise }}{% endif %}."
    ),
    charts=("main",),
    content=content,
    options=Options,
)
