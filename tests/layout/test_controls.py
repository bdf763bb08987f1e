"""Which controls a slide shows, and how keys work them."""

import pytest
from playwright.sync_api import expect

from site_builder.errors import InputError
from tests.making import each_view, lesson_page, write_lesson

PARTS = {
    "features": ".switches",
    "scaling": ".scalings",
    "axes": ".axes",
    "ellipses": '[data-action="ellipses"]',
    "color": ".looks select",
    "search": ".row-search",
}


def test_a_slide_shows_the_controls_that_it_names(tmp_path, built, visit):
    wanted = {"open": list(PARTS), "open scaling search": ["scaling", "search"], "color": ["color"], "none": []}
    slides = [f'## S {{#s{at} figure="projection" controls="{words}"}}\n' for at, words in enumerate(wanted)]
    page = visit(built(write_lesson(tmp_path, "\n".join(slides))))
    for _, parts in zip(each_view(page), wanted.values(), strict=False):
        assert [name for name, selector in PARTS.items() if page.locator(selector).first.is_visible()] == parts
        if not parts:
            expect(page.locator(".controls")).to_be_hidden()
            expect(page.locator(".looks .legend li").first).to_be_visible()
            expect(page.locator(".looks .legend-title:visible")).to_have_text(
                page.locator(".looks option").nth(1).text_content()
            )


@pytest.mark.parametrize(
    ("words", "error"), [("open axis", 'no "axis".*axes'), ("none axes", "contradicts"), ("open closed", "contradicts")]
)
def test_bad_controls_are_named(tmp_path, words, error):
    with pytest.raises(InputError, match=f"line 1.*{error}"):
        lesson_page(write_lesson(tmp_path, f'## A {{controls="{words}"}}'))


def test_arrows_work_a_switch_and_leave_the_slide(course, visit):
    page = visit(course("iris"), "#scaling")
    page.get_by_role("button", name="Weights").press("ArrowRight")
    expect(page.get_by_role("button", name="Correlations")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("sepal length").press("ArrowRight")
    expect(page.get_by_label("sepal width")).to_be_focused()
    expect(page.get_by_label("sepal width")).to_be_checked()
    expect(page.locator(".slide.current")).to_have_id("scaling")


def test_page_down_turns_the_slide_from_a_list(course, visit):
    page = visit(course("iris"), "#explore")
    page.get_by_label("Across").press("PageDown")
    expect(page.locator(".slide.current")).to_have_id("recap")
    assert page.locator('[data-axis="0"]').input_value() == "0"


def test_a_figure_shows_its_keys_to_the_keyboard_only(course, visit):
    page = visit(course("iris"))
    chart = page.locator(".probed")
    hint = "(chart) => getComputedStyle(chart, '::after').content"
    chart.click()
    assert chart.evaluate(hint) == "none"
    page.locator(".figure-menu summary").first.press("Tab")
    assert chart.evaluate(hint).startswith('"Arrow keys move the probe')


def test_a_menu_closes_after_tab_or_a_slide_change(course, visit):
    page = visit(course("iris"))
    opened = page.locator(".menu[open]")
    page.locator(".slide-list summary").press("Enter")
    page.keyboard.press("Tab")
    expect(opened).to_have_count(1)
    page.locator(".slide-list a").last.press("Tab")
    expect(opened).to_have_count(0)
    for menu in (".slide-list", ".figure-menu"):
        page.locator(f"{menu} summary").first.click()
        for key, slide in (("PageDown", "matrix"), ("PageUp", "start")):
            page.keyboard.press(key)
            page.wait_for_url(f"**#{slide}")
            expect(opened).to_have_count(0)
