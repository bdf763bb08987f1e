"""The files of a site: one lesson, or a course of them."""

import json
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import quote

from site_builder.analysis.results import results
from site_builder.publish.assets import SiteAssets
from site_builder.publish.course import course_html
from site_builder.publish.html import Link, page_html
from site_builder.publish.page import Page

Files = dict[str, bytes]


def _results(page: Page) -> bytes:
    return json.dumps(results(page.main), ensure_ascii=False, allow_nan=False).encode() + b"\n"


def lesson_site(page: Page, extras: Iterable[Path] = ()) -> Files:
    assets = SiteAssets()
    html = page_html(page, assets, extras=extras)
    return {**assets.files, ".nojekyll": b"", "results.json": _results(page), "index.html": html}


def course_site(title: str, pages: dict[str, Page]) -> Files:
    """`pages` maps each lesson's folder name to its page, in the course's order."""
    assets = SiteAssets("../")
    links = [Link(page.lesson.title, f"../{quote(name)}/index.html") for name, page in pages.items()]
    files = {".nojekyll": b""}
    for (name, page), following in zip(pages.items(), [*links[1:], None], strict=True):
        files[f"{name}/results.json"] = _results(page)
        course = Link(title, "../index.html")
        files[f"{name}/index.html"] = page_html(page, assets, course=course, following=following)
    files["index.html"] = course_html(title, pages, SiteAssets("", assets.files))
    return assets.files | files
