"""Builds of one source that keep whatever an edit has not touched."""

import glob
import os
from collections.abc import Mapping
from pathlib import Path

from site_builder.analysis import Analysis
from site_builder.building import analyze, lesson_flags, make_page, read_source, site_files
from site_builder.files import real_path
from site_builder.lessons import Lesson, Table
from site_builder.options import Options
from site_builder.publish.formats.site import Files, course_lesson
from site_builder.publish.html import Link
from site_builder.publish.page import Page

UNWATCHED = (".", "_site", "node_modules", "__pycache__")


def table_files(source: Path) -> list[Path]:
    if source.exists():
        return [source]
    return sorted(map(Path, glob.glob(str(source), recursive=True)))  # noqa: PTH207 (the pattern may be absolute)


def _tree(top: Path) -> list[Path]:
    """A folder and those inside it."""
    found = []
    for folder, inner, _ in os.walk(top):
        inner[:] = [name for name in inner if not name.startswith(UNWATCHED)]
        found.append(Path(folder))
    return found


def _stamps(paths: list[Path]) -> list[tuple[Path, int, int]]:
    return [(path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths if path.is_file()]


def _table_key(table: Table) -> str:
    options = [getattr(table.options, key) for key in Options.__struct_fields__]
    return repr((table.source, [_stamps(table_files(file)) for file in table.files], options, table.language))


def _lesson_key(lesson: Lesson) -> str:
    files = [path for folder in _tree(lesson.folder) for path in sorted(folder.iterdir())] if lesson.folder else []
    return repr((_stamps(files), [_table_key(table) for table in lesson.tables.values()]))


class Builder:
    def __init__(self, source: Path, flags: Mapping[str, object], scheduler: str | None = None) -> None:
        self.source, self.flags, self.scheduler = source, flags, scheduler
        self.tables = [] if source.is_dir() else [real_path(source)]  # paths or patterns
        self.analyses: dict[str, Analysis] = {}
        self.pages: dict[str, Page] = {}
        self.published: dict[str, tuple[Page, Link | None, Files]] = {}  # a course's lessons, by name

    def build(self) -> Files:
        lessons = read_source(self.source, lesson_flags(self.source, self.flags))
        tables = [table for lesson in lessons for table in lesson.tables.values()]
        self.tables = [real_path(file) for table in tables for file in table.files]
        self.analyses = {key: self.analyses[key] for key in map(_table_key, tables) if key in self.analyses}
        self.pages = {
            key: self.pages.get(key) or make_page(lesson, self._analyze)
            for key, lesson in zip(map(_lesson_key, lessons), lessons, strict=True)
        }
        return site_files(self.source, list(self.pages.values()), self.flags, self._course_lesson)

    def _course_lesson(self, name: str, page: Page, course: Link, following: Link | None) -> Files:
        last = self.published.get(name)
        if not last or last[0] is not page or last[1] != following:
            self.published[name] = page, following, course_lesson(name, page, course, following)
        return self.published[name][2]

    def _analyze(self, table: Table) -> Analysis:
        key = _table_key(table)
        if key not in self.analyses:
            self.analyses[key] = analyze(table, self.scheduler)
        return self.analyses[key]

    def folders(self) -> set[Path]:
        """Those in which a save can change the site."""
        paths = [path for table in self.tables for path in (table, *table_files(table))]
        nearest = {next(folder for folder in path.parents if folder.is_dir()) for path in paths}
        return {*_tree(real_path(self.source)), *nearest} or {Path.cwd()}

    def depends_on(self, path: Path) -> bool:
        is_table = any(table.is_relative_to(path) or path.match(str(table)) for table in self.tables)
        return is_table or path.is_relative_to(real_path(self.source))
