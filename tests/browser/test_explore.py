"""Selecting features and probing the projection, against scikit-learn."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

from site_builder.building import make_page
from site_builder.charts.contracts import fields_of
from site_builder.charts.plane import Plane
from site_builder.lessons import table_lesson
from site_builder.resources import CONTENT
from tests.making import assert_alike, in_chart, random_frame, screen_point, settle, write_table

IRIS = load_iris().data
NAMES = ["sepal length", "sepal width", "petal length", "petal width"]


@pytest.fixture
def iris(built, visit):
    return visit(built(CONTENT / "iris"), "#explore")


def untick(page, *names):
    for name in names:
        page.get_by_role("checkbox", name=name, exact=True).click()
    settle(page)


def drawn_points(page):
    return np.array(in_chart(page, "projection", "chart.marks('points').map(({ x, y }) => chart.toPoint([x, y]))"))


def test_the_checkboxes_and_four_outputs_fit_the_screen(iris):
    for selector in ("projection", "variance", "loadings", "glyph"):
        box = iris.locator(f'[data-figure="{selector}"]').bounding_box()
        assert box["x"] + box["width"] <= 1366
        assert box["y"] + box["height"] <= 768
        assert box["height"] > 280
    assert iris.get_by_role("checkbox").count() == 4
    assert iris.evaluate("document.documentElement.scrollHeight") == 768


def test_unticking_redraws_the_projection_and_the_frames(iris):
    untick(iris, "sepal width")
    np.testing.assert_allclose(drawn_points(iris), PCA(2).fit_transform(IRIS[:, [0, 2, 3]]), atol=1e-4)
    iris.get_by_role("button", name="Matrix plot", exact=True).click()
    settle(iris)
    assert iris.locator('[data-figure="matrix"] path[stroke-dasharray="4,4"]').count() == 7
    assert iris.get_by_text("✕ sepal width").count() == 2


def test_one_feature_is_a_strip_and_the_last_stays_ticked(iris):
    untick(iris, *NAMES)
    assert iris.evaluate("explainer.current().features") == ["petal width"]
    assert iris.get_by_role("checkbox", name="petal width").is_checked()
    assert "at least one" in iris.locator(".selection-status").inner_text()
    np.testing.assert_allclose(drawn_points(iris)[:, 0], IRIS[:, 3] - IRIS[:, 3].mean(), atol=1e-4)
    assert {y for _, y in iris.evaluate("explainer.current().scores")} == {0}


def test_both_axes_have_equal_units(iris):
    (x0, y0), (x1, y1) = (screen_point(iris, "projection", point) for point in ([0, 0], [1, 1]))
    assert x1 - x0 == pytest.approx(y0 - y1)


def test_the_pointer_rebuilds_a_flower_and_redraws_no_chart(iris):
    assert iris.evaluate("explainer.reconstruction().point") == [0, 0]
    petal = iris.locator(".petal").first
    before = petal.get_attribute("d")
    iris.evaluate("""() => {
      window.runs = 0;
      for (const { chart } of document.querySelectorAll(".chart")) chart.afterDraw.push(() => window.runs++);
    }""")
    iris.mouse.move(*screen_point(iris, "projection", [2, -1]), steps=4)
    found = iris.evaluate("explainer.reconstruction()")
    np.testing.assert_allclose(found["point"], [2, -1], atol=0.03)
    expected = PCA(2).fit(IRIS).inverse_transform([found["point"]])[0]
    np.testing.assert_allclose([found["values"][name] for name in NAMES], expected, atol=1e-4)
    assert iris.locator(".rebuilt tbody .value").all_inner_texts() == [f"{value:.2f}" for value in expected]
    assert petal.get_attribute("d") != before
    assert iris.evaluate("window.runs") == 0


def test_a_real_flower_shows_its_outline_and_an_impossible_one_is_marked(iris):
    iris.mouse.move(*screen_point(iris, "projection", PCA(2).fit_transform(IRIS)[131]))
    assert iris.locator(".row-tip").inner_text() == "row 132 · virginica"
    assert iris.locator(".rebuilt tbody .real").all_inner_texts() == [f"{value:.2f}" for value in IRIS[131]]
    assert iris.locator(".real-petal").first.get_attribute("d")
    iris.mouse.move(*screen_point(iris, "projection", [-3.5, 1.2]))
    assert "petal width" in iris.locator("tr.impossible").inner_text()


def test_keys_and_a_finger_move_the_probe(built, visit):
    page = visit(built(CONTENT / "iris"), "#start", has_touch=True, viewport={"width": 390, "height": 800})
    page.touchscreen.tap(*screen_point(page, "projection", [-2, 1]))
    touched = page.evaluate("explainer.reconstruction().point")
    np.testing.assert_allclose(touched, [-2, 1], atol=0.05)
    page.locator(".probed").press("ArrowRight")
    x, y = page.evaluate("explainer.reconstruction().point")
    assert x > touched[0]
    assert y == pytest.approx(touched[1])
    assert page.url.endswith("#start")


def test_other_axes_and_flips_carry_the_reconstruction_and_the_text(built, visit):
    page = visit(built(CONTENT / "iris"), "#explore")
    page.get_by_role("combobox", name="Up").select_option(label="PC3")
    page.get_by_role("button", name="Flip the horizontal axis").click()
    settle(page)
    pca = PCA().fit(IRIS)
    np.testing.assert_allclose(drawn_points(page), pca.transform(IRIS)[:, [0, 2]] * [-1, 1], atol=1e-4)
    page.mouse.move(*screen_point(page, "projection", [1, 0.5]))
    found = page.evaluate("explainer.reconstruction()")
    expected = pca.inverse_transform([[-found["point"][0], 0, found["point"][1], 0]])[0]
    np.testing.assert_allclose(list(found["values"].values()), expected, atol=1e-4)
    page.evaluate("location.hash = '#loadings'")
    page.wait_for_selector("#loadings :text('−0.86')")


def test_an_ellipse_is_the_95_percent_contour_of_its_group(iris):
    iris.get_by_role("button", name="Ellipses").click()
    settle(iris)
    lines = "view.scenegraph().root.items[0].items.find((mark) => mark.name?.includes('pathgroup'))"
    outline = np.array(
        in_chart(iris, "projection", f"{lines}.items[0].items[0].items.map(({{datum: d}}) => [d.x, d.y])")
    )
    setosa = PCA(2).fit_transform(IRIS)[:50]
    offsets = outline - setosa.mean(axis=0)
    np.testing.assert_allclose((offsets @ np.linalg.inv(np.cov(setosa.T)) * offsets).sum(axis=1), 5.9915, rtol=1e-3)


def test_a_brush_marks_the_same_rows_in_the_other_plot(iris):
    iris.mouse.move(*screen_point(iris, "projection", [-3.5, 1.6]))
    iris.mouse.down()
    iris.mouse.move(*screen_point(iris, "projection", [-2, -1.4]), steps=3)
    iris.mouse.up()
    iris.get_by_role("button", name="Matrix plot", exact=True).click()
    settle(iris)
    assert in_chart(iris, "matrix", "view.signal('brushed')") == [1] * 50 + [0] * 100

    # Petal length is the third column, and only setosa is in its lowest quarter.
    box = in_chart(iris, "matrix", "chart.overlay.getBoundingClientRect().toJSON()")
    iris.get_by_role("button", name="Clear 50 marked").click()
    iris.mouse.move(box["left"] + box["width"] * 2.3 / 4, box["top"] + box["height"] * 3.02 / 4)
    iris.mouse.down()
    iris.mouse.move(box["left"] + box["width"] * 2.98 / 4, box["bottom"] - 2, steps=3)
    iris.mouse.up()
    iris.get_by_role("button", name="Overview").click()
    settle(iris)
    assert in_chart(iris, "projection", "view.signal('brushed')") == [0] * 50 + [1] * 100


def test_pointing_at_a_feature_lights_it_everywhere(iris):
    iris.get_by_role("checkbox", name="petal length").hover()
    settle(iris)
    assert in_chart(iris, "loadings", "view.signal('litFeature')") == 2
    assert "petal length" in iris.locator(".rebuilt .lit").inner_text()


@pytest.mark.parametrize(("rows", "features"), [(40, 4), (300, 9), (80, 24), (150, 700)])
def test_any_width_gives_the_numbers_of_scikit_learn_and_of_the_build(tmp_path, built, visit, rows, features):
    frame = random_frame(rows, features)
    frame.iloc[:, -2] += 1e9
    table = write_table(tmp_path / "table.csv", frame)
    page = visit(built(table, name="page.html"), "#explore")
    page.get_by_role("checkbox").first.click()
    page.get_by_role("button", name="Centered").click()
    settle(page)
    found = page.evaluate("explainer.current()")
    assert found["features"][-1] == f"trait {features}"
    assert "trait 1" not in found["features"]
    pca = PCA(svd_solver="full").fit(frame[found["features"]])
    np.testing.assert_allclose(found["eigenvalues"][:3], pca.explained_variance_[:3], rtol=1e-4)
    np.testing.assert_allclose(found["eigenvectors"][:3], pca.components_[:3], atol=1e-4)
    np.testing.assert_allclose(found["scores"], pca.transform(frame[found["features"]])[:, :2], atol=1e-2)

    analysis = make_page(table_lesson(table, {})).main
    plane = Plane(analysis, analysis.select(analysis.subset(found["features"]), "center"))
    for figure, name in (("projection", "scores"), ("loadings", "loadings"), ("variance", "variance")):
        in_page = in_chart(page, figure, f"chart.datasets.{name}")
        for ours, theirs in zip(map(fields_of, plane.datasets([name])[name]), in_page, strict=True):
            assert_alike(ours, theirs)
    params = in_chart(page, "projection", "chart.params")
    assert_alike({name: value for name, value in fields_of(plane.params()).items() if name in params}, params)


def test_a_subset_outside_the_family_is_disabled_and_says_why(tmp_path, built, visit):
    page = visit(built(write_table(tmp_path / "table.csv", random_frame(80, 20))), "#explore")
    untick(page, "trait 1", "trait 2", "trait 3")
    assert page.get_by_role("checkbox", name="trait 4", exact=True).is_disabled()
    assert "drop at most 3" in page.locator(".selection-status").inner_text()
    five = [f"trait {number}" for number in range(1, 6)]
    assert "No selection" in page.evaluate("(features) => explainer.select({ features }).catch(String)", five)
    page.get_by_role("button", name="Start from one").click()
    untick(page, "trait 9")
    assert page.evaluate("explainer.current().features") == ["trait 1", "trait 9"]


def test_many_selection_changes_leave_no_rows_behind_in_vega(iris):
    iris.evaluate("""async () => {
      for (let step = 0; step < 100; step++) await explainer.select({ scaling: step % 2 ? "center" : "standard" });
    }""")
    sizes = "Object.values(view._runtime.nodes).map(({ value }) => Object.keys(value?.object ?? value ?? {}).length)"
    assert max(in_chart(iris, "loadings", sizes)) < 100
    np.testing.assert_allclose(drawn_points(iris), PCA(2).fit_transform(IRIS), atol=1e-4)


def test_a_few_rows_are_named_beside_their_points_without_overlap(tmp_path, built, visit):
    frame = random_frame(rows=40).assign(site=[f"Station {row}" for row in range(40)])
    page = visit(built(write_table(tmp_path / "table.csv", frame), "--row-names", "site"), "#explore")
    untick(page, "trait 2")
    labels = page.locator(".row-names text.row").all()
    assert len(labels) > 10
    boxes, points = [label.bounding_box() for label in labels], drawn_points(page)
    for label, box in zip(labels, boxes, strict=True):
        x, y = screen_point(page, "projection", points[int(label.text_content().split()[1])])
        assert box["x"] - 22 < x < box["x"] + box["width"] + 22
        assert abs(box["y"] + box["height"] / 2 - y) < 29
    for a, b in combinations(boxes, 2):
        assert abs(a["y"] - b["y"]) > 11.9 or max(a["x"] - b["x"] - b["width"], b["x"] - a["x"] - a["width"]) > -1


def test_another_version_of_vega_is_left_alone_and_the_page_still_works(iris):
    iris.evaluate("""async () => {
      for (const { chart } of document.querySelectorAll(".chart")) {
        chart.vega.usermeta.vegaVersion = "99.0.0";
        chart.view._runtime = { ...chart.view._runtime, nodes: undefined };
      }
      for (let step = 0; step < 44; step++) await explainer.select({ scaling: step % 2 ? "center" : "standard" });
    }""")
    np.testing.assert_allclose(drawn_points(iris), PCA(2).fit_transform(IRIS), atol=1e-4)
