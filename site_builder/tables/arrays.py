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

# `Array.cast` builds these anew on each call, which takes longer than casting a short column.
_CAST, _TO_FLOAT = pc.get_function("cast"), pc.CastOptions(pa.float64())


def strings(texts: Sequence[str]) -> Cells:
    encoded = [text.encode(errors="replace") for text in texts]
    ends = np.cumsum([0, *map(len, encoded)], dtype=np.int32)
    return pa.StringArray.from_buffers(len(encoded), pa.py_buffer(ends), pa.py_buffer(b"".join(encoded)))


def take(cells: Cells, rows: Indices) -> Cells:
    return cells.take(pa.Array.from_buffers(pa.int64(), len(rows), [None, pa.py_buffer(rows.astype(np.int64))]))


def mask(booleans: Cells) -> Mask:
    """Null counts as false."""
    return _values(booleans.cast(pa.uint8()), np.uint8, 0).astype(bool)


def floats(numbers: Cells) -> Array:
    """Raises ArrowInvalid unless every cell is a plain number or null."""
    return _values(_CAST.call([numbers], _TO_FLOAT), np.float64, np.nan)


def distinct(cells: Cells) -> tuple[list[str], Indices]:
    """The distinct cells as text, in order of first appearance, and each cell's index among them."""
    coded = cells.dictionary_encode(null_encoding="encode")
    texts = [text or "" for text in coded.dictionary.cast(pa.string()).to_pylist()]
    return texts, _values(coded.indices, np.int32, 0).astype(np.intp)


def cell_text(cells: Cells, row: int) -> str:
    return distinct(cells.slice(row, 1))[0][0]


def _values(array: Cells, kind: type, null: float) -> NDArray[Any]:
    if not len(array):
        return np.empty(0, kind)
    values: NDArray[Any] = np.frombuffer(array.buffers()[1], kind, array.offset + len(array))[array.offset :]
    return np.where(mask(array.is_valid()), values, null) if array.null_count else values
