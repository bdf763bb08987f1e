"""Firefox and WebKit as the system installs them, which Playwright cannot drive. Both take WebDriver's commands."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager
from urllib.request import ProxyHandler, Request, build_opener

import pytest

PATIENCE = 60  # seconds


def eventually(attempt):
    """The first true result. A browser that is still starting refuses connections."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if result := attempt():
                return result
        except OSError:
            pass
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)


class Browser:
    def __init__(self, send):
        self.send = send

    def run(self, expression):
        """Its value, awaited. A script that needs the page's own globals gets them from `window`."""
        return self.send("ExecuteScript", {"script": f"return {expression}", "args": []})

    def open(self, url):
        self.send("Navigate", {"url": "about:blank"})
        self.send("Navigate", {"url": url})
        self.run("window.explainer.ready.then(() => true)")

    def wait(self, expression):
        return eventually(lambda: self.run(expression))

    def point(self, x, y, *, click=False):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": name, "button": 0} for name in ("pointerDown", "pointerUp") if click]
        self.send("PerformActions", {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})

    def press(self, key):
        steps = [{"type": name, "value": key} for name in ("keyDown", "keyUp")]
        self.send("PerformActions", {"actions": [{"type": "key", "id": "keys", "actions": steps}]})


@contextmanager
def _running(*command, **options):
    process = subprocess.Popen(command, **{"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, **options})
    with process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    """Through Marionette, which is built in, and sends each message as its length, a colon and JSON."""
    program = shutil.which("firefox-esr") or shutil.which("firefox") or pytest.skip("Firefox is not installed")
    (folder / "user.js").write_text('user_pref("marionette.port", 0);', encoding="utf-8")
    with ExitStack() as stack:
        command = (program, "--headless", "--marionette", "--offline", "--no-remote", "--profile", folder)
        stack.enter_context(_running(*command, env=os.environ | {"HOME": str(folder)}))
        port = int(eventually((folder / "MarionetteActivePort").read_text))
        connection = stack.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE))
        stream = stack.enter_context(connection.makefile("rb"))

        def receive():
            length = b""
            while (digit := stream.read(1)).isdigit():
                length += digit
            return json.loads(stream.read(int(length)))

        def send(name, body):
            message = json.dumps([0, 1, f"WebDriver:{name}", body]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            *_, error, result = receive()
            assert not error, error
            return result.get("value") if isinstance(result, dict) else result

        receive()
        send("NewSession", {})
        yield Browser(send)


ROUTES = {
    "Navigate": "url",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "SetWindowRect": "window/rect",
    "Back": "back",
    "Forward": "forward",
}


@contextmanager
def webkit(folder):
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("webkit2gtk-driver or xvfb is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    opener = build_opener(ProxyHandler({}))

    def call(path, body, method="POST"):
        request = Request(f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode(), method=method)
        with opener.open(request, timeout=PATIENCE) as response:
            return json.load(response)["value"]

    with _running("Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", stdout=subprocess.PIPE) as screen:
        display = {"DISPLAY": f":{int(screen.stdout.readline())}", "HOME": str(folder)}
        with _running("WebKitWebDriver", f"--port={port}", env=os.environ | display):
            session = "session/" + eventually(lambda: call("session", {"capabilities": {}}))["sessionId"]
            try:
                yield Browser(lambda name, body: call(f"{session}/{ROUTES[name]}", body))
            finally:
                call(session, {}, "DELETE")
