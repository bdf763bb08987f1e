"""A build from start to end: read and compute everything, then write."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from site_builder.analysis import Analysis
from site_builder.errors import InputError
from site_builder.files import printable, real_path
from site_builder.lessons import Lesson, Table, lesson_folders, read_lesson, table_lesson
from site_builder.locales import gettext, in_language
from site_builder.options import Format
from site_builder.publish.assets import InlineAssets
from site_builder.publish.formats.scorm import scorm_zip
from site_builder.publish.formats.site import Files, LessonFiles, course_lesson, course_site, lesson_site
from site_builder.publish.html import page_html
from site_builder.publish.page import Page, blank_page, compose
from site_builder.publish.writing import check_output, write_file, write_site
from site_builder.resources import CONTENT
from site_builder.tables import load

Analyze = Callable[[Table], Analysis]
SUFFIXES: dict[str, Format] = {".html": "html", ".htm": "html", ".zip": "scorm"}
# Other endings, as in v1.2 or notes.github.io, may be a folder's.
UNWRITTEN = "pdf doc docx odt rtf ppt pptx xls xlsx ods csv tsv txt md tex json xml png jpg jpeg svg gz ipynb".split()  # noqa: SIM905
FILE_NAMES = {"html": "index.html", "handout": "handout.html", "report": "report.html", "scorm": "scorm.zip"}


@dataclass(frozen=True)
class Built:
    pages: list[Page]
    output: Path
    opens_at: Path
    sizes: list[int]  # of each file


def analyze(table: Table, scheduler: str | None = None) -> Analysis:
    with in_language(table.language):
        return Analysis(load(table.source, table.options, scheduler), table.options)


def is_course(source: Path) -> bool:
    return source.is_dir() and not (source / "lesson.toml").exists()


def read_source(source: Path, flags: Mapping[str, object]) -> list[Lesson]:
    if is_course(source):
        return sorted((read_lesson(f, flags) for f in lesson_folders(source)), key=lambda lesson: lesson.settings.order)
    if source.name in ("lesson.toml", "slides.md"):
        raise InputError(f"{source}: this is part of a lesson. Name its folder, {source.parent}.")
    return [read_lesson(source, flags) if source.is_dir() else table_lesson(source, flags)]


def _analyses(lesson: Lesson, analyze: Analyze) -> dict[str, Analysis]:
    return {name: analyze(table) for name, table in lesson.tables.items()}


def make_page(lesson: Lesson, analyze: Analyze = analyze) -> Page:
    return compose(lesson, _analyses(lesson, analyze))


def lesson_flags(source: Path, flags: Mapping[str, object]) -> dict[str, object]:
    """A course's title is its front page's, not every lesson's."""
    return {key: value for key, value in flags.items() if not (key == "title" and is_course(source))}


def course_title(source: Path, flags: Mapping[str, object], language: str) -> str:
    if flags.get("title") or real_path(source) != real_path(CONTENT):
        return str(flags.get("title") or printable(real_path(source).name))
    with in_language(language):
        return gettext("Principal component analysis")


def site_files(
    source: Path, pages: list[Page], flags: Mapping[str, object], lesson_files: LessonFiles = course_lesson
) -> Files:
    if not is_course(source):
        return lesson_site(pages[0])
    named = {page.lesson.folder.name: page for page in pages if page.lesson.folder}
    return course_site(course_title(source, flags, pages[0].lesson.language), named, lesson_files)


def single_file(page: Page, kind: Format) -> bytes:
    if kind == "handout":
        from site_builder.publish.formats.handout import handout_html

        return handout_html(page)
    if kind == "report":
        from site_builder.report import report_html

        return report_html(page)
    return scorm_zip(page) if kind == "scorm" else page_html(page, InlineAssets())


def destination(output: Path, asked: Format | None, usual: Format | None, lessons: list[Lesson]) -> tuple[Format, Path]:
    """The format, and where it is safe to write it. `asked` beats the output's suffix, which beats `usual`."""
    by_suffix = SUFFIXES.get(output.suffix.lower())
    if output.suffix.lower()[1:] in UNWRITTEN and not output.is_dir():
        raise InputError(
            f"{output}: {output.suffix} files cannot be written. Name a folder, an .html file or a .zip file. "
            "For a PDF, print the page that --format report or --format handout makes."
        )
    # A handout and a report are .html files too.
    kind = asked or (usual if usual in ("handout", "report") and by_suffix == "html" else by_suffix) or usual or "site"
    if kind != "site" and not by_suffix:
        output /= FILE_NAMES[kind]
    elif by_suffix and (kind == "site" or (kind == "scorm") != (by_suffix == "scorm")):
        wanted = "a folder" if kind == "site" else f"a {Path(FILE_NAMES[kind]).suffix} file"
        raise InputError(f"{output}: the {kind} format writes {wanted}. Change the output's name or the format.")
    sources = [lesson.folder for lesson in lessons] + [
        f for one in lessons for t in one.tables.values() for f in t.files
    ]
    check_output(output, [source for source in sources if isinstance(source, Path)], kind == "site")
    return kind, output


def build(source: Path, output: Path | None, flags: Mapping[str, object], analyze: Analyze = analyze) -> Built:
    lessons = read_source(source, lesson_flags(source, flags))
    settings, course = lessons[0].settings, is_course(source)
    asked = settings.format if "format" in flags else None
    kind, output = destination(output or Path("_site"), asked, None if course else settings.format, lessons)
    if course and kind != "site":
        raise InputError(f"{source}: the {kind} format holds one lesson. Name one, such as {lessons[0].folder}.")

    # A report has no slides, so a lesson's are not worth rendering.
    make = blank_page if kind == "report" else compose
    pages = [make(lesson, _analyses(lesson, analyze)) for lesson in lessons]
    if kind == "site":
        files = site_files(source, pages, flags)
        write_site(output, files)
        return Built(pages, output, output / "index.html", [len(content) for content in files.values()])
    content = single_file(pages[0], kind)
    write_file(output, content)
    return Built(pages, output, output, [len(content)])
