"""The values that a slide can use. Importing a module registers its values."""

from site_builder.text.values import (  # noqa: F401
    adequacy,
    checks,
    comparison,
    components,
    computing,
    findings,
    geometry,
    interpretation,
    methods,
    outliers,
    rotation,
    stability,
    subsets,
    table,
)
from site_builder.text.values.registry import VALUES, Value

__all__ = ["VALUES", "Value"]
