"""The one place where the build turns a number into text for a reader."""

from typing import SupportsFloat


def format_number(value: SupportsFloat, spec: str = ",") -> str:
    """As `format` with this spec, such as ",.2f" or ".1%", and with a real minus sign."""
    return format(value, spec).replace("-", "−")
