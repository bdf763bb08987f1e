"""The page's JavaScript and CSS, gathered from static/, and the Vega runtime."""

import re
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from site_builder.files import cached
from site_builder.resources import STATIC

IMPORT = re.compile(r'^import (?:\{[^}]*\} from )?"([^"]+)";\n', re.M)
DOCUMENTATION = re.compile(r"^ */\*\*.*?\*/\n", re.M | re.S)
EXPORT = re.compile(r"^export (?=(?:async )?(?:function|class|const) (\w+))", re.M)


def bundle(entries: Iterable[Path]) -> str:
    """Modules as one classic script, since a page opened from a file cannot import. Exported names must be unique."""
    modules: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path in modules:
            return
        code = DOCUMENTATION.sub("", path.read_text(encoding="utf-8"))
        for imported in IMPORT.findall(code):
            add((path.parent / imported).resolve())
        names = ", ".join(EXPORT.findall(code))
        body = EXPORT.sub("", IMPORT.sub("", code))
        modules[path] = f"const {{ {names} }} = (() => {{\n{body}return {{ {names} }};\n}})();\n"

    for entry in entries:
        add(entry.resolve())
    return f'(() => {{\n"use strict";\n{"".join(modules.values())}}})();\n'


def _figure_files(figures: Iterable[str], suffix: str) -> list[Path]:
    return [path for name in sorted(set(figures)) if (path := STATIC / "figures" / f"{name}{suffix}").exists()]


def page_script(figures: Iterable[str], extras: Iterable[Path] = ()) -> str:
    return bundle([*_figure_files(figures, ".js"), *extras, STATIC / "page" / "main.js"])


def page_styles(figures: Iterable[str] = ()) -> str:
    paths = [*sorted((STATIC / "styles").glob("*.css")), *_figure_files(figures, ".css")]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def runtime() -> str:
    def make() -> str:
        # In a process of its own, since it holds the interpreter's lock and the charts can be compiled meanwhile.
        script = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"
        return subprocess.check_output([sys.executable, "-P", "-c", script]).decode()

    notices = (STATIC / "runtime-licenses.txt").read_text(encoding="utf-8")
    code = cached(f"runtime-{version('vl-convert-python')}.js", make)
    # The bundle declares thousands of names, which the function keeps out of the page's scope.
    return f"/*!\n{notices}*/\n(function () {{\n{code}\n}})();\n"
