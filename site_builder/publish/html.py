"""A Page as the interactive HTML that a site, a single file and a SCORM package share."""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from site_builder.analysis.supplementary import outside_columns
from site_builder.charts.contracts import to_json
from site_builder.charts.figure import View
from site_builder.charts.glyphs import BUILT_IN
from site_builder.charts.theme import SHAPE_PATHS, group_styles
from site_builder.figures import figure_specs, figure_template
from site_builder.files import read_text
from site_builder.locales import format_number, in_language
from site_builder.locales.markup import HTML_CALLS
from site_builder.publish.assets import Assets, inline_css_files, link_files
from site_builder.publish.contracts import Plan, SlidePlan, ViewPlan
from site_builder.publish.packs import table_packs, view_pack
from site_builder.publish.page import Page
from site_builder.publish.recipes import recipe_pack
from site_builder.publish.scripts import page_script, page_styles, runtime, script_words
from site_builder.resources import PACKAGE, TEMPLATES
from site_builder.text import wording


@dataclass(frozen=True)
class Link:
    title: str
    address: str


@cache
def templates() -> Environment:
    """Jinja, which finds a template by its path in templates/ or in the package."""
    jinja = Environment(
        loader=FileSystemLoader([TEMPLATES, PACKAGE]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters |= {"format_number": format_number, "number": wording.number, "percent": wording.percent}
    jinja.globals |= {
        "group_styles": group_styles,
        "outside_columns": outside_columns,
        "shape_paths": SHAPE_PATHS,
        "component_name": wording.component_name,
        **HTML_CALLS,
    }
    return jinja


def figure_html(page: Page, view: View, selection: int, printed: list[list[str]] | None = None) -> Markup:
    """A figure's card, described for one selection. `printed` is the lines of its printed form."""
    template = templates().get_template(figure_template(view.name))
    analysis, description = page.analyses[view.table], page.description(view, selection)
    return Markup(
        template.render(view=view, content=view.content, analysis=analysis, description=description, printed=printed)
    )


def lesson_styles(page: Page) -> str:
    """The page's CSS, and then the lesson's own."""
    css, name = page_styles(view.name for view in page.views), page.lesson.settings.css
    if name:
        css += inline_css_files(read_text(page.lesson.file(name, "lesson.toml, css")), page.lesson, name)
    return css


def _glyph_scripts(page: Page) -> str:
    names = {name for analysis in page.analyses.values() if (name := analysis.options.glyph) not in (None, *BUILT_IN)}
    return "".join(
        f"window.explainer.addGlyph({to_json(name)}, () => {{\n"
        f"{read_text(page.lesson.file(str(name), 'lesson.toml, glyph'))}\nreturn glyph;\n}});\n"
        for name in sorted(map(str, names))
    )


def _packs(page: Page) -> dict[str, str]:
    packs = {f"view{index}": view_pack(view) for index, view in enumerate(page.views)}
    packs |= {
        f"{view.name}-{chart}": to_json(figure_specs(view.name, chart)) for view in page.views for chart in view.charts
    }
    for index, (name, analysis) in enumerate(page.analyses.items()):
        packs |= table_packs(f"table{index}", analysis, page.renderers[name].live)
        packs[f"table{index}-code"] = to_json(recipe_pack(analysis))
    return packs


def _plan(page: Page, addresses: dict[str, str]) -> Plan:
    table = list(page.analyses).index
    return Plan(
        slides=[
            SlidePlan(slide.id, table(slide.table), slide.tabs, slide.state, slide.controls) for slide in page.slides
        ],
        views=[ViewPlan(view.name, table(view.table), view.charts, view.figure.legend) for view in page.views],
        addresses=addresses,
    )


def page_html(
    page: Page,
    assets: Assets,
    *,
    course: Link | None = None,
    following: Link | None = None,
    extras: Iterable[Path] = (),
) -> bytes:
    """The page, with its scripts and data in `assets`. `extras` are more modules for its script."""
    with in_language(page.lesson.language):
        return _page_html(page, assets, course, following, extras)


def _page_html(
    page: Page, assets: Assets, course: Link | None, following: Link | None, extras: Iterable[Path]
) -> bytes:
    # Figures come before packs: their descriptions add to the live text.
    figures = [figure_html(page, view, page.analyses[view.table].opening.index) for view in page.views]
    with ThreadPoolExecutor(1) as pool:
        vega, packs = pool.submit(runtime), _packs(page)
    code = {
        "styles.css": lesson_styles(page),
        "page.js": page_script((view.name for view in page.views), extras),
        "glyphs.js": _glyph_scripts(page),
        "runtime.js": vega.result(),
    }
    addresses = {}
    if not assets.inline:
        # From a file, a page may run a script but not fetch JSON.
        scripts = {name: f"document.currentScript.pack = {pack};\n" for name, pack in packs.items()}
        addresses = {name: assets.address(name, text.encode()) for name, text in code.items() if text}
        addresses |= {name: assets.address(f"{name}.js", text.encode()) for name, text in scripts.items()}
    words = script_words(code["page.js"])
    template = templates().get_template("lesson.html")
    return template.render(
        page=page,
        bodies=[link_files(slide.html, page.lesson, assets, slide.place) for slide in page.slides],
        figures=figures,
        plan=Markup(to_json(_plan(page, addresses))),
        words=Markup(to_json(words)) if words else None,
        addresses=addresses,
        code={name: inert(text) for name, text in code.items() if assets.inline},
        packs={name: Markup(pack) for name, pack in packs.items() if assets.inline},
        course=course,
        following=following,
    ).encode()


def inert(code: str) -> Markup:
    """Script or CSS that cannot end the element it is written into."""
    return Markup(re.sub(r"<(?=/script|/style|!--)", r"<\\", code, flags=re.I))
