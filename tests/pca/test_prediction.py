import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.decomposition import PCA
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier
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


def test_noise_columns_wear_accuracy_down():
    values, groups = load_iris(return_X_y=True)
    found = accuracy_by_noise(values, groups, [0, 20, 200])
    assert found.accuracy[0] == found.all_features == accuracy_by_components(values, groups).all_features
    assert found.accuracy[0] > found.accuracy[1] + 0.1 > found.accuracy[2] + 0.2 > found.baseline + 0.2
