"""What a careful analyst would look at first."""

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.memo import memoized
from site_builder.tables.schema import Check


@memoized
def checks(analysis: Analysis) -> tuple[Check, ...]:
    return analysis.dataset.checks
