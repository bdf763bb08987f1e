"""A lesson for print: each slide's text above its charts as SVG, the answers at the end, and no script."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from string import ascii_lowercase

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup, escape
from msgspec.structs import replace
from vl_convert import vega_to_svg

from site_builder.charts.contracts import fields_of, to_json
from site_builder.charts.figure import View
from site_builder.charts.plane import Plane
from site_builder.charts.svg import svg
from site_builder.figures import figure_specs, printed_form
from site_builder.locales import gettext, in_language
from site_builder.publish.assets import InlineAssets, link_files
from site_builder.publish.html import figure_html, inert, lesson_styles, templates
from site_builder.publish.page import Page, RenderedSlide
from site_builder.resources import STATIC

# The width and the greatest height, in pixels. A4 and US Letter paper hold one wide figure, or two narrow ones.
WIDE, NARROW = (640, 440), (310, 400)
CONTROLS = "button, select, label, input, .segmented, .on-screen"
FILLED_BY_SCRIPT = "div:not([data-chart]), tbody, ol, [data-readout], .value, .steady"


@dataclass(frozen=True)
class PrintedState:
    table: str
    selection: int
    axes: tuple[int, int]
    flips: tuple[int, ...]
    ellipses: bool


@dataclass(frozen=True)
class PrintedSlide:
    slide: RenderedSlide
    title: Markup
    body: Markup
    figures: list[Markup]
    legend: bool
    answers: list[Markup]


def handout_html(page: Page) -> bytes:
    """The whole handout, as one file."""
    with in_language(page.lesson.language):
        return _handout_html(page)


def _handout_html(page: Page) -> bytes:
    # Slides share many figures, and drawing is the slow part.
    figure = cache(partial(_figure, page))
    printed: list[PrintedSlide] = []
    for slide in page.slides:
        own = slide.state
        across, up = own.axes or (0, 1)
        state = PrintedState(slide.table, slide.selection, (across, up), tuple(own.flips or ()), bool(own.ellipses))
        figures, legend = [], False
        for tab in slide.tabs:
            views = [page.views[index] for index in tab]
            narrow = sum(len(view.charts) == 1 for view in views) > 1
            figures += [figure(view, state, narrow and len(view.charts) == 1) for view in views]
            legend |= any(view.figure.legend and bool(view.charts) for view in views)
        body = _worded(link_files(slide.html, page.lesson, InlineAssets(), slide.place), page, state)
        answers = _take_answers(body, len(printed) + 1)
        printed.append(
            PrintedSlide(slide, Markup(_worded(slide.title, page, state)), Markup(body), figures, legend, answers)
        )
    styles = lesson_styles(page) + (STATIC / "handout.css").read_text(encoding="utf-8")
    html = templates().get_template("handout.html").render(page=page, printed=printed, styles=inert(styles))
    return _number_ids(html).encode()


def _worded(html: str, page: Page, state: PrintedState) -> BeautifulSoup:
    """What the page would show: live text for the slide's flips, and nothing that is hidden."""
    soup, live = BeautifulSoup(html, "html.parser"), page.renderers[state.table].live

    def wording(element: Tag, attribute: str) -> str:
        return live.wording(int(str(element.attrs.pop(attribute))), state.selection, state.flips)

    for element in soup.select("[data-live]"):
        element.string = wording(element, "data-live")
    for element in soup.select("[data-right-when]"):
        element["data-right"] = wording(element, "data-right-when")
    for element in soup.select("[data-when]"):
        element["hidden"] = ""
        if wording(element, "data-when") == element["data-is"]:
            del element["hidden"]
    for element in soup.select("script, [hidden]"):
        element.extract()
    return soup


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


def _figure(page: Page, view: View, state: PrintedState, narrow: bool) -> Markup:
    analysis = page.analyses[state.table]
    plane = Plane(analysis, analysis.selections[state.selection], state.axes, state.flips)
    form = printed_form(view.name)
    soup = _worded(
        figure_html(page, view, state.selection, form.lines(view.content, plane) if form.lines else None), page, state
    )
    figure, body = soup.select("figure")[0], soup.select(".figure-body")[0]
    _replace_controls(figure, fields_of(view.content.params))
    unfilled = [hole for hole in body.select(FILLED_BY_SCRIPT) if not hole.text.strip() and not hole.find()]
    if unfilled and not view.charts:
        for part in figure.select(".figure-body, .figure-note, .figure-tools"):
            part.extract()
    for hole in unfilled:
        hole.extract()
    description = figure.select(".figure-description")[0].extract()
    description.name, description["class"] = "p", "note"
    figure.append(description)
    figure["class"] = "narrow" if narrow else "wide"

    # The SVG goes in as text, since an HTML parser would lowercase its attributes.
    for place in figure.select("[data-chart]"):
        place.string = f"\0{place['data-chart']}\0"
    size = NARROW if narrow or len(view.charts) > 1 else WIDE
    html = str(figure).replace("</figcaption>", f"</figcaption>{still_html(view, plane)}")
    return Markup(re.sub("\0(.*?)\0", lambda name: _chart(view, name[1], plane, state.ellipses, size), html))


def still_html(view: View, plane: Plane) -> Markup:
    """The pictures of a figure's printed form; empty for one that has none."""
    stills = printed_form(view.name).stills
    if not stills:
        return Markup()
    return Markup('<div class="stills">{}</div>').format(Markup().join(map(svg, stills(view.content, plane))))


def _replace_controls(figure: Tag, params: Mapping[str, object]) -> None:
    """Of a switch or a list, print the choice that the chart shows. Other controls go."""
    for control in figure.select(".segmented, select[data-param]"):
        for choice in control.select("button[data-param], option"):
            if str(params.get(str(choice.get("data-param", control.get("data-param"))))) == choice.get("value"):
                label = control.find_parent("label")
                key = Tag(name="span", attrs={"class": "key"})
                name = next(label.strings).strip() if label else control.get("aria-label")
                # Translators: A label, and what it stands before. Only the punctuation may differ.
                key.string = gettext("{name}: {value}", name=name, value=choice.text)
                (label or control).replace_with(key)
    for control in figure.select(CONTROLS):
        control.extract()


def _chart(view: View, chart: str, plane: Plane, ellipses: bool, size: tuple[int, int]) -> str:
    """The Vega that the page runs, which is compiled already and leaves the legend to the HTML."""
    vega = figure_specs(view.name, chart).vega
    values = fields_of(replace(plane.params(), show_ellipses=ellipses)) | fields_of(view.content.params)
    values["onPaper"] = True
    datasets = plane.datasets([data["name"] for data in vega["data"]]) | fields_of(view.content.datasets)
    padding = vega["padding"]
    # The chart works out the height that suits its content, as it does for a saved image.
    height = {"name": "height", "update": f"round(min(idealHeight, {size[1] - padding['top'] - padding['bottom']}))"}
    signals = [s | {"value": values[s["name"]]} if s["name"] in values else s for s in vega["signals"]]
    spec = vega | {
        "width": size[0] - padding["left"] - padding["right"],
        "signals": [*signals, height],
        "data": [
            data | {"values": datasets[data["name"]]} if data["name"] in datasets else data for data in vega["data"]
        ],
    }
    drawn = vega_to_svg(to_json(spec), allowed_base_urls=[])
    # A hundredth of a pixel is finer than any printer, and halves the file.
    drawn = re.sub(r' (?:d|transform)="[^"]*"', lambda found: re.sub(r"(\.\d\d)\d+(?![\de])", r"\1", found[0]), drawn)
    return drawn.replace("<svg ", '<svg aria-hidden="true" ', 1)


def _number_ids(html: str) -> str:
    """Vega numbers clip paths and gradients by its own count, which a chart that is shown twice would repeat."""
    charts = count()

    def renamed(drawn: re.Match[str]) -> str:
        chart, text = next(charts), drawn[0]
        for index, name in enumerate(re.findall(r' id="([\w-]+)"', text)):
            new = f"chart{chart}-{index}"
            text = text.replace(f' id="{name}"', f' id="{new}"').replace(f'"url(#{name})"', f'"url(#{new})"')
        return text

    return re.sub(r'<svg aria-hidden="true" .*?</svg>', renamed, html, flags=re.S)
