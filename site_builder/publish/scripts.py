"""The page's JavaScript and CSS, and the Vega runtime."""

import re
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from site_builder.figures import figure_files
from site_builder.files import cached
from site_builder.locales import active_catalog
from site_builder.publish.contracts import Words
from site_builder.publish.joining import join_modules
from site_builder.resources import PACKAGE, STATIC

CSS_PADDING = re.compile(r"^\s*/\*.*?\*/\s*|^\s+", re.M | re.S)  # comments that start a line, and indentation


def page_script(figures: Iterable[str], extras: Iterable[Path] = ()) -> str:
    """The scripts of these figures, any extra modules, and the page's own, as one classic script."""
    return join_modules([*figure_files(figures, "script.js"), *extras, STATIC / "page" / "main.js"])


def script_words(script: str) -> Words | None:
    """The active language's translations of the messages that a script has, each as one string literal."""
    catalog = active_catalog()
    messages = {
        f"{context}\x04{english}" if context else english: list(forms)
        for (context, english), forms in catalog.translations.items()
        if all(f'"{text}"' in script or f"'{text}'" in script for text in (english, context or english))
    }
    return Words(messages, catalog.plural_table()) if messages else None


def page_styles(figures: Iterable[str] = ()) -> str:
    """The style sheets that every page has, in the order of their names, and then those of these figures."""
    shared = sorted([*STATIC.glob("styles/*.css"), *PACKAGE.glob("charts/**/*.css")], key=lambda path: path.name)
    css = "\n".join(path.read_text(encoding="utf-8") for path in [*shared, *figure_files(figures, "style.css")])
    return CSS_PADDING.sub("", css)


def runtime() -> str:
    """Vega, Vega-Lite and vega-embed as one script, under their licenses."""

    def make() -> str:
        # In a process of its own, since it holds the interpreter's lock and the charts can be compiled meanwhile.
        script = "import sys, vl_convert; sys.stdout.buffer.write(vl_convert.javascript_bundle().encode())"
        return subprocess.check_output([sys.executable, "-P", "-c", script]).decode()

    notices = (STATIC / "runtime-licenses.txt").read_text(encoding="utf-8")
    code = cached(f"runtime-{version('vl-convert-python')}.js", make)
    # The bundle declares thousands of names, which the function keeps out of the page's scope.
    return f"/*!\n{notices}*/\n(function () {{\n{code}\n}})();\n"
