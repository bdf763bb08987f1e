"""The figures for interpreting a PCA, against NumPy and against R's results."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import beta

from site_builder.resources import CONTENT
from tests.making import in_chart, random_frame, screen_point, settle, write_lesson, write_table
from tests.shared import reference

WINE = pd.read_csv(CONTENT / "wine" / "wine.csv")
FEATURES = list(WINE.columns[:13])
Z = ((WINE[FEATURES] - WINE[FEATURES].mean()) / WINE[FEATURES].std()).to_numpy()
EIGENVALUES, T = (part[..., ::-1].T for part in np.linalg.eigh(np.cov(Z.T)))
T = T * np.sign(T[range(13), np.abs(T).argmax(axis=1)])[:, None]
SCORES = Z @ T.T
CORRELATIONS = np.corrcoef(Z.T, SCORES.T)[:13, 13:]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}


@pytest.fixture
def wine(built, visit):
    return lambda fragment, **options: visit(built(CONTENT / "wine"), fragment, **options)


def tips(page, figure):
    """Each arrow's tip on the chart's scales, in the order of the features."""
    script = "chart.marks('shafts').map(({datum}) => [datum.feature, ...chart.toPoint([datum.tipX, datum.tipY])])"
    return np.array(sorted(in_chart(page, figure, script)))[:, 1:]


def lines(page):
    rows = page.locator('[data-figure="features"] tbody tr')
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")


def on_screen(page, figure, pixel):
    corner = in_chart(page, figure, "chart.overlay.getBoundingClientRect().toJSON()")
    return corner["left"] + pixel[0], corner["top"] + pixel[1]


def test_biplot_arrows_are_signed_and_at_the_stated_scale(wine):
    page = wine("#biplot?axes=1,3&flip=3")

    def stated():
        return float(in_chart(page, "biplot", "chart.marks('factor')[0].text").split("×")[1])

    np.testing.assert_allclose(tips(page, "biplot") / stated(), CORRELATIONS[:, [0, 2]] * [1, -1], atol=1e-5)
    page.get_by_role("button", name="Weights").click()
    settle(page)
    np.testing.assert_allclose(tips(page, "biplot") / stated(), T[[0, 2]].T * [1, -1], atol=1e-5)
    (left, top), (right, bottom) = (in_chart(page, "biplot", f"chart.toPixel({end})") for end in ([0, 1], [1, 0]))
    assert right - left == pytest.approx(bottom - top)


def test_the_circle_and_the_table_match_r(wine):
    expected = reference("wine.json")
    fit, factominer = expected["fits"][1], expected["factominer_first_3_components"]
    signed = (np.sign(fit["eigenvectors"][:3]).T * factominer["abs_correlation"])[:, :2]
    np.testing.assert_allclose(tips(wine("#circle"), "circle"), signed, atol=1e-5)
    shown = {
        name: [0 if cell == "<0.1%" else float(cell.rstrip("%")) for cell in cells]
        for name, _, *cells in lines(wine("#features"))
    }
    table = np.array([shown[name] for name in FEATURES])
    np.testing.assert_allclose(table[:, :2], np.array(factominer["contribution_percent"])[:, :2], atol=0.051)
    np.testing.assert_allclose(table[:, 2:4], np.array(factominer["cos2"])[:, :2], atol=0.0051)


def test_pointing_at_a_name_lights_its_feature_and_moves_the_probe(wine):
    page = wine("#scaling")
    box = page.locator('[data-figure="biplot"] .row-names').get_by_text("hue", exact=True).bounding_box()
    page.mouse.move(box["x"] + 5, box["y"] + 7)
    settle(page)
    assert page.locator(".switches .lit").all_inner_texts() == ["hue"]
    assert np.sign(page.evaluate("explainer.reconstruction().point")).tolist() == np.sign(T[:2, 10]).tolist()


def test_the_scree_threshold_follows_mouse_keys_and_finger(wine):
    def reading():
        settle(page)
        return in_chart(page, "scree", "chart.marks('reading')[0].text")

    def says(count):
        text = reading()
        share = "100%" if count == 13 else f"{EIGENVALUES[:count].sum() / 13:.1%}"
        return text.startswith(f"{count} comp") and f": {share} of" in text

    page = wine("#scree")
    page.mouse.move(*screen_point(page, "scree", (7, 2)))
    page.mouse.down()
    page.mouse.move(*screen_point(page, "scree", (7, 0.75)))
    page.mouse.up()
    assert says(5)
    slider = page.get_by_role("slider", name="Threshold")
    slider.press("Home")
    assert says(13)
    assert slider.get_attribute("aria-valuetext") == reading()

    page = wine("#scree", **PHONE)
    touch = page.context.new_cdp_session(page)
    for kind, level in (("touchStart", 2), ("touchMove", 2.8), ("touchMove", 3.5)):
        x, y = screen_point(page, "scree", (7, level))
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert says(1)


def test_the_scree_rules_are_drawn_only_for_standardized_features(wine):
    page = wine("#scree")
    texts = "view.scenegraph().root.items[0].items.flatMap(mark => mark.items.map(item => item.text)).join()"
    assert "parallel analysis" in in_chart(page, "scree", texts)
    page.evaluate("explainer.select({scaling: 'center'})")
    assert not {"parallel", "eigenvalue"} & set(in_chart(page, "scree", texts).split())


def test_the_table_sorts_and_the_ranking_follows_the_selection(wine):
    page = wine("#features")
    leaders = [[FEATURES[np.abs(T[pc]).argmax()], f"PC{pc + 1}"] for pc in range(3)]
    assert [line[:2] for line in lines(page)[:3]] == leaders
    assert {line[1] for line in lines(page)[3:]} == {"none"}
    by_cos2 = [FEATURES[at] for at in np.argsort(-(CORRELATIONS[:, :2] ** 2).sum(axis=1))]
    for expected in (by_cos2, by_cos2[::-1]):
        page.get_by_role("button", name="both").press("Enter")
        assert [line[0] for line in lines(page)] == expected

    page.evaluate("features => explainer.select({features})", FEATURES[:5])
    ranked = sorted(in_chart(page, "raw_variance", "chart.marks('names').map(m => [m.y, m.text[0], m.datum.share])"))
    variances = WINE[FEATURES[:5]].var().sort_values(ascending=False)
    assert [name for _, name, _ in ranked] == list(variances.index)
    np.testing.assert_allclose([share for *_, share in ranked], variances / variances.sum())


def test_outliers_are_ranked_explained_and_linked_both_ways(wine):
    page = wine("#outliers")
    t2, residual = (SCORES[:, :3] ** 2 / EIGENVALUES[:3]).sum(axis=1), (SCORES[:, 3:] @ T[3:]) ** 2
    t2_limit = 177**2 / 178 * beta.ppf(0.95, 3 / 2, 174 / 2)
    ratios = np.maximum(t2 / t2_limit, residual.sum(axis=1) / in_chart(page, "outliers", "chart.params.qLimit"))
    ranked = np.argsort(-ratios)[: (ratios > 1).sum()]
    assert page.locator(".odd-list span:first-child").all_inner_texts() == [f"row {row + 1}" for row in ranked]
    assert f"{len(ranked)} of 178 rows" in page.locator(".odd-verdict").inner_text()

    row = residual.sum(axis=1).argmax()
    page.mouse.click(*screen_point(page, "outliers", (t2[row], residual[row].sum())))
    precision = np.linalg.inv(T.T * np.r_[EIGENVALUES[:3], [EIGENVALUES[3:].mean()] * 10] @ T)
    odd = [FEATURES[at] for at in np.argsort(-np.abs(precision @ Z[row]) / np.sqrt(precision.diagonal()))[:3]]
    assert page.locator(".odd-detail li span:first-child").all_inner_texts() == odd
    ring = page.locator('[data-figure="projection"] .chosen-ring').bounding_box()
    center = (ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    assert center == pytest.approx(screen_point(page, "projection", SCORES[row, :2]), abs=1)

    row = SCORES[:, 1].argmin()
    page.mouse.click(*screen_point(page, "projection", SCORES[row, :2]))
    assert page.locator(".odd-detail b").inner_text() == f"row {row + 1} · {WINE.cultivar[row]}"
    page.locator(".odd-list button").nth(2).press("Enter")
    assert page.locator(".odd-detail b").inner_text().startswith(f"row {ranked[2] + 1} ")


def test_rows_marked_among_the_outliers_are_marked_in_the_projection(wine):
    page = wine("#outliers")
    page.mouse.move(*screen_point(page, "outliers", (15, 12)))
    page.mouse.down()
    page.mouse.move(*screen_point(page, "outliers", (22, 0.1)))
    page.mouse.up()
    settle(page)
    far = (SCORES[:, :3] ** 2 / EIGENVALUES[:3]).sum(axis=1) > 15
    assert far.any()
    assert in_chart(page, "projection", "chart.params.brushed") == far.tolist()


def test_a_tap_selects_a_subset_and_chooses_a_row(wine):
    page = wine("#challenge", **PHONE)
    single = in_chart(page, "subsets", "chart.marks('subsets').filter(m => !m.datum.column).map(m => [m.x, m.y])")
    page.touchscreen.tap(*on_screen(page, "subsets", min(single, key=lambda pixel: pixel[1])))
    settle(page)
    between = WINE.groupby("cultivar").transform("mean").var() / WINE[FEATURES].var()
    assert page.evaluate("explainer.current().features") == [between.idxmax()]

    page = wine("#whatif", **PHONE)
    row = SCORES[:, 1].argmin()
    page.touchscreen.tap(*screen_point(page, "whatif", SCORES[row, :2]))
    settle(page)
    assert page.locator(".whatif-row").inner_text().startswith(f"row {row + 1} ")


def test_the_listed_outliers_are_those_of_r(built, visit):
    expected = reference("wine.json")["outliers_standard"]
    page = visit(built(CONTENT / "wine", "--components", "2"), "#outliers")
    listed = {int(text.split()[1]) for text in page.locator(".odd-list span:first-child").all_inner_texts()}
    assert listed == {*expected["t2_rows"], *expected["q_rows"]}


def test_outliers_with_no_q_and_with_more_than_one_cloud(built, visit, tmp_path):
    frame = random_frame(rows=200, features=40, groups=0)
    frame.iloc[:60] += np.random.default_rng(1).normal(size=(60, 40)) * 3 * frame.std().to_numpy()
    page = visit(built(write_lesson(tmp_path, '## A {figure="outliers"}', "components = 5", frame)))
    assert "not one cloud" in page.locator(".odd-verdict").inner_text()
    page.evaluate("explainer.select({features: ['trait 1']})")
    assert "no Q" in page.locator(".odd-verdict").inner_text()
    farthest = max((frame["trait 1"] - frame["trait 1"].mean()) / frame["trait 1"].std(), key=abs)
    assert page.locator(".odd-detail li span").all_inner_texts() == ["trait 1", f"{farthest:+.1f} SD".replace("-", "−")]


def test_a_wide_table_names_the_odd_feature(built, visit, tmp_path):
    frame = random_frame(rows=200, features=600, groups=0)
    frame.iloc[7, 123] += 1000 * frame.iloc[:, 123].std()
    page = visit(
        built(write_table(tmp_path / "wide.csv", frame), "--components", "3", "--scaling", "center"), "#outliers"
    )
    assert not page.locator("#whatif").count()
    page.locator('.odd-list button[value="7"]').click()
    assert page.locator(".odd-detail li span").first.inner_text() == "trait 124"


def test_a_slider_moves_the_chosen_rows_point(wine):
    page = wine("#whatif?flip=1")
    row = SCORES[:, 1].argmin()
    start = SCORES[row, :2] * [-1, 1]
    page.mouse.click(*screen_point(page, "whatif", start))
    page.get_by_role("slider", name="proline").press("End")
    step = (WINE.proline.max() - WINE.proline[row]) / WINE.proline.std() * T[:2, 12] * [-1, 1]
    np.testing.assert_allclose(in_chart(page, "whatif", "chart.params.trail"), [*start, *(start + step)], atol=1e-4)
    page.get_by_role("button", name="Real values").click()
    np.testing.assert_allclose(page.evaluate("explainer.reconstruction().point"), start, atol=1e-4)


def test_the_subset_map_selects_by_click_and_keys_without_redrawing(wine):
    page = wine("#challenge")
    in_chart(page, "subsets", "chart.afterDraw.push(() => window.redrawn = true)")
    best = in_chart(page, "subsets", "chart.marks('subsets').map(m => [m.y, m.x]).sort((a, b) => a[0] - b[0])[0]")
    page.mouse.click(*on_screen(page, "subsets", best[::-1]))
    page.keyboard.press("Home")
    settle(page)
    current = page.evaluate("explainer.current()")
    scores = pd.DataFrame(current["scores"])
    between = (scores.groupby(WINE.cultivar).transform("mean") ** 2).to_numpy().sum() / (scores**2).to_numpy().sum()
    assert page.locator(".subset-score").inner_text() == f"8 of 13 features: {between:.1%}, rank 1 of 8,191"
    assert "You beat them" in page.locator("#challenge").inner_text()

    page.keyboard.press("ArrowLeft")
    settle(page)
    assert len(page.evaluate("explainer.current().features")) == 7
    assert page.url.split("#")[1].startswith("challenge?features=")
    assert not page.evaluate("window.redrawn")
    assert "optimistic" in page.locator('[data-figure="subsets"] .figure-note').inner_text()


def test_the_map_leaves_a_pinned_selection_alone(wine):
    page = wine("#optimism")
    mark = in_chart(page, "subsets", "chart.marks('subsets').map(m => [m.x, m.y])[500]")
    page.mouse.click(*on_screen(page, "subsets", mark))
    page.keyboard.press("ArrowLeft")
    settle(page)
    assert page.evaluate("explainer.current().features") == FEATURES


def test_the_map_follows_the_scaling(wine):
    page = wine("#challenge")
    page.evaluate("explainer.select({scaling: 'center'})")
    drawn = in_chart(
        page, "subsets", "chart.toPoint([0, +chart.overlay.querySelector('.subset-ring').getAttribute('cy')])"
    )
    scores = pd.DataFrame(page.evaluate("explainer.current().scores"))
    assert drawn[1] == pytest.approx(
        scores.groupby(WINE.cultivar).transform("mean").var().sum() / scores.var().sum(), abs=1e-4
    )
