"""The figures of the rotation and of the bootstrap."""

import json

import numpy as np
import pandas as pd
import pytest
from axe_playwright_python.sync_playwright import Axe
from numpy.testing import assert_allclose

from tests.making import each_view, settle, write_lesson
from tests.surveys import survey

FIGURES = ("pattern", "rotation", "adequacy", "resamples", "intervals")
QUESTION = "<i>When</i> I think about my work over the last few weeks, I mostly agree with statement {trait}{item}"


@pytest.fixture(scope="module")
def lesson(tmp_path_factory, built):
    slides = "".join(f'## {name} {{#{name} figure="{name}"}}\n' for name in FIGURES) + "## End {#explore}"
    frame = survey(name=QUESTION)
    return built(write_lesson(tmp_path_factory.mktemp("survey"), slides, 'rotation = "oblimin"', frame))


@pytest.fixture
def results(lesson):
    return json.loads(lesson.with_name("results.json").read_text(encoding="utf-8"))


def numbers(page, cells, lines):
    texts = page.locator(cells).all_text_contents()
    return np.array([float(text.replace("−", "-")) for text in texts]).reshape(lines, -1)


def listed(page, results, cells):
    """Some figures leave out the words that the questions share."""
    endings = [name.split()[-1] for name in results["features"]]
    return [endings.index(text.split()[-1]) for text in page.locator(cells).all_text_contents()]


def test_the_heat_map_is_in_blocks_and_follows_the_keys(lesson, results, visit):
    page = visit(lesson, "#pattern")
    order = listed(page, results, "figure tbody:not(.totals) th")
    loadings = np.array(results["rotation"]["loadings"]).T[order]
    assert_allclose(numbers(page, ".loading", 12), loadings, atol=0.0051)
    assert np.abs(loadings).argmax(axis=1).tolist() == [0] * 4 + [1] * 4 + [2] * 4
    assert page.locator(".loading:not(.faint)").count() == 12

    page.locator('[data-param="cutoff"]').press("End")
    assert page.locator(".loading:not(.faint)").count() == (np.abs(loadings) >= 0.9).sum() < 12
    for _ in range(3):
        page.locator('[data-action="fewer"]').press("Enter")
    assert page.locator(".loading").count() == 12
    assert "may be merged" in page.locator(".advice").inner_text()
    assert page.evaluate("document.activeElement.ariaDisabled") == "true"


def test_the_csv_says_what_it_holds(lesson, results, visit):
    page = visit(lesson, "#pattern")
    with page.expect_download() as download:
        page.click('[data-action="save"]')
    sheet = pd.read_csv(download.value.path(), index_col=0).loc[results["features"]]
    assert_allclose(sheet["RC2 pattern coefficient"], results["rotation"]["loadings"][1], atol=1e-6)
    assert_allclose(sheet["Communality"], results["rotation"]["communalities"], atol=1e-6)


def test_the_axes_turn_from_the_pca_to_the_rotation(lesson, results, visit):
    page = visit(lesson, "#rotation", reduced_motion="reduce")
    order = listed(page, results, "figure tbody th")
    correlations = np.array(results["eigenvectors"]).T * np.sqrt(results["eigenvalues"])
    for heading, column in zip(
        page.locator("figure thead th").all_text_contents()[1:], numbers(page, ".loading", 12).T, strict=True
    ):
        sign = -1 if heading.startswith("−") else 1
        assert_allclose(column, sign * correlations[order, int(heading[-1]) - 1], atol=0.0051)
    page.locator('[data-action="turn"]').press("Enter")
    assert_allclose(numbers(page, ".loading", 12), np.array(results["rotation"]["loadings"]).T[order], atol=0.0051)
    page.select_option('[data-param="across"]', "1")
    assert page.input_value('[data-param="up"]') == "0"


def test_the_replay_holds_still_when_rotated_and_wanders_when_not(lesson, visit):
    page = visit(lesson, "#resamples", reduced_motion="reduce")
    page.locator(".sketch").evaluate(
        """({ sketch }) => {
          const dot = sketch.dot.bind(sketch);
          window.tips = [];
          sketch.dot = (point, radius, pen) => (pen.fill === "ink" && tips.push(point), dot(point, radius, pen));
        }"""
    )

    def spread():
        frames = []
        for _ in range(8):
            page.locator('[data-action="play"]').press("Enter")
            frames.append(page.evaluate("tips.slice(-12)"))
        return np.std(frames, axis=0).mean()

    rotated = spread()
    assert page.locator('[data-readout="shown"]').inner_text() == "Resample 8 of 40"
    page.get_by_role("button", name="Unrotated").click()
    assert 0 < 3 * rotated < spread()
    assert "unstable" in page.locator("figure tbody:visible").inner_text()


def test_the_replay_plays_on_and_pauses(lesson, visit):
    page = visit(lesson, "#resamples")
    page.get_by_role("button", name="Replay").click()
    page.wait_for_function("document.querySelector('[data-param=resample]').value > 1")
    page.get_by_role("button", name="Pause").click()
    shown = page.locator('[data-readout="shown"]').inner_text()
    page.wait_for_timeout(600)
    assert page.locator('[data-readout="shown"]').inner_text() == shown


def test_the_intervals_are_those_of_the_results(lesson, results, visit):
    page = visit(lesson, "#intervals")
    page.select_option('[data-param="component"]', "4")
    settle(page)
    texts = page.locator("figure tbody td:last-child").all_text_contents()
    shown = [[float(end) for end in text.replace("−", "-").split(" to ")] for text in texts]
    expected = np.array(results["stability"]["correlations"][1])[listed(page, results, "figure tbody th")]
    assert_allclose(shown, expected, atol=0.0051)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1366), ("dark", 390)])
def test_each_is_accessible_shows_whole_names_and_has_its_data(lesson, visit, host, scheme, width):
    page = visit(host(lesson.parent), color_scheme=scheme, viewport={"width": width, "height": 768})
    for slide in each_view(page):
        if slide == "explore":
            break
        assert not Axe().run(page, context=".stage").response["violations"], slide
        cut = "(cells) => cells.filter((cell) => cell.scrollWidth > cell.clientWidth + 1).length"
        assert page.eval_on_selector_all("figure tbody th, figure li", cut) == 0, slide
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.locator("figure tbody i, figure li i").count() == 0
        page.click(".figure-menu summary")
        page.get_by_role("button", name="Show the data").click()
        assert page.locator("dialog[open] tbody tr").count() == 12
        page.keyboard.press("Escape")
