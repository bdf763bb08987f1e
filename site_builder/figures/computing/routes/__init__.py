"""The SVD and correlation methods side by side: their steps, and their eigenvalues to the last digit."""

from site_builder.analysis import Analysis
from site_builder.analysis.computing import MOST_DIGITS, reference_fit, routes
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.computing.experiments import Digits, source_note, split_digits
from site_builder.lessons import prose
from site_builder.locales import deferred


class Content(FigureContent):
    rows: int
    features: int
    lines: list[tuple[Digits, Digits]]  # each eigenvalue by SVD and by correlation
    source_note: str


def content(analysis: Analysis, options: FigureOptions) -> Content:
    rows, features = reference_fit(analysis).values.shape
    lines = [(split_digits(a, b, MOST_DIGITS), split_digits(b, a, MOST_DIGITS)) for a, b in routes(analysis).T]
    return Content(rows=rows, features=features, lines=lines, source_note=source_note(analysis))


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "The steps of the SVD and correlation methods. Their eigenvalues agree to {count} digit.",
        "The steps of the SVD and correlation methods. Their eigenvalues agree to {count} digits.",
        "route_digits()",
    )


FIGURE = Figure(
    title=deferred.gettext("Two routes to the components"),
    describe=describe,
    content=content,
    needs=("rows",),
    follows_selection=False,
)
