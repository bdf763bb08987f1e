"""What a careful analyst would look at first: the reader's checks, and those of the opening PCA."""

import shlex
from collections.abc import Sequence

import numpy as np

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.memo import memoized
from site_builder.analysis.units import shown_values
from site_builder.locales import format_number
from site_builder.locales.deferred import gettext, ngettext
from site_builder.pca import Array, diagnostics, outliers
from site_builder.tables import Dataset
from site_builder.tables.schema import Check
from site_builder.tables.wording import cited, option

SHOWN_COMPONENTS = 2
MOST_DROPPED = 0.1
MOST_FILLED = 0.1
FAR_OFF = 10  # times a limit of T² or Q
FEWEST_ROWS, SMALL_TABLE = 10, 30
MANY_FEATURES = 50  # they pin down a few rows' places
MOST_SEARCHED = 150  # features, for a sum; one among more changes little
SPARE_ROWS = 8  # beyond the features, without which anything is nearly a sum
NAMED_FEATURES = 3  # that a description of a component gives
SKEWED_SHARE, SAME_MAP = 1 / 3, 0.8
FEWEST_COUNTED, UNLIKE_MEANS = 20, 30  # features of a table of counts; its highest mean over its lowest
FOLLOWS = 0.9  # a correlation
TURNED_ROWS, ALIKE_MEANS, ONE_DIRECTION = 500, 5, 0.85
MOST_ROWS, MOST_COLUMNS = 1000, 100  # that are looked at, evenly spaced, to judge the values' shape
KEEP_TOTALS = (None, "log", "log1p")  # transforms


@memoized
def checks(analysis: Analysis) -> tuple[Check, ...]:
    """For the terminal, results.json and the page. Under --no-rows, none names a row or quotes a value."""
    # A wrong scale makes some row stand out too, and its cure is the one to give.
    distortion = _turned(analysis) or _totals(analysis) or _skew(analysis) or _dominant_row(analysis)
    found = (
        _dropped(analysis) or _filled(analysis),
        distortion,
        _sums(analysis),
        _small_sample(analysis),
        _far_off(analysis),
    )
    return (*analysis.dataset.checks, *filter(None, found))


def _set_aside(analysis: Analysis, columns: Sequence[str]) -> str:
    """The option that takes these columns out of the PCA. A matrix has no rows to show them by."""
    flag = "supplementary" if analysis.dataset.rows else "ignore"
    if any(column.startswith("-") for column in columns):
        return " ".join(option(flag, column) for column in columns)
    return f"--{flag} {shlex.join(columns)}"


def _dropped(analysis: Analysis) -> Check | None:
    data = analysis.dataset
    dropped, rows = data.rows_dropped, data.rows_dropped + (data.rows or 0)
    if dropped <= MOST_DROPPED * rows:
        return None
    worst, *others = data.gaps
    slots = {"rows": rows, "columns": cited(worst, *others), "fill": "--missing pca"}
    if len(data.features) > 2 and sum(data.gaps[name] for name in others) <= MOST_DROPPED * rows < data.gaps[worst]:
        text = ngettext(
            "{count} of {rows} rows was dropped for a gap in {columns}, and the rest may not be typical. "
            "Set that column aside with {option}, or fill the gaps with {fill}.",
            "{count} of {rows} rows were dropped for gaps, above all in {columns}, and the rest may not be typical. "
            "Set that column aside with {option}, or fill the gaps with {fill}.",
            dropped, **slots | {"columns": cited(worst), "option": _set_aside(analysis, [worst])},
        )  # fmt: skip
    else:
        text = ngettext(
            "{count} of {rows} rows was dropped for a gap in {columns}, and the rest may not be typical. "
            "To keep it, give {fill}.",
            "{count} of {rows} rows were dropped for gaps in {columns}, and the rest may not be typical. "
            "To keep them, give {fill}.",
            dropped, **slots,
        )  # fmt: skip
    return Check("dropped", text)


def filled_share(analysis: Analysis) -> float:
    """The share of the table's values that were gaps, and were estimated."""
    data = analysis.dataset
    if analysis.options.missing not in ("mean", "pca") or not data.rows:
        return 0.0
    return sum(data.gaps.get(name, 0) for name in data.features) / (data.rows * len(data.features))


def _filled(analysis: Analysis) -> Check | None:
    if (share := filled_share(analysis)) <= MOST_FILLED:
        return None
    worst = next(name for name in analysis.dataset.gaps if name in analysis.dataset.features)
    text = gettext(
        "Gaps make up {share} of the values, above all in {column}, so the components partly rest on estimates. "
        "See whether they hold without it, with {option}.",
        share=format_number(share, ".0%"),
        column=cited(worst),
        option=_set_aside(analysis, [worst]),
    )
    return Check("filled", text)


def _far_off(analysis: Analysis) -> Check | None:
    data, opening = analysis.dataset, analysis.opening
    if not (rows := data.supplementary_rows) or not rows.projected.any() or not opening.kept:
        return None
    z = (rows.values[rows.projected] - data.summary.mean) / opening.scale
    found = outliers.distances(z, opening.components(opening.kept), opening.eigenvalues[: opening.kept])
    # New rows of a wide table always have a large Q, since its few rows cannot span the features.
    limits = zip(
        found, opening.limits if data.summary.rows > 2 * len(data.features) else opening.limits[:1], strict=False
    )
    if not any(limit and np.median(distances) > FAR_OFF * limit for distances, limit in limits):
        return None
    text = gettext(
        "Most projected rows lie far outside this table's cloud, above all in {column}. "
        "Check that both files use the same units.",
        column=cited(data.features[np.median(np.abs(z), axis=0).argmax()]),
    )
    return Check("far_off", text)


def _small_sample(analysis: Analysis) -> Check | None:
    rows, features = analysis.dataset.rows, len(analysis.names)
    if not rows or rows >= SMALL_TABLE or features < 2:
        return None
    if not analysis.selections.above_noise[analysis.opening.index]:
        text = ngettext(
            "With only {count} row, unrelated features often give a PC1 as strong as this one. "
            "Read the map as a picture of this row alone, or add rows.",
            "With only {count} rows, unrelated features often give a PC1 as strong as this one. "
            "Read the map as a picture of these rows alone, or add rows.",
            rows,
        )
    elif rows < FEWEST_ROWS and features < MANY_FEATURES:
        text = ngettext(
            "With only {count} row, one more could change the components. "
            "Read the map as a picture of this row alone, or add rows.",
            "With only {count} rows, one more could change the components. "
            "Read the map as a picture of these rows alone, or add rows.",
            rows,
        )
    else:
        return None
    return Check("small_sample", text)


def _sums(analysis: Analysis) -> Check | None:
    data, opening = analysis.as_read, analysis.opening
    varying = np.flatnonzero(data.summary.deviation)
    is_ordered = data.positions is not None or analysis.options.image
    if is_ordered or not 3 <= len(varying) <= MOST_SEARCHED:
        return None
    if not data.rows or data.rows >= len(varying) + SPARE_ROWS:
        sums = diagnostics.near_sums(analysis.feature_correlations(varying.tolist()))
    else:
        sums = diagnostics.run_sums(data.summary.columns(varying)) if len(varying) < MANY_FEATURES else []
    if data.drawn:
        # Columns of 0 and 1 that stand for one set of categories give each other, and none is a total.
        sums = [each for each in sums if len(set(data.drawn.values[:, varying[each.feature]].tolist())) > 2]
    named = np.argsort(-np.abs(opening.eigenvectors[:SHOWN_COMPONENTS, varying]))[:, :NAMED_FEATURES]
    if not any(each.feature in named for each in sums):
        return None
    names = [data.features[feature] for feature in varying]
    totals = [names[each.feature] for each in sums]
    if data.transform:
        text = gettext(
            "After the transform, other features almost exactly give {columns}, so the PCA counts those twice. "
            "To avoid that, give {option}.",
            columns=cited(*totals),
            option=_set_aside(analysis, totals),
        )
    elif len(sums) == 1:
        text = gettext(
            "{column} is almost exactly a weighted sum of {parts}, so the PCA counts them twice. "
            "Set it aside with {option}.",
            column=cited(*totals),
            parts=cited(*(names[part] for part in sums[0].parts)),
            option=_set_aside(analysis, totals),
        )
    else:
        text = gettext(
            "{columns} are almost exactly weighted sums of other features, so the PCA counts those twice. "
            "Set them aside with {option}.",
            columns=cited(*totals),
            option=_set_aside(analysis, totals),
        )
    return Check("sum", text)


def _scores(analysis: Analysis, values: Array) -> Array:
    """(rows, shown components) without a scaled copy of the values."""
    opening = analysis.opening
    weights = (opening.eigenvectors[: min(SHOWN_COMPONENTS, opening.available)] / opening.scale).T
    return np.asarray(values @ weights - analysis.dataset.summary.mean @ weights)


def _dominant_row(analysis: Analysis) -> Check | None:
    data, opening = analysis.as_read, analysis.opening
    if not data.drawn or not data.rows or data.minimum is None or data.maximum is None:
        return None
    values = data.drawn.values
    extremes = np.stack([data.minimum, data.maximum])
    for component, scores in enumerate(_scores(analysis, values).T):
        name = gettext("PC{number}", number=str(component + 1))
        weights, eigenvalue = opening.eigenvectors[component] / opening.scale, opening.eigenvalues[component]
        if found := diagnostics.dominant_row(scores, eigenvalue, data.rows):
            row, share = found
            number, own = str(data.drawn.numbers[row]), data.drawn.names[row] if data.drawn.names else ""
            text = gettext(
                "{row} holds {share} of the variance of {component}, led by its {column}. Check that row's values. "
                "To see the others without its pull, give {option}.",
                row=cited(own) if own else gettext("Row {number}", number=number),
                share=format_number(min(share, 0.99), ".0%"),
                component=name,
                column=cited(data.features[((values[row] - data.summary.mean) * weights * scores[row]).argmax()]),
                option=option("supplementary-rows", number),
            )
        elif len(values) < data.rows and (
            found := diagnostics.dominant_row(((extremes - data.summary.mean) * weights).ravel(), eigenvalue, data.rows)
        ):
            # The sample has missed the row, but each feature's extremes are known.
            text = gettext(
                "One row, whose {column} is {value}, holds most of the variance of {component}, and is not among those "
                "drawn. Correct that value, or set the column aside with {option}.",
                column=cited(column := data.features[found[0] % len(weights)]),
                value=format_number(shown_values(data, extremes).flat[found[0]], ",.10g"),
                component=name,
                option=_set_aside(analysis, [column]),
            )
        else:
            continue
        if analysis.options.no_rows:
            text = gettext(
                "One row holds most of the variance of {component}, so that axis says little about the others. "
                "To see which row, build a copy for yourself without {option}.",
                component=name,
                option="--no-rows",
            )
        return Check("dominant_row", text)
    return None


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


def _turned(analysis: Analysis) -> Check | None:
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


def _totals(analysis: Analysis) -> Check | None:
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
    scores, total = diagnostics.standardized(np.column_stack([_scores(analysis, values)[:, 0], totals])).T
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


def _skew(analysis: Analysis) -> Check | None:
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
