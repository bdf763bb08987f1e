"""Rebuilding whenever a source is saved."""

import sys
import time
import traceback
from collections.abc import Mapping
from pathlib import Path
from threading import Thread

from watchfiles import watch

from site_builder.errors import InputError
from site_builder.preview.builder import Builder, table_files
from site_builder.preview.server import ADDRESS, Server, Site

QUIET = 20  # milliseconds without a change, after which a save is taken to be complete


def serve(source: Path, flags: Mapping[str, object], port: int, scheduler: str | None = None) -> None:
    if not table_files(source):
        raise InputError(f"{source}: there is no such file or folder. Check the path.")
    builder = Builder(source, flags, scheduler)
    with Server(port) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        print(f"Previewing {source} at http://{ADDRESS}:{server.server_port}/ (Ctrl+C stops it)", flush=True)
        try:
            while True:
                _watch(builder, server)
        finally:
            server.shutdown()


def _watch(builder: Builder, server: Server) -> None:
    """Build, then rebuild after each save, until there are other folders to watch."""
    folders = builder.folders()
    # Not recursive: a table may lie in a home folder. The first timeout says that no save can be missed any more.
    batches = watch(*folders, recursive=False, step=QUIET, rust_timeout=100, yield_on_timeout=True)
    for count, changes in enumerate(batches):
        if count == 0 or any(builder.depends_on(Path(path)) for _, path in changes):
            server.show(_rebuilt(builder, server.site))
            if builder.folders() != folders:
                return


def _rebuilt(builder: Builder, last: Site) -> Site:
    start = time.perf_counter()
    try:
        site = Site(builder.build())
    except (InputError, OSError) as error:
        mistake = str(error)
    except Exception:  # the next save may well cure it
        mistake = traceback.format_exc()
    else:
        if site != last:
            print(f"Built in {time.perf_counter() - start:.1f} s.", flush=True)
        return site
    if mistake != last.mistake:
        print(f"error: {mistake}", file=sys.stderr, flush=True)
    return Site(last.files, mistake)
