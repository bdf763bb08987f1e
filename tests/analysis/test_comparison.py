import gc
import json
import subprocess
import sys
import weakref

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.datasets import load_breast_cancer
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from site_builder.analysis.comparison import comparison
from site_builder.analysis.prediction import prediction
from site_builder.analysis.results import results
from site_builder.building import make_page
from site_builder.errors import InputError
from site_builder.lessons import read_lesson, table_lesson
from site_builder.resources import CONTENT
from tests.making import comparison_slides, lesson_page, random_frame, write_lesson
from tests.shared import reference, shared

OPENING = comparison_slides()
COMPARE = 'label = "kind"\ncompare = ["B", "A"]'


def two_groups(sizes, seed=0):
    """Features of every awkward kind. All but the last differ."""
    random, is_b = np.random.default_rng(seed), np.repeat([False, True], sizes)
    noise = random.normal(size=(6, len(is_b)))
    frame = pd.DataFrame(
        {
            "constant in A": np.where(is_b, noise[0], 0.5),
            "yes or no": (noise[1] + 3 * is_b > 1.5) * 1,
            "five points": (noise[2] + 2 + 3 * is_b).round().clip(1, 5),
            "one wild": noise[3] + 3 * is_b,
            "offset": 1e9 + noise[4] - 3 * is_b,
            "alike": noise[5],
            "kind": np.where(is_b, "B", "A"),
        }
    )
    frame.loc[0, "one wild"] = -1e9
    return frame


def view_of(page, name):
    return next(view.content for view in page.views if view.name == name)


@pytest.fixture(scope="module")
def lesson():
    return make_page(read_lesson(CONTENT / "breast_cancer", {}))


def test_the_lesson_matches_scipy_on_scikit_learns_copy(lesson):
    found, cancer = results(lesson.main)["comparison"], load_breast_cancer()
    expected = stats.ks_2samp(cancer.data[cancer.target == 1], cancer.data[cancer.target == 0])
    assert (found["a"], found["b"], found["sampled"]) == ("benign", "malignant", None)
    assert list(found["features"]) == list(cancer.feature_names)
    assert_allclose([each["ks"] for each in found["features"].values()], expected.statistic)
    assert_allclose(
        [each["ks_p"] for each in found["features"].values()], stats.false_discovery_control(expected.pvalue)
    )
    assert all(each["critical"] == (each["important"] and each["p"] < 0.05) for each in found["features"].values())


def test_the_lessons_leading_features_match_r(lesson):
    found, expected = results(lesson.main)["comparison"], reference("breast_cancer_ab.json")
    assert (found["leading_a"], found["leading_b"]) == (expected["leading_features_a"], expected["leading_features_b"])


def test_the_lessons_shuffled_labels_keep_the_sizes_and_show_nothing(lesson):
    shuffled = lesson.analyses["shuffled"]
    found = comparison(shuffled)
    assert (shuffled.names, found.a.rows, found.b.rows) == (lesson.main.names, 357, 212)
    assert not any(found.different(measure).any() for measure in ("ks", "bayes", "cosine"))
    assert (prediction(lesson.main).beats_guessing, prediction(shuffled).beats_guessing) == (True, False)


def test_each_groups_columns_are_its_own_pca(lesson):
    cancer, datasets = load_breast_cancer(), view_of(lesson, "group_pca").datasets
    for target, columns, bands in (1, datasets.columns0, datasets.bands0), (0, datasets.columns1, datasets.bands1):
        peer = PCA(5).fit(scale(cancer.data[cancer.target == target]))
        shares = [column.share for column in columns]
        assert_allclose(shares, [*peer.explained_variance_ratio_, 1 - peer.explained_variance_ratio_.sum()])
        assert len(bands) == 5 * 30
        for band in bands:
            assert band.contribution == pytest.approx(peer.components_[band.pc - 1, band.feature] ** 2, abs=1e-4)


@pytest.mark.parametrize("sizes", [(80, 60), (2000, 12)])
def test_awkward_features_are_found_and_drawn_as_they_are(tmp_path, sizes):
    frame = two_groups(sizes)
    page = lesson_page(write_lesson(tmp_path, OPENING, COMPARE, frame))
    json.dumps(results(page.main), allow_nan=False)
    sections = view_of(page, "findings").sections
    lines = {line.name: line for section in sections.values() for line in section}
    assert set(lines) == set(frame.columns[:5])
    higher = [lines[name].higher for name in ("offset", "five points", "one wild")]
    assert higher == [0, 1, None]
    assert len(set(lines["offset"].means)) == 2

    shown = view_of(page, "histograms").data.distributions
    assert (shown[1].labels, shown[2].labels) == (["0", "1"], list("12345"))
    assert shown[3].domain[0] > -10
    groups = [frame[frame.kind == name] for name in "BA"]
    assert_allclose(np.array(shown[1].share)[:, 1], [1000 * group["yes or no"].mean() for group in groups], atol=0.51)
    for feature, each in shown.items():
        gap = stats.ks_2samp(*(group.iloc[:, feature] for group in groups)).statistic
        assert np.abs(np.subtract(*each.below)).max() == pytest.approx(1000 * gap, abs=1.01)


def test_a_long_table_says_that_its_tests_use_a_sample(tmp_path):
    frame = two_groups((9000, 3000))
    page = lesson_page(write_lesson(tmp_path, OPENING, COMPARE, frame))
    found = results(page.main)["comparison"]
    assert (found["sampled"], found["rows_a"], found["rows_b"]) == (5000, 3000, 9000)
    assert found["features"]["alike"]["mean_a"] == pytest.approx(frame.alike[frame.kind == "B"].mean())
    assert "a sample of 1,500 + 3,500 rows" in view_of(page, "findings").scope
    assert prediction(page.main).tested.baseline == pytest.approx(0.75, abs=0.001)


def test_a_page_holds_the_most_different_features_and_the_results_hold_all(tmp_path, monkeypatch):
    monkeypatch.setattr("site_builder.figures.comparing.ranking.MOST_RANKED", 3)
    slides = OPENING + '\n## Last {figure="histograms" feature="alike"}\n'
    page = lesson_page(write_lesson(tmp_path, slides, COMPARE, two_groups((40, 40))))
    assert len(view_of(page, "critical").datasets.points) == 3
    assert "the 3 that differ most" in view_of(page, "critical").scope
    assert len(results(page.main)["comparison"]["features"]) == 6
    assert [view.content.params.shown.title for view in page.views if view.name == "histograms"][1] == "alike"


@pytest.mark.parametrize(
    ("shift", "wording"), [(0, "No feature shows evidence of a difference"), (9, "1 of 3 features differs")]
)
def test_the_findings_are_worded_for_what_was_found(tmp_path, shift, wording):
    half = random_frame(40, 3, groups=0)
    frame = pd.concat([half.assign(kind="A"), (half + np.array([shift * 10, 0, 0])).assign(kind="B")])
    assert wording in lesson_page(write_lesson(tmp_path, OPENING, COMPARE, frame)).slides[0].html


def test_prediction_uses_the_compared_groups_or_else_every_labeled_row(tmp_path):
    frame = random_frame(90)
    frame.loc[:8, "kind"] = None
    slide = '## Predict {figure="prediction"}'
    everything = prediction(lesson_page(write_lesson(tmp_path / "all", slide, 'label = "kind"', frame)).main)
    assert (everything.tested.rows, everything.tested.baseline) == (81, pytest.approx(1 / 3))
    keys = 'label = "kind"\ncompare = ["kind 1", "kind 3"]'
    two = prediction(lesson_page(write_lesson(tmp_path / "two", slide, keys, frame)).main)
    pooled = frame[frame.kind.isin(["kind 1", "kind 3"])].drop(columns="kind")
    assert (two.tested.rows, two.tested.baseline) == (54, 0.5)
    assert_allclose(two.variance, PCA().fit(scale(pooled)).explained_variance_ratio_.cumsum())


@pytest.mark.parametrize(
    ("slide", "keys", "message"),
    [
        ('## A {figure="findings"}', "", "needs two groups to compare"),
        ("## A\n{{ critical_count }}", "", r"line 2: .*set compare"),
        ("## A\n{{ compared(3) }}", COMPARE, "no compared group 3"),
        ("## A\n{{ different_count('bays') }}", COMPARE, 'no measure "bays".*bayes'),
        ("## A\n{{ prediction_accuracy(40) }}", COMPARE, "not tested with 40 components"),
        ('## A {figure="histograms" feature="ofset"}', COMPARE, 'no feature "ofset".*offset'),
    ],
)
def test_a_mistaken_slide_is_told_what_it_needs(tmp_path, slide, keys, message):
    with pytest.raises(InputError, match=message):
        lesson_page(write_lesson(tmp_path, slide, keys, two_groups((20, 20))))


def test_a_comparison_is_computed_once_and_freed_with_its_analysis(tmp_path):
    analysis = lesson_page(write_lesson(tmp_path, OPENING, COMPARE, two_groups((20, 20)))).main
    found = weakref.ref(comparison(analysis))
    assert found() is comparison(analysis)
    del analysis
    gc.collect()
    assert found() is None


@pytest.mark.parametrize(("keys", "unneeded"), [(COMPARE, "pandas"), ("", "site_builder.pca.compare")])
def test_slow_imports_stay_off_the_path(tmp_path, keys, unneeded):
    folder = write_lesson(
        tmp_path, (OPENING if keys else "") + '## P {figure="prediction"}', keys, two_groups((20, 20))
    )
    script = (
        "import sys, pathlib; from site_builder import building, lessons; "
        "building.make_page(lessons.read_lesson(pathlib.Path(sys.argv[1]), {})); sys.exit(sys.argv[2] in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, folder, unneeded], check=True, cwd=CONTENT.parent)


@pytest.mark.parametrize(
    ("name", "groups", "differing"),
    [
        ("five_each.csv", ["WT", "KO"], ["metabolite A", "metabolite B"]),
        ("ratings.csv", ["before", "after"], ["Q1", "Q3", "Q4"]),
    ],
)
def test_small_groups_and_ratings_come_out_right(name, groups, differing):
    page = make_page(table_lesson(shared(f"tables/hard_to_draw/{name}"), {"compare": groups}))
    found = results(page.main)["comparison"]["features"]
    assert [name for name, each in found.items() if each["different"]] == differing
    assert all(name in page.slides[0].html for name in differing)


def test_three_rows_a_group_can_show_a_difference_and_the_page_says_what_they_cannot():
    frame = pd.DataFrame(
        {
            "level": [10.1, 9.8, 10.3, 50.2, 49.1, 50.9],
            "noise": [1.2, 3.1, 2.4, 2.2, 1.1, 2.9],
            "sick": [0, 0, 0, 1, 1, 1],
            "kind": list("AAABBB"),
        }
    )
    page = make_page(table_lesson(frame, {"compare": ["A", "B"], "label": "kind", "features": list(frame)[:3]}))
    found, (first, second, *_) = results(page.main)["comparison"], page.slides
    assert [(each["different"], each["test"]) for each in found["features"].values()] == [
        (True, "t"),
        (False, "t"),
        (False, "fisher"),
    ]
    assert (found["importance_from"], found["features"]["sick"]["t_p"]) == ("both", pytest.approx(0.15))
    assert f"about {found['detectable']:.1f} standard deviations" in first.html
    assert "1 feature has only two values" in first.html
    assert "PCA of both groups together" in second.html
    assert "t-test" in view_of(page, "histograms").params.shown.reading
