"""A lesson and its analyses become a Page: rendered slides and figures, not yet in any format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Annotated, Literal, get_args

from markupsafe import Markup
from msgspec import UNSET, Meta, Struct

from site_builder.analysis import Analysis
from site_builder.charts.coloring import color_named, shape_named
from site_builder.charts.figure import View, check_needs
from site_builder.errors import InputError, suggest
from site_builder.figures import find_figure
from site_builder.files import read_text
from site_builder.lessons import Lesson, Slide, split_slides
from site_builder.lessons.generated import explore_slide, generated_slides
from site_builder.locales import in_language
from site_builder.options import convert
from site_builder.pca import Scaling
from site_builder.publish.contracts import Controls, SlideState
from site_builder.text.live import per_scaling
from site_builder.text.render import Renderer

PANEL_CONTROLS = ("features", "scaling", "axes", "ellipses")
CONTROLS = (*PANEL_CONTROLS, "color", "search")
PANEL_STATES: tuple[Controls, ...] = get_args(Controls)


class SlideAttributes(Struct, kw_only=True, frozen=True):
    """The attributes that any slide takes. The others are its figures' options."""

    figure: str = ""
    data: str | None = None
    features: str | None = None
    scaling: Scaling | None = None
    axes: Annotated[str, Meta(pattern=r"^[1-9]\d*[, ]+[1-9]\d*$")] | None = None
    flip: Annotated[str, Meta(pattern=r"^[1-9]\d*([, ]+[1-9]\d*)*$")] | None = None
    ellipses: bool | None = None
    color: str | None = None
    shape: str | None = None
    centers: bool | None = None
    controls: str = ""
    layout: Literal["rows", "columns", "wide"] = "rows"


@dataclass(frozen=True)
class RenderedSlide:
    id: str
    title: Markup
    html: Markup
    table: str
    tabs: list[list[int]]  # indices into Page.views
    state: SlideState
    selection: int  # what it shows to a reader who has changed nothing
    controls: Controls
    without: list[str]  # the controls that it hides
    layout: str
    place: str


@dataclass
class Page:
    lesson: Lesson
    analyses: Mapping[str, Analysis]
    renderers: Mapping[str, Renderer]
    slides: list[RenderedSlide] = field(default_factory=list)
    views: list[View] = field(default_factory=list)
    _described: dict[tuple[View, int], Markup] = field(default_factory=dict)

    @property
    def main(self) -> Analysis:
        return next(iter(self.analyses.values()))

    def description(self, view: View, selection: int) -> Markup:
        """A figure in words, as they stand for one selection until the page's script runs."""
        if isinstance(own := view.content.description, str):
            return Markup(escape(own))
        if own:
            live = per_scaling(self.analyses[view.table], own)
            return Markup(self.renderers[view.table].printed(live, selection))
        if (view, selection) not in self._described:
            text = view.figure.describe(self.analyses[view.table]) if view.figure.describe else ""
            self._described[view, selection] = Markup(self.renderers[view.table].inline(text, view.name, 1, selection))
        return self._described[view, selection]


def blank_page(lesson: Lesson, analyses: Mapping[str, Analysis]) -> Page:
    """With no slides yet. `analyses` has the lesson's tables by name, the main one first."""
    return Page(lesson, analyses, {name: Renderer(analysis) for name, analysis in analyses.items()})


def compose(lesson: Lesson, analyses: Mapping[str, Analysis]) -> Page:
    """Render a lesson's slides and prepare their figures."""
    page = blank_page(lesson, analyses)
    path = lesson.folder / "slides.md" if lesson.folder else None
    with in_language(lesson.language):
        text = read_text(path) if path else generated_slides(page.main)
        slides = split_slides(text, str(path or "slides.md"))
        if all(slide.id != "explore" for slide in slides):
            slides += split_slides(explore_slide(page.main), "the explore slide")
        page.slides = [render_slide(page, slide) for slide in slides]
    return page


def render_slide(page: Page, slide: Slide) -> RenderedSlide:
    """In the active language. Its figures join the page's views."""
    own = {key: value for key, value in slide.attributes.items() if key in SlideAttributes.__struct_fields__}
    attributes = convert(own, SlideAttributes, slide.place)
    table = attributes.data or next(iter(page.analyses))
    try:
        if table not in page.analyses:
            raise InputError(f"lesson.toml has no [data.{table}]. {suggest(table, page.analyses)}")
        analysis = page.analyses[table]
        state = _state(attributes, analysis)
        panel, without = _controls(attributes.controls)
        tabs = _tabs(page, attributes, table, {key: value for key, value in slide.attributes.items() if key not in own})
    except InputError as error:
        raise InputError(f"{slide.place}: {error}") from None

    selection = analysis.select(state.subset or 0, attributes.scaling).index
    renderer = page.renderers[table]
    title = Markup(renderer.inline(slide.title, slide.file, slide.line, selection))
    html = Markup(renderer.html(slide.body, slide.file, slide.line, selection))
    is_live = "<span data-live" in html or "<span data-sentence" in html
    follows = is_live or any(page.views[view].figure.follows_selection for tab in tabs for view in tab)
    panel = panel or ("open" if slide.id == "explore" else "closed" if follows else "none")
    return RenderedSlide(
        slide.id, title, html, table, tabs, state, selection, panel, without, attributes.layout, slide.place
    )


def _controls(text: str) -> tuple[Controls | None, list[str]]:
    """How the selection panel opens, if the slide's `controls` settle that, and the controls that they leave out."""
    words = text.replace(",", " ").split()
    known = [*PANEL_STATES, *CONTROLS]
    for word in words:
        if word not in known:
            raise InputError(f'there is no "{word}" among the controls. {suggest(word, known)}')
    states = [state for state in PANEL_STATES if state in words]
    named = [control for control in CONTROLS if control in words]
    if len(states) > 1 or (named and states == ["none"]):
        raise InputError(f'controls="{text}" contradicts itself. Give "none" alone, and "open" or "closed", not both.')
    without = [control for control in CONTROLS if control not in named] if named or states == ["none"] else []
    if set(PANEL_CONTROLS) <= set(without):
        return "none", without
    return (states[0] if states else "closed" if named else None), without


def _state(attributes: SlideAttributes, analysis: Analysis) -> SlideState:
    def components(text: str) -> list[int]:
        indices = [int(part) - 1 for part in text.replace(",", " ").split()]
        most = analysis.selections.stored
        if max(indices) >= most or len(set(indices)) < len(indices):
            raise InputError(f'"{text}" must name different components, from 1 to {most}.')
        return indices

    return SlideState(
        subset=analysis.subset(attributes.features) if attributes.features else UNSET,
        scaling=analysis.selections.scaling_index(attributes.scaling) if attributes.scaling else UNSET,
        axes=components(attributes.axes) if attributes.axes else UNSET,
        flips=sorted(components(attributes.flip)) if attributes.flip else UNSET,
        ellipses=UNSET if attributes.ellipses is None else attributes.ellipses,
        color=color_named(analysis, attributes.color) if attributes.color else UNSET,
        shape=shape_named(analysis, attributes.shape) if attributes.shape else UNSET,
        centers=UNSET if attributes.centers is None else attributes.centers,
    )


def _tabs(page: Page, attributes: SlideAttributes, table: str, given: dict[str, str]) -> list[list[int]]:
    tabs = [names for tab in attributes.figure.split("|") if (names := tab.replace(",", " ").split())]
    known = [key for tab in tabs for name in tab for key in find_figure(name).options.__struct_fields__]
    for key in given:
        if key not in known:
            raise InputError(
                f'there is no attribute "{key}". {suggest(key, [*SlideAttributes.__struct_fields__, *known])}'
            )
    if any(len(tab) > 4 for tab in tabs):
        raise InputError('at most four figures fit at once. Put the others behind a "|", on a tab of their own.')
    return [[_view(page, name, table, given) for name in tab] for tab in tabs]


def _view(page: Page, name: str, table: str, given: dict[str, str]) -> int:
    figure, analysis = find_figure(name), page.analyses[table]
    own = {key: value for key, value in given.items() if key in figure.options.__struct_fields__}
    options = convert(own, figure.options, f'the figure "{name}"')
    for index, view in enumerate(page.views):
        if (view.name, view.table, view.options) == (name, table, options):
            return index
    check_needs(name, figure, analysis)
    page.views.append(View(name, figure, table, options, analysis.remembered(figure.content, options)))
    return len(page.views) - 1
