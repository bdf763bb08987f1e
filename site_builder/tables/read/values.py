"""One block's cells become rows, numbers and groups, or a message about the first cell that cannot."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pyarrow.compute as pc

from site_builder.errors import InputError
from site_builder.pca import Array
from site_builder.tables import arrays
from site_builder.tables.arrays import Cells, Indices, Mask, cell_text, distinct
from site_builder.tables.cells import NUMBER_GAPS, clean, fold, is_bare_number, read_number
from site_builder.tables.parsing import Parsed
from site_builder.tables.schema import MISSING_GROUP, Layout, NumberFormat, SampleSheet, Schema
from site_builder.tables.sources.blocks import Block
from site_builder.tables.wording import names, option, quoted


class StrayError(InputError):
    """A cell that is no number, among numbers."""

    line: int
    cells: dict[str, str]  # of its row


def data_rows(block: Block, layout: Layout, file: int) -> Block:
    """Without blank rows, the lines that the layout skips, and the lines above the data where they come again."""
    skipped = np.zeros(len(block), bool)
    skipped[[*_repeats(block, layout)]] = True
    for name, marks in layout.trials.items():
        texts, which = distinct(block.columns[name])
        skipped |= np.array([fold(text) in marks for text in texts], bool)[which]
    skipped = (skipped & ~among_spans(block.lines, layout.keep)) | among_spans(block.lines, layout.skip)
    filled = ~_blank(block)
    block = replace(block, file=file, skipped=(*block.skipped, *block.lines[skipped & filled].tolist()))
    return block.take(np.flatnonzero(filled & ~skipped))


def with_sheet(block: Block, sheet: SampleSheet) -> Block:
    """With the sample sheet's columns, which are gaps in a row that it lacks."""
    texts, which = distinct(block.columns[sheet.key])
    rows = np.array([*map(sheet.row, texts)], np.intp)[which]
    more = {
        name: arrays.with_nulls(arrays.take(cells, rows.clip(0)), rows < 0) for name, cells in sheet.columns.items()
    }
    return replace(block, columns=block.columns | more, joined=rows)


def among_spans(lines: Indices, spans: Sequence[range]) -> Mask:
    found = np.zeros(len(lines), bool)
    for span in spans:
        found[np.searchsorted(lines, span.start) : np.searchsorted(lines, min(span.stop, 1 << 62))] = True
    return found


def _blank(block: Block) -> Mask:
    rows, blank = np.arange(len(block)), np.zeros(len(block), bool)
    for cells in block.columns.values():
        if block.line_word == "row" or not len(rows):  # a frame's row of gaps is a row all the same
            return blank
        if arrays.is_typed(cells):
            rows = rows[np.isnan(arrays.floats(cells)[rows])]
        elif cells.null_count or len(rows) < len(cells) or not _start_with_print(cells):
            rows = rows[
                ~arrays.mask(pc.cast(pc.binary_length(pc.utf8_trim_whitespace(arrays.take(cells, rows))), "bool"))
            ]
        else:
            return blank
    blank[rows] = True
    return blank


def _start_with_print(cells: Cells) -> bool:
    data, bounds = arrays.characters(cells)
    return bool(np.diff(bounds).min() > 0 and data[bounds[:-1]].view(np.int8).min() > ord(" "))


def _repeats(block: Block, layout: Layout) -> Iterator[int]:
    """Files that were joined end to end repeat their titles, header and units."""
    for row in [*layout.above.values()][-5:]:
        row = ("", *row) if len(row) == len(block.columns) - 1 and layout.has_index else row
        pairs = [(cells, clean(text)) for cells, text in zip(block.columns.values(), row[:50], strict=False)]
        words = [(cells, text) for cells, text in pairs if text and (len(pairs) > 8 or not is_bare_number(text))]
        if not words or arrays.is_typed(words[0][0]):
            continue
        column, word = words[0]
        if word.encode() in arrays.characters(column)[0].tobytes():
            for found in np.flatnonzero(arrays.mask(pc.ends_with(column, word))).tolist():
                if all(clean(cell_text(cells, found)) == text for cells, text in pairs):
                    yield found


def place(block: Block, row: int, before: int) -> str:
    """`before` is the number of data rows above the block."""
    if block.line_word == "row":
        return f"{block.where}, row {block.lines[row]}"
    return f"{block.where}, {block.line_word} {block.lines[row]} (data row {before + row + 1})"


def feature_values(block: Block, schema: Schema, before: int) -> Array:
    """(rows, features), with NaN for gaps."""
    if block.measured:
        columns = np.array([block.measured.columns[name] for name in schema.features], np.intp)
        values = block.measured.values[np.ix_(block.lines - 1, columns)]
    else:
        values = np.empty((len(schema.features), len(block))).T
        for column, (name, form) in zip(values.T, schema.features.items(), strict=True):
            column[:] = column_values(block, name, form, schema, before)
    if schema.blanked:
        values[:, [name in schema.blanked for name in schema.features]] = schema.transform in ("log", "clr")
    return np.nan_to_num(values, copy=False) if schema.missing == "zero" else values


def column_values(block: Block, name: str, form: NumberFormat, schema: Schema, before: int) -> Array:
    layout = schema.layouts[block.file]
    marks = layout.marks(name)

    def fault(row: int, problem: str) -> str:
        if layout.joined and block.joined is not None and name in layout.joined.columns:
            return f"{layout.joined.places[block.joined[row]]}, column {quoted(name)}: {problem}"
        return f"{place(block, row, before)}, column {quoted(name)}: {problem}"

    values, stray = _read(block.parsed(name, marks, schema.na), form, marks, schema)
    if stray is not None:
        leave = f"leave the column out with {option('ignore', name)}"
        if name in schema.supplementary:
            leave = "take the column out of --supplementary"
        elif schema.aside and schema.aside.reason == "--pivot":
            leave = "give --pivot another column of values"
        first = (block.parsed(other, layout.marks(other), schema.na).values[0] for other in schema.features)
        problem = _stray(cell_text(block.columns[name], stray), form, marks, leave)
        words = [] if form.answers or np.isfinite(values).any() else [*filter(None, block.distinct(name)[0][:100])]
        if len(words) > 1 and not any(map(read_number, words)):
            problem = (
                f"the column holds words, such as {names(words[:3])}. If they are answers on a scale, list them "
                f"from the lowest under `answers` in lesson.toml. Otherwise, {leave}."
            )
        elif before == stray == 0 and not form.answers and not block.measured and np.isnan([*first]).all():
            problem += f" If the line holds units, give --skip {block.lines[0]}."
        error = StrayError(fault(stray, problem))
        error.line = int(block.lines[stray])
        error.cells = {other: cell_text(cells, stray) for other, cells in block.columns.items() if schema.aside}
        raise error
    for code, cause in form.refused.items():
        if (values == code).any():
            raise InputError(fault(int(np.argmax(values == code)), cause))
    return values


def _read(parsed: Parsed, form: NumberFormat, marks: str, schema: Schema) -> tuple[Array, int | None]:
    """The values, and the first row that holds a stray cell."""
    if not len(parsed.which) and "" in form.units:
        return parsed.values, None
    # What each form's number is multiplied by, and what stands in its place. Infinity marks a stray.
    factors, constants = np.full((2, len(parsed.forms)), np.nan)
    for at, text in enumerate(parsed.forms):
        word, number = fold(text), parsed.numbers.get(text)
        if word in schema.na:
            continue
        if word in form.answers:
            constants[at] = form.answers[word]
        elif number and number.value(marks) is not None and (schema.censored or not number.censored):
            factors[at] = form.units.get(number.unit, np.inf) / (2 if number.censored else 1)
        elif word not in NUMBER_GAPS:
            constants[at] = np.inf
    which = parsed.which if len(parsed.which) else np.zeros(len(parsed.values), np.intp)
    with np.errstate(invalid="ignore", over="ignore"):
        values = np.where(parsed.values == 0, 0, parsed.values * factors[which])  # zero is zero in any unit
    values = np.where(np.isnan(factors[which]), constants[which], values)
    return values, int(np.argmax(strays)) if (strays := np.isinf(values)).any() else None


def _stray(text: str, form: NumberFormat, marks: str, leave: str) -> str:
    number = read_number(text)
    if form.answers:
        cause, fix = "is not one of the column's answers", "list the answers in order under `answers` in lesson.toml"
    elif not number:
        cause, fix = "is not a number", "correct it"
    elif number.value(marks) is None:
        cause, fix = "has another decimal mark than the column's other numbers", "correct it"
        if len(marks) > 1:
            cause = "has two readings, since some of the column's numbers have a decimal point and some a comma"
            fix = "find the odd ones with --decimal point or --decimal comma"
    elif number.censored and number.unit in form.units:
        cause, fix = "is below a limit of detection", "read it as half of that limit with --censored half"
    else:
        usual = f"are in {quoted(max(form.units))}" if max(form.units) else "have no unit"
        cause, fix = f"is not like the column's other numbers, which {usual}", "convert it"
    return f"{quoted(text)} {cause}. Either {fix}, count it as a gap with {option('na', text)}, or {leave}."


def label_groups(block: Block, schema: Schema) -> tuple[list[str], Indices]:
    """The group of each of the label's distinct cells, and each row's index among those."""
    if schema.label is None:
        return [MISSING_GROUP], np.zeros(len(block), np.intp)
    texts, which = block.distinct(schema.label.name)
    return [*map(schema.label.group, texts)], which
