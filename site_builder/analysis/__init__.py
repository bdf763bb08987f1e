"""A table's PCA for every selection that the reader can make."""

from site_builder.analysis.analysis import SCALINGS, Analysis

__all__ = ["SCALINGS", "Analysis"]
