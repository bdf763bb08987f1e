from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.decomposition import PCA
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from site_builder.pca.prediction import accuracy_by_components, accuracy_by_noise, stratified_folds
from tests.pca.support import table


@pytest.mark.parametrize("scaling", ["standard", "center"])
def test_accuracy_matches_a_scikit_learn_pipeline_on_the_same_folds(scaling):
    values, groups = load_breast_cancer(return_X_y=True)

    def peer(*steps):
        pipeline = make_pipeline(StandardScaler(with_std=scaling == "standard"), *steps, KNeighborsClassifier())
        return np.mean(cross_val_predict(pipeline, values, groups, cv=stratified_folds(groups)) == groups)

    found = accuracy_by_components(values, groups, scaling)
    for index in 0, 1, 6, -1:
        assert found.accuracy[index] == pytest.approx(peer(PCA(found.counts[index])))
    assert found.all_features == pytest.approx(peer())
    assert (found.baseline, found.rows) == (357 / 569, 569)


def test_the_nearest_voter_settles_a_tie():
    values, groups = table(3, 300), np.arange(300) % 6
    right = []
    for train, test in stratified_folds(groups):
        nearest = NearestNeighbors().fit(values[train]).kneighbors(values[test])[1]
        # Among equal counts, most_common gives the first one met.
        right += list(groups[test] == [Counter(voters).most_common(1)[0][0] for voters in groups[train][nearest]])
    assert accuracy_by_components(values, groups, "center").all_features == pytest.approx(np.mean(right))


def test_no_more_rows_vote_than_the_median_group_has_to_train_on():
    groups = np.repeat(np.arange(5), [40, 2, 2, 40, 5])
    assert accuracy_by_components(table(4, len(groups)), groups).neighbors == 4


@pytest.mark.parametrize(("rows", "features", "most"), [(100, 7, 7), (100, 60, 50), (21, 60, 15)])
def test_components_go_up_to_50_or_what_the_smallest_training_set_has(rows, features, most):
    counts = accuracy_by_components(table(5, rows, features), np.arange(rows) % 2).counts
    assert (counts[0], counts[-1]) == (1, most)


@pytest.mark.parametrize(("features", "tested"), [(2500, 240), (4000, 200)])
def test_a_wider_table_has_fewer_rows_tested(features, tested):
    assert accuracy_by_noise(table(6, 250, features), np.arange(250) % 2, [0]).rows == tested


def test_a_huge_offset_changes_no_guess():
    values, groups = table(7, 100), np.arange(100) % 2
    for measure in accuracy_by_components, accuracy_by_noise:
        assert_array_equal(measure(values + 1e9, groups).accuracy, measure(values, groups).accuracy)


def test_folds_test_each_row_once_and_keep_the_groups_in_proportion():
    groups = np.random.default_rng(0).permutation(np.repeat([0, 1, 2], [50, 25, 10]))
    folds = stratified_folds(groups)
    assert_array_equal(np.sort(np.concatenate([test for _, test in folds])), np.arange(85))
    for train, test in folds:
        assert np.bincount(groups[test]).tolist() == [10, 5, 2]
        assert_array_equal(np.sort(np.r_[train, test]), np.arange(85))


def test_random_labels_on_a_wide_table_are_not_predicted():
    found = accuracy_by_components(table(0, 120, 1000), np.arange(120) % 2)
    assert found.accuracy.mean() == pytest.approx(0.5, abs=0.1)


def test_a_long_table_is_sampled_in_proportion():
    groups = (np.arange(6000) % 4 == 0).astype(int)
    found = accuracy_by_components(table(1, 6000, 2) + 500 * groups[:, None], groups)
    assert (found.rows, found.baseline, found.all_features) == (1500, 0.75, 1)


@pytest.mark.parametrize(("sizes", "expected"), [([2] * 12, 1), ([20, 20, 1], 40 / 41), ([2, 1], 2 / 3), ([9], 1)])
def test_tiny_groups_are_predicted_unless_alone(sizes, expected):
    groups = np.repeat(np.arange(len(sizes)), sizes)
    values = np.c_[groups * 1000 + table(2, len(groups), 1)[:, 0], np.ones(len(groups))]
    assert accuracy_by_components(values, groups).accuracy[0] == pytest.approx(expected)


@pytest.mark.parametrize(("rows", "features", "draws"), [(400, 100, 5), (401, 4, 1), (400, 101, 1)])
def test_accuracy_with_noise_matches_scikit_learn_on_the_same_draws(rows, features, draws):
    values = table(8, rows, features)
    groups = (values[:, 0] > np.median(values[:, 0])).astype(int)
    noises = np.random.default_rng(0).standard_normal((draws, rows, 30))

    def peer(count):
        pipeline, folds = make_pipeline(StandardScaler(), KNeighborsClassifier()), stratified_folds(groups)
        guesses = [cross_val_predict(pipeline, np.c_[values, noise[:, :count]], groups, cv=folds) for noise in noises]
        return np.mean(guesses == groups)

    found = accuracy_by_noise(values, groups, [30, 2])
    assert found.counts.tolist() == [2, 30]
    assert found.accuracy == pytest.approx([peer(2), peer(30)])


def test_noise_columns_wear_accuracy_down():
    values, groups = load_iris(return_X_y=True)
    found = accuracy_by_noise(values, groups, [0, 20, 200])
    assert found.accuracy[0] == found.all_features == accuracy_by_components(values, groups).all_features
    assert found.accuracy[0] > found.accuracy[1] + 0.1 > found.accuracy[2] + 0.2 > found.baseline + 0.2
