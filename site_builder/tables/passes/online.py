"""Pass over a table in bounded memory, reading the next blocks while computing on these."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TypeVar

from site_builder.tables.limits import MEBIBYTE
from site_builder.tables.passes import Outcome, Pass, data_chunks
from site_builder.tables.read.sampling import POOL_ROWS
from site_builder.tables.read.values import data_rows
from site_builder.tables.schema import Layout
from site_builder.tables.sources.blocks import Block, Chunk, Sheet

Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 4)
PROGRESS_FROM_BYTES = 16 * MEBIBYTE
COMBINED_AT_ONCE = 4
WIDE = 256


class Reader:
    """Runs passes. Where only a footer turns out to need skipping, it does not read the rest again."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.sheets = sheets
        self._last: tuple[Pass, list[Outcome], Block, int] | None = None

    def run(self, job: Pass) -> Outcome:
        if self._last and _differ_only_in(self._last[2], job, self._last[0]):
            _, outcomes, block, before = self._last
            block = data_rows(block, job.schema.layouts[-1], block.file)
            return job.combine([*outcomes[:-1], job.visit(block, before, POOL_ROWS)], POOL_ROWS)
        from threadpoolctl import threadpool_limits

        # On a narrow block, BLAS's own threads only spin, and take the cores from ours.
        with threadpool_limits(1 if len(job.schema.features) < WIDE else None, "blas"):
            self._last = job, *visit_chunks(with_progress(self.sheets, job.schema.layouts), job)
        return job.combine(self._last[1], POOL_ROWS)


def _differ_only_in(block: Block, one: Pass, other: Pass) -> bool:
    def above(job: Pass) -> tuple[object, ...]:
        *layouts, last = job.schema.layouts
        last = replace(last, skip=tuple(span for span in last.skip if span.start < block.lines[0]))
        return job.scope, replace(job.schema, layouts=(*layouts, last))

    return len(block) > 0 and above(one) == above(other)


def visit_chunks(
    chunks: Iterable[Chunk], job: Pass, before: int = 0, pool_rows: int = POOL_ROWS, threads: int = THREADS
) -> tuple[list[Outcome], Block, int]:
    """A few outcomes that cover the chunks, the last of them one block's; that block; and the rows above it."""

    def visit(block: Block, at: int) -> tuple[Outcome, Block, int]:
        return job.visit(block, at, pool_rows), block, at

    held: list[Outcome] = []
    with ThreadPoolExecutor(threads) as executor:
        blocks = _ahead(executor, (chunk.parse for chunk in chunks), threads)
        for last in _ahead(executor, (partial(visit, *pair) for pair in positioned(blocks, before)), threads):
            held = [*(held if len(held) <= COMBINED_AT_ONCE else [job.combine(held, pool_rows)]), last[0]]
    return held, *last[1:]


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
