"""Where a table came from and how it was read, without its cells: what another program needs to read it alike."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from site_builder.tables.guess.files.matrix import Matrix
from site_builder.tables.schema import Layout, Schema

ENTRY = r"-?[0-9]*[.]?[0-9]+(?:[eE][-+]?[0-9]+)?"  # of a matrix, among stars and parentheses


@dataclass(frozen=True, eq=False)
class File:
    kind: Literal["text", "workbook", "parquet", "statistical", "frame", "array"]
    layout: Layout
    suffix: str = ""
    skipped: tuple[int, ...] = ()  # lines among the data
    has_blanks: bool = False  # rows of empty cells. Not sought in text where they go with the other gaps
    encoding: str = ""
    separator: str = ""
    gzipped: bool = False
    spaced: bool = False  # after its separators
    has_inch_marks: bool = False  # and no quoted cell, at its start
    sheet: str | int = 0  # its name where a note gives it, or else its position
    left: int = 0  # the empty columns before a sheet's table
    header: tuple[str, ...] = ()  # of a typed source
    index_levels: int = 0  # of a frame, with which `header` starts
    gap_codes: Mapping[str, Set[float]] = field(default_factory=dict)


class Triangle(NamedTuple):
    """The cells that hold a matrix: a square, of which one half counts. Rows are counted without the blank ones."""

    rows: range
    columns: range
    lower: bool
    diagonal: bool  # if not, it is all ones, and the square is one smaller


@dataclass(frozen=True, eq=False)
class Origin:
    name: str  # the file's, or a pattern. No folder is named
    files: tuple[File, ...]
    schema: Schema | Matrix
    order: tuple[int, ...] | None = None  # of a pattern's files, as indices among their sorted paths
    supplementary: tuple[int, ...] = ()  # row numbers
    sample_sheet: "Origin | None" = None  # only where its label decides which rows are analyzed
    triangle: Triangle | None = None  # None where a matrix's entries are not lined up
    is_square: bool = False  # a whole matrix of plain numbers, with its names along the top and the left
