"""The presenter's view, and the clicker."""

import pytest
from playwright.sync_api import expect

from site_builder.resources import CONTENT
from tests.making import each_view, settle

FRAMES = "async () => { for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame); }"


def presenting(visit, target, fragment="", size=(1024, 768)):
    page = visit(target, fragment, viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    page.get_by_role("button", name="Present").click()
    page.wait_for_function("document.fullscreenElement")
    return page


def expect_slide(page, name):
    expect(page.locator(".slide.current")).to_have_id(name)
    expect(page.locator("body")).to_contain_class("presenting")
    settle(page)


@pytest.mark.parametrize(
    ("name", "size"),
    [("how-pca-works", (1024, 768)), ("iris", (1920, 1080)), ("wine", (1024, 768)), ("explainer", (1920, 1080))],
)
def test_every_slide_fits_with_its_answers_shown(course, built, visit, measures, name, size):
    page = presenting(visit, built(CONTENT / "wine" / "wine.csv") if name == "explainer" else course(name), size=size)
    measure, faults = page.evaluate_handle(measures), []
    for slide in each_view(page):
        page.eval_on_selector_all(".current .reveal", "(answers) => answers.forEach((each) => (each.open = true))")
        page.eval_on_selector_all(
            '.current [data-right="yes"] button', "(right) => right.forEach((each) => each.click())"
        )
        page.evaluate(FRAMES)
        faults += [(slide, fault) for fault in measure.evaluate("(m) => m.cut()")]
    assert not faults


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight", "Space"])
def test_a_clicker_turns_the_slide_after_a_slider_was_used(course, visit, key):
    page = presenting(visit, course("how-pca-works"), "#why")
    slider = page.locator("figure input")
    slider.click()
    slider, value = slider.element_handle(), slider.input_value()
    page.keyboard.press(key)
    expect_slide(page, "mix")
    assert slider.evaluate("(input) => input.value") == value


def test_a_control_reached_by_tab_keeps_its_arrows(course, visit):
    page = presenting(visit, course("how-pca-works"), "#why")
    page.locator(".figure-menu summary").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator("figure input")).to_have_value("1")
    expect_slide(page, "why")


def test_space_and_the_next_lesson_stay_in_present(course, visit):
    page = presenting(visit, course("how-pca-works"), "#explore")
    page.keyboard.press("Space")
    expect_slide(page, "recap")
    page.get_by_role("link", name="Next lesson").click()
    page.wait_for_url("**/iris/index.html#start")
    expect_slide(page, "start")
    page.keyboard.press("PageDown")
    expect_slide(page, "matrix")
    page.wait_for_function("document.fullscreenElement")
