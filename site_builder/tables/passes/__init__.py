"""One pass over a table's blocks, which takes a census, a tally or both, on this machine or on a cluster."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import add

from site_builder.errors import InputError
from site_builder.tables.guess.census import Census, Scope, take_census
from site_builder.tables.limits import LimitError
from site_builder.tables.read.tally import Tally, TooManyGroupsError, combine, tally_block
from site_builder.tables.read.values import data_rows, with_sheet
from site_builder.tables.schema import Layout, Schema
from site_builder.tables.sources.blocks import Block, Chunk, Sheet


def data_chunks(sheet: Sheet, layout: Layout, file: int) -> Iterator[Chunk]:
    for chunk in sheet.chunks(layout.names, layout.start):
        yield Chunk(partial(_data_block, chunk, layout, file), chunk.size)


def _data_block(chunk: Chunk, layout: Layout, file: int) -> Block:
    block = data_rows(chunk.parse(), layout, file)
    return with_sheet(block, layout.joined) if layout.joined else block


@dataclass(frozen=True, eq=False)
class Outcome:
    census: Census | None
    tally: Tally | InputError  # a fault counts only once the census has confirmed the schema


@dataclass(frozen=True, eq=False)
class Pass:
    schema: Schema
    scope: Scope | None = None  # of the census, while the schema is provisional
    label_is_chosen: bool = True

    def visit(self, block: Block, before: int, pool_rows: int) -> Outcome:
        schema = self.schema
        census = take_census(block, schema.layouts[block.file], self.scope, schema.na) if self.scope else None
        return Outcome(census, self._attempt(partial(tally_block, block, schema, before, pool_rows)))

    def combine(self, outcomes: Sequence[Outcome], pool_rows: int) -> Outcome:
        """They are of consecutive rows."""
        census = reduce(add, (outcome.census for outcome in outcomes)) if self.scope else None
        tallies = [outcome.tally for outcome in outcomes if isinstance(outcome.tally, Tally)]
        faults = [outcome.tally for outcome in outcomes if isinstance(outcome.tally, InputError)]
        return Outcome(
            census, faults[0] if faults else self._attempt(partial(combine, tallies, self.schema, pool_rows))
        )

    def _attempt(self, read: "partial[Tally]") -> Tally | InputError:
        try:
            return read()
        except InputError as error:
            if (
                not self.scope
                or isinstance(error, LimitError)
                or (self.label_is_chosen and isinstance(error, TooManyGroupsError))
            ):
                raise
            return error.with_traceback(None)
