"""Values about the table itself, which no selection changes."""

from math import comb

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.checks.gaps import filled_share
from site_builder.errors import InputError
from site_builder.lessons.prose import Noun
from site_builder.locales import active_catalog, deferred, gettext, listing, ngettext
from site_builder.text.values.naming import mention
from site_builder.text.values.registry import value
from site_builder.text.wording import coefficient, counted, number, percent

MOST_PAIRED = 1000
PREPARED = {
    "log": deferred.gettext("It uses the logarithms of the values."),
    "log1p": deferred.gettext("It uses the logarithm of each value plus 1."),
    "counts": deferred.gettext("It uses the logarithms of the counts, evened out for each sample’s depth."),
    "clr": deferred.gettext("It uses the logarithms of each row’s proportions, as centered log ratios."),
    "hellinger": deferred.gettext("It uses the square roots of each row’s proportions."),
    "snv": deferred.gettext("It uses each row’s shape, without its baseline and overall strength."),
}


@value
def rows(analysis: Analysis) -> int:
    """The number of rows analyzed; 0 for a matrix."""
    return analysis.dataset.rows or 0


@value
def rows_dropped(analysis: Analysis) -> int:
    """The number of rows dropped for gaps."""
    return analysis.dataset.rows_dropped


@value
def rows_drawn(analysis: Analysis) -> int:
    """The number of rows in the figures: all of them, or a sample of a long table."""
    return len(analysis.dataset.drawn.values) if analysis.dataset.drawn else 0


@value
def feature_count(analysis: Analysis, noun: Noun = "") -> int | str:
    """The number of features in the table. With a noun: "1 feature", "2 features"."""
    return counted(len(analysis.names), noun) if noun else len(analysis.names)


@value
def preparation(analysis: Analysis) -> str:
    """Short sentences on what the PCA uses in place of the raw numbers, under `transform`, `top` or `missing`."""
    data = analysis.dataset
    sentences = [str(PREPARED[data.transform])] if data.transform else []
    if data.features_read:
        sentences.append(gettext("Of {total} features, it takes those that vary most.", total=data.features_read))
    if share := filled_share(analysis):
        sentences.append(gettext("Gaps, {share} of the values, were filled in.", share=percent(share, 0)))
    return " ".join(sentences)


@value
def pair_count(analysis: Analysis, among: int | None = None) -> int:
    """The number of pairs of features, or of pairs among that many."""
    return comb(among or len(analysis.names), 2)


@value
def subset_count(analysis: Analysis) -> int:
    """The number of subsets computed under each scaling."""
    return len(analysis.family.keys)


@value
def subset_rule(analysis: Analysis) -> str:
    """A sentence on which subsets are computed."""
    return str(analysis.family.rule)


@value
def plural_form(analysis: Analysis, count: int) -> int:
    """Which plural form a number takes in the lesson's language, from 0. In English, 1 takes 0 and the rest take 1."""
    if not isinstance(count, int):
        raise InputError("plural_form takes a whole number that does not follow the selection, such as rows().")
    return active_catalog().plural_form(count)


@value
def label(analysis: Analysis) -> str:
    """The label column's name; empty if there is none."""
    return analysis.dataset.label or ""


@value
def group_count(analysis: Analysis) -> int:
    """The number of groups in the label."""
    return len(analysis.dataset.groups)


@value
def groups(analysis: Analysis) -> str:
    """The groups' names, or their number if there are more than six."""
    names = analysis.group_names
    return listing(names) if len(names) <= 6 else ngettext("{count} group", "{count} groups", len(names))


def _with_unit(analysis: Analysis, index: int, amount: float) -> str:
    # A summary of logarithms is in no unit of the table's.
    return f"{number(amount)} {'' if analysis.dataset.transform else analysis.units[index]}".strip()


@value
def mean(analysis: Analysis, feature: str, group: str | None = None) -> str:
    """A feature's mean, with its unit, over all rows or in one group."""
    data, index = analysis.dataset, analysis.feature(feature)
    summary = data.summary if group is None else data.group_summaries[analysis.group(group)]
    return _with_unit(analysis, index, summary.mean[index])


@value
def deviation(analysis: Analysis, feature: str) -> str:
    """A feature's standard deviation, with its unit."""
    index = analysis.feature(feature)
    return _with_unit(analysis, index, analysis.dataset.summary.deviation[index])


@value
def correlation(analysis: Analysis, first: str, second: str) -> str:
    """The correlation of two features."""
    return coefficient(analysis.feature_correlations([analysis.feature(first), analysis.feature(second)])[0, 1])


@value
def closest_pair(analysis: Analysis) -> str:
    """The two most correlated features, sign aside: "a and b (r = +0.96)"."""
    if not 2 <= len(analysis.names) <= MOST_PAIRED:
        raise InputError(f"closest_pair needs from 2 to {MOST_PAIRED:,} features.")
    correlations = analysis.feature_correlations(range(len(analysis.names)))
    first, second = np.unravel_index(np.abs(np.triu(correlations, 1)).argmax(), correlations.shape)
    names = listing([mention(analysis, first), mention(analysis, second)])
    return f"{names} (r\u00a0=\u00a0{coefficient(correlations[first, second])})"
