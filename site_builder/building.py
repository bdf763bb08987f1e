"""A build from start to end: read and compute everything, then write."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from site_builder.analysis import Analysis
from site_builder.errors import InputError
from site_builder.lessons import Lesson, Table, lesson_folders, read_lesson, table_lesson
from site_builder.options import Format
from site_builder.publish.assets import InlineAssets
from site_builder.publish.html import page_html
from site_builder.publish.page import Page, compose
from site_builder.publish.site import Files, course_site, lesson_site
from site_builder.publish.writing import check_output, write_file, write_site
from site_builder.resources import CONTENT
from site_builder.tables import load

Analyze = Callable[[Table], Analysis]
SUFFIXES: dict[str, Format] = {".html": "html", ".htm": "html", ".zip": "scorm"}


@dataclass(frozen=True)
class Built:
    pages: list[Page]
    output: Path
    opens_at: Path
    sizes: list[int]  # of each file


def analyze(table: Table, scheduler: str | None = None) -> Analysis:
    return Analysis(load(table.source, table.options, scheduler), table.options)


def is_course(source: Path) -> bool:
    return source.is_dir() and not (source / "lesson.toml").exists()


def read_source(source: Path, flags: Mapping[str, object]) -> list[Lesson]:
    if is_course(source):
        return sorted((read_lesson(f, flags) for f in lesson_folders(source)), key=lambda lesson: lesson.settings.order)
    if source.name in ("lesson.toml", "slides.md"):
        raise InputError(f"{source}: this is part of a lesson. Name its folder, {source.parent}.")
    return [read_lesson(source, flags) if source.is_dir() else table_lesson(source, flags)]


def make_page(lesson: Lesson, analyze: Analyze = analyze) -> Page:
    return compose(lesson, {name: analyze(table) for name, table in lesson.tables.items()})


def site_files(source: Path, pages: list[Page], title: str | None, extras: Sequence[Path] = ()) -> Files:
    if not is_course(source):
        return lesson_site(pages[0], extras)
    bundled = source.resolve() == CONTENT.resolve()
    title = title or ("Principal component analysis" if bundled else source.resolve().name)
    return course_site(title, {page.lesson.folder.name: page for page in pages if page.lesson.folder}, extras)


def single_file(page: Page, kind: Format) -> bytes:
    return page_html(page, InlineAssets())


def build(source: Path, output: Path | None, flags: Mapping[str, object], analyze: Analyze = analyze) -> Built:
    course = is_course(source)
    # A course's title is its front page's, not every lesson's.
    lessons = read_source(source, {key: value for key, value in flags.items() if not (course and key == "title")})
    asked = lessons[0].settings.format if not course or "format" in flags else None
    by_suffix = SUFFIXES.get(output.suffix.lower()) if output else None
    kind: Format = (asked if "format" in flags else by_suffix or asked) or "site"
    if course and kind != "site":
        raise InputError(f"{source}: the {kind} format holds one lesson. Name one, such as {lessons[0].folder}.")
    output = output or Path("_site")
    if kind != "site" and not by_suffix:
        output /= {"html": "index.html", "handout": "handout.html", "scorm": "scorm.zip"}[kind]
    tables = [table.source for lesson in lessons for table in lesson.tables.values()]
    check_output(output, [source, *(table for table in tables if isinstance(table, Path))], kind == "site")

    pages = [make_page(lesson, analyze) for lesson in lessons]
    if kind == "site":
        files = site_files(source, pages, str(flags.get("title") or ""))
        write_site(output, files)
        return Built(pages, output, output / "index.html", [len(content) for content in files.values()])
    content = single_file(pages[0], kind)
    write_file(output, content)
    return Built(pages, output, output, [len(content)])
