"""Fixtures that build real output and open it in a real, offline Chromium."""

from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import pytest

from site_builder.cli import main
from tests.chromium import chromium_path


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """built(source, *flags, name="site") runs the command line once, and gives the page to open."""

    @cache
    def build(source, *flags, name="site"):
        output = tmp_path_factory.mktemp("built") / name
        assert main(["build", str(source), "-o", str(output), *flags]) == 0
        return output / "index.html" if output.is_dir() else output

    return build


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium_path())
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """visit(path or URL, "#slide", **context options) gives a drawn page.

    The test fails on any console error or warning, and on any request that leaves this machine.
    """
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def open_page(target, fragment="", *, ready=True, **options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options}))
        contexts[-1].route(lambda url: url.startswith("http") and urlsplit(url).hostname != "127.0.0.1", refuse)
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("console", lambda message: message.type in ("error", "warning") and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto((target.as_uri() if isinstance(target, Path) else target) + fragment)
        if ready:
            page.evaluate("explainer.ready")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def host():
    """host(folder, headers) serves a folder on 127.0.0.1, and gives its URL."""
    servers = []

    def serve(folder, headers=None):
        class Handler(SimpleHTTPRequestHandler):
            def end_headers(self):
                for name, value in (headers or {}).items():
                    self.send_header(name, value)
                super().end_headers()

            def log_message(self, *_):
                pass

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)))
        Thread(target=servers[-1].serve_forever, args=(0.05,), daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}/"

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
