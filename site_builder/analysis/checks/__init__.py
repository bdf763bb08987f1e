"""What a careful analyst would look at first: the reader's checks, and those of the opening PCA."""

import numpy as np

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.checks.amounts import skew_check, totals_check, turned_check
from site_builder.analysis.checks.common import MANY_FEATURES, SHOWN_COMPONENTS, set_aside, shown_scores
from site_builder.analysis.checks.gaps import dropped_check, filled_check
from site_builder.analysis.memo import memoized
from site_builder.analysis.units import shown_values
from site_builder.locales import format_number
from site_builder.locales.deferred import gettext, ngettext
from site_builder.pca import diagnostics, outliers
from site_builder.tables.schema import Check
from site_builder.tables.wording import cited, option

FAR_OFF = 10  # times a limit of T² or Q
FEWEST_ROWS, SMALL_TABLE = 10, 30
MOST_SEARCHED = 150  # features, for a sum; one among more changes little
SPARE_ROWS = 8  # beyond the features, without which anything is nearly a sum
NAMED_FEATURES = 3  # that a description of a component gives


@memoized
def checks(analysis: Analysis) -> tuple[Check, ...]:
    """For the terminal, results.json and the page. Under --no-rows, none names a row or quotes a value."""
    # A wrong scale makes some row stand out too, and its cure is the one to give.
    distortion = turned_check(analysis) or totals_check(analysis) or skew_check(analysis) or _dominant_row(analysis)
    found = (
        dropped_check(analysis) or filled_check(analysis),
        distortion,
        _sums(analysis),
        _small_sample(analysis),
        _far_off(analysis),
    )
    return (*analysis.dataset.checks, *filter(None, found))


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
            option=set_aside(analysis, totals),
        )
    elif len(sums) == 1:
        text = gettext(
            "{column} is almost exactly a weighted sum of {parts}, so the PCA counts them twice. "
            "Set it aside with {option}.",
            column=cited(*totals),
            parts=cited(*(names[part] for part in sums[0].parts)),
            option=set_aside(analysis, totals),
        )
    else:
        text = gettext(
            "{columns} are almost exactly weighted sums of other features, so the PCA counts those twice. "
            "Set them aside with {option}.",
            columns=cited(*totals),
            option=set_aside(analysis, totals),
        )
    return Check("sum", text)


def _dominant_row(analysis: Analysis) -> Check | None:
    data, opening = analysis.as_read, analysis.opening
    if not data.drawn or not data.rows or data.minimum is None or data.maximum is None:
        return None
    values = data.drawn.values
    extremes = np.stack([data.minimum, data.maximum])
    for component, scores in enumerate(shown_scores(analysis, values).T):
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
                option=set_aside(analysis, [column]),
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
