"""Pass over a table in bounded memory, reading the next blocks while computing on these."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from site_builder.tables.limits import MEBIBYTE
from site_builder.tables.passes import Outcome, Pass, data_chunks
from site_builder.tables.read.sampling import POOL_ROWS, pool_share
from site_builder.tables.read.tally import Tally
from site_builder.tables.read.values import data_rows
from site_builder.tables.schema import Layout
from site_builder.tables.sources.blocks import Block, Chunk, Sheet

Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 4)
PROGRESS_FROM_BYTES = 16 * MEBIBYTE
COMBINED_AT_ONCE = 4
WIDE = 256


@dataclass(frozen=True)
class Head:
    """A table's first blocks, as they are under these layouts."""

    blocks: Sequence[Block]
    layouts: Sequence[Layout]
    is_whole: bool


class Reader:
    """Runs passes. It does not parse the head again, nor the rest where only a footer needs skipping."""

    def __init__(self, sheets: Sequence[Sheet], head: Head) -> None:
        self.sheets, self.head = sheets, head
        self._last: tuple[Pass, list[Outcome], Block, int] | None = None

    def run(self, job: Pass) -> Outcome:
        layouts = job.schema.layouts
        if job.scope and self._last and _differ_only_in(self._last[2], job, self._last[0]):
            _, outcomes, block, before = self._last
            last = job.visit(data_rows(block, layouts[-1], block.file), before, POOL_ROWS)
            return job.combine([*outcomes[:-1], last], POOL_ROWS)
        held = self.head.blocks if layouts == self.head.layouts else []
        chunks: Iterable[Chunk] = [Chunk(partial(held.__getitem__, index), 0) for index in range(len(held))]
        with ExitStack() as stack:
            if not self.head.is_whole:
                from threadpoolctl import threadpool_limits

                # On a narrow block, BLAS's own threads only spin, and take the cores from ours.
                stack.enter_context(threadpool_limits(1 if len(job.schema.features) < WIDE else None, "blas"))
                chunks = chain(chunks, islice(with_progress(self.sheets, layouts), len(held), None))
            self._last = None
            outcomes, block, before = visit_chunks(chunks, job)
        self._last = (job, outcomes, block, before) if job.scope else None
        return job.combine(outcomes, POOL_ROWS)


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
        return job.visit(block, at, min(pool_rows, pool_share(len(block), analyzed))), block, at

    held, analyzed = list[Outcome](), 0
    with ThreadPoolExecutor(threads) as executor:
        blocks = _ahead(executor, (chunk.parse for chunk in chunks), threads)
        for last in _ahead(executor, (partial(visit, *pair) for pair in positioned(blocks, before)), threads):
            held = [*(held if len(held) <= COMBINED_AT_ONCE else [job.combine(held, pool_rows)]), last[0]]
            analyzed += last[0].tally.analyzed if isinstance(last[0].tally, Tally) else 0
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
