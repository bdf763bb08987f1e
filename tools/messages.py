"""Print the template for a catalog: every message in the Python, the templates and the scripts. See `make messages`.

It is extracted afresh each time and never committed, so a new figure's words need no entry anywhere else.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from site_builder import locales
from site_builder.lessons.generated import DELIMITERS
from site_builder.resources import PACKAGE, ROOT, STATIC, TEMPLATES

KEYWORDS: dict[str, Any] = {
    "gettext": (1,),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
    "npgettext": ((1, "c"), 2, 3),
}
CALL = re.compile(r"""\bn?p?gettext\(\s*f?["'`](?!")""")
JINJA = "jinja2.ext:babel_extract"
DELIMITER_OPTIONS = [f"{kind}_{end}_string" for kind in ("block", "variable", "comment") for end in ("start", "end")]
EXTRACTORS: dict[str, tuple[str, dict[str, Any]]] = {
    ".py": ("python", {}),
    ".js": ("javascript", {"jsx": False, "parse_template_string": True}),
    ".html": (JINJA, {"silent": "false"}),
    ".md": (JINJA, {"silent": "false", **dict(zip(DELIMITER_OPTIONS, DELIMITERS, strict=True))}),
}
HEADER = """\
# The words of pca-explainer's pages.
#
# Keep each {slot} and each pair of tags, such as <b>…</b>, and put them where your language wants them.
# Everything else is plain text. A context with "…" gives the words around a counted noun, for its case.
#"""


class ExtractionError(Exception):
    """A message that a catalog would lack or confuse."""


def sources() -> Iterator[Path]:
    for path in sorted(path for top in (PACKAGE, STATIC, TEMPLATES) for path in top.rglob("*")):
        # The package's docstring has calls as examples.
        if path.suffix in EXTRACTORS and path != Path(locales.__file__):
            yield path


def add_messages(catalog: Catalog, path: Path, name: str) -> None:
    """Those of one file, which the catalog's references call `name`."""
    calls = len(CALL.findall(path.read_text(encoding="utf-8")))
    method, options = EXTRACTORS[path.suffix]
    found = extract_from_file(method, path, KEYWORDS, ["Translators:"], options, True) if calls else []
    if len(found) != calls:
        raise ExtractionError(
            f"{name}: {len(found)} of its {calls} messages can be extracted. Write each as a plain string, and move "
            "any call out of an f-string or another call's slots."
        )
    for line, english, comments, context in found:
        if (earlier := catalog.get(english, context)) and earlier.id != english:
            raise ExtractionError(f"{name}, line {line}: {english} has another plural elsewhere. Give one a context.")
        message = catalog.add(english, locations=[(name, line)], auto_comments=comments, context=context)
        message.flags.discard("python-format")  # Babel takes "95% of" for a slot


def template() -> Catalog:
    catalog = Catalog(project="pca-explainer", header_comment=HEADER, charset="utf-8")
    for path in sources():
        add_messages(catalog, path, path.relative_to(ROOT).as_posix())
    return catalog


if __name__ == "__main__":
    write_po(sys.stdout.buffer, template(), width=120)
