"""What the explainer of a bare table says, on tables made so that one wording is right and another wrong."""

import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.decomposition import PCA

from site_builder.analysis.results import results
from site_builder.building import make_page
from site_builder.lessons import split_slides, table_lesson
from site_builder.resources import CONTENT
from tests.making import lesson_page, outside_frame, random_frame, write_lesson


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
    assert ("nothing but chance" in texts["variance"]) == chance == ("may be chance" in texts["start"])


def test_q_is_taught_only_where_rows_have_one():
    assert "large Q" in explainer(planted([4, 2]), components=2)["outliers"]
    assert "large Q" not in explainer(planted([1, 1, 1]), components=3)["outliers"]


def test_the_oddest_row_is_named_with_its_feature():
    frame = planted([4, 2])
    frame.loc[41, "trait 2"] += 0.5
    text = explainer(frame, components=2)["outliers"]
    assert "the oddest is row 42, at" in text
    assert "It stands out most in trait 2 (" in text


def test_scaling_is_raised_only_where_the_spreads_differ():
    assert "Standardizing" not in explainer(planted([2, 2]) * [1, 1.1, 1, 0.9])["about"]
    assert "trait 1 has 97.1% of the variance" in explainer(planted([2, 2]) * [1, 10, 1, 1])["about"]


def test_questions_are_quoted_and_right_to_left_names_isolated():
    frame = planted([3]).set_axis(["Q1. I like it", "العمر", "plain name"], axis=1)
    assert "from low to high “Q1. I like it”, \u2068العمر\u2069 and plain name." in explainer(frame)["start"]


def test_a_sentence_that_no_selection_shows_leaves_no_break():
    for slide in make_page(table_lesson(outside_frame(), {"label": "kind", "supplementary": ["noise"]})).slides:
        assert "<p></p>" not in slide.html, slide.id


def test_the_findings_come_first_and_say_what_was_planted():
    frame = planted([6, 2]) * [1, 1, 1, 1, 1, 1, 1, -1]
    size, order = frame.iloc[:, :6].sum(axis=1), frame.iloc[:, :6].sum(axis=1).sort_values().index
    frame = frame.assign(
        name=[f"plot {row}" for row in frame.index],
        deficit=-size,
        kind=np.where(frame["trait 6"] > frame["trait 7"], "early", "late"),
        coin=np.where(frame.index % 2, "heads", "tails"),
    )
    texts = explainer(frame, row_names="name", label="coin", supplementary=["deficit", "kind"])
    assert next(iter(texts)) == "start"
    assert len(texts) <= 11
    first, second = texts["start"].split("PC1 (")[1].split("PC2 (")
    assert "runs from low to high trait 0, trait 1, trait 2 and 3 more." in first
    assert f"low end has plot {order[0]} and plot {order[1]}; its high end, plot {order[-1]} and" in first
    assert first.endswith("It follows deficit (r = −1.00). ")
    assert "It runs from high trait 7 to high trait 6." in second
    assert re.search(r"\) follows kind \(accounts for 6\d%, from late to early\)\.", second)
    assert "coin" not in texts["start"]


def test_a_real_but_tiny_link_is_no_finding():
    frame = planted([3, 2], rows=4000)
    frame["faint"] = frame["trait 0"] / frame["trait 0"].std() + 8 * np.random.default_rng(5).normal(size=4000)
    page = make_page(table_lesson(frame, {"supplementary": ["faint"]}))
    assert results(page.main)["supplementary"]["faint"]["real"][0]
    assert re.findall(r"It [^.]*faint[^.]*\.", page.slides[0].html) == [
        "It follows faint only faintly.",
        "It has no clear link to faint.",
    ]


def test_a_batch_that_is_the_treatment_is_named_beside_the_findings():
    frame = random_frame().assign(batch=lambda frame: frame["kind"].str.replace("kind", "day"))
    frame.loc[0, "batch"] = "day 2"
    assert "cannot be told apart: kind with batch." in explainer(frame, label="kind", supplementary=["batch"])["start"]
    frame["batch"] = frame["kind"] + np.where(frame.index % 2, " early", " late")
    assert "may be the other’s: kind with batch." in explainer(frame, label="kind", supplementary=["batch"])["start"]


def test_a_strong_link_in_few_rows_is_not_denied():
    shift = np.array([-1.5, -1, -0.3, 0.3, 1, 1.5])
    frame = (
        pd.DataFrame(np.random.default_rng(0).normal(size=(6, 4)) / 20)
        .add_prefix("trait ")
        .add(shift, axis=0)
        .assign(kind=[*"aaabbb"], day=[*"xyzzxy"])
    )
    text = explainer(frame, label="kind", supplementary=["day"])["start"]
    assert re.search(r"It may follow kind \(accounts for 7\d%, from a to b\), but so few rows cannot rule", text)


def test_a_small_component_that_follows_a_column_is_a_finding():
    frame = planted([4, 3, 1])
    text = explainer(frame.assign(kind=np.where(frame["trait 7"] > 0, "1", "0")), label="kind")["start"]
    assert re.search(r"PC3 \(12.5%\) follows kind \(accounts for 6\d%, from “0” to “1”\).* not among the kept", text)


def test_filled_gaps_are_owned_up_to_and_make_no_row_an_end():
    frame = planted([6, 2]).mask(np.random.default_rng(0).random((300, 8)) < 0.12)
    frame.loc[7] = [0.6, 0.6, *[np.nan] * 6]
    texts = explainer(frame.assign(name=[f"plot {row}!" for row in range(300)]), row_names="name", missing="pca")
    assert f"Gaps, {frame.isna().to_numpy().mean():.0%} of the values, were filled in." in texts["start"]
    assert "plot 7!" not in texts["start"]
    assert "checks" in texts


def test_a_survey_of_one_trait_opens_on_it():
    for sizes, first in ([8], "start"), ([4, 4], "rotation"):
        answers = (planted(sizes) * 20 + 3).round().clip(1, 5).astype(int).add_prefix("item ")
        assert next(iter(explainer(answers))) == first


def test_the_glyph_opens_the_page_only_where_it_draws_a_picture():
    spectra = planted([20]).set_axis(range(400, 600, 10), axis=1)
    for frame, figures in (planted([3]), ["projection"]), (spectra, ["projection", "glyph"]):
        page = make_page(table_lesson(frame, {}))
        assert [page.views[view].name for view in page.slides[0].tabs[0]] == figures


def test_one_leader_in_both_groups_is_named_once():
    half = random_frame(groups=0)
    frame = pd.concat([half.assign(kind="a"), (half + 1).assign(kind="b")])
    leader = half.columns[np.abs(PCA(1).fit(half / half.std()).components_).argmax()]
    assert f"In both groups, PC1 is led by {leader}." in explainer(frame, compare=["a", "b"])["critical"]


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
