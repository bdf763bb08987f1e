"""Picking rows out: by the legend, and by keyboard in the matrix plot and the data table."""

import pytest

from tests.making import in_chart, outside_frame, settle, write_lesson

SLIDES = '## Map {#map figure="data projection"}\nText.\n\n## Pairs {#pairs figure="matrix"}\nText.\n'
FRAME = outside_frame().drop(columns=["dose", "noise"])


@pytest.fixture(scope="module")
def lesson(tmp_path_factory, built):
    keys = 'label = "kind"\nsupplementary = ["site"]'
    return built(write_lesson(tmp_path_factory.mktemp("lesson"), SLIDES, keys, FRAME))


def marked(page, figure):
    settle(page)
    return in_chart(page, figure, "view.signal('brushed')")


def test_a_legend_picks_groups_out_and_lets_them_go(lesson, visit):
    page = visit(lesson, "#map?shape=site")
    page.get_by_role("button", name="kind 2").click()
    assert marked(page, "projection") == list(FRAME["kind"] == "kind 2")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Shift+Enter")
    assert marked(page, "projection") == list(FRAME["kind"] != "kind 1")
    assert page.locator('.legend [aria-pressed="true"]').all_inner_texts() == ["kind 2", "kind 3"]
    page.get_by_role("button", name="south").click()
    assert marked(page, "projection") == list(FRAME["site"] == "south")
    page.get_by_role("button", name="south").click()
    assert marked(page, "projection") is None


def test_the_matrix_has_such_a_legend_too(lesson, visit):
    page = visit(lesson, "#pairs")
    page.get_by_role("button", name="kind 3").click()
    assert marked(page, "matrix") == list(FRAME["kind"] == "kind 3")


def test_the_keyboard_marks_rows_in_any_panel_of_the_matrix(lesson, visit):
    page = visit(lesson, "#pairs")
    matrix = page.get_by_role("application")
    # To the bottom of the panel of traits 1 and 3, and then a box over its right half.
    for key in ["n", *["ArrowDown"] * 5, *["Shift+ArrowRight"] * 7, *["Shift+ArrowUp"] * 12]:
        matrix.press(key)
    values = FRAME["trait 1"]
    expected = values >= (values.min() + values.max()) / 2
    assert marked(page, "matrix") == list(expected)
    reading = matrix.get_by_role("status").inner_text()
    assert "trait 3: " in reading
    assert f"{abs(values.corr(FRAME['trait 3'])):.2f}, {expected.sum()} rows marked" in reading
    matrix.press("Escape")
    assert marked(page, "matrix") is None
    assert page.locator("#pairs").is_visible()


def test_the_keyboard_points_at_and_chooses_the_data_tables_rows(lesson, visit):
    page = visit(lesson, "#map")
    table = page.locator('[data-figure="data"] table')
    table.locator('[tabindex="0"]').focus()
    page.keyboard.press("ArrowDown")
    row = int(table.locator("tbody tr").nth(1).get_attribute("data-row"))
    assert page.evaluate("explainer.reconstruction().point") == page.evaluate(f"explainer.current().scores[{row}]")
    page.keyboard.press("Enter")
    page.wait_for_url(f"**#map?row={row + 1}")
