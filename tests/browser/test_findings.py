"""A table's findings, outside columns and rows, as a reader uses them."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from site_builder.pca import orient
from tests.making import in_chart, outside_frame, random_frame, screen_point, settle, write_table
from tests.shared import reference, shared

FRAME = outside_frame(40, 5).assign(name=[f"plot {row + 1}" for row in range(40)])
FRAME.loc[4, "name"] = "=Écluse <b>"
FLAGS = "--label kind --row-names name --supplementary dose site noise --supplementary-rows 39-40 --components 3"


@pytest.fixture(scope="module")
def explainer(built, tmp_path_factory):
    return built(write_table(tmp_path_factory.mktemp("table") / "plots.csv", FRAME), *FLAGS.split(), name="page.html")


def scores_of(frame):
    numbers = frame.filter(like="trait")
    z = (numbers - numbers[:38].mean()) / numbers[:38].std()
    return z.to_numpy() @ orient(PCA().fit(z[:38]).components_).T


def names_on(page, figure):
    return page.locator(f'[data-figure="{figure}"] .row-names text').all_text_contents()


def saved(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return pd.read_csv(download.value.path())


def test_the_text_and_the_closed_panel_follow_the_axes(explainer, visit):
    page = visit(explainer, "#start?axes=3,4&flip=3")
    first, second, *others = page.locator('#start [data-sentence="findings"] > span').all_text_contents()
    order = FRAME["name"][np.argsort(-scores_of(FRAME)[:38, 2])].tolist()
    assert first.startswith("PC3 (")
    assert f"Its low end has {order[0]} and {order[1]}; its high end, {order[-1]} and {order[-2]}." in first
    assert (second[:5], second.endswith("It is not among the kept components.")) == ("PC4 (", True)
    assert [line[:3] for line in others] == ["PC1", "PC2"]
    assert "PC3 and PC4 keep" in page.locator("#start").inner_text()
    assert page.locator(".selection-summary").inner_text().endswith("standardized, PC3 × PC4, PC3 flipped")


def test_colors_shapes_and_centers_are_chosen_and_linked(explainer, visit):
    page = visit(explainer, "#start")
    page.get_by_role("combobox", name="Color").focus()
    page.get_by_role("combobox", name="Color").select_option(label="trait 2")
    page.get_by_role("combobox", name="Shape").select_option(label="site")
    page.get_by_role("button", name="Centers").click()
    page.wait_for_url("**#start?color=trait%202&shape=site&centers=true")
    page = visit(explainer, page.url[page.url.index("#") :])
    marks = in_chart(page, "projection", "chart.marks('points').map(({ fill, shape }) => [fill, shape])")
    fills, shapes = (pd.Series(each) for each in zip(*marks, strict=True))
    values, sites = FRAME["trait 2"][:38], FRAME["site"][:38]
    assert (fills[values.idxmin()], fills[values.idxmax()]) == ("#5145c4", "#e6c220")
    assert sites.fillna("gap").groupby(shapes).nunique().tolist() == [1, 1, 1]
    centers = in_chart(page, "projection", "chart.datasets.landmarks.filter((each) => each.center)")
    expected = pd.DataFrame(scores_of(FRAME)[:38, :2]).groupby(sites).mean()
    assert [each["name"] for each in centers] == ["north", "south"] == names_on(page, "projection")[:2]
    np.testing.assert_allclose([[each["x"], each["y"]] for each in centers], expected, atol=1e-4)


def test_supplementary_rows_and_numbers_look_their_part(explainer, visit):
    page = visit(explainer, "#loadings")
    hollow = in_chart(page, "biplot", "chart.marks('landmarks').map(({ datum, fill }) => [datum.x, datum.y, fill])")
    np.testing.assert_allclose([each[:2] for each in hollow], scores_of(FRAME)[38:, :2], atol=1e-4)
    assert {each[2] for each in hollow} == {"#ffffff"}
    dashed = in_chart(
        page, "biplot", "chart.marks('shafts').filter((each) => each.strokeDash[1]).map((each) => each.datum)"
    )
    dose = next(each for each in dashed if each["name"] == "dose")
    assert {each["name"] for each in dashed} <= {"dose", "noise"}
    assert dose["rx"] == pytest.approx(FRAME["dose"][:38].corr(pd.Series(scores_of(FRAME)[:38, 0])), abs=1e-4)
    page.mouse.move(*screen_point(page, "biplot", hollow[0][:2]))
    assert page.locator(".row-tip").inner_text() == "plot 39"


def test_a_cell_shows_its_component_in_its_columns_colors(explainer, visit):
    page = visit(explainer, "#links")
    cell = page.get_by_role("button", name="dose and PC3")
    cell.click()
    page.wait_for_url("**#links?axes=1,3&color=dose")
    assert (cell.get_attribute("aria-pressed"), cell.evaluate("(cell) => cell === document.activeElement")) == (
        "true",
        True,
    )
    assert page.locator(".looks .ramp").count() == 1
    assert page.get_by_role("button", name="dose and PC1").inner_text().endswith("*")
    assert "*" not in page.get_by_role("row", name="noise").inner_text()


def test_a_search_marks_rows_and_the_table_saves_them(explainer, visit):
    page = visit(explainer, "#rows")
    search, listed = page.get_by_role("searchbox").first, page.locator('[data-figure="rows"] tbody th')
    assert listed.first.inner_text() == FRAME["name"][scores_of(FRAME)[:, 0].argmax()]
    assert listed.count() == 40
    search.fill("ecl")
    settle(page)
    assert listed.all_inner_texts() == ["=Écluse <b>"]
    assert "=Écluse <b>" in names_on(page, "projection")
    assert saved(page, "Save as CSV")["Name"].tolist() == ["'=Écluse <b>"]
    search.fill("plot 1")
    settle(page)
    table, scores = saved(page, "Save as CSV").set_index("Row").sort_index(), scores_of(FRAME)[:38]
    assert table.index.tolist() == [1, *range(10, 20)]
    own = scores[table.index - 1]
    np.testing.assert_allclose(table["cos² with PC2"], own[:, 1] ** 2 / (own**2).sum(axis=1), atol=1e-4)
    np.testing.assert_allclose(
        table["contribution to PC1 (%)"], 100 * own[:, 0] ** 2 / (scores[:, 0] ** 2).sum(), atol=1e-3
    )
    page.get_by_role("button", name="Marked only").click()
    page.locator('[data-figure="rows"]').get_by_role("button", name="row", exact=True).click()
    assert listed.all_inner_texts()[1:4] == ["plot 1", "plot 2", "plot 3"]


def test_the_table_of_rows_is_one_stop_for_the_keyboard(explainer, visit):
    page = visit(explainer, "#rows")
    names = page.locator('[data-figure="rows"] tbody button')
    assert page.locator('[data-figure="rows"] tbody button:not([tabindex="-1"])').count() == 1
    names.first.focus()
    page.keyboard.press("ArrowDown")
    assert page.locator(".row-tip").inner_text().startswith(names.nth(1).inner_text())


def test_a_bare_tables_handout_prints_each_figure_once(built, tmp_path):
    handout = built(write_table(tmp_path / "table.csv"), "--format", "handout", name="out.html").read_text("utf-8")
    assert len(re.findall(r'<figure [^>]*data-figure="projection"', handout)) == 1
    assert "Try it" not in handout


@pytest.mark.parametrize("slide", ["start", "loadings", "outliers"])
def test_every_map_names_its_rows_apart(explainer, visit, slide):
    page = visit(explainer, f"#{slide}")
    for layer in page.locator(".row-names").all():
        boxes = layer.locator("text").evaluate_all(
            "(all) => all.map((it) => [it.getBBox().x, it.y.baseVal[0].value, it.getComputedTextLength()])"
        )
        assert len(boxes) >= 12
        for at, (x, y, width) in enumerate(boxes):
            assert not any(abs(y - y2) < 11.9 and x < x2 + other and x2 < x + width for x2, y2, other in boxes[:at])


def test_of_many_rows_the_extremes_are_named(built, visit, tmp_path):
    frame = random_frame(400, 4, groups=0).assign(name=[f"plot {row}" for row in range(400)])
    page = visit(built(write_table(tmp_path / "many.csv", frame), "--row-names", "name"))
    scores, names = np.array(page.evaluate("explainer.current().scores")), names_on(page, "projection")
    assert {f"plot {row}" for row in (*scores.argmin(axis=0), *scores.argmax(axis=0))} <= set(names)
    assert len(names) <= 24


def test_a_row_that_is_mostly_gaps_is_marked_and_is_no_end(built, visit, tmp_path):
    frame = random_frame(40, 6, groups=0).assign(name=[f"plot {row}." for row in range(40)])
    frame.iloc[3, :6] = [500, 500, *[np.nan] * 4]
    page = visit(built(write_table(tmp_path / "gaps.csv", frame), "--row-names", "name", "--missing", "pca"))
    assert "plot 3." not in page.locator("#start").inner_text()
    page.goto(page.url.partition("#")[0] + "#rows")
    settle(page)
    assert [name for name in page.locator("tbody th").all_inner_texts() if "*" in name] == ["plot 3.*"]


def test_decathlons_rows_match_factominer(built, visit):
    flags = ["--supplementary", "Points", "Rank", "--supplementary-rows", "38-41"]
    page, expected = visit(built(shared("tables/decathlon.csv"), *flags), "#rows"), reference("decathlon.json")
    first = saved(page, "Save as CSV").set_index("Row").loc[[1, 2, 3]]
    np.testing.assert_allclose(first.filter(like="cos²"), np.array(expected["first_rows_cos2"])[:, :2], rtol=1e-4)
    np.testing.assert_allclose(
        first.filter(like="contrib"), np.array(expected["first_rows_contribution"])[:, :2], rtol=1e-4
    )
