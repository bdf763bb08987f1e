"""A clean copy of a table's used columns, for a lesson folder that may be published."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import pyarrow as pa

from site_builder.errors import InputError
from site_builder.tables.blocks import Table
from site_builder.tables.cells import is_bare_number, number_text
from site_builder.tables.dataset import Dataset
from site_builder.tables.loading import load
from site_builder.tables.matrix import Matrix
from site_builder.tables.measuring import MISSING, Position, feature_values, group_key, label_cells, row_names, spelling
from site_builder.tables.online import positioned, with_progress
from site_builder.tables.options import ReadOptions
from site_builder.tables.plan import Plan
from site_builder.tables.scanning import scan
from site_builder.tables.sources import Source, open_source, place_of

LISTED_FEATURES = 30
GAP = "NA"  # an empty cell could leave a blank row, which has no number


def copy_used_columns(source: Source, options: ReadOptions, dataset: Dataset, destination: Path) -> dict[str, Any]:
    """Write every row of the features, label and row names as CSV.

    Returns the `lesson.toml` keys with which the copy gives the same rows, groups and summaries as `dataset`.
    """
    opened = open_source(source, options)
    keys: dict[str, Any] = {}
    if isinstance(opened, Matrix):
        rows = _matrix_rows(opened, dataset.features)
    else:
        plan, _ = scan(opened, place_of(source, opened), options, None)
        rows, keys = _table_rows(opened, plan), _keys(plan, options)
    with destination.open("w", encoding="utf-8-sig", newline="") as file:  # without the mark, Excel garbles accents
        csv.writer(file, lineterminator="\n").writerows(rows)
    # Nobody wants to scroll past thousands of names that say what the default says.
    if len(keys.get("features", ())) > LISTED_FEATURES:
        brief = {key: value for key, value in keys.items() if key != "features"}
        with suppress(InputError):
            copy = load(destination, msgspec.convert(brief, ReadOptions))
            if copy.features == dataset.features:
                return brief
    return keys


def _keys(plan: Plan, options: ReadOptions) -> dict[str, Any]:
    features = [feature.name for feature in plan.features]
    keys = {
        "label": plan.label or "none",
        "features": features,
        "row_names": plan.row_names,
        "compare": options.compare and list(options.compare),
        "missing": options.missing == "mean" and "mean",
        "method": options.method == "correlation" and "correlation",
        "image": options.image and list(options.image),
        "header": any(name[:1].isdigit() or is_bare_number(name) for name in features) and 1,
    }
    return {key: value for key, value in keys.items() if value}


def _guarded(text: str) -> str:
    """A spreadsheet would run text that starts like a formula. Reading takes the apostrophe off again."""
    return f"'{text}" if text.startswith(("=", "+", "-", "@")) and not is_bare_number(text) else text


def _table_rows(tables: Sequence[Table], plan: Plan) -> Iterator[Sequence[str]]:
    header = [feature.name for feature in plan.features] + [plan.label] * (plan.label is not None)
    named = plan.row_names if plan.row_names not in header else None
    yield [_guarded(name) for name in (*header, named) if name]
    for block, before in positioned((chunk.parse() for chunk in with_progress(tables)), Position()):
        values = (pa.array(column, from_pandas=True) for column in feature_values(block, plan, before).T)
        columns = [column.cast(pa.string()).fill_null(GAP).to_pylist() for column in values]
        if plan.label:
            texts, which = label_cells(block, plan)
            groups = [GAP if group_key(text, plan) == MISSING else _guarded(spelling(text)) for text in texts]
            columns.append([groups[index] for index in which])
        if named:
            columns.append([_guarded(name) for name in row_names(block.columns[named])])
        yield from zip(*columns, strict=True)


def _matrix_rows(matrix: Matrix, features: Sequence[str]) -> Iterator[Sequence[str]]:
    index = {name: position for position, name in enumerate(matrix.names)}
    kept = [index[name] for name in features]
    yield ["", *map(_guarded, features)]
    for name, row in zip(features, kept, strict=True):
        yield [_guarded(name), *map(number_text, matrix.values[row, kept])]
