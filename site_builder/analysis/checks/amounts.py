"""Checks on counts and amounts that need turning or a transform."""

import numpy as np

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.checks.common import MANY_FEATURES, shown_scores
from site_builder.analysis.units import shown_values
from site_builder.locales import format_number
from site_builder.locales.deferred import gettext, ngettext
from site_builder.pca import Array, diagnostics
from site_builder.tables import Dataset
from site_builder.tables.schema import Check
from site_builder.tables.wording import cited, option

SKEWED_SHARE, SAME_MAP = 1 / 3, 0.8
FEWEST_COUNTED, UNLIKE_MEANS = 20, 30  # features of a table of counts; its highest mean over its lowest
FOLLOWS = 0.9  # a correlation
TURNED_ROWS, ALIKE_MEANS, ONE_DIRECTION = 500, 5, 0.85
MOST_ROWS, MOST_COLUMNS = 1000, 100  # that are looked at, evenly spaced, to judge the values' shape
KEEP_TOTALS = (None, "log", "log1p")  # transforms


def _amounts(analysis: Analysis) -> tuple[Array, slice] | None:
    """Some rows of some columns, where the values are untransformed amounts that a log could take."""
    data = analysis.as_read
    is_scaled = data.transform or data.is_survey or data.positions is not None or analysis.options.image
    if is_scaled or not data.drawn or _lowest(data) < 0:
        return None
    rows, columns = data.drawn.values.shape
    part = slice(None, None, -(-rows // MOST_ROWS)), slice(None, None, -(-columns // MOST_COLUMNS))
    values = data.drawn.values[part]
    if data.drawn.filled is not None:
        # An estimate may be below zero. The median says nothing either way.
        filled = data.drawn.filled[part]
        values = np.where(filled, np.nanmedian(np.where(filled & ~filled.all(axis=0), np.nan, values), axis=0), values)
    return values, part[1]


def _lowest(data: Dataset) -> float:
    """The lowest value that was measured, and not filled in."""
    if data.drawn and data.drawn.filled is not None:
        return float(data.drawn.values.min(where=~data.drawn.filled, initial=np.inf))
    return -np.inf if data.minimum is None else float(data.minimum.min())


def _are_whole(values: Array) -> bool:
    return bool((values == values.round()).all())


def _are_counts(values: Array) -> bool:
    """Of many things, some rare and some common. Marks, ratings and lengths in millimeters are whole numbers too."""
    means = values.mean(axis=0)
    return (
        values.shape[1] >= FEWEST_COUNTED
        and means.max() > UNLIKE_MEANS * means[means > 0].min(initial=np.inf)
        and (values.shape[1] >= MANY_FEATURES or (values.min(axis=0) == 0).mean() > 0.5)
        and _are_whole(values)
        and values.max() > UNLIKE_MEANS
        and (values.max(axis=0) > 1).sum() > 0.6 * np.count_nonzero(means)
    )


def turned_check(analysis: Analysis) -> Check | None:
    """A few columns of counts that all rise and fall together, over thousands of rows."""
    data, amounts = analysis.dataset, _amounts(analysis)
    means, rows = data.summary.mean, data.rows or 0
    if analysis.options.samples_in or not amounts or any(check.code == "orientation" for check in data.checks):
        return None
    if len(means) < 4 or rows < max(TURNED_ROWS, 10 * len(means)) or means.max() > ALIKE_MEANS * means.min():
        return None
    values = amounts[0]
    if analysis.opening.explained[0] < ONE_DIRECTION or not _are_whole(values):
        return None
    if diagnostics.skewness(values).min() < 2 * diagnostics.STRONG_SKEW:
        return None
    text = gettext(
        "{columns} hold much the same counts, so PC1 only tells large rows from small ones. "
        "If each column is a sample, give {option}.",
        columns=cited(*data.features),
        option="--samples-in columns --transform counts",
    )
    return Check("orientation", text)


def totals_check(analysis: Analysis) -> Check | None:
    data = analysis.as_read
    if not data.drawn or len(data.features) < FEWEST_COUNTED or data.transform not in KEEP_TOTALS:
        return None
    if data.is_survey or data.positions is not None or analysis.options.image:
        return None
    values = data.drawn.values[:: -(-len(data.drawn.values) // MOST_ROWS)]
    some = shown_values(data, values[:, :: -(-values.shape[1] // MOST_COLUMNS)]).round(6)
    if some.min() < 0 or not _are_counts(some):
        return None
    totals = shown_values(data, values).sum(axis=1)
    scores, total = diagnostics.standardized(np.column_stack([shown_scores(analysis, values)[:, 0], totals])).T
    correlation = abs(float(scores @ total)) / len(total)
    if correlation < FOLLOWS or totals.max() < 1.2 * totals.min():
        return None
    text = gettext(
        "PC1 follows each row's total count (|r| = {correlation}), which runs from {low} to {high} times the average. "
        "Unless the totals are what you study, give {option}.",
        correlation=format_number(min(correlation, 0.99), ".2f"),
        low=format_number(totals.min() / totals.mean(), ".2g"),
        high=format_number(totals.max() / totals.mean(), ".1f"),
        option="--transform counts",
    )
    if analysis.options.no_rows:
        text = gettext(
            "PC1 follows each row's total count. Unless the totals are what you study, give {option}.",
            option="--transform counts",
        )
    return Check("totals", text)


def skew_check(analysis: Analysis) -> Check | None:
    data, amounts = analysis.as_read, _amounts(analysis)
    if not amounts:
        return None
    values, chosen = amounts
    transform = "log" if _lowest(data) > 0 else "log1p"
    logs = np.log(values) if transform == "log" else np.log1p(values)
    eased = diagnostics.eased_by_log(values, logs)
    if len(eased) < SKEWED_SHARE * values.shape[1]:
        return None
    is_standardized = analysis.opening.scaling.standardizes
    maps = [diagnostics.standardized(each) if is_standardized else each - each.mean(axis=0) for each in (values, logs)]
    if diagnostics.map_agreement(*maps) > SAME_MAP:
        return None
    names = [data.features[chosen][feature] for feature in eased]
    cure = option("transform", "counts" if len(data.features) >= MANY_FEATURES and _are_counts(values) else transform)
    if values.shape[1] < len(data.features):
        text = gettext(
            "Many features, such as {column}, are so skewed that a few large values shape the map. "
            "To compare ratios in place of differences, give {option}.",
            column=cited(names[0]), option=cure,
        )  # fmt: skip
    else:
        text = ngettext(
            "{columns} is so skewed that a few large values shape the map. "
            "To compare ratios in place of differences, give {option}.",
            "{columns} are so skewed that a few large values shape the map. "
            "To compare ratios in place of differences, give {option}.",
            len(names), columns=cited(*names), option=cure,
        )  # fmt: skip
    return Check("skew", text)
