"""The structures in which data reaches the browser. tools/declarations.py turns each into the type that scripts see."""

from collections.abc import Iterable
from typing import Any, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Kind = Literal["f4", "i2", "u1", "u2", "u4"]  # NumPy's codes: float, signed or unsigned, and the bytes in each


class Contract(Struct, rename="camel", forbid_unknown_fields=True):
    """A structure that the browser receives. Scripts and chart expressions read its fields in camelCase."""


ContractT = TypeVar("ContractT", bound=Contract)


class Packed(Contract):
    """Many numbers, row after row, in a fraction of the room that they take as JSON."""

    kind: Kind
    base64: bytes


class Ragged(Contract):
    """Lists of different lengths, end to end."""

    values: Packed
    lengths: list[int]


def packed(array: NDArray[Any], kind: Kind | None = None) -> Packed:
    """By default, floats as float32, and indices in the fewest bytes that hold them."""
    if kind is None:
        largest = array.max(initial=0)
        kind = "f4" if array.dtype.kind == "f" else "u1" if largest < 1 << 8 else "u2" if largest < 1 << 16 else "u4"
    return Packed(kind, array.astype(f"<{kind}").tobytes())


def ragged(array: NDArray[Any], present: NDArray[np.bool_]) -> Ragged:
    """A list for each index of the first axis, of the entries where `present`, which has the same shape, is true."""
    return Ragged(packed(array[present]), present.reshape(len(present), -1).sum(axis=1).tolist())


def rows_of(**columns: Iterable[Any]) -> list[dict[str, Any]]:
    """Columns of equal length as rows, for a data set whose fields depend on the table."""
    lists = [column.tolist() if isinstance(column, np.ndarray) else column for column in columns.values()]
    return [dict(zip(columns, row, strict=True)) for row in zip(*lists, strict=True)]


def records(kind: type[ContractT], **columns: Iterable[Any]) -> list[ContractT]:
    """Columns of equal length, named as the fields of `kind` are, as the rows of a data set."""
    return [kind(**row) for row in rows_of(**columns)]


def fields_of(contract: Contract) -> dict[str, Any]:
    """As the browser receives it: plain values under camelCase names."""
    fields: dict[str, Any] = msgspec.to_builtins(contract)
    return fields


def to_json(content: object) -> str:
    """Safe inside a script element. NaN becomes null."""
    return msgspec.json.encode(content).decode().replace("<", "\\u003c")
