import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import linalg, stats
from sklearn.datasets import load_wine

from benchmarks.calibration import crossings
from site_builder.pca import fit
from site_builder.pca.outliers import ALPHA, contributions, distances, limits, matched_limit, surprises, too_many
from tests.pca.support import scaled, table
from tests.shared import reference, shared


def screen(values, kept):
    """T², Q and their limits."""
    pca = fit(values)
    t2_limit, q_limit = limits(pca.eigenvalues[None], np.array([kept]), len(values))
    return *distances(scaled(values), pca.eigenvectors[:kept], pca.eigenvalues[:kept]), t2_limit[0], q_limit[0]


def test_with_every_component_t2_is_the_mahalanobis_distance_and_q_has_no_limit():
    values = table(0)
    t2, q, t2_limit, q_limit = screen(values, 5)
    centered = scaled(values, "center")
    assert_allclose(t2, (centered @ np.linalg.inv(np.cov(values.T)) * centered).sum(axis=1))
    assert_allclose(q, 0, atol=1e-20)
    assert t2_limit == pytest.approx(59**2 / 60 * stats.beta.ppf(0.95, 5 / 2, 54 / 2))
    assert np.isnan(q_limit)


def test_about_alpha_of_a_normal_cloud_crosses_each_limit():
    t2, q, t2_limit, q_limit = screen(table(1, 20_000, 10), 3)
    assert_allclose([np.mean(t2 > t2_limit), np.mean(q > q_limit)], ALPHA, atol=0.008)
    assert np.sum((t2 > t2_limit) | (q > q_limit)) <= too_many(20_000)


@pytest.mark.filterwarnings("error")
def test_limits_that_do_not_exist_are_nan():
    t2_limit, q_limit = limits(np.array([[3.0, 2, 1], [3, 2, 1], [0, 0, 0]]), np.array([1, 3, 0]), 4)
    assert np.isnan(t2_limit).tolist() == np.isnan(q_limit).tolist() == [False, True, True]


def test_the_t2_limit_exists_up_to_two_components_short_of_the_rows():
    # The 95th percentile of Beta(1, 1/2) is 1 − 0.05².
    assert_allclose(limits(np.array([[3.0, 2, 1]]), np.array([2]), 4)[0], 3**2 / 4 * (1 - 0.05**2))


def test_the_q_limit_of_equal_eigenvalues_is_near_chi_squared():
    q_limit = limits(np.array([[9.0] + [2] * 30]), np.array([1]), 100)[1]
    assert_allclose(q_limit, 2 * stats.chi2.ppf(0.95, 30), rtol=1e-3)


def test_the_q_limit_is_nearly_lognormal_where_the_exponent_would_be_negative():
    left_over = np.array([1] + [0.02] * 100)  # h₀ is −0.85
    total, spread = left_over.sum(), np.linalg.norm(left_over) / left_over.sum()
    lognormal = stats.lognorm.ppf(0.95, np.sqrt(2) * spread, scale=total * np.exp(-(spread**2)))
    q_limit = limits(np.r_[5, left_over][None], np.array([1]), 500)[1]
    assert_allclose(q_limit, lognormal, rtol=2e-4)
    # In R: h <- 0.001; 3 * (qnorm(0.95) * sqrt(2 * 1.04 * h^2) / 3 + 1 + 1.04 * h * (h - 1) / 9)^(1 / h)
    assert_allclose(q_limit, 5.8925661606)


def test_the_q_limit_follows_the_units():
    eigenvalues = np.array([5.0, 2, 1, 0.5]) * np.array([[1], [1e150], [1e-150]])
    q_limit = limits(eigenvalues, np.ones(3, dtype=int), 50)[1]
    assert_allclose(q_limit / q_limit[0], [1, 1e150, 1e-150])


def test_contributions_point_at_the_feature_that_was_changed():
    values = table(2, 300, 12)
    values[7, 4] += 8 * values[:, 4].std()
    pca = fit(values, 3)
    t2_parts, q_parts = contributions(scaled(values), pca.eigenvectors, pca.eigenvalues)
    assert np.unravel_index(q_parts.argmax(), q_parts.shape) == (7, 4)
    assert_allclose(t2_parts.sum(axis=1), (pca.transform(values) ** 2 / pca.eigenvalues).sum(axis=1))


@pytest.mark.parametrize("rows", [3, 10, 40, 178, 5000])
def test_one_cloud_rarely_has_too_many_crossings(rows):
    assert stats.binom.sf(too_many(rows), rows, 2 * ALPHA) < 0.005
    assert too_many(rows) < 0.25 * rows + 3


def test_too_many_is_twice_the_expected_crossings_or_three_deviations_and_a_row_more():
    rows = np.r_[3:100, 178, 5001]
    crossings = stats.binom(rows, 0.1)
    expected = np.maximum(2 * crossings.mean(), crossings.mean() + 3 * crossings.std() + 1)
    assert [too_many(count) for count in rows] == np.floor(expected).tolist()


def test_parts_of_t2_are_squares_of_the_symmetrically_whitened_row():
    values = table(3)
    pca, z = fit(values), scaled(values)
    whitened = z @ linalg.inv(linalg.sqrtm(np.corrcoef(values.T)))
    assert_allclose(contributions(z, pca.eigenvectors, pca.eigenvalues)[0], whitened**2)


def test_wine_matches_r():
    expected = reference("wine.json")["outliers_standard"]
    t2, q, t2_limit, q_limit = screen(load_wine().data, expected["components"])
    assert_allclose([t2_limit, q_limit], [expected["t2_limit"], expected["q_limit"]])
    assert (np.flatnonzero(t2 > t2_limit) + 1).tolist() == expected["t2_rows"]
    assert (np.flatnonzero(q > q_limit) + 1).tolist() == expected["q_rows"]


def test_q_limits_match_pls_toolbox():
    people = np.loadtxt(shared("tables/people.csv"), delimiter=",", skiprows=1)
    found = limits(np.tile(fit(people).eigenvalues, (11, 1)), np.arange(1, 12), len(people))[1]
    assert_allclose(found, reference("published.json")["people.csv"]["q_limit_alpha_0.05"], rtol=1e-5)


@pytest.mark.parametrize(("rows", "features", "kept"), [(60, 5, 2), (60, 5, 5), (12, 40, 3)])
def test_a_surprise_is_the_error_of_predicting_a_feature_from_the_others(rows, features, kept):
    values = table(4, rows, features)
    pca, z = fit(values), scaled(values)
    eigenvalues, vectors = (part[..., ::-1] for part in np.linalg.eigh(np.corrcoef(values.T)))
    eigenvalues[kept:] = eigenvalues[kept:].sum() / max(features - kept, 1)
    covariance = vectors * eigenvalues @ vectors.T
    sizes, units = surprises(z, pca.eigenvectors[:kept], pca.eigenvalues)
    for feature in range(features):
        others = np.arange(features) != feature
        slopes = np.linalg.solve(covariance[np.ix_(others, others)], covariance[others, feature])
        assert units[feature] ** 2 == pytest.approx(covariance[feature, feature] - slopes @ covariance[others, feature])
        assert_allclose(z[:, feature] - sizes[:, feature] * units[feature], z[:, others] @ slopes, atol=1e-9)


@pytest.mark.filterwarnings("error")
def test_the_matched_limit_is_a_scaled_chi_squared():
    q = np.random.default_rng(0).gamma(9, size=30)
    mean, variance = q.mean(), q.var(ddof=1)
    expected = variance / (2 * mean) * stats.chi2.ppf(0.95, 2 * mean**2 / variance)
    assert_allclose(
        matched_limit(np.array([q, 1e200 * q, 0 * q, 0 * q + 3])), [expected, 1e200 * expected, np.nan, np.nan]
    )


def test_about_alpha_of_a_wide_table_crosses_the_matched_limit_and_almost_none_the_usual_one():
    t2, usual, matched = crossings(40, 200, factors=3, total=2000)
    assert_allclose([t2, matched], ALPHA, atol=0.015)
    assert usual < 0.005
