"""Tally a table on Dask. Workers read their own parts, and return only counts, summaries and samples."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from site_builder.errors import InputError
from site_builder.tables.blocks import Table
from site_builder.tables.measuring import Position
from site_builder.tables.online import fold_chunks
from site_builder.tables.plan import Plan
from site_builder.tables.sampling import POOL_ROWS
from site_builder.tables.tally import Tally, combine

Value = TypeVar("Value")

CONNECT_SECONDS = 3
WORKER_SECONDS = 30
MERGED_AT_ONCE = 8


@dataclass(frozen=True)
class Part:
    table: Table
    before: Position
    pool_rows: int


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
def connect(scheduler: str) -> Iterator[Callable[[Sequence[Table], Plan], Tally]]:
    """A function that folds tables on the cluster. "local" starts one, and stops it afterwards."""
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
            yield partial(fold_on, client)
        except (dask.KilledWorker, dask.client.FutureCancelledError, ImportError) as error:
            raise InputError(
                f"--scheduler {scheduler}: the cluster could not finish ({type(error).__name__}). Check that it is "
                "still running, has this version of pca-explainer installed, and has enough memory."
            ) from error


def fold_on(client: Any, tables: Sequence[Table], plan: Plan) -> Tally:
    """Every task can be run again from the files, which is how Dask makes up for a lost worker."""
    from dask.delayed import delayed

    shared = delayed(_Opaque(plan), traverse=False)
    level = [delayed(_tally_part)(_Opaque(part), shared) for part in find_parts(client, tables)]
    while len(level) > 1:
        batches = [level[start : start + MERGED_AT_ONCE] for start in range(0, len(level), MERGED_AT_ONCE)]
        level = [delayed(_combine)(shared, *batch) for batch in batches]
    result: Tally | InputError = client.compute(level[0]).result()
    return _checked(result)


def find_parts(client: Any, tables: Sequence[Table]) -> list[Part]:
    """Rows are sampled and reported by their numbers, so the workers first count each part's rows."""

    def measure(pieces: Sequence[Table]) -> list[Position | InputError]:
        return list(client.gather(client.map(_extent, [*map(_Opaque, pieces)], pure=False)))

    split = [table.parts() for table in tables]
    extents = measure([piece for pieces in split for piece in pieces])
    if any(isinstance(extent, InputError) for extent in extents):
        # A cut may have fallen inside a quoted cell. If the fault is real, a whole file names its true line.
        split = [[table] for table in tables]
        extents = measure(tables)
    sizes = [_checked(extent) for extent in extents]
    total, remaining = max(sum(size.rows for size in sizes), 1), iter(sizes)
    parts, rows = [], 0
    for pieces in split:
        lines = 0
        for piece, size in zip(pieces, remaining, strict=False):
            # A part sends its share of the sample, with a margin that chance does not reach.
            share = min(POOL_ROWS, 3 * POOL_ROWS * size.rows // (2 * total) + 100)
            parts.append(Part(piece, Position(rows, lines), share))
            rows, lines = rows + size.rows, lines + size.lines
    return parts


class _Opaque(Generic[Value]):
    """Keeps Dask from searching inside a value for tasks."""

    def __init__(self, value: Value) -> None:
        self.value = value


# Faults in the input come back as results, so that the first in the file is reported and workers log no traceback.


def _checked(result: Value | InputError) -> Value:
    if isinstance(result, InputError):
        raise result
    return result


def _extent(table: _Opaque[Table]) -> Position | InputError:
    rows = lines = 0
    try:
        for chunk in table.value.chunks():
            rows, lines = rows + len(chunk.parse()), chunk.last_line
    except InputError as error:
        return error
    return Position(rows, lines)


def tally_part(part: Part, plan: Plan) -> Tally:
    return fold_chunks(part.table.chunks(), plan, part.before, part.pool_rows, threads=1)


def _tally_part(part: _Opaque[Part], plan: _Opaque[Plan]) -> Tally | InputError:
    try:
        return tally_part(part.value, plan.value)
    except InputError as error:
        return error


def _combine(plan: _Opaque[Plan], *results: Tally | InputError) -> Tally | InputError:
    try:
        return combine([_checked(result) for result in results], plan.value)
    except InputError as error:
        return error
