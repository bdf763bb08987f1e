"""For a lesson folder: a clean copy of a table's used columns, and a schema as the keys of `lesson.toml`."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from site_builder.pca import Array
from site_builder.tables.arrays import as_text, from_floats
from site_builder.tables.cells import GAPS, fold, is_bare_number, number_text, read_number, spelling
from site_builder.tables.dataset import Dataset, Grouping
from site_builder.tables.guess.files.matrix import Matrix
from site_builder.tables.options import MARKS, SEPARATORS, ReadOptions
from site_builder.tables.passes.online import positioned, with_progress
from site_builder.tables.read.holding import set_aside
from site_builder.tables.read.values import column_values, feature_values
from site_builder.tables.schema import Label, Schema
from site_builder.tables.sources.blocks import Block, Sheet
from site_builder.tables.sources.text import TextSheet
from site_builder.tables.supplements import projected_rows
from site_builder.tables.wording import line_ranges

GAP = "NaN"  # an empty cell could leave a blank row, which has no number


def schema_keys(
    sheets: Sequence[Sheet], schema: Schema | Matrix, dataset: Dataset, options: ReadOptions
) -> dict[str, Any]:
    """The keys that leave nothing of this reading to a guess. A glob's files share a key only where they agree."""
    keys: dict[str, Any] = {}
    if isinstance(schema, Schema) and schema.reshaping:  # its features are all that the options leave
        return {"label": dataset.label or "none", "row_names": dataset.row_names or "none"}
    if isinstance(schema, Schema):
        separators, marks = ({sign: word for word, sign in signs.items()} for signs in (SEPARATORS, MARKS))
        own = [
            {
                "encoding": sheet.file.encoding.replace("_", "-") if isinstance(sheet, TextSheet) else None,
                "separator": separators.get(sheet.separator),
                "sheet": getattr(sheet, "name", None),
                "header": None if sheet.header else layout.header,
                "decimal": None if layout.decimals or sheet.header else marks[layout.decimal],
                # Totals are left to arithmetic: the table may change, and a row of data take their line.
                "skip": [*dict.fromkeys([*line_ranges(layout.above.keys() - {layout.header}), *options.skip])],
            }
            for sheet, layout in zip(sheets, schema.layouts, strict=True)
        ]
        keys = {key: value for key, value in own[0].items() if value is not None and all(o[key] == value for o in own)}
        if "skip" not in keys:
            keys.pop("header", None)  # data would have to start at once
    return keys | _role_keys(schema, dataset)


def _role_keys(schema: Schema | Matrix, dataset: Dataset) -> dict[str, Any]:
    if isinstance(schema, Matrix):
        return {"features": list(dataset.features)}
    roles = {"label": dataset.label or "none", "row_names": dataset.row_names or "none"}
    return {"samples_in": "rows", **roles, "features": list(schema.features)}


def copy_used_columns(
    sheets: Sequence[Sheet], schema: Schema | Matrix, dataset: Dataset, options: ReadOptions, destination: Path
) -> dict[str, Any]:
    """Write every row of the features, label, row names and supplementary columns as CSV, before any transform.

    Returns the `lesson.toml` keys with which the copy gives the same rows, groups and summaries as `dataset`.
    Its `sample_sheet` and `project`, if it has them, are more files beside `destination`.
    """
    keys: dict[str, Any] = {"encoding": "utf-8", "separator": "comma"}
    if isinstance(schema, Matrix):
        _write(destination, _matrix_rows(schema, dataset.features))
        return keys | _role_keys(schema, dataset)
    groupings = [column for column in dataset.supplementary if isinstance(column, Grouping)]
    groups = [*dataset.groups, *(group for column in groupings for group in column.groups)]
    keys |= {"header": 1, "decimal": "point", "skip": []}
    keys |= {
        "real": list(dict.fromkeys([*options.real, *(group for group in groups if fold(group) in GAPS)])),
        "spellings": "keep",
        "missing": options.missing,
        "method": options.method,
    }
    numbers: list[int] = []
    pieces = _pieces(sheets, schema, numbers)
    # Features on lines are read far more quickly, where they are many.
    is_turned = bool(schema.reshaping) and len(schema.features) > (sheets[0].count_rows(0) if options.pivot else 0)
    if is_turned:
        keys |= _write_turned(destination, [*pieces], schema, sheets[0], dataset)
    else:
        rows = _write(destination, _table_rows(pieces, schema))
        keys |= ({"keep": [f"2-{rows}"]} if options.keep or schema.reshaping else {}) | _role_keys(schema, dataset)
    if held := projected_rows(schema, options):
        keys["project"] = f"{destination.stem}-projected.csv"
        other = [_Piece(piece.values, _words(piece.block, schema)) for piece in held]
        lines = _turned_rows(other, schema, sheets[0], "P") if is_turned else _table_rows(other, schema)
        _write(destination.with_name(keys["project"]), lines)

    # Names that are not published are not copied either.
    by_name = schema.aside and schema.aside.column in (None, schema.row_names)
    more = {
        "supplementary": [*schema.supplementary],
        "as_groups": [column.name for column in groupings if any(map(read_number, column.groups))],
        "as_numbers": [name for name in options.as_numbers if name in schema.supplementary],
        "supplementary_rows": list(options.supplementary_rows) if by_name else line_ranges(numbers),
        **{key: list(getattr(options, key) or ()) for key in ("compare", "image")},
        **{key: getattr(options, key) for key in ("transform", "estimated_counts", "top")},
        **({} if is_turned else {"names": dict(dataset.shown_names), "captions": dict(dataset.captions)}),
    }
    return keys | {key: value for key, value in more.items() if value}


class _Piece(NamedTuple):
    values: Array  # (rows, features)
    columns: dict[str, list[str]]  # the others, as they are written


def _pieces(sheets: Sequence[Sheet], schema: Schema, supplementary: list[int]) -> Iterator[_Piece]:
    """The numbers of the `supplementary` rows are added to that list on the way."""
    for block, before in positioned(chunk.parse() for chunk in with_progress(sheets, schema.layouts)):
        if schema.aside:
            supplementary += (before + 1 + np.flatnonzero(set_aside(block, schema.aside, before))).tolist()
        columns = _words(block, schema)
        for name, form in schema.supplementary.items():
            columns[name] = (
                _groups(block, form)
                if isinstance(form, Label)
                else _numbers(column_values(block, name, form, schema, before))
            )
        yield _Piece(feature_values(block, schema, before), columns)


def _words(block: Block, schema: Schema) -> dict[str, list[str]]:
    """The label and the rows' names, where the block has them."""
    columns = {}
    if schema.label and schema.label.name in block.columns:
        columns[schema.label.name] = _groups(block, schema.label)
    if schema.row_names in block.columns and schema.row_names not in (*columns, *schema.features):
        columns[schema.row_names] = [_guarded(spelling(name)) for name in as_text(block.columns[schema.row_names])]
    return columns


def _groups(block: Block, label: Label) -> list[str]:
    texts, which = block.distinct(label.name)
    groups = [_guarded(label.known_group(text) or "") for text in texts]
    return [groups[index] for index in which]


def _numbers(values: Array) -> list[str]:
    return list(from_floats(values).cast(pa.string()).fill_null(GAP).to_pylist())


def _guarded(text: str) -> str:
    """A spreadsheet would run text that starts like a formula. Reading takes the apostrophe off again."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) and not is_bare_number(text) else text


def _write(path: Path, rows: Iterable[Sequence[str]]) -> int:
    """Returns how many there were."""
    counter = count()
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # without the mark, Excel garbles accents
        csv.writer(file, lineterminator="\n").writerows(row for row, _ in zip(rows, counter, strict=False))
    return next(counter)


def _table_rows(pieces: Iterable[_Piece], schema: Schema) -> Iterator[Sequence[str]]:
    for index, (values, columns) in enumerate(pieces):
        if not index:
            yield [*map(_guarded, [*schema.features, *columns])]
        yield from zip(*map(_numbers, values.T), *columns.values(), strict=True)


def _write_turned(
    path: Path, pieces: Sequence[_Piece], schema: Schema, sheet: Sheet, dataset: Dataset
) -> dict[str, Any]:
    """The numbers with their samples in columns, and what else is known of the samples as a sample sheet."""
    samples, columns = _samples(pieces, schema, "S")
    lines = _write(
        path, _turned_rows([piece._replace(columns=_named(piece, schema)) for piece in pieces], schema, sheet, "S")
    )
    # The copy's headers are its column "sample", whatever the original's was called.
    named = "sample" if schema.row_names == schema.layouts[0].names[0] else dataset.row_names or "none"
    keys = {"samples_in": "columns", "label": dataset.label or "none", "row_names": named, "keep": [f"2-{lines}"]}
    if columns:
        keys["sample_sheet"] = name = f"{path.stem}-samples.csv"
        _write(
            path.with_name(name), [["sample", *map(_guarded, columns)], *zip(samples, *columns.values(), strict=True)]
        )
    return keys


def _named(piece: _Piece, schema: Schema) -> dict[str, list[str]]:
    return {name: texts for name, texts in piece.columns.items() if name == schema.layouts[0].names[0]}


def _samples(pieces: Sequence[_Piece], schema: Schema, letter: str) -> tuple[list[str], dict[str, list[str]]]:
    """Their names, or codes in place of those that are not published; and their other columns."""
    columns = {name: [text for piece in pieces for text in piece.columns[name]] for name in pieces[0].columns}
    codes = [f"{letter}{row + 1}" for row in range(sum(len(piece.values) for piece in pieces))]
    return columns.pop(schema.row_names, codes) if schema.row_names == schema.layouts[0].names[0] else codes, columns


def _turned_rows(pieces: Sequence[_Piece], schema: Schema, sheet: Sheet, letter: str) -> Iterator[Sequence[str]]:
    samples, columns = _samples(pieces, schema, letter)
    about = {title: texts for title, texts in (("symbol", sheet.shown_names), ("description", sheet.captions)) if texts}
    yield ["feature", *about, *samples]
    yield from ([_guarded(name), *[""] * len(about), *texts] for name, texts in columns.items())
    names, step = [*schema.features], 1_000_000 // len(samples) + 1
    for start in range(0, len(names), step):
        cells = _numbers(np.concatenate([piece.values[:, start : start + step] for piece in pieces]).T.ravel())
        for at, name in enumerate(names[start : start + step]):
            words = (name, *(texts.get(name, "") for texts in about.values()))
            yield [*map(_guarded, words), *cells[at * len(samples) : (at + 1) * len(samples)]]


def _matrix_rows(matrix: Matrix, features: Sequence[str]) -> Iterator[Sequence[str]]:
    index = {name: position for position, name in enumerate(matrix.names)}
    kept = [index[name] for name in features]
    yield ["", *map(_guarded, features)]
    for name, row in zip(features, kept, strict=True):
        yield [_guarded(name), *map(number_text, matrix.values[row, kept])]
