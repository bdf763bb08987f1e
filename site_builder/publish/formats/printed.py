"""Text and figures as they stand with no script: static HTML and SVG, for one state and one size."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup
from msgspec import UNSET, to_builtins
from msgspec.structs import replace
from vl_convert import vega_to_svg

from site_builder.charts.coloring import NONE, Looks, opening_color
from site_builder.charts.contracts import fields_of, to_json
from site_builder.charts.figure import View
from site_builder.charts.plane import Plane
from site_builder.charts.svg import svg
from site_builder.figures import figure_specs, printed_form
from site_builder.locales import gettext
from site_builder.publish.formats.placing import placed_names
from site_builder.publish.html import figure_html, templates
from site_builder.publish.page import Page, RenderedSlide
from site_builder.text.findings import Findings
from site_builder.text.live import Sentence

Size = tuple[int, int]  # a chart's width and greatest height, in pixels
# A4 and US Letter paper hold one wide figure, or two narrow ones.
WIDE, NARROW = (640, 440), (310, 400)
CONTROLS = "button, select, label, input, .segmented, .on-screen"
FILLED_BY_SCRIPT = "div:not([data-chart]), tbody, ol, [data-readout], .value, .steady"


@dataclass(frozen=True)
class PrintedState:
    table: str
    selection: int
    axes: tuple[int, int] = (0, 1)
    flips: tuple[int, ...] = ()
    ellipses: bool = False
    looks: Looks | None = None  # by default, colored by the label


def slide_state(page: Page, slide: RenderedSlide) -> PrintedState:
    """What a slide shows to a reader who has changed nothing."""
    own = slide.state
    across, up = own.axes or (0, 1)
    color = opening_color(page.analyses[slide.table]) if own.color is UNSET else own.color
    looks = Looks(color, NONE if own.shape is UNSET else own.shape, bool(own.centers))
    return PrintedState(slide.table, slide.selection, (across, up), tuple(own.flips or ()), bool(own.ellipses), looks)


def worded(html: str, page: Page, state: PrintedState) -> BeautifulSoup:
    """What the page would show: live text for the slide's flips, and nothing that is hidden."""
    soup, live = BeautifulSoup(html, "html.parser"), page.renderers[state.table].live

    def wording(element: Tag, attribute: str) -> str:
        return live.wording(int(str(element.attrs.pop(attribute))), state.selection, state.flips)

    for element in soup.select("[data-live]"):
        element.string = wording(element, "data-live")
    analysis = page.analyses[state.table]
    findings = Findings(analysis, analysis.selections[state.selection], state.axes, state.flips)
    for element in soup.select("[data-sentence]"):
        sentence = Sentence(str(element["data-sentence"]), str(element.get("data-component", "")))
        element.clear()
        element.append(BeautifulSoup(findings.html(sentence), "html.parser"))
    for element in soup.select("[data-right-when]"):
        element["data-right"] = wording(element, "data-right-when")
    for element in soup.select("[data-when]"):
        element["hidden"] = ""
        if wording(element, "data-when") == element["data-is"]:
            del element["hidden"]
    for element in soup.select("script, [hidden]"):
        element.extract()
    return soup


def printed_figure(page: Page, view: View, state: PrintedState, narrow: bool, size: Size | None = None) -> Markup:
    """A figure's card, with its legend and description. Pass the finished document through `number_ids`."""
    analysis = page.analyses[state.table]
    plane = Plane(analysis, analysis.selections[state.selection], state.axes, state.flips, state.looks)
    form = printed_form(view.name)
    soup = worded(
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
    size = size or (NARROW if narrow or len(view.charts) > 1 else WIDE)
    legend = printed_legend(view, plane) if view.charts or form.stills else ""
    html = str(figure).replace("</figcaption>", f"</figcaption>{legend}{still_html(view, plane)}")
    return Markup(re.sub("\0(.*?)\0", lambda name: printed_chart(view, name[1], plane, state.ellipses, size), html))


def printed_legend(view: View, plane: Plane) -> str:
    """The key to the colors and shapes that the figure draws, if it draws any."""
    analysis, parts = plane.analysis, vars(templates().get_template("parts.html").module)
    if view.figure.legend == "choice" and (analysis.dataset.drawn or plane.looks.centers):
        return "".join(map(parts["printed_legend"], plane.coloring.legends))
    return str(parts["legend"](analysis)) if view.figure.legend == "label" and analysis.dataset.label else ""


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


def printed_chart(view: View, chart: str, plane: Plane, ellipses: bool, size: Size) -> str:
    """The Vega that the page runs, which is compiled already and leaves the legend to the HTML."""
    vega = figure_specs(view.name, chart).vega
    values = fields_of(replace(plane.params(), show_ellipses=ellipses)) | fields_of(view.content.params)
    values["onPaper"] = True
    datasets = to_builtins(plane.datasets([data["name"] for data in vega["data"]])) | fields_of(view.content.datasets)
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
    if names := placed_names(plane, spec):
        spec["signals"] = [s | {"value": names} if s["name"] == "placedNames" else s for s in spec["signals"]]
    drawn = vega_to_svg(to_json(spec), allowed_base_urls=[])
    # A hundredth of a pixel is finer than any printer, and halves the file.
    drawn = re.sub(r' (?:d|transform)="[^"]*"', lambda found: re.sub(r"(\.\d\d)\d+(?![\de])", r"\1", found[0]), drawn)
    return drawn.replace("<svg ", '<svg aria-hidden="true" ', 1)


def number_ids(html: str) -> str:
    """Vega numbers clip paths and gradients by its own count, which a chart that is shown twice would repeat."""
    charts = count()

    def renamed(drawn: re.Match[str]) -> str:
        chart, text = next(charts), drawn[0]
        for index, name in enumerate(re.findall(r' id="([\w-]+)"', text)):
            new = f"chart{chart}-{index}"
            text = text.replace(f' id="{name}"', f' id="{new}"').replace(f'"url(#{name})"', f'"url(#{new})"')
        return text

    return re.sub(r'<svg aria-hidden="true" .*?</svg>', renamed, html, flags=re.S)
