"""The checks, the features with their means and ranges, the groups, and which columns were left out and why."""

from math import isclose

import numpy as np
from markupsafe import Markup

from site_builder.analysis import Analysis
from site_builder.analysis.checks import checks
from site_builder.analysis.units import logarithm_of, shown_values, units_note
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.figures.reading.options import with_options
from site_builder.lessons import prose
from site_builder.locales import deferred, gettext
from site_builder.pca import Array
from site_builder.tables import Dataset
from site_builder.text.values.naming import supplementary_names
from site_builder.text.wording import number

MOST_LINES = 36


class Content(FigureContent):
    columns: list[tuple[str, list[str]]]  # each heading, and a cell for each feature; none for a long list
    units_note: str
    left_out: dict[Markup, list[str]]  # the columns, by their reason
    placed: list[str]  # the supplementary rows' names
    checks: list[Markup]
    notes: list[Markup]


def _cells(values: Array, digits: Array) -> list[str]:
    return [
        number(value, 1 if isclose(value, round(value), rel_tol=1e-14) and abs(value) < 1e12 else count)
        for value, count in zip(values.tolist(), digits.tolist(), strict=True)
    ]


def _columns(data: Dataset) -> list[tuple[str, list[str]]]:
    """Three digits, and more for a feature that varies little beside its mean."""
    mean, deviation = data.summary.mean, data.summary.deviation
    ratios = np.abs(mean) / np.where(deviation > 0, deviation, np.inf)
    digits = 3 + np.log10((ratios / 10).clip(1, 1e6)).round().astype(int)
    columns = [(gettext("mean"), mean, digits), (gettext("standard deviation"), deviation, np.full(len(mean), 3))]
    if logarithm_of(data):
        # Once undone, the logarithms' mean is not the values' own, and their deviation is in no unit.
        columns = [(gettext("typical value"), mean, digits)]
    if data.minimum is not None and data.maximum is not None:
        columns += [(gettext("lowest"), data.minimum, digits), (gettext("highest"), data.maximum, digits)]
    return [(heading, _cells(shown_values(data, values), counts)) for heading, values, counts in columns]


def content(analysis: Analysis, options: FigureOptions) -> Content:
    data = analysis.dataset
    left_out: dict[Markup, list[str]] = {}
    for name, reason in data.left_out.items():
        left_out.setdefault(with_options(reason), []).append(name)
    return Content(
        columns=_columns(data) if data.rows and len(data.features) <= MOST_LINES else [],
        units_note=str(units_note(data) or ""),
        left_out=left_out,
        placed=supplementary_names(analysis),
        checks=[with_options(check.text) for check in checks(analysis)],
        notes=[with_options(note) for note in data.notes],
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
