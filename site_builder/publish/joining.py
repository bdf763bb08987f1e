"""JavaScript modules as one classic script, since a page opened from a file cannot import.

Each module keeps a scope of its own. Only these forms are joined, each starting a line, and any other stops the build:

    import "./file.js";
    import { name, other as alias } from "#static/core/file.js";
    export const name    export class Name    export function name    export async function name
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from site_builder.resources import PACKAGE, STATIC

# A wheel holds static/ elsewhere than a checkout does, so no relative path leads there. As in package.json's "imports".
ALIASES = {"#static/": STATIC, "#charts/": PACKAGE / "charts"}

NAME = r"[A-Za-z_$][\w$]*"
LEADING_COMMENT = re.compile(r"^ *(?://[^\n]*\n|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/\n?)", re.M)
IMPORT = re.compile(r'^import (?:\{([^}]*)\} from )?"([^"]+)";\n', re.M)
BINDING = re.compile(rf"({NAME})(?: as ({NAME}))?")
DECLARATION = re.compile(rf"^(export )?(?:async )?(?:function|class|const|let) ({NAME})", re.M)
EXPORT = re.compile(rf"^export (?=(?:async function|function|class|const) {NAME})", re.M)
MODULE_SYNTAX = re.compile(r"^ *(?:import|export)\b(?!:).*|\bimport(?: *\(|\.meta\b).*", re.M)
STATEMENT_START = re.compile(r"\n(?=[^\s)\]}])")


class JoinError(Exception):
    """A module that would not work in the joined script."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path}: {fault}")


@dataclass(frozen=True)
class Module:
    imports: list[tuple[Path, dict[str, str]]]  # each module, with {name here: name there}
    exports: list[str]
    body: str


def join_modules(entries: Iterable[Path]) -> str:
    """One script that runs these modules in order, each after those that it imports."""
    joined: dict[Path, tuple[str, Module]] = {}  # each with the variable that holds its exports
    parts = []

    def add(path: Path, importers: tuple[Path, ...]) -> None:
        if path in importers:
            raise JoinError(path, f"it imports itself, by way of {importers[-1].name}. Break the cycle.")
        if path in joined:
            return
        module, bindings = _parse(path, path.read_text(encoding="utf-8")), ""
        for source, names in module.imports:
            add(source, (*importers, path))
            variable, imported = joined[source]
            if missing := [name for name in names.values() if name not in imported.exports]:
                raise JoinError(path, f"{source.name} does not export {missing[0]}.")
            if names:
                pattern = ",".join(here if here == there else f"{there}:{here}" for here, there in names.items())
                bindings += f"const {{{pattern}}} = {variable};\n"
        variable = f"${len(joined)}"
        joined[path] = variable, module
        parts.append(
            f"const {variable} = (() => {{\n{bindings}{module.body}return {{{','.join(module.exports)}}};\n}})();\n"
        )

    for entry in entries:
        add(entry.resolve(), ())
    return f'(() => {{\n"use strict";\n{"".join(parts)}}})();\n'


@cache  # a course's pages share most modules
def _parse(path: Path, text: str) -> Module:
    code = LEADING_COMMENT.sub("", text.rstrip() + "\n")
    imports = [(_resolve(source, path), _bindings(names, path)) for names, source in IMPORT.findall(code)]
    declared = DECLARATION.findall(code)
    body = EXPORT.sub("", IMPORT.sub("", code))
    _check(body, path)
    names = Counter([name for _, name in declared] + [here for _, bindings in imports for here, _ in bindings])
    if repeated := [name for name, count in names.items() if count > 1]:
        raise JoinError(path, f"{repeated[0]} is declared twice. Rename one.")
    lines = "".join(f"{line.lstrip()}\n" for line in body.split("\n") if line.strip())
    return Module(
        [(source, dict(bindings)) for source, bindings in imports], [name for export, name in declared if export], lines
    )


def _check(body: str, path: Path) -> None:
    if ("import" in body or "export" in body) and (found := MODULE_SYNTAX.search(body)):
        raise JoinError(path, f'"{found[0].strip()}" cannot be joined. See the forms in {Path(__file__).name}.')
    for statement in STATEMENT_START.split(body):
        if "await" in statement and (found := re.search(r"\b(?:async|await)\b", statement)) and found[0] == "await":
            raise JoinError(path, "a classic script cannot await outside an async function.")
    # Comments and indentation are dropped line by line, which would change such a string.
    for line in body.split("\n"):
        if line.count("`") % 2 or line.endswith("\\"):
            raise JoinError(path, f'the string in "{line.strip()}" must end on its own line. Write \\n for a line end.')


def _bindings(names: str, path: Path) -> list[tuple[str, str]]:
    """Each import's name here, and in the module that it comes from."""
    bindings = []
    for text in filter(None, map(str.strip, names.split(","))):
        if not (binding := BINDING.fullmatch(text)):
            raise JoinError(path, f'"{text}" is not a name to import.')
        bindings.append((binding[2] or binding[1], binding[1]))
    return bindings


def _resolve(source: str, importer: Path) -> Path:
    starts = {"./": importer.parent, "../": importer.parent.parent, **ALIASES}
    for start, folder in starts.items():
        if source.startswith(start) and (path := folder / source.removeprefix(start)).is_file():
            return path.resolve()
    raise JoinError(importer, f'there is no module "{source}". A path starts with one of {", ".join(starts)}.')
