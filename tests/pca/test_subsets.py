import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn.datasets import load_digits, load_iris, load_wine

from site_builder.pca import (
    Summary,
    components_for,
    fit_subsets,
    leading,
    noise_eigenvalues,
    orient,
    separation,
    summarize,
)
from tests.pca.support import every_subset, everything, oracle, scaled, table
from tests.shared import reference

both_methods = pytest.mark.parametrize("method", ["svd", "correlation"])
both_scalings = pytest.mark.parametrize("scaling", ["standard", "center"])


@both_methods
@both_scalings
@pytest.mark.parametrize(
    ("values", "masks", "keep"),
    [
        (table(0), every_subset(5), None),
        (table(1, 4, 6), every_subset(6), None),
        (table(2, 40, 10), every_subset(10), 3),
        (table(3, 12, 100), np.repeat(every_subset(4), [3, 17, 30, 50], axis=1), 5),
        (table(4, 12, 100), np.random.default_rng(0).random((6, 100)) < 0.6, None),
    ],
    ids=["tall", "short", "many", "wide-groups", "wide-scattered"],
)
def test_subsets_match_scikit_learn_signs_included(values, masks, keep, scaling, method):
    fits = fit_subsets(summarize(values), masks, scaling, method, keep)
    assert fits.eigenvectors.shape == (len(masks), keep or min(len(values) - 1, masks.shape[1]), masks.shape[1])
    for index in range(0, len(masks), 1 + len(masks) // 100):
        eigenvalues, eigenvectors = oracle(values[:, masks[index]], scaling)
        count = len(eigenvalues)
        expected = np.zeros_like(fits.eigenvectors[index])
        expected[:count, masks[index]] = eigenvectors[:keep]
        assert fits.counts[index] == fits.ranks[index] == count
        assert_allclose(fits.eigenvalues[index, :count], eigenvalues)
        assert_allclose(fits.explained[index, :count], eigenvalues / eigenvalues.sum())
        assert_allclose(fits.eigenvectors[index], expected, atol=1e-8)


@both_methods
def test_iris_and_wine_match_r(method):
    wine = load_wine()
    cases = [(load_iris(), case) for case in reference("iris_every_subset.json")]
    for data, case in cases + [(wine, case) for case in reference("wine.json")["fits"]]:
        mask = np.isin(data.feature_names, case["features"])
        fits = fit_subsets(summarize(data.data), mask[None], case["scaling"], method)
        assert_allclose(fits.eigenvalues[0, : mask.sum()], case["eigenvalues"], rtol=1e-8)
        assert_allclose(fits.eigenvectors[0, : mask.sum()][:, mask], case["eigenvectors"], atol=1e-8)


@both_methods
def test_wine_matches_onedal(method):
    wine, expected = load_wine().data, reference("wine_onedal.json")
    fits = fit_subsets(summarize(wine, method), everything(wine), "standard", method)
    assert_allclose(fits.eigenvectors[0], expected[method]["eigenvectors"], atol=1e-9)
    assert_allclose(fits.eigenvalues[0], expected["correlation"]["eigenvalues"])


@both_methods
@both_scalings
def test_blank_pixels_get_no_weight(scaling, method):
    digits = load_digits().data
    blank = digits.std(axis=0) == 0
    fits = fit_subsets(summarize(digits), np.array([np.ones(64, dtype=bool), blank]), scaling, method)
    assert (fits.counts.tolist(), fits.ranks.tolist()) == ([64, 3], [61, 0])
    assert (fits.scale[blank] == 1).all()
    assert not fits.eigenvectors[0, :61, blank].any()
    assert not fits.explained[1].any()
    assert_allclose(fits.eigenvectors[0] @ fits.eigenvectors[0].T, np.eye(64), atol=1e-10)
    assert_allclose(fits.eigenvalues[0, :61], oracle(digits[:, ~blank], scaling)[0])


@both_methods
@pytest.mark.parametrize("shape", [(500, 6), (10, 80)])
def test_dependent_columns_lower_the_rank_and_leave_the_eigenvectors_orthonormal(shape, method):
    values = table(5, shape[0], 3) @ table(6, 3, shape[1])
    fits = fit_subsets(summarize(values, method), everything(values), "standard", method)
    assert fits.ranks[0] == 3
    assert_allclose(fits.eigenvectors[0] @ fits.eigenvectors[0].T, np.eye(fits.counts[0]), atol=1e-10)


@pytest.mark.parametrize("shape", [(5000, 4), (5, 300)])
def test_svd_keeps_a_component_that_correlation_loses(shape):
    left, right = np.linalg.qr(scaled(table(7, shape[0], 4))).Q, np.linalg.qr(table(8, shape[1], 4)).Q
    singular = np.array([1, 1e-3, 1e-6, 1e-9])
    values = left * singular @ right.T
    svd, correlation = (fit_subsets(summarize(values), everything(values), "center", m) for m in ("svd", "correlation"))
    assert_allclose(svd.eigenvalues[0], singular**2 / (shape[0] - 1), rtol=1e-5)
    assert_allclose(np.abs(svd.eigenvectors[0] @ right), np.eye(4), atol=1e-5)
    assert correlation.ranks[0] == 3


@pytest.mark.parametrize(("method", "zero"), [("svd", 1e-26), ("correlation", 1e-14)])
def test_an_eigenvalue_counts_as_zero_below_a_share_of_the_largest(method, zero):
    eigenvalues = 1e6 * np.array([1, 2 * zero, zero / 2])
    summary = Summary(101, np.zeros(3), np.diag(np.sqrt(100 * eigenvalues)))
    fits = fit_subsets(summary, everything(summary.factor), "center", method)
    assert_allclose(fits.eigenvalues[0], [*eigenvalues[:2], 0])


def test_tiny_components_of_a_wide_table_stay_orthonormal():
    left, right = np.linalg.qr(scaled(table(7, 4, 3))).Q, np.linalg.qr(table(8, 300, 3)).Q
    values = left * [1e9, 2, 1] @ right.T
    eigenvectors = fit_subsets(summarize(values), everything(values), "center").eigenvectors[0]
    assert_allclose(eigenvectors @ eigenvectors.T, np.eye(3), atol=1e-12)


def test_two_rows_have_half_their_squared_distance_as_variance():
    values = np.array([[1.0, 1], [4, -3]])
    fits = fit_subsets(summarize(values), everything(values), "center")
    assert_allclose(fits.eigenvalues, [[25 / 2]])
    assert_allclose(fits.eigenvectors, [[[-0.6, 0.8]]])


def test_the_first_of_nearly_equal_loadings_leads_and_is_positive():
    eigenvectors = np.array([[-0.7, 0.7 + 5e-10], [-0.7, 0.7 + 2e-9]])
    assert leading(eigenvectors).tolist() == [0, 1]
    assert_array_equal(orient(eigenvectors), eigenvectors * [[-1], [1]])


@pytest.mark.parametrize(
    ("components", "expected"), [(0.5, [1, 1, 0]), (0.8, [2, 1, 0]), (0.99, [3, 1, 0]), (1, [1, 1, 0]), (9, [3, 1, 0])]
)
def test_components_are_a_fraction_or_a_count_and_never_pass_the_rank(components, expected):
    explained = np.array([[0.7, 0.1, 0.1 + 0.1, 0], [1, 0, 0, 0], [0, 0, 0, 0]])
    assert_array_equal(components_for(explained, components), expected)


def separations(values, groups, masks):
    parts = [summarize(values[groups == group]) for group in np.unique(groups)]
    return separation(fit_subsets(summarize(values), masks, "standard"), summarize(values), parts)


def test_separation_is_the_between_group_share_of_the_scores():
    values, groups = load_iris(return_X_y=True)
    for mask, found in zip(every_subset(4), separations(values, groups, every_subset(4)), strict=True):
        scores = scaled(values[:, mask]) @ oracle(values[:, mask])[1][:2].T
        within = sum((scaled(scores[groups == group], "center") ** 2).sum() for group in range(3))
        assert found == pytest.approx(1 - within / (scores**2).sum())


def test_shares_ignore_tiny_units_and_are_zero_where_nothing_varies():
    values = np.c_[[-3e-9, -1e-9, 1e-9, 3e-9], np.ones(4)]
    summary, halves = summarize(values), [summarize(values[:2]), summarize(values[2:])]
    fits = fit_subsets(summary, np.eye(2, dtype=bool), "center")
    assert_allclose(fits.explained, [[1, 0], [0, 0]])
    assert_allclose(separation(fits, summary, halves), [4 * 2**2 / (9 + 1 + 1 + 9), 0])


def test_wines_best_subset_matches_r():
    wine, masks, expected = load_wine(), every_subset(13), reference("wine.json")["separation_standard"]
    found = separations(wine.data, wine.target, masks)
    assert_allclose([found[-1], found.max()], [expected["all"], expected["best"]])
    assert np.array(wine.feature_names)[masks[found.argmax()]].tolist() == expected["best_features"]


@pytest.mark.parametrize(("rows", "features", "draws"), [(50, 6, 1000), (10, 30, 1000), (40, 2000, 40), (5, 1, 5)])
def test_noise_levels_match_plain_simulation(rows, features, draws):
    random = np.random.default_rng(1)
    singular = [np.linalg.svdvals(scaled(random.normal(size=(rows, features)))) for _ in range(draws)]
    expected = np.percentile(np.square(singular) / (rows - 1), 95, axis=0)[: rows - 1]
    assert_allclose(noise_eigenvalues(rows, features), expected, rtol=0.04)


def test_fresh_noise_stays_below_its_levels_95_percent_of_the_time():
    random, below = np.random.default_rng(2), []
    for rows, features in (31, 30), (60, 25), (100, 31), (25, 40), (30, 60):
        z = stats.zscore(random.normal(size=(1000, rows, features)), axis=1, ddof=1)
        eigenvalues = np.linalg.svdvals(z)[:, : rows - 1] ** 2 / (rows - 1)
        below.append(np.mean(eigenvalues < noise_eigenvalues(rows, features)))
    assert_allclose(below, 0.95, atol=0.015)
    assert np.mean(below) == pytest.approx(0.95, abs=0.005)


@pytest.mark.parametrize("rows", [4, 10, 1000])
def test_the_noise_level_of_two_features_is_one_plus_a_chance_correlation(rows):
    r = noise_eigenvalues(rows, 2)[0] - 1
    assert stats.beta.cdf(r**2, 1 / 2, (rows - 2) / 2) == pytest.approx(0.95, abs=0.025)


def test_noise_levels_of_a_large_table_span_the_marchenko_pastur_range():
    root = np.sqrt(500 / 2000)
    assert_allclose(noise_eigenvalues(2001, 500)[[0, -1]], [(1 + root) ** 2, (1 - root) ** 2], rtol=0.04)


def test_noise_levels_are_repeatable_and_near_one_for_a_billion_rows():
    assert_array_equal(noise_eigenvalues(10**9, 5), noise_eigenvalues(10**9, 5))
    assert_allclose(noise_eigenvalues(10**9, 5), 1, atol=1e-3)
