"""The main table's results as one printable file, in the order of a results section. It has no lesson and no script."""

from dataclasses import dataclass

from markupsafe import Markup

from site_builder.charts.plane import Plane
from site_builder.lessons import split_slides
from site_builder.lessons.generated import report_sections
from site_builder.locales import in_language
from site_builder.publish.formats.printed import number_ids, slide_state, worded
from site_builder.publish.html import inert, templates
from site_builder.publish.page import Page, RenderedSlide, blank_page, render_slide
from site_builder.report.exhibits import EXHIBITS, Exhibit
from site_builder.resources import STATIC


@dataclass(frozen=True)
class Section:
    id: str
    title: Markup
    body: Markup
    exhibits: list[Exhibit]


def report_html(lesson_page: Page) -> bytes:
    """Only the page's title and analysis are used: the report has sections of its own in place of its slides."""
    page = blank_page(lesson_page.lesson, lesson_page.analyses)
    with in_language(page.lesson.language):
        slides = split_slides(report_sections(page.main), "the report")
        sections = [_section(page, render_slide(page, slide)) for slide in slides]
        styles = "\n".join((STATIC / name).read_text(encoding="utf-8") for name in ("styles/theme.css", "report.css"))
        html = templates().get_template("report.html").render(page=page, sections=sections, styles=inert(styles))
    return number_ids(html).encode()


def _section(page: Page, slide: RenderedSlide) -> Section:
    state = slide_state(page, slide)
    plane = Plane(page.main, page.main.opening, looks=state.looks)
    view = page.views[slide.tabs[0][0]] if slide.tabs else None
    exhibits = [*EXHIBITS[slide.id](plane, view)] if slide.id in EXHIBITS else []
    return Section(slide.id, slide.title, Markup(worded(slide.html, page, state)), exhibits)
