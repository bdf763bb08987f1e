"""What the explainer of a bare table says, on tables made so that one wording is right and another wrong."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.decomposition import PCA

from site_builder.building import make_page
from site_builder.lessons import split_slides, table_lesson
from site_builder.resources import CONTENT
from tests.making import lesson_page, random_frame, write_lesson


def explainer(frame, **flags):
    """Each slide's visible text."""
    texts = {}
    for slide in make_page(table_lesson(frame, flags)).slides:
        soup = BeautifulSoup(slide.html, "html.parser")
        for hidden in soup.select("[hidden]"):
            hidden.extract()
        texts[slide.id] = " ".join(soup.text.split())
    return texts


def planted(sizes, rows=300):
    """A block of alike features for each size. The blocks are exactly uncorrelated."""
    noise = np.random.default_rng(0).normal(size=(rows, len(sizes) + sum(sizes)))
    basis = np.linalg.qr(noise - noise.mean(axis=0))[0]
    values = np.repeat(basis[:, : len(sizes)], sizes, axis=1) + 0.3 * basis[:, len(sizes) :]
    return pd.DataFrame(values).add_prefix("trait ")


@pytest.mark.parametrize(
    ("sizes", "tied", "beyond", "chance"),
    [([4, 2], False, False, False), ([2, 2, 2], True, True, False), ([1, 1, 1, 1], True, False, True)],
)
def test_cautions_appear_only_where_they_apply(sizes, tied, beyond, chance):
    texts = explainer(planted(sizes))
    assert ("nearly tied" in texts["loadings"]) == tied
    assert ("put PC3" in texts["variance"]) == beyond
    assert ("nothing but chance" in texts["variance"]) == chance


def test_q_is_taught_only_where_rows_have_one():
    assert "large Q" in explainer(planted([4, 2]), components=2)["outliers"]
    assert "large Q" not in explainer(planted([1, 1, 1]), components=3)["outliers"]


def test_the_oddest_row_is_named_with_its_feature():
    frame = planted([4, 2])
    frame.loc[41, "trait 2"] += 0.5
    text = explainer(frame, components=2)["outliers"]
    assert "the oddest is row 42. The largest part of its distance comes from trait 2 (" in text


def test_scaling_gets_a_slide_only_where_the_spreads_differ():
    assert "scaling" not in explainer(planted([2, 2]) * [1, 1.1, 1, 0.9])
    assert "scaling" in explainer(planted([2, 2]) * [1, 10, 1, 1])


def test_questions_are_quoted_and_right_to_left_names_isolated():
    frame = planted([3]).set_axis(["Q1. I like it", "العمر", "plain name"], axis=1)
    assert "higher “Q1. I like it”, \u2068العمر\u2069 and plain name." in explainer(frame)["start"]


def test_a_sentence_that_no_selection_shows_leaves_no_break():
    """Every checkbox of this table has several features, so there is always a PC2."""
    slides = {slide.id: slide.html for slide in make_page(table_lesson(planted([1] * 52), {})).slides}
    (paragraph,) = [p.text for p in BeautifulSoup(slides["start"], "html.parser").select("p") if "of it." in p.text]
    assert "So points that look close" in paragraph
    assert not BeautifulSoup(slides["recap"], "html.parser").select("li p")


def test_one_leader_in_both_groups_is_named_once():
    half = random_frame(groups=0)
    frame = pd.concat([half.assign(kind="a"), (half + 1).assign(kind="b")])
    leader = half.columns[np.abs(PCA(1).fit(half / half.std()).components_).argmax()]
    assert f"In both, PC1 is led by {leader}." in explainer(frame, compare=["a", "b"])["group-pca"]


@pytest.mark.parametrize("name", ["line", "turning", "shadow", "mixing"])
def test_a_clouds_description_follows_the_scaling(tmp_path, name):
    page = lesson_page(write_lesson(tmp_path, f'## A {{figure="{name}"}}'))
    standardized, centered = (
        page.description(page.views[0], at) for at in (0, page.main.select(scaling="center").index)
    )
    assert "standardized" in standardized
    assert "centered" in centered
    assert standardized.replace("standardized", "centered") != centered


def test_a_slide_without_controls_pins_the_axes_of_its_map():
    """The reader may have changed them earlier, and could not change them back there."""

    for path in CONTENT.glob("*/slides.md"):
        for slide in split_slides(path.read_text("utf-8"), str(path)):
            figures = set(slide.attributes.get("figure", "").split())
            if slide.attributes.get("controls") == "none" and figures & {"projection", "biplot", "circle"}:
                assert "axes" in slide.attributes, slide.place
