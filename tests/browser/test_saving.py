"""A saved image shows what the screen does, at the size asked for, and a saved file says what it holds."""

import json
import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from vl_convert import svg_to_png, vegalite_to_svg

from site_builder.charts.theme import light_colors
from site_builder.figures import NAMES
from tests.making import each_view, in_chart, random_frame, settle, write_lesson, write_table

SVG = "{http://www.w3.org/2000/svg}"
FRAME = random_frame(24, 6).assign(site=[f"Site <{number}>" for number in range(24)], depth=np.arange(24.0) ** 2)
KEYS = """label = "kind"
row_names = "site"
supplementary = ["depth"]
supplementary_rows = ["23-24"]
compare = ["kind 1", "kind 2"]
image = [2, 3]
rotation = "varimax"
components = 2"""


def from_menu(page, label, folder, figure=0):
    menu = page.locator(".figure-menu").nth(figure)
    menu.locator("summary").click()
    return download(page, menu.get_by_role("button", name=label), folder)


def download(page, button, folder):
    with page.expect_download() as saved:
        button.click()
    saved.value.save_as(folder / saved.value.suggested_filename)
    return folder / saved.value.suggested_filename


def sized(page, folder, **choices):
    """The first figure's SVG, saved from the dialog."""
    page.locator(".figure-menu summary").first.click()
    page.get_by_role("button", name="Save with a size and title").click()
    for name, value in choices.items():
        page.locator(f'dialog [name="{name}"]').fill(str(value))
    path = download(page, page.get_by_role("button", name="Save SVG"), folder)
    page.keyboard.press("Escape")
    return ElementTree.parse(path).getroot()


def texts(svg):
    return [written for text in svg.iter(f"{SVG}text") if (written := "".join(text.itertext()).strip())]


def millimeters(svg):
    return [float(svg.get(side).removesuffix("mm")) for side in ("width", "height")]


def points(svg):
    """The sizes of its type, as printed."""
    scale = millimeters(svg)[0] / float(svg.get("viewBox").split()[2]) * 72 / 25.4
    written = [text for text in svg.iter(f"{SVG}text") if any(text.itertext())]
    return [float(text.get("font-size").removesuffix("px")) * scale for text in written]


@pytest.fixture(scope="module")
def lesson(built, tmp_path_factory):
    slides = "".join(f'## {name} {{#{name}-slide figure="{name}"}}\n' for name in NAMES)
    slides += '## Both {#explore figure="projection loadings"}'
    return built(write_lesson(tmp_path_factory.mktemp("lesson"), slides, KEYS, FRAME))


def test_every_figure_saves_at_a_columns_width_and_leaves_the_page_as_it_was(lesson, visit, tmp_path):
    page = visit(lesson, color_scheme="dark", reduced_motion="reduce")
    sized(page, tmp_path, width=85)
    state = """() => [getComputedStyle(document.body).color, ...[...document.querySelectorAll(".stage .chart")].map(
        ({ chart }) => [chart.params.width, chart.params.height, chart.params.ink])]"""
    saved = {}
    for slide in each_view(page):
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        before = page.evaluate(state)
        path = from_menu(page, "(SVG)", tmp_path)
        assert page.evaluate(state) == before, slide
        text = path.read_text(encoding="utf-8")
        saved[slide.removesuffix("-slide")] = svg = ElementTree.fromstring(text)
        assert svg_to_png(text, scale=0.2)
        assert millimeters(svg)[0] == 85
        assert texts(svg)[0] == page.locator(".stage .figure-title").first.inner_text()
        assert light_colors()["ink"] in text
        assert "#e8e8ee" not in text, slide
        assert min(points(svg)) > (6.4 if page.locator(".stage .chart").count() else 4.5), slide

    assert {"kind", "kind 3", "Site <22>"} <= set(texts(saved["projection"]))
    assert len(set(texts(saved["projection"])) & set(FRAME.site)) > 12
    assert {"kind 1", "kind 2"} <= set(texts(saved["histograms"]))
    assert {"accuracy", "variance kept"} <= set(texts(saved["prediction"]))
    assert not {"kind", "rows"} & set(texts(saved["variance"]))
    assert {f"trait {number}" for number in range(1, 7)} <= set(texts(saved["leaders"]))
    assert saved["line"].find(f".//{SVG}image") is not None
    assert millimeters(saved["loadings"])[1] < 65


def test_an_image_has_the_size_and_title_asked_for_or_the_shape_of_its_points(lesson, visit, tmp_path):
    page = visit(lesson, "#projection-slide?axes=1,6")
    lying = sized(page, tmp_path, width=180, title='Fig. 1 <a> & "b"')
    assert texts(lying)[0] == 'Fig. 1 <a> & "b"'
    assert millimeters(lying)[1] < 100
    assert 7 <= min(points(lying)) < 7.5
    assert millimeters(sized(page, tmp_path, height=120)) == [180, 120]
    assert millimeters(sized(visit(lesson, "#projection-slide?axes=6,1"), tmp_path, width=180))[1] > 180


def test_an_images_legend_follows_the_readers_colors(lesson, visit, tmp_path):
    page = visit(lesson, "#projection-slide")
    page.locator(".looks select").first.select_option(label="depth")
    settle(page)
    svg = sized(page, tmp_path)
    assert {"depth", "0", "441"} <= set(texts(svg))
    assert "kind 1" not in texts(svg)
    ends = [stop.get("stop-color") for stop in svg.iter(f"{SVG}stop")]
    colors = in_chart(page, "projection", "chart.params.rowColors")
    assert [ends[0], ends[-1]] == [colors[0], colors[-1]]


@pytest.mark.parametrize("figure", ["projection", "matrix"])
def test_a_table_with_no_label_gets_no_legend(built, visit, tmp_path, figure):
    slides = f'## A {{#explore figure="{figure}"}}'
    page = visit(built(write_lesson(tmp_path / "lesson", slides, frame=random_frame(groups=0))))
    assert "rows" not in texts(sized(page, tmp_path))
    spec = json.loads(from_menu(page, "Vega-Lite", tmp_path).read_text(encoding="utf-8"))
    assert "role-legend-label" not in vegalite_to_svg(spec, allowed_base_urls=[])


def standard_pca(numbers):
    scaled = (numbers - numbers.mean()) / numbers.std()
    vectors = PCA().fit(scaled).components_
    vectors *= np.sign(vectors[range(len(vectors)), np.abs(vectors).argmax(axis=1)])[:, None]
    return vectors, lambda rows: ((rows - numbers.mean()) / numbers.std()).to_numpy() @ vectors.T


def test_loadings_follow_what_is_showing_and_say_which_they_are(lesson, visit, tmp_path):
    numbers = FRAME.filter(like="trait")[:22]
    vectors, score = standard_pca(numbers)
    page = visit(lesson, "#explore?flip=2")
    path = from_menu(page, "Loadings (CSV), as weights", tmp_path, figure=1)
    assert path.name == "loadings-weights.csv"
    np.testing.assert_allclose(pd.read_csv(path)["PC2 weight"], -vectors[1], atol=1e-5)

    page.get_by_role("button", name="Correlations", exact=True).click()
    correlations = numbers.corrwith(pd.Series(score(numbers)[:, 1]))
    for shown, sign in ((page, -1), (visit(lesson, "#circle-slide"), 1)):
        path = from_menu(shown, "Loadings (CSV), as correlations", tmp_path)
        assert path.name == "loadings-correlations.csv"
        np.testing.assert_allclose(pd.read_csv(path)["PC2 correlation"], sign * correlations, atol=1e-5)


def test_both_scores_files_carry_names_and_supplementary_rows(lesson, visit, tmp_path):
    _, score = standard_pca(FRAME.filter(like="trait")[:22])
    page = visit(lesson, "#prediction-slide")
    for save in (
        lambda: from_menu(page, "Scores (CSV)", tmp_path),
        lambda: download(page, page.get_by_role("button", name="Download scores"), tmp_path),
    ):
        scores = pd.read_csv(save())
        assert (list(scores.name), list(scores.kind)) == (list(FRAME.site), list(FRAME.kind))
        assert list(scores.role) == ["analyzed"] * 22 + ["supplementary"] * 2
        np.testing.assert_allclose(scores.filter(like="PC"), score(FRAME.filter(like="trait")), atol=1e-4)


def test_a_long_tables_scores_say_that_they_are_a_sample(built, visit, tmp_path):
    page = visit(built(write_table(tmp_path / "long.csv", random_frame(5200, 3))))
    path = from_menu(page, "Scores (CSV), a sample of 5,000 rows", tmp_path)
    assert path.name == "scores-sample-of-5000.csv"
    assert list(pd.read_csv(path)["sample"]) == ["5000 of 5200 rows"] * 5000
    assert re.search("5,000 of 5,200.*pca-explainer scores", page.locator(".notice").inner_text())


def test_the_data_file_marks_the_cells_that_were_filled_in(built, visit, tmp_path):
    frame = random_frame()
    frame.iloc[4, [0, 2]] = np.nan
    page = visit(built(write_table(tmp_path / "gaps.csv", frame), "--missing", "mean"))
    assert pd.read_csv(from_menu(page, "Data (CSV)", tmp_path))["filled in"].dropna().to_dict() == {
        4: "trait 1; trait 3"
    }


@pytest.mark.parametrize("address", ["#stability", "#rotation?tab=2"])
def test_a_table_beside_a_drawing_is_saved_whole_above_the_note(built, visit, tmp_path, address):
    table = write_table(tmp_path / "table.csv", random_frame(200, 14, groups=0).add_prefix("a rather long name for "))
    svg = sized(visit(built(table, "--rotation", "varimax"), address), tmp_path, width=85)
    heights = {each.text: float(each.get("y")) for each in svg.iter() if each.text and each.get("y")}
    note = next(y for text, y in heights.items() if text.startswith(("An arrow is", "All ", "Varimax keeps")))
    lines = [y for text, y in heights.items() if text.startswith("RC") or "trait" in text]
    assert len(lines) > 3
    assert max(lines) < note
