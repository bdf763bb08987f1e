"""Every slide of every bundled lesson."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from site_builder.resources import CONTENT
from tests.making import each_view

LESSONS = sorted(path.parent.name for path in CONTENT.glob("*/lesson.toml"))
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"], "preload": False}


def lesson_page(built, name):
    return built(CONTENT).parent / name / "index.html"


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    found = page.evaluate("(options) => axe.run(options)", WCAG)["violations"]
    return [f"{rule['id']}: {node['html'][:120]}" for rule in found for node in rule["nodes"]]


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("name", LESSONS)
def test_every_slide_passes_wcag_and_fits_a_laptop(built, visit, name, scheme):
    page = visit(lesson_page(built, name), color_scheme=scheme, reduced_motion="reduce")
    faults = []
    for slide in each_view(page):
        faults += [f"{slide}: {fault}" for fault in violations(page)]
        if page.locator(".stage").evaluate("(stage) => stage.scrollHeight > stage.clientHeight"):
            faults.append(f"{slide}: the figures need scrolling")
    assert not faults


@pytest.mark.parametrize("name", LESSONS)
def test_no_slide_is_wider_than_a_phone(built, visit, name):
    page = visit(lesson_page(built, name), viewport={"width": 360, "height": 740}, has_touch=True)
    assert not [slide for slide in each_view(page) if page.evaluate("document.documentElement.scrollWidth > 360")]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_front_page_passes_wcag(built, visit, scheme):
    assert not violations(visit(built(CONTENT), ready=False, color_scheme=scheme))
