"""Values about the table itself, which no selection changes."""

from math import comb

import numpy as np

from site_builder.analysis import Analysis
from site_builder.text.values.registry import value
from site_builder.text.wording import coefficient, listing, number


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
def feature_count(analysis: Analysis) -> int:
    """The number of features in the table."""
    return len(analysis.names)


@value
def pair_count(analysis: Analysis, among: int | None = None) -> int:
    """The number of pairs of features, or of pairs among that many."""
    return comb(among or len(analysis.names), 2)


@value
def subset_count(analysis: Analysis) -> int:
    """The number of subsets computed under each scaling."""
    return analysis.subset_count


@value
def subset_rule(analysis: Analysis) -> str:
    """A sentence on which subsets are computed."""
    return analysis.family_rule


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
    names = analysis.dataset.groups
    return listing(names) if len(names) <= 6 else f"{len(names)} groups"


def _with_unit(analysis: Analysis, index: int, amount: float) -> str:
    return f"{number(amount)} {analysis.units[index]}".strip()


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
    a, b = analysis.dataset.summary.factor[:, [analysis.feature(first), analysis.feature(second)]].T
    length = np.linalg.norm(a) * np.linalg.norm(b)
    return coefficient(float(a @ b / length)) if length else "undefined"
