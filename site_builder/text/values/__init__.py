"""The values that a slide can use. Importing a module registers its values."""

from site_builder.text.values import comparison, components, computing, geometry, interpretation, table  # noqa: F401
from site_builder.text.values.registry import VALUES, Value

__all__ = ["VALUES", "Value"]
