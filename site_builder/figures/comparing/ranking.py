"""What the figures of a comparison share. Each lists features by rank: from the largest gap down."""

from typing import Any, get_args

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import compared_groups, compared_names, comparison
from site_builder.charts.contracts import Contract
from site_builder.charts.theme import group_styles
from site_builder.locales import Message, deferred, format_number, gettext, ngettext
from site_builder.pca.compare import Measure, Test, Verdict
from site_builder.pca.solvers import Indices
from site_builder.text.wording import number

MOST_RANKED = 1000
SMALLEST_P = 0.001
VERDICTS = get_args(Verdict)
VERDICT_WORDS: dict[Verdict, Message] = {
    "large": deferred.pgettext("a verdict on a difference", "large"),
    "real but small": deferred.pgettext("a verdict on a difference", "real but small"),
    "no evidence": deferred.pgettext("a verdict on a difference", "no evidence"),
}
TEST_NAMES: dict[Test, Message] = {
    "t": deferred.gettext("t-test"),
    "moderated t": deferred.gettext("moderated t"),
    "fisher": deferred.gettext("Fisher’s test"),
    "ks": deferred.pgettext("Kolmogorov–Smirnov", "KS"),
}


class Sides(Contract):
    """Parameters for a chart of the two groups."""

    side_names: list[str]
    side_colors: list[str]


class Sheet(Contract):
    """Each ranked feature's numbers that no choice of the reader's changes, as a spreadsheet's columns."""

    features: list[int]
    header: list[str]
    rows: list[list[float | None]]
    verdict_names: list[str]


class Verdicts(Contract):
    """On each ranked feature, by one measure at one threshold."""

    different: list[int]  # 0 or 1
    names: list[int]  # indices into the sheet's `verdict_names`


def ranked(analysis: Analysis) -> Indices:
    """The features that the page holds, in order."""
    return comparison(analysis).ranking[:MOST_RANKED]


def side_colors(analysis: Analysis) -> list[str]:
    """Of the two compared groups."""
    return [group_styles(analysis).colors[group] for group in compared_groups(analysis)]


def ranked_verdicts(analysis: Analysis, measure: Measure = "default", threshold: float | None = None) -> Verdicts:
    """By default, at the measure's usual threshold."""
    found, order = comparison(analysis), ranked(analysis)
    verdicts = found.verdicts(measure, threshold)
    names = [VERDICTS.index(verdicts[feature]) for feature in order]
    return Verdicts(found.different(measure, threshold)[order].astype(int).tolist(), names)


def scope_note(analysis: Analysis) -> str:
    """A note on any features or rows that the figure goes without, and on a transform."""
    found, notes = comparison(analysis), []
    if len(analysis.names) > MOST_RANKED:
        held = ngettext(
            "Of the features, the page holds the {count} that differs most; results.json has every one.",
            "Of the features, the page holds the {count} that differ most; results.json has every one.",
            MOST_RANKED,
        )
        notes.append(held)
    if found.sampled:
        a, b = found.histograms.counts[:, 0].sum(axis=1)
        sample = ngettext(
            "Histograms and tests of shape use a sample of {first} + {count} row; means, t-tests and PCAs use all.",
            "Histograms and tests of shape use a sample of {first} + {count} rows; means, t-tests and PCAs use all.",
            b,
            first=a,
        )
        notes.append(sample)
    if transform := analysis.dataset.transform:
        # Translators: The slot is an option's value, such as "log", which stays as it is.
        notes.append(gettext("Values are compared and shown after the transform ({name}).", name=transform))
    return " ".join(notes)


def unit_of(analysis: Analysis, feature: int) -> str:
    """Transformed values are in no unit of the table's."""
    return "" if analysis.dataset.transform else analysis.units[feature]


def rule_note(analysis: Analysis) -> str:
    """What the default p is, for these groups."""
    if comparison(analysis).both:
        return gettext("With a group this small, only the means are tested.")
    return gettext("A feature’s p is twice the smaller of two tests’: of the means, and Kolmogorov–Smirnov (KS).")


def p_value(p: float) -> str:
    """Such as "0.012" or "< 0.001"."""
    return f"< {format_number(SMALLEST_P)}" if p < SMALLEST_P else number(p, 2)


def p_phrase(p: float) -> str:
    """Such as "p = 0.012" or "p < 0.001"."""
    return f"p {p_value(p)}" if p < SMALLEST_P else f"p = {p_value(p)}"


def measures_sheet(analysis: Analysis) -> Sheet:
    """What sheet.js saves. Like every CSV, it is the same in any language."""
    found, order = comparison(analysis), ranked(analysis)
    a, b = compared_names(analysis)
    columns: dict[str, Any] = {
        f"rows ({a})": np.full(len(analysis.names), found.a.rows),
        f"rows ({b})": np.full(len(analysis.names), found.b.rows),
        f"mean ({a})": found.means.a,
        f"mean ({b})": found.means.b,
        f"difference ({a} minus {b})": found.means.difference,
        "95% interval low": found.means.low,
        "95% interval high": found.means.high,
        "adjusted p": found.p,
        "adjusted p of the means": found.t_p,
        "KS gap": found.ks.statistic,
        "KS adjusted p": found.ks_p,
        "Bayesian probability": found.p_different,
        "cosine": found.cosine,
        "cosine adjusted p": found.cosine_p,
        "rows tested": np.full(len(analysis.names), found.sampled or found.a.rows + found.b.rows),
    }
    return Sheet(order.tolist(), list(columns), np.column_stack(list(columns.values()))[order].tolist(), list(VERDICTS))
