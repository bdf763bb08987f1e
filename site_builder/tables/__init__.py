"""A file, a DataFrame or an array becomes numbers, a label, row names, and what was left out and why.

sources → blocks of cells → a plan of each column's role → a tally of every row → a Dataset
"""

from site_builder.tables.copying import copy_used_columns
from site_builder.tables.dataset import Dataset, Rows
from site_builder.tables.loading import load
from site_builder.tables.options import ReadOptions
from site_builder.tables.sources import Source

__all__ = ["Dataset", "ReadOptions", "Rows", "Source", "copy_used_columns", "load"]
