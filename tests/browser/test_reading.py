"""Each chart's data as a table, the presenter's view, and the page with scripts off."""

import re

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sklearn.decomposition import PCA

from site_builder.figures import NAMES, find_figure
from tests.making import in_chart, random_frame, settle, write_lesson

CHARTED = [name for name in NAMES if find_figure(name).charts]
SLIDES = '## Line {#line figure="line"}\nText.\n' + "".join(f'## {n} {{figure="{n}"}}\nText.\n' for n in CHARTED)
FRAME = random_frame().assign(name=[f"<b>row</b> {row}" for row in range(60)], rating=np.arange(60) % 4)
KEYS = 'compare = ["kind 1", "kind 2"]\nrow_names = "name"\nlabel = "kind"\nscaling = "center"'


@pytest.fixture(scope="module")
def lesson(tmp_path_factory, built):
    return built(write_lesson(tmp_path_factory.mktemp("lesson"), SLIDES, KEYS, FRAME))


def show_data(page):
    page.locator(".figure-menu summary").first.press("Enter")
    page.get_by_role("button", name="Show the data").press("Enter")


def shown_table(page):
    script = "(table) => [...table.rows].map((row) => [...row.cells].map((cell) => cell.textContent))"
    header, *rows = page.locator("dialog table").evaluate(script)
    return pd.DataFrame(rows, columns=header)


def numbers(columns):
    return columns.replace("−", "-", regex=True).to_numpy(float)


def test_the_table_has_names_and_the_scores_now_shown(lesson, visit):
    page = visit(lesson, "#projection?features=trait%201,trait%202,trait%203&axes=3,1&flip=1")
    show_data(page)
    table = shown_table(page)
    assert [*table] == ["Row", "kind", "PC3 score", "PC1 score"]
    assert ([*table["Row"]], [*table["kind"]]) == ([*FRAME["name"]], [*FRAME["kind"]])
    scores = PCA().fit_transform(FRAME.iloc[:, :3])[:, [2, 0]] * [1, -1]
    assert numbers(table.iloc[:, 2:]) == pytest.approx(scores, abs=0.06)
    assert not Axe().run(page, "dialog", {"preload": False}).response["violations"]
    page.keyboard.press("Escape")
    page.wait_for_function("document.activeElement.matches('.figure-menu summary')")


def test_the_histograms_tables_hold_each_groups_shares(lesson, visit):
    page = visit(lesson, "#histograms")
    page.get_by_label("Feature").last.select_option(label="rating")
    settle(page)
    show_data(page)
    shares = 100 * pd.crosstab(FRAME["rating"], FRAME["kind"], normalize="columns").to_numpy()[:, :2]
    assert numbers(shown_table(page)) == pytest.approx(np.column_stack([range(4), shares]), abs=0.1)
    page.get_by_role("button", name="Cumulative curves").click()
    assert numbers(shown_table(page)) == pytest.approx(np.column_stack([range(4), shares.cumsum(axis=0)]), abs=0.1)


def test_a_canvas_figure_has_its_rows_and_components(lesson, visit):
    page = visit(lesson, "#line")
    show_data(page)
    pair = FRAME.iloc[:, :2]
    assert numbers(shown_table(page).iloc[:, 2:]) == pytest.approx(pair.to_numpy(), abs=0.06)
    page.get_by_role("button", name="Components").click()
    assert numbers(shown_table(page).iloc[:, 3:]) == pytest.approx(PCA().fit(pair).components_, abs=0.006)


def test_the_stray_figure_lists_every_row_once(tmp_path, built, visit):
    page = visit(built(write_lesson(tmp_path, '## A {figure="stray"}')))
    show_data(page)
    table = shown_table(page).astype({"Row": int}).sort_values("Row")
    assert numbers(table.iloc[:, 2:]) == pytest.approx(FRAME.iloc[:, :2].to_numpy(), abs=0.06)


def test_every_chart_has_a_description_and_full_tables(lesson, visit):
    page = visit(lesson)
    for name in CHARTED:
        page.evaluate(
            "(name) => new Promise((done) => { onhashchange = () => done(explainer.ready); location.hash = name; })",
            name,
        )
        show_data(page)
        assert page.locator("dialog .note").inner_text(), name
        for button in page.locator("dialog .segmented button").all():
            button.dispatch_event("click")
            table = shown_table(page)
            assert len(table), name
            assert not (table == "–").all().any(), name
            assert not any("undefined" in heading for heading in table), name
        page.keyboard.press("Escape")
        page.wait_for_selector("dialog", state="detached")


def test_an_embedded_figure_keeps_the_choice_in_its_list(lesson, visit):
    page = visit(lesson, "#histograms")
    page.get_by_label("Feature").last.select_option(label="rating")
    page.locator(".figure-menu summary").click()
    page.get_by_role("button", name="Embed this figure").click()
    page.get_by_label("address").fill(lesson.as_uri())
    alone = visit(page.locator("dialog textarea").input_value().split('"')[1].replace("&amp;", "&"))
    assert in_chart(alone, "histograms", "view.signal('shown').title") == "rating"


def test_presenting_magnifies_text_and_charts_and_the_pointer_stays_true(lesson, visit):
    page = visit(lesson, "#projection", viewport={"width": 1920, "height": 1080})
    heading = page.locator(".slide.current h2")
    usual = heading.bounding_box()["height"]
    page.get_by_role("button", name="Present").click()
    page.wait_for_function("document.fullscreenElement && document.querySelector('.plot svg .points_marks')")
    settle(page)
    assert heading.bounding_box()["height"] > 1.6 * usual
    assert page.locator(".plot text", has_text="PC1").bounding_box()["height"] > 20
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    page.locator(".points_marks path").first.hover(force=True)
    first_row = page.evaluate("explainer.current().scores[0]")
    assert page.evaluate("explainer.reconstruction().point") == pytest.approx(first_row, abs=0.3)
    page.keyboard.press("Escape")
    page.wait_for_selector(".plot canvas")
    assert heading.bounding_box()["height"] == usual


def test_a_drawing_follows_the_pointer_while_presenting(lesson, visit):
    page = visit(lesson, "#line", reduced_motion="reduce")
    page.get_by_role("button", name="Present").click()
    cloud = page.locator('[data-sketch="cloud"]')
    page.wait_for_function("document.querySelector('.sketch').sketch.ratio > 1")
    box = cloud.bounding_box()
    zoom = box["width"] / cloud.evaluate("(element) => element.clientWidth")
    x, y = cloud.evaluate("(element) => element.sketch.origin")
    cloud.click(position={"x": x * zoom + 100, "y": y * zoom - 100})
    expect(cloud).to_have_attribute("aria-valuenow", re.compile(r"^4[45]"))


def test_the_top_bar_fits_a_phone(lesson, visit):
    page = visit(lesson, viewport={"width": 320, "height": 640}, has_touch=True)
    page.locator(".slide-list summary").tap()
    for element in page.locator(".bar-tools > :visible, .slide-list nav").all():
        box = element.bounding_box()
        assert 0 <= box["x"] <= 320 - box["width"]


def test_with_scripts_off_every_slide_and_description_shows_and_no_dead_control(lesson, visit):
    page = visit(lesson, ready=False, java_script_enabled=False)
    assert page.locator(".slide:visible").count() == len(CHARTED) + 2
    assert "A scatter plot of the scores of 60 rows" in page.locator("#projection").inner_text()
    assert page.locator("button:visible").count() == 0


def test_the_handouts_charts_take_up_room(tmp_path, built, visit):
    lesson = write_lesson(tmp_path, '## A {#explore figure="projection loadings"}')
    page = visit(built(lesson, "--format", "handout", name="handout.html"), ready=False)
    sizes = page.eval_on_selector_all(".chart", "(charts) => charts.map((c) => [c.clientWidth, c.clientHeight])")
    assert np.shape(sizes) == (2, 2)
    assert np.min(sizes) > 150
