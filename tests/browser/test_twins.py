"""Whatever the page computes or words for itself comes out as Python has it."""

from dataclasses import asdict
from itertools import product

import numpy as np
import pytest
from sklearn.decomposition import PCA

from site_builder.analysis import Scaler
from site_builder.analysis.oddity import reasons
from site_builder.analysis.scalings import SCALINGS
from site_builder.building import make_page
from site_builder.charts.coloring import Looks
from site_builder.charts.contracts import fields_of
from site_builder.charts.datasets import SharedDatasets
from site_builder.charts.layers import percent_text
from site_builder.charts.plane import Plane
from site_builder.lessons import table_lesson
from site_builder.pca import leading
from site_builder.publish.assets import InlineAssets
from site_builder.publish.formats.handout import handout_html
from site_builder.publish.html import page_html
from site_builder.text.findings import Findings
from site_builder.text.live import Sentence
from site_builder.text.wording import coefficient, percent, percents
from tests.making import (
    assert_alike,
    each_view,
    in_chart,
    lesson_page,
    outside_frame,
    random_frame,
    settle,
    write_lesson,
    write_table,
)

INSIDE = """
import { SHARED_DATASETS, SHARED_PARAMS } from "#charts/scripts/plane.js";
import { rowReasons } from "#static/core/distances.js";
import { formatCoefficient, formatPercent } from "#static/core/format.js";
import { showSentence } from "#static/page/findings.js";
import { openStore } from "#static/page/lesson.js";
import { recipe } from "#static/sharing/recipes.js";
Object.assign(window, { SHARED_DATASETS, SHARED_PARAMS, rowReasons, openStore });
Object.assign(window, { showSentence });
Object.assign(window, { formatCoefficient, formatPercent, recipe });
"""
READ = """async ({ byQ, ...choice }) => {
  const store = openStore();
  await store.set(choice);
  const each = (readers, read) => Object.fromEntries(Object.entries(readers).map(([name, r]) => [name, read(r)]));
  const rows = [...store.dataset.numbers.keys()].slice(0, 8);
  return {
    datasets: each(SHARED_DATASETS, (read) => read(store)),
    params: each(SHARED_PARAMS, ([, read]) => read(store)),
    reasons: rows.map((row) => rowReasons(store.model, row, byQ[row])),
    sentences: ["findings", "plane"].map((sentence) => {
      const element = document.createElement("span");
      element.dataset.sentence = sentence;
      showSentence(element, store);
      return element.innerHTML.replaceAll("&nbsp;", "\\xa0");
    }),
    lengths: [...store.model.lengths],
    leaders: store.model.fit.leaders,
    scale: store.model.scale,
  };
}"""


def with_constants(frame, count):
    return frame.assign(**{f"trait {number + 1}": 5.0 for number in range(1, count + 1)})


OUTSIDE = {"label": "kind", "supplementary": ["dose", "site", "noise"], "components": 3}
NAMED = OUTSIDE | {"row_names": "name", "supplementary_rows": ["2-4"]}


def named(frame):
    return frame.assign(name=[f"plot {row}, west" for row in range(len(frame))])


TABLES = {
    "outside columns": (named(outside_frame(50, 6)), NAMED),
    "outside columns, embedded": (named(outside_frame(30, 4)), NAMED),
    "outside columns without rows": (outside_frame(200, 6), OUTSIDE | {"no_rows": True}),
    "wide, with outside columns": (named(outside_frame(150, 700)), NAMED),
    "a sample": (named(outside_frame(5200, 4)), NAMED),
    "embedded": (random_frame(30, 4), {"components": 2}),
    "multiplied": (random_frame(200, 9), {"components": 3}),
    "nothing left over": (random_frame(200, 9), {"components": 9}),
    "more features than bars": (random_frame(80, 24), {}),
    "mostly constant": (with_constants(random_frame(80, 24), 12), {}),
    "wide, with more kept than stored": (random_frame(150, 700), {"components": 14}),
    "a spectrum": (random_frame(20, 900, groups=0).set_axis(range(1000, 1900), axis=1), {}),
    "no rows": (random_frame(200, 9), {"no_rows": True}),
    "a matrix": (random_frame(200, 5, groups=0).cov(), {}),
}


@pytest.fixture
def look_inside(tmp_path, visit):
    """look_inside(page) opens a Page's #explore, with the functions of INSIDE on its window."""

    def open_page(page):
        (tmp_path / "inside.js").write_text(INSIDE)
        (tmp_path / "page.html").write_bytes(page_html(page, InlineAssets(), extras=[tmp_path / "inside.js"]))
        return visit(tmp_path / "page.html", "#explore")

    return open_page


def assert_twins(page, analysis, selection, axes=(0, 1), flips=(), looks=None):
    scaling = analysis.scalings.index(selection.scaling)
    by_q = selection.distances().by_q[:8] if analysis.dataset.drawn else np.array([])
    plane = Plane(analysis, selection, axes, flips, looks)
    choice = {"subset": selection.subset, "scaling": scaling, "axes": axes, "flips": flips}
    found = page.evaluate(READ, choice | asdict(plane.looks) | {"byQ": by_q.tolist()})
    findings = Findings(analysis, selection, axes, flips)
    assert found["sentences"] == [findings.html(Sentence(name)) for name in ("findings", "plane")]
    names = [name for name in SharedDatasets.__struct_fields__ if analysis.dataset.drawn or name != "distances"]
    for name, records in plane.datasets(names).items():
        for ours, theirs in zip(records, found["datasets"][name], strict=True):
            assert_alike(fields_of(ours), theirs)
    params = fields_of(plane.params())
    for ours, theirs in zip(params.pop("legends"), found["params"]["legends"], strict=True):
        assert_alike(ours, theirs)
    assert_alike(params, found["params"])
    assert found["leaders"] == leading(selection.eigenvectors[: selection.kept]).tolist()
    np.testing.assert_allclose(found["scale"], selection.scale)
    if analysis.dataset.drawn:
        np.testing.assert_allclose(found["lengths"], np.linalg.norm(selection.scaled(), axis=1), rtol=1e-3, atol=1e-5)
        ours = reasons(analysis, selection, slice(8), by_q)
        for row, listed in enumerate(found["reasons"]):
            assert [abs(each["size"]) for each in listed] == pytest.approx(np.abs(ours.sizes[row]), rel=2e-3, abs=2e-3)
            # Two features that tie may come in either order.
            by_feature = {each["feature"]: each for each in listed}
            for at, feature in enumerate(ours.features[row, :2]):
                expected = None if ours.from_mean[row] else ours.expected[row, at]
                record = {"size": ours.sizes[row, at], "value": ours.values[row, at], "expected": expected}
                assert_alike(record, by_feature[feature])


@pytest.mark.parametrize("kind", TABLES)
def test_every_shared_data_set_and_parameter_is_the_builds(tmp_path, look_inside, kind):
    frame, options = TABLES[kind]
    built = make_page(table_lesson(write_table(tmp_path / "table.csv", frame), options))
    analysis, page = built.main, look_inside(built)
    assert analysis.wide == kind.startswith("wide")
    assert (analysis.dataset.positions is not None, analysis.dataset.rows is None) == (
        kind == "a spectrum",
        kind == "a matrix",
    )
    subsets = len(analysis.family.keys)
    for scaling in analysis.scalings:
        assert_twins(page, analysis, analysis.select(0, scaling.name))
        assert_twins(page, analysis, analysis.select(1, scaling.name), axes=(2, 0), flips=(2,))
        # The last has one checkbox, and the third from last has two, whose standardized weights tie.
        for subset in (subsets - 3, subsets - 1):
            assert_twins(page, analysis, analysis.select(subset, scaling.name), axes=(0, 2), flips=(0,))


@pytest.mark.parametrize("kind", [kind for kind in TABLES if "outside" in kind])
def test_every_coloring_is_the_builds(tmp_path, look_inside, kind):
    frame, options = TABLES[kind]
    built = make_page(table_lesson(write_table(tmp_path / "table.csv", frame), options))
    page, site = look_inside(built), 2
    for color, shape in product(range(-1, 6), (-1, site)):
        assert_twins(page, built.main, built.main.select(1), (1, 2), (1,), Looks(color, shape, centers=True))


def test_text_scripts_and_charts_word_a_share_alike(tmp_path, look_inside):
    page = look_inside(lesson_page(write_lesson(tmp_path / "lesson", "## A")))
    shares = [0, 1e-12, 1e-6, 0.0004, 0.0005, 0.004, 0.0625, 0.125, 0.7296, 0.996, 0.9994, 0.9996, 1 - 1e-12, 1, 1.3]
    in_vega = """async ([shares, expr]) => {
      const data = [{ name: "a", values: shares, transform: [{ type: "formula", as: "text", expr }] }];
      const { view } = await vegaEmbed(document.createElement("div"), { data }, { mode: "vega" });
      return view.data("a").map(({ text }) => text);
    }"""
    for how in (1, False), (1, True), (0, False), (0, True), (3, True):
        ours = [percent(share, *how) for share in shares]
        assert (
            page.evaluate("([shares, how]) => shares.map((share) => formatPercent(share, ...how))", [shares, how])
            == ours
        )
        assert page.evaluate(in_vega, [shares, percent_text("datum.data", *how)]) == ours
    for decimals in (0, 1):
        live = percents(np.array(shares), decimals)
        assert [live.at(index) for index in range(len(shares))] == [percent(share, decimals) for share in shares]
    values = [-1, -0.456, -0.006, -0.004, 0, 0.004, 0.006, 0.707, 1]
    assert page.evaluate("(values) => values.map(formatCoefficient)", values) == [coefficient(each) for each in values]


def test_a_printed_axis_agrees_with_the_text_beside_it(tmp_path):
    frame = random_frame(features=2, groups=0) * [1000, 1]
    folder = write_lesson(tmp_path, '## A {#explore figure="projection"}', 'scaling = "center"', frame)
    printed = handout_html(lesson_page(folder)).decode()
    assert "PC1 explains over 99.9%" in printed.replace("<span>", "")
    assert "PC1 (over 99.9% of the variance)" in printed
    assert "100.0%" not in printed


def test_a_third_scaling_needs_only_its_entry_and_its_formula(tmp_path, look_inside, monkeypatch):
    third = Scaler("root", 0.5, "root-scaled", "Root", "√deviation", "It takes roots.")
    monkeypatch.setattr("site_builder.analysis.analysis.SCALINGS", (*SCALINGS, third))
    powers = {each.name: each.power for each in (*SCALINGS, third)}
    monkeypatch.setattr("site_builder.pca.subsets.scale_of", lambda summary, name: summary.deviation ** powers[name])
    slides = (
        '## Explore {#explore figure="projection glyph | subsets | line | outliers scree" arithmetic="true"}\n'
        '{{ scaling }}: {{ explained(1) }}, always {{ explained(1, scaling="root") }}.\n'
        "{{ best_separation }}, {{ odd_count }}, {{ above_one }}"
    )
    frame = random_frame(120, 7)
    built = lesson_page(write_lesson(tmp_path / "lesson", slides, frame=frame))
    page = look_inside(built)
    page.get_by_role("button", name="Root").click()
    settle(page)

    numbers = frame.drop(columns="kind")
    expected = PCA().fit(numbers / np.sqrt(numbers.std()))
    share = percent(expected.explained_variance_ratio_[0])
    np.testing.assert_allclose(
        page.evaluate("explainer.current().eigenvalues"), expected.explained_variance_, rtol=1e-4
    )
    assert f"root-scaled: {share}, always {share}" in page.locator("#explore").inner_text()
    assert page.locator(".selection-summary").inner_text() == "7 of 7 features, root-scaled"
    assert page.locator("thead .working").inner_text().startswith("mean + √deviation × (")
    page.wait_for_url("**?scaling=root")
    assert_twins(page, built.main, built.main.select(scaling="root"))

    recipe, names = page.evaluate("recipe(openStore(), 'python', false)"), {}
    monkeypatch.chdir(tmp_path / "lesson")
    exec(recipe, names)
    np.testing.assert_allclose(names["eigenvalues"], expected.explained_variance_)

    page.get_by_role("button", name="Subset map").click()
    settle(page)
    drawn = in_chart(page, "subsets", "chart.marks('subsets').find(({ datum }) => !datum.subset).datum.score")
    assert drawn == pytest.approx(built.main.selections.separation[built.main.select(scaling="root").index], abs=1e-5)
    assert list(each_view(page)) == ["explore"] * 4
