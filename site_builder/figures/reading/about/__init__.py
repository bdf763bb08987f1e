"""The checks, the features with their means and ranges, the groups, and which columns were left out and why."""

import numpy as np
from markupsafe import Markup

from site_builder.analysis import Analysis
from site_builder.analysis.checks import checks
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.reading.options import with_options
from site_builder.lessons import prose
from site_builder.locales import deferred

MOST_LINES = 36


class Content(FigureContent):
    digits: list[int] | None  # for each feature
    left_out: dict[Markup, list[str]]  # the columns, by their reason
    checks: list[Markup]
    notes: list[Markup]


def content(analysis: Analysis, options: FigureOptions) -> Content:
    """Three digits, and more for a feature that varies little beside its mean. A longer list gets only names."""
    summary = analysis.dataset.summary
    ratios = np.abs(summary.mean) / np.where(summary.deviation > 0, summary.deviation, np.inf)
    digits = 3 + np.log10((ratios / 10).clip(1, 1e6)).round().astype(int)
    left_out: dict[Markup, list[str]] = {}
    for name, reason in analysis.dataset.left_out.items():
        left_out.setdefault(with_options(reason), []).append(name)
    return Content(
        digits=digits.tolist() if len(digits) <= MOST_LINES else None,
        left_out=left_out,
        checks=[with_options(check.text) for check in checks(analysis)],
        notes=[with_options(note) for note in analysis.dataset.notes],
    )


def describe(analysis: Analysis) -> str:
    return prose.ngettext(
        "A list of the {count} feature, the label and the columns that were left out.",
        "A list of the {count} features, the label and the columns that were left out.",
        "feature_count()",
    )


FIGURE: Figure[FigureOptions] = Figure(
    title=deferred.gettext("Columns"),
    describe=describe,
    content=content,
    follows_selection=False,
)
