"""Fold a table's blocks into one tally in bounded memory, reading the next blocks while computing on these."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TypeVar

from site_builder.tables.blocks import Block, Chunk, Table
from site_builder.tables.limits import MEBIBYTE
from site_builder.tables.measuring import Position
from site_builder.tables.plan import Plan
from site_builder.tables.sampling import POOL_ROWS
from site_builder.tables.tally import Tally, combine, tally_block

Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 4)
PROGRESS_FROM_BYTES = 16 * MEBIBYTE
COMBINED_AT_ONCE = 4


def fold(tables: Sequence[Table], plan: Plan) -> Tally:
    return fold_chunks(with_progress(tables), plan, Position(), POOL_ROWS, THREADS)


def fold_chunks(chunks: Iterable[Chunk], plan: Plan, before: Position, pool_rows: int, threads: int) -> Tally:
    """There must be at least one chunk."""
    held: list[Tally] = []
    with ThreadPoolExecutor(threads) as executor:
        blocks = _ahead(executor, (chunk.parse for chunk in chunks), threads)
        jobs = (partial(tally_block, block, plan, at, pool_rows) for block, at in positioned(blocks, before))
        for tally in _ahead(executor, jobs, threads):
            held.append(tally)
            if len(held) > COMBINED_AT_ONCE:
                held = [combine(held, plan, pool_rows)]
    return combine(held, plan, pool_rows)


def positioned(blocks: Iterable[Block], before: Position) -> Iterator[tuple[Block, Position]]:
    for block in blocks:
        yield block, before
        before = replace(before, rows=before.rows + len(block))


def _ahead(executor: Executor, jobs: Iterable[Callable[[], Result]], depth: int) -> Iterator[Result]:
    """The jobs' results in order. Unlike `Executor.map`, it starts only a few jobs early."""
    running: deque[Future[Result]] = deque()
    for job in jobs:
        running.append(executor.submit(job))
        if len(running) > depth:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def with_progress(tables: Sequence[Table]) -> Iterator[Chunk]:
    chunks = (chunk for table in tables for chunk in table.chunks())
    size = sum(table.heading.size for table in tables)
    if size < PROGRESS_FROM_BYTES or not sys.stderr.isatty():
        yield from chunks
        return
    from tqdm import tqdm

    with tqdm(total=size, desc="Reading", unit="B", unit_scale=True, leave=False) as bar:
        for chunk in chunks:
            yield chunk
            bar.update(chunk.size)
