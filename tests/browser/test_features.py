"""Any feature can be found and seen, in the units that a reader knows, under any scaling."""

import runpy
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.decomposition import PCA

from site_builder.analysis import Analysis
from site_builder.building import make_page, single_file
from site_builder.charts.contracts import fields_of
from site_builder.errors import InputError
from site_builder.figures.reading import matrix
from site_builder.lessons import read_lesson
from site_builder.tables import load
from tests.making import assert_alike, in_chart, lesson_page, random_frame, screen_point, settle, write_lesson

WIDE = random_frame(60, 40)
NUMBERS = WIDE.drop(columns="kind")
SLIDES = """
## Leaders {#leaders figure="leaders" component="2"}
## Lists {#lists figure="loadings raw_variance features glyph" layout="wide"}
## Values {#values figure="data matrix"}
"""


def signed_pca(scaled):
    """scikit-learn's eigenvectors, each with its largest weight positive, and the scores."""
    vectors = PCA().fit(scaled).components_
    vectors *= np.sign(vectors[range(len(vectors)), np.abs(vectors).argmax(axis=1)])[:, None]
    return pd.DataFrame(vectors, columns=scaled.columns), (scaled - scaled.mean()).to_numpy() @ vectors.T


WEIGHTS, SCORES = signed_pca(NUMBERS / NUMBERS.std())
# One that no figure shows unasked.
WEAKEST = WEIGHTS[:2].abs().max().add(NUMBERS.std() / NUMBERS.std().max()).idxmin()


def number(text):
    return float(text.strip("*⚠ ").replace("−", "-").replace(",", ""))


def lines(page, figure):
    cells = "(lines) => lines.map((line) => [...line.cells].map((cell) => cell.textContent.trim()))"
    return page.locator(f'[data-figure="{figure}"] tbody tr').evaluate_all(cells)


def bars(page):
    return {line[0]: number(line[2]) for line in lines(page, "leaders") if len(line) == 3}


def find(page, text):
    page.get_by_label("Find a feature").first.fill(text)
    page.keyboard.press("Enter")
    settle(page)


def open_slide(page, slide):
    page.locator(f'.slide-list a[href="#{slide}"]').dispatch_event("click")
    settle(page)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return write_lesson(tmp_path_factory.mktemp("lesson"), SLIDES, frame=WIDE)


def test_leaders_rank_both_ends_and_follow_the_reader(folder, built, visit):
    page = visit(built(folder), "#leaders?flip=2")
    shown, expected = bars(page), -WEIGHTS.loc[1]
    largest = expected[expected.abs().nlargest(len(shown)).index].sort_values(ascending=False)
    assert 20 <= len(shown) <= 25
    assert list(shown) == list(largest.index)
    assert list(shown.values()) == pytest.approx(list(largest), abs=0.0051)

    page.get_by_label("Component", exact=True).select_option("3")
    page.get_by_role("button", name="Correlations").click()
    page.get_by_role("button", name="more features").click()
    correlations = NUMBERS.corrwith(pd.Series(SCORES[:, 2])).sort_values(ascending=False)
    assert list(bars(page)) == list(correlations.index)
    assert list(bars(page).values()) == pytest.approx(list(correlations), abs=0.0051)

    page.locator('[data-axis="0"]').select_option(label="PC4", force=True)
    page.evaluate("explainer.select({features: ['trait 1']})")
    assert bars(page) == {"trait 1": 1}


@pytest.mark.parametrize("flip", ["", ' flip="1"'])
def test_a_few_of_the_weaker_sign_are_listed_on_screen_and_in_print(tmp_path, built, visit, flip):
    random = np.random.default_rng(1)
    values = random.normal(size=(80, 1)) * np.r_[np.linspace(2, 5, 36), [-0.3, -0.4, -0.5, -0.6]]
    frame = pd.DataFrame(values + random.normal(size=values.shape)).add_prefix("gene ").round(3)
    folder = write_lesson(tmp_path / "lesson", f'## A {{#explore figure="leaders"{flip}}}', frame=frame)
    shown = lines(visit(built(folder), viewport={"width": 1366, "height": 1000}), "leaders")
    signs = "".join(line[-1][0] for line in shown)
    assert signs == ("+++1" + "−" * 22 if flip else "+" * 22 + "1−−−")
    handout = BeautifulSoup(single_file(lesson_page(folder), "handout"), "html.parser")
    assert [[cell.text for cell in line.select("th, td")] for line in handout.select(".leaders tr")] == shown


def test_leaders_refuse_a_component_that_the_table_lacks(tmp_path):
    with pytest.raises(InputError, match=r"no component 9\. Use a number from 1 to 5"):
        lesson_page(write_lesson(tmp_path, '## A {figure="leaders" component="9"}'))


def test_a_feature_that_is_found_in_one_figure_shows_in_all(folder, built, visit):
    page = visit(built(folder), "#lists")
    names = {"loadings": "view.data('loadings')", "raw_variance": "chart.marks('names').map(({datum}) => datum)"}
    drawn = lambda figure: {row["name"]: row for row in in_chart(page, figure, names[figure])}  # noqa: E731
    assert WEAKEST not in {*drawn("loadings"), *drawn("raw_variance"), *(line[0] for line in lines(page, "glyph"))}
    find(page, "no such thing")
    assert "No feature has that name." in page.locator(".feature-finder").first.inner_text()
    find(page, WEAKEST.upper().replace(" ", "_"))

    assert drawn("loadings")[WEAKEST]["wy"] == pytest.approx(WEIGHTS[WEAKEST][1], abs=1e-5)
    variances = NUMBERS.var()
    assert drawn("raw_variance")[WEAKEST]["share"] == pytest.approx(variances[WEAKEST] / variances.sum())
    rank = int(variances.rank(ascending=False)[WEAKEST])
    assert f"rank {rank} of 40" in page.locator('[data-figure="raw_variance"]').inner_text()
    line = next(line for line in lines(page, "features") if line[0] == WEAKEST)
    assert number(line[3].strip("<%")) == pytest.approx(100 * WEIGHTS[WEAKEST][1] ** 2, abs=0.1)
    first = lines(page, "glyph")[0]
    assert (first[0], number(first[2])) == (WEAKEST, pytest.approx(NUMBERS[WEAKEST].mean(), abs=0.06))
    page.get_by_role("button", name="List more").click()
    assert len(lines(page, "features")) == 40

    open_slide(page, "values")
    assert number(lines(page, "data")[0][1]) == pytest.approx(NUMBERS[WEAKEST][0], abs=0.06)
    open_slide(page, "leaders")
    assert bars(page)[WEAKEST] == pytest.approx(WEIGHTS[WEAKEST][1], abs=0.0051)
    assert page.get_by_label("Find a feature").input_value() == WEAKEST


def test_the_matrix_draws_a_found_feature_as_the_build_would(folder, built, visit, monkeypatch):
    page, analysis = visit(built(folder), "#values"), lesson_page(folder).main
    find(page, WEAKEST)
    features = [*matrix.representative_features(analysis, 6)[:5], analysis.feature(WEAKEST)]
    monkeypatch.setattr(matrix, "representative_features", lambda *_: features)
    for name, records in fields_of(matrix.content(analysis, None).datasets).items():
        for ours, theirs in zip(records, in_chart(page, "matrix", f"chart.datasets.{name}"), strict=True):
            assert_alike({key: value for key, value in ours.items() if key != "range"}, theirs)
    find(page, "")
    assert WEAKEST not in in_chart(page, "matrix", "chart.datasets.panels.map(({name}) => name)")


def transformed_page(folder, transform, filled=None):
    """The lesson, as if its table's numbers had come from a transform."""

    def analyze(table):
        dataset = load(table.source, table.options)
        dataset = replace(dataset, transform=transform, drawn=replace(dataset.drawn, filled=filled))
        return Analysis(dataset, table.options)

    page = make_page(read_lesson(folder, {}), analyze)
    (folder / "page.html").write_bytes(single_file(page, "html"))
    return page


COUNTS = pd.DataFrame(np.random.default_rng(0).poisson([3, 40, 900], (30, 3)), columns=list("abc"))
COUNTS.loc[0] = [0, 77, 1234]
VALUE_SLIDES = """
## A {#glyph figure="projection glyph" arithmetic="true"}
## B {#values figure="data matrix"}
"""


@pytest.mark.parametrize(
    ("transform", "real", "forward", "formula"),
    [
        ("log", COUNTS + 0.5, np.log, "e^(mean + deviation × ("),
        ("log1p", COUNTS, np.log1p, "e^(mean + deviation × ("),
        ("counts", COUNTS, lambda counts: np.log2(counts + 10), "2^(mean + PC1"),
        ("hellinger", np.sqrt(COUNTS / 2000).round(4), lambda roots: roots, "mean + PC1"),
    ],
)
def test_values_are_shown_with_a_logarithm_undone(tmp_path, visit, transform, real, forward, formula):
    filled = np.zeros(real.shape, bool)
    filled[0, 1] = True
    keys = 'features = ["a", "b", "c"]\nunits = {a = "mg"}'
    transformed_page(write_lesson(tmp_path, VALUE_SLIDES, keys, forward(real)), transform, filled)
    page = visit(tmp_path / "page.html")
    assert page.locator("thead .working").inner_text().startswith(formula)
    center = [number(line[3]) for line in lines(page, "glyph")]
    np.testing.assert_allclose(forward(np.array(center)), forward(real).mean(), atol=0.01)

    page.mouse.move(*screen_point(page, "projection", page.evaluate("explainer.current().scores[0]")))
    page.wait_for_function("document.querySelector('tbody .real').textContent")
    shown = lines(page, "glyph")
    assert [number(line[4]) for line in shown] == pytest.approx(list(real.loc[0]), rel=0.01)
    assert [line[4].endswith("*") for line in shown] == [False, True, False]
    assert (shown[0][0] == "a mg") == (transform != "hellinger")
    note = page.locator('[data-figure="glyph"] .figure-note').inner_text()
    assert ("not in the table’s own units" in note) == (transform == "hellinger")

    open_slide(page, "values")
    cells = lines(page, "data")[0][1:4]
    assert [*map(number, cells)] == pytest.approx(list(real.loc[0]))
    assert [cell.endswith("*") for cell in cells] == [False, True, False]
    low, high = in_chart(page, "matrix", "chart.datasets.panels.at(-1).range").split(" to ")
    assert [number(low), number(high)] == pytest.approx([real.c.min(), real.c.max()], rel=0.01)
    hollow = "view.scenegraph().root.items[0].items.flatMap(({items}) => items).filter((mark) => mark.datum?.gap)"
    assert in_chart(page, "matrix", f"{hollow}.map(({{datum}}) => datum.row)") == [0, 0]


@pytest.mark.parametrize(
    ("transform", "named", "opens"),
    [(None, None, "standard"), ("log", None, "standard"), ("clr", None, "center"), ("counts", "standard", "standard")],
)
def test_the_opening_scaling_follows_the_transform_unless_it_is_named(tmp_path, transform, named, opens):
    folder = write_lesson(tmp_path, '## A {#explore figure="glyph"}', f'scaling = "{named}"' if named else "")
    analysis = transformed_page(folder, transform).main
    assert analysis.opening.scaling.name == opens
    assert [each.name for each in analysis.scalings] == ["standard", "center"]


def test_pareto_scaling_is_built_on_request(tmp_path, built, visit, monkeypatch):
    slides = '## A {#explore figure="projection glyph" arithmetic="true" scaling="pareto"}\n{{ scaling_step }}'
    with pytest.raises(InputError, match=r'built only on request\. Set scaling = "pareto"'):
        lesson_page(write_lesson(tmp_path, slides))
    page, numbers = visit(built(tmp_path, "--scaling", "pareto")), random_frame().drop(columns="kind")
    weights, scores = signed_pca(numbers / np.sqrt(numbers.std()))
    np.testing.assert_allclose(page.evaluate("explainer.current().scores"), scores[:, :2], atol=1e-4)
    assert page.locator("[data-scaling]").all_inner_texts() == ["Centered", "Pareto", "Standardized"]
    assert "square root of its standard deviation" in page.locator("#explore").inner_text()

    page.mouse.move(*screen_point(page, "projection", scores[3, :2]))
    page.wait_for_function("document.querySelector('tbody .real').textContent")
    rebuilt = numbers.mean() + np.sqrt(numbers.std()) * (scores[3, :2] @ weights[:2])
    for (name, _, working, value, _), spread in zip(lines(page, "glyph"), numbers.std(), strict=True):
        assert number(value) == pytest.approx(rebuilt[name], abs=spread / 20)
        sum_shown = eval(working.strip("=").replace("×", "*").replace("−", "-"))
        assert sum_shown == pytest.approx(rebuilt[name], abs=spread / 10)

    monkeypatch.chdir(tmp_path)
    page.locator(".figure-menu summary").first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Code and data (Python)").click()
    download.value.save_as(download.value.suggested_filename)
    np.testing.assert_allclose(runpy.run_path("reproduce_pca.py")["scores"], scores, atol=1e-4)
