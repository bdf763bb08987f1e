"""Pass over a table on Dask. Workers read their own parts, and return only counts, summaries and samples."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate
from typing import Any, Generic, TypeVar

from site_builder.errors import InputError
from site_builder.tables.passes import Outcome, Pass, data_chunks
from site_builder.tables.passes.online import visit_chunks
from site_builder.tables.read.sampling import POOL_ROWS, pool_share
from site_builder.tables.schema import Layout
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.sources.text import TextSheet

Value = TypeVar("Value")

CONNECT_SECONDS = 3
WORKER_SECONDS = 30
MERGED_AT_ONCE = 8


@dataclass(frozen=True)
class Part:
    sheet: Sheet
    file: int
    before: int = 0  # the data rows above it
    pool_rows: int = POOL_ROWS


def local_cluster(workers: int | None = None) -> Any:
    """One process for each core, reachable only from this machine."""
    from distributed import LocalCluster

    return LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        # Without a dashboard, the scheduler still serves its status, on port 8787 unless it is told otherwise.
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )


@contextmanager
def connect(scheduler: str) -> Iterator[Callable[[Sequence[Sheet], Pass], Outcome]]:
    """A function that runs a pass on the cluster. "local" starts one, and stops it afterwards."""
    try:
        import distributed
    except ImportError as error:
        raise InputError(
            "--scheduler needs the extra pca-explainer[dask]. Add it with: pip install 'dask[distributed]'"
        ) from error
    dask: Any = distributed  # its classes have no annotations
    with ExitStack() as stack:
        address = stack.enter_context(local_cluster()) if scheduler == "local" else scheduler
        try:
            client = stack.enter_context(dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except (OSError, ValueError) as error:
            raise InputError(
                f"--scheduler {scheduler}: no Dask scheduler answers there. "
                "Start one and give its address as tcp://HOST:PORT, or use --scheduler local."
            ) from error
        try:
            client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError as error:
            raise InputError(
                f"--scheduler {scheduler}: the cluster has no workers. Start one with: dask worker {scheduler}"
            ) from error
        try:
            yield partial(run_on, client)
        except (dask.KilledWorker, dask.client.FutureCancelledError, ImportError) as error:
            raise InputError(
                f"--scheduler {scheduler}: the cluster could not finish ({type(error).__name__}). Check that it is "
                "still running, has this version of pca-explainer installed, and has enough memory."
            ) from error


def run_on(client: Any, sheets: Sequence[Sheet], job: Pass) -> Outcome:
    """Every task can be run again from the files, which is how Dask makes up for a lost worker."""
    from dask.delayed import delayed

    shared, task = delayed(_Opaque(job), traverse=False), delayed(_attempt)
    level = [task(_Opaque(partial(run_part, part)), shared) for part in find_parts(client, sheets, job.schema.layouts)]
    while len(level) > 1:
        batches = [level[start : start + MERGED_AT_ONCE] for start in range(0, len(level), MERGED_AT_ONCE)]
        level = [task(_Opaque(_combine), shared, *batch) for batch in batches]
    outcome: Outcome = _opened(client.compute(level[0]).result())
    return outcome


def find_parts(client: Any, sheets: Sequence[Sheet], layouts: Sequence[Layout]) -> list[Part]:
    """Lines are skipped, and rows are sampled and reported, by their numbers. So the workers count them first."""

    def counts(jobs: Sequence[Callable[[], int]]) -> list[int]:
        return [*map(_opened, client.gather(client.map(_attempt, [*map(_Opaque, jobs)], pure=False)))]

    parts = []
    for file, sheet in enumerate(sheets):
        pieces = sheet.parts()
        if isinstance(sheet, TextSheet) and len(spans := sheet.parts()) > 1:
            pieces = [sheet]
            with suppress(InputError):  # a cut fell inside a quoted cell
                firsts = accumulate(counts([span.count_lines for span in spans]), initial=1)
                pieces = [span.starting_at(line) for span, line in zip(spans, firsts, strict=False)]
        parts += [Part(piece, file) for piece in pieces]
    sizes = counts([partial(_count_rows, part, layouts[part.file]) for part in parts])
    return [
        replace(part, before=before, pool_rows=pool_share(size, sum(sizes)))
        for part, size, before in zip(parts, sizes, accumulate(sizes, initial=0), strict=False)
    ]


def _count_rows(part: Part, layout: Layout) -> int:
    return sum(len(chunk.parse()) for chunk in data_chunks(part.sheet, layout, part.file))


def run_part(part: Part, job: Pass) -> Outcome:
    chunks = data_chunks(part.sheet, job.schema.layouts[part.file], part.file)
    return job.combine(visit_chunks(chunks, job, part.before, part.pool_rows, threads=1)[0], part.pool_rows)


def _combine(job: Pass, *outcomes: Outcome) -> Outcome:
    return job.combine(outcomes, POOL_ROWS)


class _Opaque(Generic[Value]):
    """Keeps Dask from searching inside a value for tasks."""

    def __init__(self, value: Value) -> None:
        self.value = value


def _attempt(job: _Opaque[Callable[..., Value]], *given: _Opaque[Any]) -> _Opaque[Value | InputError]:
    """A fault in the input comes back as a result, so that the file's first is reported and no traceback is logged."""
    try:
        return _Opaque(job.value(*map(_opened, given)))
    except InputError as error:
        return _Opaque(error)


def _opened(result: _Opaque[Any]) -> Any:
    if isinstance(result.value, InputError):
        raise result.value
    return result.value
