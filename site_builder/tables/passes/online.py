"""Pass over a table in bounded memory, reading the next blocks while computing on these."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from site_builder.tables.limits import MEBIBYTE
from site_builder.tables.passes import Outcome, Pass, data_chunks
from site_builder.tables.read.sampling import POOL_ROWS
from site_builder.tables.schema import Layout
from site_builder.tables.sources.blocks import Block, Chunk, Sheet

Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 4)
PROGRESS_FROM_BYTES = 16 * MEBIBYTE
COMBINED_AT_ONCE = 4


def run(sheets: Sequence[Sheet], job: Pass) -> Outcome:
    return run_chunks(with_progress(sheets, job.schema.layouts), job, 0, POOL_ROWS, THREADS)


def run_chunks(chunks: Iterable[Chunk], job: Pass, before: int, pool_rows: int, threads: int) -> Outcome:
    """There must be at least one chunk. `before` is the number of data rows above it."""
    held: list[Outcome] = []
    with ThreadPoolExecutor(threads) as executor:
        blocks = _ahead(executor, (chunk.parse for chunk in chunks), threads)
        visits = (partial(job.visit, block, at, pool_rows) for block, at in positioned(blocks, before))
        for outcome in _ahead(executor, visits, threads):
            held.append(outcome)
            if len(held) > COMBINED_AT_ONCE:
                held = [job.combine(held, pool_rows)]
    return job.combine(held, pool_rows)


def positioned(blocks: Iterable[Block], before: int = 0) -> Iterator[tuple[Block, int]]:
    for block in blocks:
        yield block, before
        before += len(block)


def _ahead(executor: Executor, jobs: Iterable[Callable[[], Result]], depth: int) -> Iterator[Result]:
    """The jobs' results in order. Unlike `Executor.map`, it starts only a few jobs early."""
    running: deque[Future[Result]] = deque()
    for job in jobs:
        running.append(executor.submit(job))
        if len(running) > depth:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def all_chunks(sheets: Sequence[Sheet], layouts: Sequence[Layout]) -> Iterator[Chunk]:
    return (chunk for file, sheet in enumerate(sheets) for chunk in data_chunks(sheet, layouts[file], file))


def with_progress(sheets: Sequence[Sheet], layouts: Sequence[Layout]) -> Iterator[Chunk]:
    chunks, size = all_chunks(sheets, layouts), sum(sheet.size for sheet in sheets)
    if size < PROGRESS_FROM_BYTES or not sys.stderr.isatty():
        yield from chunks
        return
    from tqdm import tqdm

    with tqdm(total=size, desc="Reading", unit="B", unit_scale=True, leave=False) as bar:
        for chunk in chunks:
            yield chunk
            bar.update(chunk.size)
