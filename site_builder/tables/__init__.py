"""A file, a data frame or an array becomes numbers, a label, row names, and what was left out and why.

sources/ gives cells, guess/ makes a Schema of them, and read/ follows it. passes/ carries both over the blocks.
"""

from site_builder.tables.copying import copy_used_columns, schema_keys
from site_builder.tables.dataset import Dataset, Rows
from site_builder.tables.loading import load, load_with_schema
from site_builder.tables.options import ReadOptions
from site_builder.tables.sources import Source

__all__ = ["Dataset", "ReadOptions", "Rows", "Source", "copy_used_columns", "load", "load_with_schema", "schema_keys"]
