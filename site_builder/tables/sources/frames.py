"""Sources whose columns have types already: Parquet files, data frames and arrays."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from site_builder.errors import InputError
from site_builder.tables import limits
from site_builder.tables.arrays import Cells, as_text, strings
from site_builder.tables.sources.blocks import Block, Chunk, Record, Sheet

BLOCK_CELLS = 1_000_000
PANDAS_INDEX = "__index_level_0__"


@dataclass(frozen=True, kw_only=True)
class TypedSheet(Sheet):
    header: tuple[str, ...]
    rows: int  # of the whole source
    first_line: int = 1  # of a part

    def batches(self, step: int) -> Iterator[list[Cells]]:
        raise NotImplementedError

    def records(self) -> Iterator[Record]:
        if named := [name for name in self.header if not name.startswith("#")]:
            yield 0, named
        for columns in self.batches(100):
            yield from ((0, row) for row in zip(*map(as_text, columns), strict=True) if any(row))

    def count_rows(self, enough: int) -> int:
        return self.rows

    def chunks(self, names: Sequence[str], start: int) -> Iterator[Chunk]:
        line, step = self.first_line, max(BLOCK_CELLS // len(names), 100)
        if self.measured:
            step = min(step, 4 * BLOCK_CELLS // self.measured.values.shape[1] + 1)
        for columns in self.batches(step):
            lines, line = line + np.arange(len(columns[0])), line + len(columns[0])
            block = partial(Block, self.where, dict(zip(names, columns, strict=True)), lines, "row", line > self.rows)
            yield Chunk(partial(block, measured=self.measured), self.size * len(lines) // self.rows)


@dataclass(frozen=True, kw_only=True)
class GridSheet(TypedSheet):
    """Columns that are in memory."""

    columns: Sequence[Cells]

    def batches(self, step: int) -> Iterator[list[Cells]]:
        return ([cells.slice(start, step) for cells in self.columns] for start in range(0, self.rows, step))


@dataclass(frozen=True, kw_only=True)
class ParquetSheet(TypedSheet):
    path: Path
    order: Sequence[int]  # of the file's columns, with pandas' index moved to the front
    row_groups: dict[int, int]  # and their first lines

    def batches(self, step: int) -> Iterator[list[Cells]]:
        with _parquet(self.path, self.where) as file:
            for batch in file.iter_batches(step, [*self.row_groups]):
                yield [_cells(batch.column(index)) for index in self.order]

    def parts(self) -> Sequence[Sheet]:
        return [replace(self, row_groups={group: line}, first_line=line) for group, line in self.row_groups.items()]


@contextmanager
def _parquet(path: Path, where: str) -> Iterator[Any]:
    from pyarrow.parquet import ParquetFile

    try:
        with path.open("rb") as stream, ParquetFile(stream, pre_buffer=False) as file:
            yield file
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{where}: the Parquet file cannot be read ({error}). Check it, or save it again.") from error


def open_parquet(path: Path) -> Sheet:
    with _parquet(path, str(path)) as file:
        limits.check_width(file.metadata.num_columns, str(path))
        header, groups = file.schema_arrow.names, [*map(file.metadata.row_group, range(file.num_row_groups))]
    if any(group.total_byte_size > limits.ROW_GROUP_BYTES for group in groups):
        raise InputError(
            f"{path}: a row group unpacks to more than the limit of {limits.ROW_GROUP_BYTES // limits.MEBIBYTE:,} MiB. "
            "Save the file with smaller row groups."
        )
    order = sorted(range(len(header)), key=lambda index: header[index] != PANDAS_INDEX)
    lines = np.cumsum([1, *(group.num_rows for group in groups)]).tolist()
    return ParquetSheet(
        where=str(path),
        size=path.stat().st_size,
        header=tuple("" if header[index] == PANDAS_INDEX else header[index] for index in order),
        rows=lines[-1] - 1,
        path=path.absolute(),
        order=order,
        row_groups={index: lines[index] for index, group in enumerate(groups) if group.num_rows},
    )


@dataclass(frozen=True, kw_only=True)
class FrameSheet(TypedSheet):
    frame: Any  # of pandas, Dask or Arrow

    @cached_property
    def _columns(self) -> list[Cells]:
        return [*map(_cells, self.frame.columns)] if isinstance(self.frame, pa.Table) else _pandas_cells(self.frame)

    def batches(self, step: int) -> Iterator[list[Cells]]:
        lazy = hasattr(self.frame, "partitions")
        for columns in (_pandas_cells(part.compute()) for part in self.frame.partitions) if lazy else [self._columns]:
            for start in range(0, len(columns[0]), step):
                yield [cells.slice(start, step) for cells in columns]


def open_frame(frame: Any, where: str) -> Sheet:
    """A NumPy array, a pandas or Dask frame, or any other that Arrow can take, such as one of polars."""
    if isinstance(frame, np.ndarray):
        import pandas as pd

        if frame.ndim != (1 if frame.dtype.names else 2):
            raise InputError(f"array: its shape is {frame.shape}. Give it two dimensions: rows, then features.")
        names = frame.dtype.names or [f"#{position + 1}" for position in range(frame.shape[1])]
        frame = pd.DataFrame(frame, columns=list(names), copy=False)
    if hasattr(frame, "iloc") and frame.ndim == 2:
        index = (frame.head(0, compute=True) if hasattr(frame, "partitions") else frame).index
        header = [index.names[level] or "" for level in _index_levels(index)]
        header += [" ".join(map(str, name)) if isinstance(name, tuple) else name for name in frame.columns]
    elif hasattr(frame, "__arrow_c_stream__") and hasattr(frame, "columns"):
        frame = pa.table(frame)
        header = frame.column_names
    else:
        raise InputError(f"A {type(frame).__name__} is not a table. Give a path, a data frame or a NumPy array.")
    if not len(header):
        raise InputError(f"{where}: the table has no columns. PCA needs columns of numbers.")
    limits.check_width(len(header), where)
    rows = len(frame)
    return FrameSheet(where=where, size=8 * rows * len(header), header=(*map(str, header),), rows=rows, frame=frame)


def _index_levels(index: Any) -> list[int]:
    """Those that hold more than row numbers."""
    return [level for level in range(index.nlevels) if index.names[level] is not None or index.dtype.kind == "O"]


def _pandas_cells(frame: Any) -> list[Cells]:
    levels = [frame.index.get_level_values(level).to_series() for level in _index_levels(frame.index)]
    return [*map(_series_cells, [*levels, *(series for _, series in frame.items())])]


def _series_cells(series: Any) -> Cells:
    # Arrow would show durations as bare numbers, and the bins of `pandas.cut` as structures.
    if series.dtype.kind != "m" and getattr(series.dtype, "categories", series).dtype.name[:8] != "interval":
        with suppress(pa.ArrowException, OverflowError, UnicodeError):  # numbers and words in one column
            return _cells(pa.array(series, from_pandas=True))
    return strings(["" if gap else str(value) for value, gap in zip(series, series.isna(), strict=True)])


def _cells(column: Any) -> Cells:
    """Numbers stay numbers, and everything else becomes text."""
    column = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    if pa.types.is_dictionary(column.type):
        return _cells(column.dictionary).take(column.indices)
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type) or pa.types.is_decimal(column.type):
        return column.cast(pa.float64(), safe=False)
    try:
        return column.cast(pa.string())
    except pa.ArrowException:  # lists, structures and bytes
        return strings(["" if value is None else f"<{value}>" for value in column.to_pylist()])
