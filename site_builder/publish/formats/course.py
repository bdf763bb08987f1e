"""A course's front page: a card for each lesson, in order."""

from collections import Counter

from markupsafe import Markup

from site_builder.charts.svg import svg
from site_builder.locales import in_language
from site_builder.publish.assets import SiteAssets
from site_builder.publish.formats.covers import Picture, suitable_pictures
from site_builder.publish.html import templates
from site_builder.publish.page import Page
from site_builder.publish.scripts import page_styles


def course_html(title: str, pages: dict[str, Page], assets: SiteAssets) -> bytes:
    """The front page, in the first lesson's language.

    `pages` maps each lesson's folder name to its page. The front page's own files go in `assets`.
    """
    drawn: Counter[Picture] = Counter()
    pictures = {}
    for name, page in pages.items():
        if file := page.lesson.settings.picture:
            path = page.lesson.file(file, f"{page.lesson.folder}/lesson.toml, picture")
            pictures[name] = Markup('<img src="{}" alt="">').format(assets.address(path.name, path.read_bytes()))
        else:
            # The kind used least so far, so that lessons on like data still look different.
            picture = min(suitable_pictures(page), key=drawn.__getitem__)
            drawn[picture] += 1
            pictures[name] = svg(picture(page.main))
    styles = assets.address("styles.css", page_styles().encode())
    template = templates().get_template("course.html")
    language = next(iter(pages.values())).lesson.language
    with in_language(language):
        return template.render(title=title, language=language, pages=pages, pictures=pictures, styles=styles).encode()
