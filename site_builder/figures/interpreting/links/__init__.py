"""The outside columns against the components: r for numbers and η² for groups, with those beyond chance marked."""

from site_builder.analysis import Analysis
from site_builder.analysis.analysis import FEW_COMPONENTS
from site_builder.analysis.supplementary import is_testable, outside_columns
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.lessons import prose
from site_builder.locales import deferred
from site_builder.pca.supplementary import ALPHA
from site_builder.tables.dataset import Grouping

FEWEST_COMPONENTS = 4


class Data(Contract):
    fewest: int  # components to list, kept or not
    most: int


class Content(FigureContent):
    data: Data
    alpha: float
    has_numbers: bool
    has_groups: bool


def content(analysis: Analysis, options: FigureOptions) -> Content:
    grouped = [isinstance(column, Grouping) for column in outside_columns(analysis) if is_testable(column)]
    data = Data(FEWEST_COMPONENTS, FEW_COMPONENTS)
    return Content(data=data, alpha=ALPHA, has_numbers=not all(grouped), has_groups=any(grouped))


def describe(analysis: Analysis) -> str:
    return prose.gettext("A table of how closely each outside column follows each component.")


FIGURE = Figure(
    title=deferred.gettext("Components against columns"),
    describe=describe,
    content=content,
    needs=("outside",),
)
