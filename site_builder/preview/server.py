"""The preview's web server. It answers from memory, so it can serve nothing but the built site."""

import errno
import json
import mimetypes
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Condition
from urllib.parse import quote, unquote

from site_builder.errors import InputError
from site_builder.files import digest
from site_builder.publish.formats.site import Files
from site_builder.publish.html import templates
from site_builder.resources import STATIC

ADDRESS = "127.0.0.1"
# A web page could point a name of its own at this address. Any port is fine, since one may be forwarded.
LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.I)
EVENTS = ".preview/events"
HEARTBEAT = 15  # seconds; writing is the only way to learn that a tab has closed


@dataclass(frozen=True)
class Site:
    files: Files  # of the last build that worked
    mistake: str | None = None

    @cached_property
    def version(self) -> str:
        # A page names its assets by their content, so the pages say it all.
        return digest(b"".join(content for name, content in self.files.items() if name.endswith("index.html")))


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # there it would share a busy port
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        self.site = Site({})
        self.changed = Condition()
        self.own_files = {f".preview/{path.name}": path.read_bytes() for path in (STATIC / "preview").iterdir()}
        try:
            super().__init__((ADDRESS, port), Handler)
        except OSError as error:
            cause = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
            raise InputError(
                f"port {port}: {cause}. Choose another with --port N, or a free one with --port 0."
            ) from None

    def show(self, site: Site) -> None:
        with self.changed:
            self.site = site
            self.changed.notify_all()


class Handler(BaseHTTPRequestHandler):
    server: Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # the tab was closed or reloaded
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for the account of each build."""

    def do_GET(self) -> None:
        site, name = self.server.site, unquote(self.path.partition("?")[0]).removeprefix("/")
        name += "index.html" if name.endswith("/") or not name else ""
        files = site.files | self.server.own_files
        if not LOCAL_HOST.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, f"Open the preview as {ADDRESS} or localhost")
        elif name == EVENTS:
            self._send_events()
        elif f"{name}/index.html" in files:
            self._begin(HTTPStatus.FOUND, {"Location": f"/{quote(name)}/"})
        elif name.rpartition("/")[2] == "index.html" and (name in files or not site.files):
            page = files.get(name) or templates().get_template("waiting.html").render().encode()
            self._send(name, _with_reloading(page, site.version))
        elif name in files:
            self._send(name, files[name])
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _begin(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in ({"Cache-Control": "no-store"} | headers).items():
            self.send_header(name, value)
        self.end_headers()

    def _send(self, name: str, content: bytes) -> None:
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        caching = {"Cache-Control": "max-age=86400, immutable"} if name.startswith("assets/") else {}
        self._begin(HTTPStatus.OK, {"Content-Type": kind, "Content-Length": str(len(content))} | caching)
        self.wfile.write(content)

    def _send_events(self) -> None:
        self._begin(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        while True:
            site = self.server.site
            self.wfile.write(f"data: {json.dumps({'version': site.version, 'mistake': site.mistake})}\n\n".encode())
            with self.server.changed:
                if self.server.site is site:
                    self.server.changed.wait(HEARTBEAT)


def _with_reloading(page: bytes, version: str) -> bytes:
    """The script goes after the slides and before the page's own, so that it can choose the slide to open."""
    tags = (
        '<link rel="stylesheet" href="/.preview/reload.css">'
        f'<script src="/.preview/reload.js" data-version="{version}"></script>'
    )
    before, end, after = page.rpartition(b"</main>")
    return before + end + tags.encode() + after
