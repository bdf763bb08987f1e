"""Rotation, adequacy and stability: results.json, and the words for them."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from site_builder.analysis.results import results
from site_builder.building import analyze, make_page
from site_builder.errors import InputError
from site_builder.lessons import MAIN, table_lesson
from site_builder.publish.formats.handout import handout_html
from site_builder.text.values import VALUES
from tests.making import lesson_page, random_frame, write_lesson
from tests.shared import reference, shared
from tests.surveys import survey


def analyzed(source, **options):
    return analyze(table_lesson(source, options).tables[MAIN])


def said(name, analysis, *given):
    return VALUES[name](analysis, *given)


@pytest.mark.parametrize("method", ["varimax", "oblimin"])
def test_bfi_is_what_psych_gives(method):
    theirs = reference("bfi.json")
    ours = results(analyzed(shared("tables/bfi.csv"), ignore=["age", "education"], rotation=method))
    assert_allclose(ours["rotation"]["loadings"], theirs[method]["loadings"], atol=1e-6)
    assert_allclose(ours["rotation"]["correlations"], theirs[method].get("correlations", np.eye(5)), atol=1e-6)
    assert_allclose(ours["rotation"]["communalities"], theirs["communalities"])
    assert_allclose(ours["adequacy"]["kmo_features"], theirs["kmo_features"])
    assert ours["adequacy"]["kmo"] == pytest.approx(theirs["kmo"])
    assert ours["adequacy"]["bartlett"] == pytest.approx(theirs["bartlett"] | {"p": 0})


def test_bfi_opens_on_its_five_traits_and_six_lead_back_to_five():
    path, ignore = shared("tables/bfi.csv"), ["age", "education"]
    first = make_page(table_lesson(path, {"ignore": ignore})).slides[0]
    assert first.id == "rotation"
    for trait in ("N1, N2, N3, N4 and N5", "E2 and E1; reversed: E4, E3 and E5", "A2, A3, A5 and A4; reversed: A1"):
        assert trait in first.html
    advice = said("rotation_advice", analyzed(path, ignore=ignore, components=6))
    assert "mark RC6" in advice
    assert "Try 5 components" in advice
    # With age and education in, four components would merge two of the traits.
    assert "Try" not in said("rotation_advice", analyzed(path, rotation="varimax"))


def test_only_a_survey_is_rotated_unasked_and_the_pca_stays():
    rotated, plain = results(analyzed(survey())), results(analyzed(survey(), rotation="none"))
    assert (rotated["rotation"]["method"], plain["rotation"], plain["stability"]["rotated"]) == ("varimax", None, None)
    assert rotated["eigenvectors"] == plain["eigenvectors"]
    assert results(analyzed(random_frame()))["rotation"] is None


def test_a_matrix_and_another_scaling_give_the_same_rotation():
    frame, options = random_frame(groups=0), {"rotation": "oblimin", "components": 3}
    rows, matrix = results(analyzed(frame, **options)), results(analyzed(frame.corr(), **options))
    for other in (matrix, results(analyzed(frame, scaling="center", **options))):
        assert_allclose(other["rotation"]["loadings"], rows["rotation"]["loadings"], atol=1e-6)
        assert other["adequacy"]["kmo"] == pytest.approx(rows["adequacy"]["kmo"])
    assert (matrix["adequacy"]["bartlett"], matrix["stability"]) == (None, None)


def test_the_words_name_each_block_and_its_reversed_item():
    analysis = analyzed(survey())
    blocks = {said("rotated_features", analysis, number) for number in (1, 2, 3)}
    for trait in "abc":
        (own,) = (block for block in blocks if f"{trait}1" in block)
        assert own.startswith(f"{trait}1")
        assert own.endswith(f"; reversed: {trait}4")
        assert own in said("rotation_summary", analysis)
    with pytest.raises(InputError, match="from 1 to 3"):
        said("rotated_features", analysis, 4)


def test_one_trait_is_not_passed_off_as_two():
    slides = make_page(table_lesson(survey(traits="a", items=8), {})).slides
    html = next(slide.html for slide in slides[1:] if slide.id == "rotation")
    assert html.index("may measure one thing") < html.index("RC1")


def test_tied_traits_have_a_firm_rotation_and_the_words_say_so():
    analysis = analyzed(survey())
    found = results(analysis)["stability"]
    assert set(found["rotated"]["verdicts"]) == {"stable"}
    assert "unstable" in found["verdicts"]
    assert said("stability_summary", analysis).startswith("RC1 to RC3 hold still")
    assert "no doubt on the rotated" in said("unrotated_stability", analysis)
    assert "RC1 to RC3 hold still when the rows are resampled, unlike PC1 to PC3" in said("trust", analysis)


def test_a_map_can_be_firm_while_its_axes_are_not():
    words = said("stability_summary", analyzed(survey(traits="ab"), rotation="none"))
    assert "PC1 and PC2 change" in words
    assert "still firm" in words


def test_noise_is_neither_adequate_nor_stable():
    analysis = analyzed(pd.DataFrame(np.random.default_rng(0).normal(size=(80, 8))).add_prefix("x"))
    assert "could be chance" in said("adequacy_summary", analysis)
    assert "no component above noise" in said("rotation_advice", analysis)
    assert "no component holds" in said("trust", analysis)


@pytest.mark.parametrize("scaling", ["standard", "center", "pareto"])
def test_intervals_hold_the_pages_own_numbers_and_repeat(scaling):
    analysis = analyzed(random_frame(300), scaling=scaling)
    found = results(analysis)["stability"]
    assert found == results(analyzed(random_frame(300), scaling=scaling))["stability"]
    assert np.shape(found["correlations"]) == (analysis.opening.kept, 5, 2)
    low, high = np.transpose(found["correlations"][0])
    assert ((low < analysis.opening.correlations(0)) & (analysis.opening.correlations(0) < high)).all()
    assert found["explained"][0][0] < analysis.opening.explained[0] < found["explained"][0][1]


def test_a_long_tables_small_groups_do_not_widen_its_intervals():
    frame = pd.DataFrame(np.random.default_rng(2).normal(size=(100_000, 3)) @ np.triu(np.ones((3, 3)))).add_prefix("x")
    frame.iloc[:1000] *= 3
    frame["kind"] = [f"kind {row // 100 if row < 1000 else 10}" for row in range(len(frame))]
    grouped, plain = (results(analyzed(frame, label=label))["stability"] for label in ("kind", "none"))
    widths = [np.diff(found["correlations"][0]).mean() for found in (grouped, plain)]
    assert widths[0] == pytest.approx(widths[1], rel=0.25)
    assert widths[0] < 0.01


@pytest.mark.parametrize(
    ("frame", "options", "cause"),
    [
        (random_frame(), {"no_rows": True}, "without rows"),
        (random_frame(12, 20), {}, "more features than rows"),
        (random_frame(120, 101), {}, "over 100 features"),
        (random_frame(9, 3, groups=0), {}, "under 10 rows"),
    ],
    ids=["no rows", "wide", "many features", "few rows"],
)
def test_where_there_is_no_stability(frame, options, cause):
    analysis = analyzed(frame, **options)
    assert results(analysis)["stability"] is None
    with pytest.raises(InputError, match=cause):
        said("trust", analysis)


def test_a_singular_matrix_has_no_adequacy_and_says_why():
    twice = random_frame(groups=0).assign(copy=lambda own: 2 * own["trait 1"] - own["trait 2"])
    for frame, cause in ((twice, "follows exactly"), (random_frame(12, 20), "more rows than features")):
        assert results(analyzed(frame))["adequacy"] is None
        assert cause in said("adequacy_summary", analyzed(frame))


@pytest.mark.parametrize(
    ("frame", "options"),
    [
        (random_frame(features=2), {}),
        (random_frame(), {"components": 1}),
        (random_frame(features=14), {"components": 1.0, "scaling": "center"}),
        (random_frame(groups=0).assign(rare=[1.5] + [0] * 59), {}),
        (random_frame(12, 400), {}),
    ],
    ids=["two features", "one component", "all of them", "a feature that resamples lose", "wide"],
)
def test_odd_tables_are_rotated(frame, options):
    page = make_page(table_lesson(frame, options | {"rotation": "oblimin"}))
    assert "rotation" in [slide.id for slide in page.slides]
    json.dumps(results(page.main), allow_nan=False)


def test_the_handout_prints_every_figure(tmp_path):
    slides = '## A {#explore figure="pattern | rotation | adequacy | resamples | intervals"}'
    page = lesson_page(write_lesson(tmp_path, slides, 'rotation = "oblimin"', survey()))
    html, found = handout_html(page).decode(), results(page.main)
    assert html.count('class="picture"') == 4
    assert html.count('class="loading') == 36
    low, high = found["stability"]["rotated"]["loadings"][0][0]
    for text in ("Correlation with RC3", "pattern coefficients", "χ²(66)", f"({low:z.2f} to {high:z.2f})"):
        assert text.replace("-", "−") in html
