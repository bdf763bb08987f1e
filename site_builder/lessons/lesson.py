"""`lesson.toml`: which tables a lesson uses, and with which options."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from site_builder.errors import InputError
from site_builder.files import printable, read_text, real_path
from site_builder.locales import gettext, in_language
from site_builder.options import Options, Settings, convert
from site_builder.tables import Source
from site_builder.tables.options import OTHER_TABLES
from site_builder.tables.sources import as_source

MAIN = "main"
# What a further table takes from the top level. The rest names the main table's columns.
INHERITED = ("scaling", "components", "method", "no_rows", "version")


@dataclass(frozen=True, eq=False)
class Table:
    source: Source
    options: Options
    language: str = "en"  # its lesson's

    @property
    def files(self) -> list[Path]:
        """The paths or patterns that reading it opens."""
        sources = [self.source, *(as_source(getattr(self.options, key)) for key in OTHER_TABLES)]
        return [source for source in sources if isinstance(source, Path)]


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    settings: Settings
    tables: dict[str, Table]  # the main one first
    folder: Path | None  # None for a bare table, whose slides are written from its results

    @property
    def language(self) -> str:
        return self.settings.language

    def file(self, name: str, place: str) -> Path:
        """A file that will be published, and so must be the lesson's own."""
        folder = real_path(self.folder or Path())
        path = real_path(folder / name)
        if not path.is_relative_to(folder):
            raise InputError(f'{place}: "{name}" is outside the lesson folder. Copy it into {self.folder or "."}.')
        if not path.is_file():
            raise InputError(f'{place}: there is no file "{name}" in {self.folder or "."}. Check the name.')
        return path


def table_lesson(source: Source, flags: Mapping[str, object]) -> Lesson:
    settings = convert(flags, Settings, "Options")
    name = re.sub(r"[_\s*?]+", " ", Path(source.name.removesuffix(".gz")).stem) if isinstance(source, Path) else ""
    name = printable(name).strip(" -")
    with in_language(settings.language):
        # Translators: A page's title. The slot is the name of the table's file.
        title = gettext("A PCA of {table}", table=name) if name else gettext("A PCA of the table")
    return Lesson(settings.title or title, settings, {MAIN: Table(source, settings, settings.language)}, None)


def lesson_folders(course: Path) -> list[Path]:
    folders = sorted(path.parent for path in course.glob("*/lesson.toml"))
    if not folders:
        raise InputError(
            f"{course}: there is no lesson.toml in this folder or in its subfolders. "
            "Name a table file, or start a lesson with `pca-explainer new DIR --data TABLE`."
        )
    return folders


def read_lesson(folder: Path, flags: Mapping[str, object]) -> Lesson:
    path = folder / "lesson.toml"
    text = read_text(path)
    try:
        keys = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        mixed = re.search(r"^data\s*=", text, re.M) and "[data." in text
        fix = 'With further tables, name the first as data.main = "FILE".' if mixed else "Text needs straight quotes."
        raise InputError(f"{path}: {error}. {fix}") from None
    data = keys.pop("data", None)
    keys.setdefault("version", 1)
    entries = {MAIN: data} if isinstance(data, str) else data
    if not isinstance(entries, dict) or not entries:
        raise InputError(f'{path}: it names no table. Add a line such as data = "table.csv" above any [section].')

    tables: dict[str, Table] = {}
    for name, entry in entries.items():
        own = dict(entry) if isinstance(entry, dict) else {"file": entry}
        file = own.pop("file", None)
        if not isinstance(file, str):
            raise InputError(f'{path}: [data.{name}] names no table. Add a line such as file = "table.csv".')
        _check(own, Options, path, text)
        own = _from_folder(own, folder)
        if not tables:
            _check(keys, Settings, path, text)
            settings = convert({**_from_folder(keys, folder), **own, **flags}, Settings, "Options")
            options: Options = settings
        else:
            overriding = {key: flags[key] for key in INHERITED if key in flags}
            inherited = {key: getattr(settings, key) for key in INHERITED}
            options = convert({**inherited, **own, **overriding}, Options, "Options")
        tables[name] = Table(folder / file, options, settings.language)
    return Lesson(settings.title or printable(real_path(folder).name), settings, tables, folder)


def _from_folder(keys: Mapping[str, object], folder: Path) -> dict[str, object]:
    """A key's path starts at the lesson's folder, and a flag's at the working one."""
    return {key: folder / str(value) if key in OTHER_TABLES else value for key, value in keys.items()}


def _check(keys: Mapping[str, object], kind: type[Options], path: Path, text: str) -> None:
    """Check one key at a time, so that a message can give its line."""
    for key, value in keys.items():
        found = re.search(rf"^[ \t]*\[?{re.escape(key)}\b", text, re.M)
        line = text.count("\n", 0, found.start()) + 1 if found else 1
        convert({key: value}, kind, f"{path}, line {line}")
