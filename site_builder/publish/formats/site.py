"""The files of a site: one lesson, or a course of them."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from urllib.parse import quote

from site_builder.analysis.results import results
from site_builder.publish.assets import SiteAssets
from site_builder.publish.formats.course import course_html
from site_builder.publish.html import Link, page_html
from site_builder.publish.page import Page

Files = dict[str, bytes]
LessonFiles = Callable[[str, Page, Link, Link | None], Files]


def _results(page: Page) -> bytes:
    return json.dumps(results(page.main), ensure_ascii=False, allow_nan=False).encode() + b"\n"


def lesson_site(page: Page, extras: Iterable[Path] = ()) -> Files:
    """One lesson's files by their paths. `extras` are more modules for its script."""
    assets = SiteAssets()
    html = page_html(page, assets, extras=extras)
    return {**assets.files, ".nojekyll": b"", "results.json": _results(page), "index.html": html}


def course_lesson(name: str, page: Page, course: Link, following: Link | None) -> Files:
    """The files of the lesson in a course's folder `name`, which links to the course and to the next lesson."""
    assets = SiteAssets("../")
    html = page_html(page, assets, course=course, following=following)
    return {**assets.files, f"{name}/results.json": _results(page), f"{name}/index.html": html}


def course_site(title: str, pages: dict[str, Page], lesson_files: LessonFiles = course_lesson) -> Files:
    """`pages` maps each lesson's folder name to its page, in the course's order."""
    links = [Link(page.lesson.title, f"../{quote(name)}/index.html") for name, page in pages.items()]
    files = {".nojekyll": b""}
    for (name, page), following in zip(pages.items(), [*links[1:], None], strict=True):
        files |= lesson_files(name, page, Link(title, "../index.html"), following)
    front = course_html(title, pages, SiteAssets("", files))
    return files | {"index.html": front}
