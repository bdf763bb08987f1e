"""The printable handout."""

import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from sklearn.decomposition import PCA

from site_builder.publish.formats.handout import handout_html
from tests.making import lesson_page, random_frame, write_lesson

SLIDES = """
## Plain {#plain figure="projection glyph" features="trait 1, trait 2" scaling="center"}
Weight <b>{{ loading(1, "trait 1") }}</b>. <script>alert(1)</script>

## Flipped {#flipped figure="projection" features="trait 1, trait 2" scaling="center" flip="1" ellipses="true"}
Weight <b>{{ loading(1, "trait 1") }}</b>.

## Again {#again figure="projection" features="trait 1, trait 2" scaling="center" flip="1" ellipses="true"}

## Ask {#ask figure="about"}
How many features?

- [ ] {{ used_count }}
- [ ] Twelve

    Too many.

- [x] {{ feature_count }}

    Count the columns.

> [!ANSWER]
> A secret.

{% call unless(has_component(2)) %}
> [!ANSWER]
> Only for one feature.
{% endcall %}
"""


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    frame = random_frame().rename(columns={"trait 5": "</svg><img>"})
    page = lesson_page(write_lesson(tmp_path_factory.mktemp("lesson"), SLIDES, frame=frame))
    return BeautifulSoup(handout_html(page), "html.parser")


def across(slide):
    return [float(re.search(r"\(([^,]+)", point["transform"])[1]) for point in slide.select(".points_marks path")]


def test_charts_and_text_follow_each_slides_state_signs_included(handout):
    values = random_frame()[["trait 1", "trait 2"]]
    pca = PCA().fit(values)
    for name, sign in (("plain", 1), ("flipped", -1)):
        slide = handout.find(id=name)
        assert np.corrcoef(across(slide), pca.transform(values)[:, 0])[0, 1] == pytest.approx(sign, abs=1e-6)
        assert float(slide.b.text.replace("−", "-")) == pytest.approx(sign * pca.components_[0, 0], abs=0.005)
        assert len(slide.select(".mark-line path")) == (3 if name == "flipped" else 0)


def test_nothing_needs_a_script_and_names_stay_text(handout):
    assert not handout.select("script, button, input, select, details, template, img")
    assert "</svg><img>" in handout.select_one('[data-figure="about"]').text
    assert "rebuilt from a point" in handout.select_one('[data-figure="glyph"]').text
    assert not handout.select('[data-figure="glyph"] table')


def test_a_chart_shown_twice_has_clip_paths_of_its_own(handout):
    ids = [element["id"] for element in handout.select("[id]")]
    used = {re.search(r"#(.*)\)", element["clip-path"])[1] for element in handout.select("[clip-path]")}
    assert len(ids) == len(set(ids))
    assert used
    assert used <= set(ids)


def test_answers_are_only_at_the_end(handout):
    slide = handout.find(id="ask")
    assert [choice.text for choice in slide.select(".question li")] == ["Twelve", "5"]
    assert not re.search("secret|Count the|Too many|data-right", str(slide))
    assert [" ".join(answer.stripped_strings) for answer in handout.select(".answer")] == [
        "4.1 (b) 5 Count the columns.",
        "4.2 A secret.",
    ]


def test_the_feature_table_and_the_odd_rows_are_printed(tmp_path):
    frame = random_frame(groups=0)
    frame.loc[6, "trait 3"] += 12 * frame["trait 3"].std()
    page = lesson_page(write_lesson(tmp_path, '## A {figure="features outliers"}', "components = 2", frame))
    printed = BeautifulSoup(handout_html(page), "html.parser")
    leader, oddest = (
        [cell.text for cell in printed.select_one(f'[data-figure="{name}"] tbody tr').select("td")]
        for name in ("features", "outliers")
    )
    squares = PCA(2).fit(frame / frame.std()).components_ ** 2
    first = squares[0].argmax()
    assert leader[:4] == [frame.columns[first], "PC1", *(f"{share:.1%}" for share in squares[:, first])]
    assert oddest[::2] == ["row 7", "trait 3"]


def test_maps_are_printed_with_their_names_legends_and_shape(tmp_path):
    frame = random_frame(12).assign(site=[f"Site {letter}" for letter in "ABCDEFGHIJKL"], batch=["one", "two"] * 6)
    slides = """
## A {#label figure="projection | projection variance" axes="1,5"}
## B {#batch figure="projection" color="batch" axes="5,1"}
## C {#plain figure="projection" color="none"}
"""
    keys = 'label = "kind"\nrow_names = "site"\nsupplementary = ["batch"]'
    printed = BeautifulSoup(handout_html(lesson_page(write_lesson(tmp_path, slides, keys, frame))), "html.parser")
    label, batch, plain = (printed.find(id=name) for name in ("label", "batch", "plain"))
    assert [figure["data-figure"] for figure in label.select("figure")] == ["projection", "variance"]
    assert len({text.text for text in label.select("svg text")} & set(frame.site)) >= 10
    assert [[entry.text.strip() for entry in slide.select(".legend li")] for slide in (label, batch, plain)] == [
        ["kind", "kind 1", "kind 2", "kind 3"],
        ["batch", "one", "two"],
        [],
    ]
    lying, standing = (float(slide.select_one(".chart > svg")["height"]) for slide in (label, batch))
    assert lying < standing
