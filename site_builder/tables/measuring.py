"""One block's cells become numbers and groups, or a message about the first cell that cannot."""

import re
from dataclasses import dataclass

import numpy as np

from site_builder.errors import InputError
from site_builder.pca import Array
from site_builder.tables import limits
from site_builder.tables.arrays import Cells, Indices, cell_text, distinct
from site_builder.tables.blocks import Block
from site_builder.tables.cells import clean, fold, number_text, read_number
from site_builder.tables.numbers import StrayCellError
from site_builder.tables.plan import Feature, Plan
from site_builder.tables.wording import option, quoted

MISSING = ""  # the key of the group whose label is a gap
MISSING_GROUP = "(missing)"
# What instruments and agencies store for "no value". The last is the US Census Bureau's.
SENTINELS = (999, 999.9, 9999, 99999, 999999, -99, -99.9, -99.99, -999, -999.9, -999.25, -9999, -99999, -666666666)


@dataclass(frozen=True)
class Position:
    """How much of the table comes before a block."""

    rows: int = 0
    lines: int = 0  # in the same file, where a part's lines are counted from its own start


def place(block: Block, row: int, before: Position) -> str:
    line, number = block.lines[row] + before.lines, before.rows + row + 1
    if block.line_word == "row":
        return f"{block.where}, row {line}"
    return f"{block.where}, {block.line_word} {line} (data row {number})"


def feature_values(block: Block, plan: Plan, before: Position) -> Array:
    """(rows, features), with NaN for gaps."""
    values = np.empty((len(plan.features), len(block)))
    for column, feature in zip(values, plan.features, strict=True):
        try:
            column[:] = feature.style.read(block.columns[feature.name])
        except StrayCellError as stray:
            raise _stray(
                place(block, stray.row, before), feature, cell_text(block.columns[feature.name], stray.row)
            ) from None
    lows, highs = np.fmin.reduce(values, axis=1, initial=np.inf), np.fmax.reduce(values, axis=1, initial=-np.inf)
    for column, feature, low, high in zip(values, plan.features, lows.tolist(), highs.tolist(), strict=True):
        for value in (low, high) if low <= high else ():
            if problem := _implausible(value, column, feature):
                where = place(block, int(np.argmax(column == value)), before)
                raise InputError(f"{where}, column {quoted(feature.name)}: {problem}")
    return values.T


def _stray(where: str, feature: Feature, text: str) -> InputError:
    if feature.style.answers:
        cause, fix = "is not one of the column's answers", "list the answers in order under `answers` in lesson.toml"
    elif read_number(text):
        cause, fix = "has another unit or decimal mark than the column's other numbers", "correct it"
    else:
        cause, fix = "is not a number", "correct it"
    return InputError(
        f"{where}, column {quoted(feature.name)}: {quoted(text)} {cause}. Either {fix}, "
        f"count it as a gap with {option('na', text)}, or leave the column out with {option('ignore', feature.name)}."
    )


def _implausible(value: float, column: Array, feature: Feature) -> str | None:
    if abs(value) > limits.LARGEST_NUMBER:
        cause = f"is beyond the limit of {limits.LARGEST_NUMBER:g}"
    elif (scale := feature.scale) and scale.is_far(value):
        cause = f"is far off the scale from {scale.low:g} to {scale.high:g}, and would distort the PCA"
    elif value in SENTINELS and _stands_alone(value, column):
        cause = "is far from the column's other numbers, and would distort the PCA"
    else:
        return None
    text = number_text(value)
    return f"{text} {cause}. If it means a gap, add {option('na', text)}. If not, correct it or --ignore the column."


def _stands_alone(code: float, column: Array) -> bool:
    """Whether no other number gets a tenth of the way to it."""
    others = column[np.isfinite(column) & ~np.isin(column, SENTINELS)]
    return len(others) > 0 and bool((others / code < 0.1).all())


def group_key(text: str, plan: Plan) -> str:
    """What the spellings of one group share."""
    key = fold(spelling(text))
    return MISSING if key in plan.label_gaps or key == MISSING_GROUP else key


def spelling(text: str) -> str:
    """A group's name as it is shown. Programs write the code 1 as 1.0 in a column with gaps."""
    return re.sub(r"^(-?[0-9]+)[.,]0*$", r"\1", clean(text))


def label_cells(block: Block, plan: Plan) -> tuple[list[str], Indices]:
    """The label's distinct cells, and each row's index among them."""
    if plan.label is None:
        return [MISSING], np.zeros(len(block), np.intp)
    return distinct(block.columns[plan.label])


def row_names(cells: Cells) -> list[str]:
    texts, which = distinct(cells)
    return [clean(texts[index]) for index in which]
