"""A file, a DataFrame or an array becomes numbers, a label, row names, and what was left out and why."""

from site_builder.tables.dataset import Dataset, Rows
from site_builder.tables.loading import load
from site_builder.tables.options import ReadOptions

__all__ = ["Dataset", "ReadOptions", "Rows", "load"]
