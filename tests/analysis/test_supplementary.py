"""Outside columns and supplementary rows, against plain statistics on the scores and against FactoMineR."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.decomposition import PCA

from site_builder.analysis.results import results
from site_builder.analysis.supplementary import entangled, links
from site_builder.building import analyze
from site_builder.lessons import MAIN, table_lesson
from site_builder.pca import orient
from site_builder.pca.supplementary import overlap
from tests.making import outside_frame, random_frame, write_table
from tests.shared import reference, shared

OUTSIDE = ["dose", "site", "noise"]


def analysis_of(source, **flags):
    return analyze(table_lesson(source, flags).tables[MAIN])


def scores_of(numbers, scaled=True):
    z = (numbers - numbers.mean()) / (numbers.std() if scaled else 1)
    return z.to_numpy() @ orient(PCA().fit(z).components_).T


@pytest.mark.parametrize("scaling", ["standard", "center"])
def test_every_subset_matches_statistics_on_its_scores(scaling):
    frame = outside_frame(90, 4)
    analysis = analysis_of(frame, label="kind", supplementary=OUTSIDE)
    for subset, mask in enumerate(analysis.family.masks):
        selection, scores = (
            analysis.select(subset, scaling),
            scores_of(frame.iloc[:, :4].loc[:, mask], scaling == "standard"),
        )
        for component, own in enumerate(scores.T):
            for link in links(analysis, selection, component):
                cells = frame[link.column.name]
                known, score = cells.dropna(), own[cells.notna()]
                if known.dtype.kind == "f":
                    test = stats.pearsonr(known, score)
                    assert link.correlation == pytest.approx(test.statistic)
                else:
                    groups = [score[known == group] for group in link.column.groups]
                    test, within = stats.f_oneway(*groups), sum(len(group) * group.var() for group in groups)
                    assert link.share == pytest.approx(1 - within / (len(score) * score.var()))
                    np.testing.assert_allclose(link.centers, [group.mean() for group in groups], atol=1e-9)
                tests = 4 * (selection.kept if component < selection.kept else mask.sum())
                assert link.real == (test.pvalue * tests < 0.05)


def test_unrelated_groups_of_two_rows_are_seldom_called_real():
    """Four groups of eight rows hold 43% of a component by chance."""
    found = []
    for seed in range(150):
        frame = random_frame(8, 3, groups=0, seed=seed).assign(kind=[*"aabbccdd"], site=[*"xyxyxyxy"])
        found.append(results(analysis_of(frame, label="kind", supplementary=["site"]))["supplementary"])
    assert np.mean([each["kind"]["eta2"][0] for each in found]) == pytest.approx(3 / 7, abs=0.05)
    assert 0 < np.mean([any(each["kind"]["real"][:2] + each["site"]["real"][:2]) for each in found]) < 0.09


def test_supplementary_and_projected_rows_use_the_analyzed_rows_mean_and_scale(tmp_path):
    frame, other = random_frame(30, 4, groups=0), random_frame(3, 4, groups=0, seed=1)
    project = str(write_table(tmp_path / "new.csv", other))
    found = results(analysis_of(write_table(tmp_path / "old.csv", frame), supplementary_rows=["1-2"], project=project))
    analyzed = frame[2:]
    weights = orient(PCA().fit(analyzed / analyzed.std()).components_)
    assert list(found["supplementary_rows"]) == ["1", "2", "projected:1", "projected:2", "projected:3"]
    expected = (np.vstack([frame[:2], other]) - analyzed.mean().to_numpy()) / analyzed.std().to_numpy() @ weights.T
    np.testing.assert_allclose(list(found["supplementary_rows"].values()), expected)


def test_projected_rows_in_other_units_raise_a_check(tmp_path):
    frame = random_frame(80, 4, groups=0)
    for factor, codes in (1, []), (100, ["far_off"]):
        project = str(write_table(tmp_path / "new.csv", frame[60:] * [1, 1, factor, 1]))
        found = results(analysis_of(write_table(tmp_path / "old.csv", frame[:60]), project=project))["checks"]
        assert [check["code"] for check in found if '"trait 3"' in check["text"]] == codes


def test_filling_gaps_does_not_hide_skew():
    random = np.random.default_rng(0)
    sizes = np.exp(1.5 * (random.normal(size=(150, 1)) + random.normal(size=(150, 6))))
    frame = pd.DataFrame(sizes).add_prefix("mass ").mask(random.random((150, 6)) < 0.05)
    assert "skew" in [check["code"] for check in results(analysis_of(frame, missing="pca"))["checks"]]


def test_columns_that_go_together_are_found():
    frame = outside_frame(300, 3)
    frame["batch"] = frame["kind"] + np.where(np.arange(300) % 2, " early", " late")
    pairs = entangled(analysis_of(frame, label="kind", supplementary=["batch", "noise"]))
    assert [(round(share, 6), a.name, b.name) for share, a, b in pairs] == [(1, "kind", "batch")]


def test_the_overlap_of_two_numbers_is_their_adjusted_r_squared():
    x, y = random_frame(40, 2, groups=0).to_numpy().T
    assert overlap(x[:, None], y[:, None]) == pytest.approx(1 - (1 - stats.pearsonr(x, y).statistic ** 2) * 39 / 38)


def test_decathlon_matches_factominer():
    expected = reference("decathlon.json")
    options = {"supplementary": ["Points", "Rank", "Competition"], "supplementary_rows": ["38-41"]}
    found = results(analysis_of(shared("tables/decathlon.csv"), **options))
    assert (found["rows"], found["kept"], set(found["supplementary"])) == (37, 2, set(expected["supplementary"]))
    for name, measures in expected["supplementary"].items():
        ours = found["supplementary"][name]
        for key in measures.keys() - {"centers"}:
            np.testing.assert_allclose(ours[key][:5], measures[key], atol=1e-8)
        for group, center in measures.get("centers", {}).items():
            np.testing.assert_allclose(ours["centers"][group][:5], center, atol=1e-8)
    for row, scores in expected["supplementary_rows"].items():
        np.testing.assert_allclose(found["supplementary_rows"][row][:5], scores, atol=1e-8)
