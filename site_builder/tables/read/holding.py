"""Rows that are held as they were read, and enter no summary: supplementary ones, or all of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from site_builder.pca import Array
from site_builder.tables import arrays, limits
from site_builder.tables.arrays import Indices, Mask
from site_builder.tables.cells import spelling
from site_builder.tables.read.values import among_spans, place
from site_builder.tables.schema import Aside
from site_builder.tables.sources.blocks import Block


@dataclass(frozen=True, eq=False)
class Held:
    block: Block  # with only the columns of `Aside.texts`
    numbers: NDArray[np.int64]
    values: Array  # (rows, features) before any transform, with NaN for gaps


def set_aside(block: Block, aside: Aside, before: int) -> Mask:
    found = among_spans(before + 1 + np.arange(len(block)), aside.spans)
    if aside.names and aside.column:
        texts, which = block.distinct(aside.column)
        found |= np.array([spelling(text) in aside.names for text in texts], bool)[which]
    return found


def hold(block: Block, aside: Aside, values: Array, rows: Indices, before: int) -> Held:
    texts = replace(block, columns={name: block.columns[name] for name in aside.texts}).take(rows)
    return Held(texts, (before + 1 + rows).astype(np.int64), values if len(rows) == len(values) else values[rows])


def check_held(held: Sequence[Held], aside: Aside) -> None:
    rows, where = sum(len(piece.numbers) for piece in held), held[0].block.where
    if aside.reason in ("--supplementary-rows", "--project"):
        limits.check_supplementary_rows(rows, where)
    limits.check_whole(rows * (held[0].values.shape[1] + len(aside.texts)), aside.reason, where)


def held_values(held: Sequence[Held]) -> Array:
    return held[0].values if len(held) == 1 else np.concatenate([piece.values for piece in held])


def held_texts(held: Sequence[Held], name: str) -> list[str]:
    return [text for piece in held for text in arrays.as_text(piece.block.columns[name])]


def held_place(held: Sequence[Held], row: int) -> str:
    """`row` counts through all the pieces."""
    for piece in held:
        if row < len(piece.numbers):
            return place(piece.block, row, int(piece.numbers[row]) - row - 1)
        row -= len(piece.numbers)
    raise IndexError(row)
