"""Find the Chromium that tests and benchmarks drive. Run as a script, install one if there is none."""

import os
import shutil
import subprocess
import sys


def chromium_path():
    """None means Playwright's own download."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def _succeeds(*command):
    return subprocess.run(command, check=False).returncode == 0


def install():
    if chromium_path():
        return
    if shutil.which("apt-get") and os.geteuid() == 0:
        _succeeds("apt-get", "update", "-qq")
        if _succeeds("apt-get", "install", "-y", "-qq", "chromium"):
            return
    if not _succeeds(sys.executable, "-m", "playwright", "install", "chromium"):
        sys.exit(
            "The tests need Chromium. Install it (on Debian: sudo apt-get install chromium), "
            "or set CHROMIUM to the path of Chrome, then run make again."
        )


if __name__ == "__main__":
    install()
