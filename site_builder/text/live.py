"""A live value: its distinct wordings, and which one each selection gets."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.errors import InputError

AXES = ("across", "up")


def _frozen(*_: object) -> NoReturn:
    raise InputError(
        "this value changes with the reader's selection, and a condition, a filter or arithmetic would freeze it. "
        "Print it as it is, or use {% call when(...) %}."
    )


@dataclass(frozen=True, eq=False)
class Live:
    strings: tuple[str, ...]
    codes: NDArray[np.intp]  # (selections,), or (2, selections) where the second row is with `component` flipped
    component: int | None = None
    condition: bool = False  # then the strings are "no" and "yes"

    __bool__ = __str__ = __int__ = __float__ = __iter__ = __neg__ = __abs__ = __round__ = _frozen
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __contains__ = __len__ = _frozen
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = __rpow__ = __mod__ = __rmod__ = _frozen
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = _frozen
    __hash__ = object.__hash__

    def at(self, selection: int) -> str:
        return self.strings[int(np.atleast_2d(self.codes)[0, selection])]

    def following(self, selections: NDArray[np.intp]) -> "Live":
        """Each selection shows the wording of the one that `selections` gives for it."""
        return replace(self, codes=self.codes[..., selections])

    @property
    def constant(self) -> bool:
        return bool((self.codes == self.codes.flat[0]).all())


@dataclass(frozen=True, eq=False)
class Sentence:
    """Live text that is worded as it is shown: a method of `Findings`, and its component from 1 or its axis."""

    name: str
    component: str = ""

    __bool__ = __str__ = __iter__ = __add__ = __radd__ = _frozen


def lookup(keys: NDArray[Any], word: Callable[[Any], str]) -> Live:
    """Word each distinct key once. `keys` has a number, or a row of numbers, for each selection."""
    distinct, codes = np.unique(keys, axis=0 if keys.ndim > 1 else None, return_inverse=True)
    return Live(tuple(word(key) for key in distinct.tolist()), codes.ravel())


def signed(keys: NDArray[Any], word: Callable[[Any], str], component: int) -> Live:
    """A lookup whose keys change sign when the reader flips a component."""
    both = lookup(np.concatenate([keys, -keys]), word)
    return Live(both.strings, both.codes.reshape(2, -1), component)


def per_scaling(analysis: Analysis, wordings: Iterable[str]) -> Live:
    """A value with one wording for each of the analysis's scalings, whatever the subset."""
    return Live(tuple(wordings), analysis.selections.scaling_of)


def condition(truth: NDArray[np.bool_]) -> Live:
    """What `when` and `unless` test, from its (selections,) truth."""
    return Live(("no", "yes"), truth.astype(np.intp), condition=True)


class Slot(NamedTuple):
    column: int
    flipped: tuple[int, int] | None  # a component, and the column to read while it is flipped


class LiveText:
    """The live values of one table's slides, as columns of indices into one list of strings."""

    def __init__(self) -> None:
        self.strings: dict[str, int] = {}
        self.columns: dict[bytes, int] = {}
        self.slots: dict[Slot, int] = {}

    def slot(self, live: Live) -> int:
        """Keep a value, and give the number by which the page looks it up."""
        used = np.unique(live.codes)
        pooled = np.zeros(len(live.strings), dtype=np.uint32)
        pooled[used] = [self.strings.setdefault(live.strings[code], len(self.strings)) for code in used]
        rows = np.atleast_2d(pooled[live.codes])
        columns = tuple(self.columns.setdefault(row.tobytes(), len(self.columns)) for row in rows)
        flipped = None if live.component is None else (live.component, columns[1])
        return self.slots.setdefault(Slot(columns[0], flipped), len(self.slots))

    def wording(self, slot: int, selection: int, flips: tuple[int, ...]) -> str:
        """What a slot says for one selection, with these components flipped."""
        column, flipped = list(self.slots)[slot]
        column = flipped[1] if flipped and flipped[0] in flips else column
        return list(self.strings)[int(np.frombuffer(list(self.columns)[column], dtype=np.uint32)[selection])]

    def table(self, selections: int) -> NDArray[np.unsignedinteger[Any]]:
        """(selections, columns)"""
        indices = np.frombuffer(b"".join(self.columns), dtype=np.uint32).reshape(len(self.columns), selections)
        return indices.T.astype("<u2" if len(self.strings) <= 1 << 16 else "<u4")
