"""What reading a table yields. Everything in it but `advice` and `origin` may be published."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from site_builder.locales import Message
from site_builder.pca import Summary
from site_builder.tables.origin import Origin
from site_builder.tables.schema import Check


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows that get drawn, in file order: all of them, or a stratified sample of a long table."""

    values: NDArray[np.float64]  # (rows, features)
    groups: NDArray[np.intp]  # an index into Dataset.groups; zeros with no label
    numbers: NDArray[np.int64]  # 1 is the file's first data row, and dropped rows keep their numbers
    names: tuple[str, ...] | None
    filled: NDArray[np.bool_] | None = None  # (rows, features) the gaps that were filled in; None with none
    totals: NDArray[np.float64] | None = None  # of all of each row's features before the transform; None without one


@dataclass(frozen=True, eq=False)
class SupplementaryRows:
    """Rows that are placed on the map and never enter the PCA: the table's own, and then the projected file's."""

    values: NDArray[np.float64]  # (rows, features), transformed as the analyzed rows are
    groups: NDArray[np.intp]  # an index into Dataset.groups; -1 for none of them
    numbers: NDArray[np.int64]  # each in its own file
    projected: NDArray[np.bool_]  # those from the other file
    names: tuple[str, ...] | None  # "" for a row that has none
    filled: NDArray[np.bool_] | None = None  # as in Rows


@dataclass(frozen=True, eq=False)
class Quantity:
    """A supplementary column of numbers, summed up over the analyzed rows that have it."""

    name: str
    features: Summary  # of those rows; Dataset.summary itself where the column has no gap
    mean: float
    deviation: float  # with n − 1
    covariances: NDArray[np.float64]  # (features,) with n − 1
    drawn: NDArray[np.float64] | None  # (drawn rows,) NaN for a gap; None where no row is published


@dataclass(frozen=True, eq=False)
class Grouping:
    """A supplementary column of groups, summed up over the analyzed rows that have it."""

    name: str
    features: Summary  # of those rows; Dataset.summary itself where the column has no gap
    groups: tuple[str, ...]  # in natural sort order; a gap is not one
    sizes: NDArray[np.intp]  # (groups,)
    means: NDArray[np.float64]  # (groups, features)
    drawn: NDArray[np.intp] | None  # (drawn rows,) an index into `groups`, -1 for a gap; None where no row is published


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
    gaps: dict[str, int] = field(default_factory=dict)  # by feature, the most first
    supplementary: tuple[Quantity | Grouping, ...] = ()  # in the option's order, without the label
    supplementary_rows: SupplementaryRows | None = None
    transform: str | None = None  # its name. Every value and summary here is of the transformed numbers
    features_read: int | None = None  # where `top` kept fewer
    is_survey: bool = False  # whether most features are answers on one rating scale
    shown_names: Mapping[str, str] = field(default_factory=dict)  # by feature: a variable's label, a gene's symbol
    captions: Mapping[str, str] = field(default_factory=dict)  # by feature: its label in full, or its description
    advice: tuple[str, ...] = ()  # for the terminal alone
    origin: Origin | None = None  # how it was read, for the code that the page offers
