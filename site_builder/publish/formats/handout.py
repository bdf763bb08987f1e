"""A lesson for print: each slide's text above its charts as SVG, the answers at the end, and no script."""

from dataclasses import dataclass
from functools import cache, partial
from string import ascii_lowercase

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup, escape

from site_builder.locales import gettext, in_language
from site_builder.publish.assets import InlineAssets, link_files
from site_builder.publish.formats.printed import number_ids, printed_figure, slide_state, worded
from site_builder.publish.html import inert, lesson_styles, templates
from site_builder.publish.page import Page, RenderedSlide
from site_builder.resources import STATIC


@dataclass(frozen=True)
class PrintedSlide:
    slide: RenderedSlide
    title: Markup
    body: Markup
    figures: list[Markup]
    answers: list[Markup]


def handout_html(page: Page) -> bytes:
    """The whole handout, as one file."""
    with in_language(page.lesson.language):
        return _handout_html(page)


def _handout_html(page: Page) -> bytes:
    # Slides share many figures, and drawing is the slow part.
    figure = cache(partial(printed_figure, page))
    printed: list[PrintedSlide] = []
    # An author pairs each slide with its figures. A bare table's slides repeat theirs only to keep them on the screen.
    is_generated, seen = page.lesson.folder is None, set[int]()
    for slide in page.slides:
        state, figures, seen = slide_state(page, slide), [], seen if is_generated else set()
        for tab in slide.tabs:
            # A map that stands beside each tab's figure is printed once.
            views = [page.views[index] for index in tab if index not in seen]
            seen.update(tab)
            narrow = sum(len(view.charts) == 1 for view in views) > 1
            figures += [figure(view, state, narrow and len(view.charts) == 1) for view in views]
        body = worded(link_files(slide.html, page.lesson, InlineAssets(), slide.place), page, state)
        for invitation in body.select("blockquote") if is_generated else ():
            invitation.extract()
        answers = _take_answers(body, len(printed) + 1)
        printed.append(PrintedSlide(slide, Markup(worded(slide.title, page, state)), Markup(body), figures, answers))
    styles = lesson_styles(page) + (STATIC / "handout.css").read_text(encoding="utf-8")
    html = templates().get_template("handout.html").render(page=page, printed=printed, styles=inert(styles))
    return number_ids(html).encode()


def _take_answers(body: BeautifulSoup, slide: int) -> list[Markup]:
    """Number the exercises, and take their answers out of the slide."""
    answers = []
    for index, exercise in enumerate(body.select(".question, .reveal"), 1):
        mark = Markup('<b class="mark">{}.{}</b> ').format(slide, index)
        if exercise.name == "details":
            summary = exercise.select("summary")[0].extract()
            answers.append(mark + Markup(exercise.decode_contents()))
            prompt = "" if summary.has_attr("data-usual") else f"{summary.decode_contents()} → "
            see = gettext("See answer {slide}.{number}.", slide=slide, number=index)
            pointer = f'<p class="note">{prompt}{escape(see)}</p>'
            exercise.replace_with(BeautifulSoup(pointer, "html.parser"))
        else:
            exercise.select("legend")[0].insert(0, BeautifulSoup(mark, "html.parser"))
            answers.append(mark + _take_choices(exercise))
    return answers


def _take_choices(question: Tag) -> Markup:
    choices = question.select("[data-right]")
    # Computed answers can coincide. As in the page, one of them stays: a right one if any.
    offered = set()
    for choice in sorted(choices, key=lambda choice: choice["data-right"] != "yes"):
        if (text := choice.select("button")[0].text) in offered:
            choice.extract()
        offered.add(text)
    answer = Markup()
    for letter, choice in zip(ascii_lowercase, question.select("[data-right]"), strict=False):
        feedback, button = choice.select(".feedback")[0].extract(), choice.select("button")[0]
        if choice.attrs.pop("data-right") == "yes":
            parts = (Markup(part.decode_contents()) for part in (button, feedback))
            answer += Markup("<p><strong>({}) {}</strong></p>{}").format(letter, *parts)
        button.unwrap()
    return answer or Markup("<p>{}</p>").format(gettext("None of the choices is right for this selection."))
