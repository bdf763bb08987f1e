"""For a lesson folder: a clean copy of a table's used columns, and a schema as the keys of `lesson.toml`."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa

from site_builder.tables.arrays import as_text, from_floats
from site_builder.tables.cells import GAPS, fold, is_bare_number, number_text, spelling
from site_builder.tables.dataset import Dataset
from site_builder.tables.guess.files.matrix import Matrix
from site_builder.tables.options import MARKS, SEPARATORS, ReadOptions
from site_builder.tables.passes.online import positioned, with_progress
from site_builder.tables.read.values import feature_values, label_groups
from site_builder.tables.schema import MISSING_GROUP, Schema
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.sources.text import TextSheet
from site_builder.tables.wording import line_ranges

GAP = "NaN"  # an empty cell could leave a blank row, which has no number


def schema_keys(
    sheets: Sequence[Sheet], schema: Schema | Matrix, dataset: Dataset, options: ReadOptions
) -> dict[str, Any]:
    """The keys that leave nothing of this reading to a guess. A glob's files share a key only where they agree."""
    keys: dict[str, Any] = {}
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
    of_rows = {"samples_in": "rows", "label": dataset.label or "none", "row_names": dataset.row_names or "none"}
    return {**(of_rows if isinstance(schema, Schema) else {}), "features": list(dataset.features)}


def copy_used_columns(
    sheets: Sequence[Sheet], schema: Schema | Matrix, dataset: Dataset, options: ReadOptions, destination: Path
) -> dict[str, Any]:
    """Write every row of the features, label and row names as CSV.

    Returns the `lesson.toml` keys with which the copy gives the same rows, groups and summaries as `dataset`.
    """
    rows = _matrix_rows(schema, dataset.features) if isinstance(schema, Matrix) else _table_rows(sheets, schema)
    with destination.open("w", encoding="utf-8-sig", newline="") as file:  # without the mark, Excel garbles accents
        csv.writer(file, lineterminator="\n").writerows(rows)
    keys: dict[str, Any] = {"encoding": "utf-8", "separator": "comma"}
    if isinstance(schema, Schema):
        real = [*options.real, *(group for group in dataset.groups if fold(group) in GAPS)]
        keys |= {"header": 1, "decimal": "point", "skip": []}
        keys |= {
            "real": list(dict.fromkeys(real)),
            "spellings": "keep",
            "missing": options.missing,
            "method": options.method,
        }
        keys |= {"keep": [f"2-{(dataset.rows or 0) + dataset.rows_dropped + 1}"]} if options.keep else {}
        keys |= {key: list(value) for key in ("compare", "image") if (value := getattr(options, key))}
    return keys | _role_keys(schema, dataset)


def _guarded(text: str) -> str:
    """A spreadsheet would run text that starts like a formula. Reading takes the apostrophe off again."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) and not is_bare_number(text) else text


def _table_rows(sheets: Sequence[Sheet], schema: Schema) -> Iterator[Sequence[str]]:
    header = [*schema.features, *([schema.label.name] if schema.label else [])]
    named = schema.row_names if schema.row_names not in header else None
    yield [_guarded(name) for name in (*header, named) if name]
    for block, before in positioned(chunk.parse() for chunk in with_progress(sheets, schema.layouts)):
        values = map(from_floats, feature_values(block, schema, before).T)
        columns = [column.cast(pa.string()).fill_null(GAP).to_pylist() for column in values]
        if schema.label:
            groups, which = label_groups(block, schema)
            groups = ["" if group == MISSING_GROUP else _guarded(group) for group in groups]
            columns.append([groups[index] for index in which])
        if named:
            columns.append([_guarded(spelling(name)) for name in as_text(block.columns[named])])
        yield from zip(*columns, strict=True)


def _matrix_rows(matrix: Matrix, features: Sequence[str]) -> Iterator[Sequence[str]]:
    index = {name: position for position, name in enumerate(matrix.names)}
    kept = [index[name] for name in features]
    yield ["", *map(_guarded, features)]
    for name, row in zip(features, kept, strict=True):
        yield [_guarded(name), *map(number_text, matrix.values[row, kept])]
