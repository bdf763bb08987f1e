"""Arrow arrays to and from NumPy and lists.

`pyarrow.array`, `pyarrow.scalar` and `to_numpy` import pandas, which takes longer than reading a small table.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from site_builder.pca import Array

Cells: TypeAlias = Any  # a pyarrow.Array of strings or of float64, in which null is a gap
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

# `Array.cast` builds these anew on each call, which takes longer than casting a short column.
_CAST, _TO_FLOAT = pc.get_function("cast"), pc.CastOptions(pa.float64())


def strings(texts: Sequence[str]) -> Cells:
    encoded = [text.encode(errors="replace") for text in texts]
    return from_characters(np.frombuffer(b"".join(encoded), np.uint8), np.cumsum([0, *map(len, encoded)]))


def from_floats(values: Array) -> Cells:
    numbers = pa.Array.from_buffers(pa.float64(), len(values), [None, pa.py_buffer(np.ascontiguousarray(values))])
    return with_nulls(numbers, np.isnan(values))


def take(cells: Cells, rows: Indices) -> Cells:
    return cells.take(pa.Array.from_buffers(pa.int64(), len(rows), [None, pa.py_buffer(rows.astype(np.int64))]))


def with_nulls(cells: Cells, null: Mask) -> Cells:
    rows = np.arange(len(cells), dtype=np.int64)
    valid = pa.py_buffer(np.packbits(~null, bitorder="little"))
    return cells.take(pa.Array.from_buffers(pa.int64(), len(rows), [valid, pa.py_buffer(rows)]))


def characters(cells: Cells) -> tuple[Bytes, NDArray[np.int32]]:
    """The text cells' bytes end to end, and the len(cells) + 1 bounds between them."""
    _, offsets, data = cells.buffers()
    bounds = np.frombuffer(offsets, np.int32, cells.offset + len(cells) + 1)[cells.offset :]
    return np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0]


def from_characters(data: Bytes, bounds: NDArray[Any]) -> Cells:
    return pa.StringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds.astype(np.int32)), pa.py_buffer(data))


def is_typed(cells: Cells) -> bool:
    return bool(pa.types.is_floating(cells.type))


def mask(booleans: Cells) -> Mask:
    """Null counts as false."""
    return _values(booleans.cast(pa.uint8()), np.uint8, 0).astype(bool)


def floats(numbers: Cells) -> Array:
    """Raises ArrowInvalid unless every cell is a plain number or null."""
    return _values(_CAST.call([numbers], _TO_FLOAT), np.float64, np.nan)


def distinct(cells: Cells) -> tuple[list[str], Indices]:
    """The distinct cells as text, in order of first appearance, and each cell's index among them."""
    coded = cells.dictionary_encode(null_encoding="encode")
    return as_text(coded.dictionary), _values(coded.indices, np.int32, 0).astype(np.intp)


def as_text(cells: Cells) -> list[str]:
    return [text or "" for text in cells.cast(pa.string()).to_pylist()]


def cell_text(cells: Cells, row: int) -> str:
    return as_text(cells.slice(row, 1))[0]


def _values(array: Cells, kind: type, null: float) -> NDArray[Any]:
    if not len(array):
        return np.empty(0, kind)
    values: NDArray[Any] = np.frombuffer(array.buffers()[1], kind, array.offset + len(array))[array.offset :]
    return np.where(mask(array.is_valid()), values, null) if array.null_count else values
