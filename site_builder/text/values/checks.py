"""Values about the checks."""

from site_builder.analysis import Analysis
from site_builder.analysis.checks import checks
from site_builder.text.values.registry import value


@value
def check_count(analysis: Analysis) -> int:
    """The number of checks that the table raises."""
    return len(checks(analysis))
