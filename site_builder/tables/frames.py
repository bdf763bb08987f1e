"""Sources whose columns have types already: Parquet files, DataFrames and arrays."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from site_builder.errors import InputError
from site_builder.tables import limits
from site_builder.tables.arrays import Cells, strings
from site_builder.tables.blocks import Block, Chunk, Heading, HeldTable, Table, parsed_chunk
from site_builder.tables.layout import unique_names
from site_builder.tables.matrix import LARGEST_MATRIX, Matrix, find_matrix

if TYPE_CHECKING:
    from pandas import DataFrame, Series

BLOCK_CELLS = 1_000_000
PANDAS_INDEX = "__index_level_0__"


def _block_rows(width: int) -> int:
    return max(BLOCK_CELLS // max(width, 1), 100)


def _cells(column: Any) -> Cells:
    """Numbers stay numbers, and everything else becomes text."""
    column = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        return column.cast(pa.float64(), safe=False)
    try:
        return column.cast(pa.string())
    except pa.ArrowException:  # lists, structures and bytes
        return strings(["" if value is None else f"<{value}>" for value in column.to_pylist()])


def _as_matrix(table: Table, rows: int) -> Table | Matrix:
    names, where = table.heading.names, table.heading.where
    if not 0 <= len(names) - rows <= 3 or rows > LARGEST_MATRIX:
        return table

    def grid() -> Iterator[list[str]]:
        yield ["" if name.startswith("#") else name for name in names]
        for chunk in table.chunks():
            columns = [cells.cast(pa.string()).to_pylist() for cells in chunk.parse().columns.values()]
            yield from ([cell or "" for cell in row] for row in zip(*columns, strict=True))

    return find_matrix((row for row in grid() if any(row)), where) or table


@dataclass(frozen=True)
class ParquetTable:
    heading: Heading
    path: Path
    order: Sequence[int]  # of the file's columns, with pandas' index moved to the front
    row_groups: Sequence[int]

    def chunks(self) -> Iterator[Chunk]:
        from pyarrow.parquet import ParquetFile

        names = self.heading.names
        try:
            with ParquetFile(self.path, pre_buffer=False) as file:
                rows = [file.metadata.row_group(group).num_rows for group in range(file.num_row_groups)]
                line = 1 + sum(rows[: min(self.row_groups, default=0)])
                for batch in file.iter_batches(_block_rows(len(names)), self.row_groups):
                    columns = {name: _cells(batch.column(index)) for name, index in zip(names, self.order, strict=True)}
                    block = Block(self.heading.where, columns, line + np.arange(len(batch)), "row")
                    yield parsed_chunk(block, self.heading.size * len(batch) // sum(rows))
                    line += len(batch)
        except (pa.ArrowException, OSError) as error:
            raise _unreadable(self.heading.where, error) from error

    def parts(self) -> Sequence[Table]:
        return [replace(self, row_groups=[group]) for group in self.row_groups]


def _unreadable(where: str, error: Exception) -> InputError:
    return InputError(f"{where}: the Parquet file cannot be read ({error}). Check it, or save it again.")


def open_parquet(path: Path) -> Table | Matrix:
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path) as file:
            metadata = file.metadata
            limits.check_width(metadata.num_columns, str(path))
            header = file.schema_arrow.names
    except (pa.ArrowException, OSError) as error:
        raise _unreadable(str(path), error) from error
    groups = range(metadata.num_row_groups)
    if any(metadata.row_group(group).total_byte_size > limits.ROW_GROUP_BYTES for group in groups):
        raise InputError(
            f"{path}: a row group unpacks to more than the limit of {limits.ROW_GROUP_BYTES // limits.MEBIBYTE:,} MiB. "
            "Save the file with smaller row groups."
        )
    order = sorted(range(len(header)), key=lambda index: header[index] != PANDAS_INDEX)
    names = unique_names(["" if header[index] == PANDAS_INDEX else header[index] for index in order])
    heading = Heading(str(path), names, path.stat().st_size, marks_row_names=PANDAS_INDEX in header)
    return _as_matrix(ParquetTable(heading, path.absolute(), order, list(groups)), metadata.num_rows)


def open_array(array: NDArray[Any]) -> Table | Matrix:
    import pandas as pd

    if array.dtype.names and array.ndim == 1:
        return open_frame(pd.DataFrame(array), "array")
    if array.ndim != 2:
        raise InputError(f"array: its shape is {array.shape}. Give it two dimensions: rows, then features.")
    return open_frame(pd.DataFrame(array, columns=[""] * array.shape[1], copy=False), "array")


def open_frame(frame: "DataFrame", where: str = "DataFrame") -> Table | Matrix:
    limits.check_width(frame.shape[1], where)
    index = frame.index
    levels = [level for level in range(index.nlevels) if index.names[level] is not None or index.dtype.kind == "O"]
    header = [index.names[level] or "" for level in levels]
    header += [" ".join(map(str, name)) if isinstance(name, tuple) else name for name in frame.columns]
    series = [index.get_level_values(level).to_series() for level in levels] + [column for _, column in frame.items()]
    names = unique_names([str(name) for name in header])
    columns = dict(zip(names, map(_series_cells, series), strict=True))
    step, lines = _block_rows(len(names)), np.arange(1, len(frame) + 1)
    blocks = [
        Block(where, {name: cells.slice(at, step) for name, cells in columns.items()}, lines[at : at + step], "row")
        for at in range(0, len(frame), step)
    ]
    heading = Heading(where, names, 8 * frame.size, marks_row_names=bool(levels) and not header[0])
    return _as_matrix(HeldTable(heading, blocks), len(frame))


def _series_cells(series: "Series[Any]") -> Cells:
    # Arrow would show durations as bare numbers, and the bins of `pandas.cut` as structures.
    if series.dtype.kind != "m" and getattr(series.dtype, "categories", series).dtype.name[:8] != "interval":
        with suppress(pa.ArrowException, OverflowError):  # numbers and words in one column
            return _cells(pa.array(series, from_pandas=True))
    return strings(["" if gap else str(value) for value, gap in zip(series, series.isna(), strict=True)])
