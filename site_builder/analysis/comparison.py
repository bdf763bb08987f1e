"""The two groups that `compare` names, compared on all the features under the opening scaling."""

from __future__ import annotations

from typing import TYPE_CHECKING

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.memo import memoized
from site_builder.errors import InputError
from site_builder.pca import Array

if TYPE_CHECKING:
    from site_builder.pca.compare import Comparison


def compared_groups(analysis: Analysis) -> tuple[int, int]:
    """Their indices among the table's groups."""
    data = analysis.dataset
    if data.compared is None:
        raise InputError(f'this needs two groups of {data.name} to compare: set compare = ["A", "B"].')
    return data.compared


def compared_names(analysis: Analysis) -> list[str]:
    """In the order that `compare` gives them."""
    return [analysis.dataset.groups[group] for group in compared_groups(analysis)]


def compared_values(analysis: Analysis) -> list[Array]:
    """(rows, features) for each group: its drawn rows."""
    return [analysis.drawn.values[analysis.drawn.groups == group] for group in compared_groups(analysis)]


@memoized
def comparison(analysis: Analysis) -> Comparison:
    """Each group's own PCA, and the tests of every feature's difference."""
    # Every build imports this module for its values, and few compare anything.
    from site_builder.pca.compare import compare

    (a, b), options = compared_values(analysis), analysis.options
    summary_a, summary_b = (analysis.dataset.group_summaries[group] for group in compared_groups(analysis))
    return compare(a, b, summary_a, summary_b, options.components, analysis.scaling, options.method)
