"""The eigenvalues in order, with a threshold that the reader drags.

Standardized features also get the eigenvalue-one rule and, where the number of rows is known, parallel analysis.
"""

from typing import Annotated

from msgspec import Meta

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.lessons import prose
from site_builder.lessons.prose import Counter
from site_builder.locales import deferred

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


def describe(analysis: Analysis) -> str:
    first = prose.gettext(
        "The eigenvalues from largest to smallest. The first is {value}.", value="{{ eigenvalue(1) }}"
    )
    kept = prose.npgettext("The rule keeps …", "{count} component", "{count} components", Counter("above_one"))
    if analysis.dataset.rows:
        rules = prose.gettext(
            "With standardized features, the eigenvalue-one rule keeps {components}, "
            "and parallel analysis keeps {others}.",
            components=kept,
            others="{{ above_noise }}",
        )
    else:
        rules = prose.gettext(
            "With standardized features, the eigenvalue-one rule keeps {components}.", components=kept
        )
    return f"{first} {rules}"


FIGURE = Figure(
    title=deferred.gettext("Scree plot"),
    describe=describe,
    charts=("main",),
    content=content,
    options=Options,
)
