"""Every row's scores, a block at a time. A page holds only a sample of a long table's."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from uuid import uuid4

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from site_builder.analysis import Analysis
from site_builder.errors import InputError
from site_builder.files import PARTIAL, real_path
from site_builder.lessons import Table
from site_builder.tables import Dataset, Rows
from site_builder.tables.cells import spelling
from site_builder.tables.dataset import SupplementaryRows
from site_builder.tables.guess.files.matrix import Matrix
from site_builder.tables.passes.online import positioned, with_progress
from site_builder.tables.read.tally import group_id, tally_block
from site_builder.tables.schema import Schema
from site_builder.tables.sources.blocks import Sheet

BYTE_ORDER_MARK = "\ufeff".encode()  # without it, Excel garbles accents
OUR_HEADER = re.compile(BYTE_ORDER_MARK + rb'"?row"?,[^\n]*PC1')
FORMULA = r"^(\s*[=+\-@]|[\t\r])"  # as in static/core/saving.js
AGREEMENT = 1e-6


def score_batches(
    analysis: Analysis, reopen: Callable[[], tuple[Sequence[Sheet], Schema | Matrix]]
) -> pa.RecordBatchReader:
    """The opening selection's scores: the analyzed rows' in the file's order, and then the supplementary rows'.

    `reopen` gives the table and how it was read. Only a long one is read again, as the batches are asked for.
    """
    data = analysis.dataset
    if analysis.options.no_rows:
        raise InputError(f"{data.name}: scores are rows' values, which --no-rows forbids. Leave it out to write them.")
    if data.drawn is None:
        raise InputError(
            f"{data.name}: this is a matrix, which has no rows to score. Give the table that it came from."
        )
    scorer, blocks = _Scorer(analysis), _every_row(data, *reopen()) if analysis.sampled else [data.drawn]
    return pa.RecordBatchReader.from_batches(scorer.batch(data.drawn).schema, scorer.batches(blocks))


def _every_row(data: Dataset, sheets: Sequence[Sheet], schema: Schema | Matrix) -> Iterator[Rows]:
    """The tally that fed the PCA, with room for all of a block's rows, so that both see the same numbers."""
    assert isinstance(schema, Schema)
    index = {group_id(group): at for at, group in enumerate(data.groups)}
    for block, before in positioned(chunk.parse() for chunk in with_progress(sheets, schema.layouts)):
        pool = tally_block(block, schema, before, len(block)).pool
        ids, which = np.unique(pool.groups, return_inverse=True)
        groups = np.array([index.get(each, -1) for each in ids.tolist()], np.intp)[which]
        yield Rows(pool.values, groups, pool.numbers, tuple(map(spelling, pool.names)) if schema.row_names else None)


class _Scorer:
    def __init__(self, analysis: Analysis) -> None:
        self.data, self.selection = analysis.dataset, analysis.opening
        count = self.selection.available if analysis.options.components == "auto" else self.selection.kept
        self.weights = self.selection.components(count) / self.selection.scale  # (components, features)

    def batch(self, rows: Rows | SupplementaryRows) -> pa.RecordBatch:
        data, count = self.data, len(rows.numbers)
        columns = {"row": pa.array(rows.numbers, pa.int64())}
        if data.row_names or (data.supplementary_rows and data.supplementary_rows.names):
            columns["name"] = pa.array(rows.names or [None] * count, pa.string())
        if data.label:
            is_taken = re.fullmatch(r"row|name|role|PC\d+", data.label)
            groups = pa.array(data.groups, pa.string()).take(pa.array(rows.groups, mask=rows.groups < 0))
            columns["label" if is_taken else data.label] = groups
        if isinstance(rows, SupplementaryRows):
            columns["role"] = pa.array(np.where(rows.projected, "projected", "supplementary").tolist(), pa.string())
        elif data.supplementary_rows:
            columns["role"] = pa.repeat("analyzed", count)
        scores = self.weights @ (rows.values - data.summary.mean).T
        return pa.record_batch(columns | {f"PC{pc}": pa.array(column) for pc, column in enumerate(scores, 1)})

    def batches(self, blocks: Iterable[Rows]) -> Iterator[pa.RecordBatch]:
        rows, squares = 0, 0.0
        for batch in map(self.batch, blocks):
            rows, squares = rows + len(batch), squares + float(np.square(batch["PC1"].to_numpy()).sum())
            yield batch
        expected = (rows - 1) * self.selection.eigenvalues[0]
        if rows != self.data.rows or abs(squares - expected) > AGREEMENT * expected:
            raise InputError(f"{self.data.name}: the table has changed since its PCA was computed. Run it again.")
        if self.data.supplementary_rows:
            yield self.batch(self.data.supplementary_rows)


def check_scores_file(output: Path, table: Table) -> None:
    """Refuse to replace anything but earlier scores, before any work is done."""
    if output.suffix.lower() != ".csv" or output.is_dir():
        raise InputError(f"{output}: scores are written as CSV. Name a .csv file.")
    if real_path(output) in map(real_path, table.files):
        raise InputError(f"{output}: the scores would replace the table. Choose another name.")
    if output.exists():
        with output.open("rb") as file:
            start = file.read(4096)
        if start and not OUR_HEADER.match(start):
            raise InputError(f"{output}: it holds something other than scores. Move it, or choose another name.")


def write_scores(output: Path, batches: pa.RecordBatchReader) -> int:
    """Write CSV that is safe to open in a spreadsheet, all or nothing. Returns the number of rows."""
    partial, rows = real_path(output).with_name(PARTIAL + uuid4().hex), 0
    schema = pa.schema([field.with_name(re.sub(FORMULA, r"'\1", field.name)) for field in batches.schema])
    try:
        partial.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            file.write(BYTE_ORDER_MARK)
            with csv.CSVWriter(file, schema) as writer:
                for batch in batches:
                    writer.write_batch(pa.record_batch([*map(_guarded, batch.columns)], schema=schema))
                    rows += len(batch)
        partial.replace(real_path(output))
    except OSError as error:
        raise InputError(f"{output}: it cannot be written: {error.strerror}. Any earlier file is whole.") from None
    finally:
        if partial.exists():
            partial.unlink()
    return rows


def _guarded(column: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(column, FORMULA, r"'\1") if pa.types.is_string(column.type) else column
