"""A table's PCA for every selection that the reader can make."""

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.scalings import Scaler
from site_builder.analysis.selections import Distances, Selection

__all__ = ["Analysis", "Distances", "Scaler", "Selection"]
