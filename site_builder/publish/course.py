"""A course's front page."""

from site_builder.publish.assets import SiteAssets
from site_builder.publish.html import templates
from site_builder.publish.page import Page
from site_builder.publish.scripts import page_styles


def course_html(title: str, pages: dict[str, Page], assets: SiteAssets) -> bytes:
    styles = assets.address("styles.css", page_styles().encode())
    return templates().get_template("course.html").render(title=title, pages=pages, styles=styles).encode()
