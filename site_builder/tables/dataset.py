"""What reading a table yields. Everything in it but `advice` may be published."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from site_builder.locales import Message
from site_builder.pca import Summary
from site_builder.tables.schema import Check


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that get drawn, in file order: all of them, or a stratified sample of a long table."""

    values: NDArray[np.float64]  # (rows, features)
    groups: NDArray[np.intp]  # an index into Dataset.groups; zeros with no label
    numbers: NDArray[np.int64]  # 1 is the file's first data row, and dropped rows keep their numbers
    names: tuple[str, ...] | None


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str  # the file's name without its folders
    features: tuple[str, ...]
    label: str | None
    groups: tuple[str, ...]  # in natural sort order, the missing label last; empty with no label
    summary: Summary  # of every analyzed row
    group_summaries: tuple[Summary, ...]
    rows: int | None  # analyzed; None for a correlation or covariance matrix
    rows_dropped: int
    drawn: Rows | None  # None for a matrix
    minimum: NDArray[np.float64] | None  # per feature, over every analyzed row; None for a matrix
    maximum: NDArray[np.float64] | None
    positions: NDArray[np.float64] | None  # where headers are ordered numbers, such as wavelengths
    compared: tuple[int, int] | None  # the indices in `groups` of the two that `compare` names
    left_out: dict[str, Message]  # column: the reason, and the option that changes it
    notes: tuple[Message, ...]  # plain sentences on choices made in reading, for the terminal and the page
    row_names: str | None = None  # the column
    skipped: tuple[int, ...] = ()  # the lines that are neither blank, the header nor data
    checks: tuple[Check, ...] = ()
    advice: tuple[str, ...] = ()  # for the terminal alone
