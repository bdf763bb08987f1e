import statistics
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose

from site_builder.errors import InputError
from site_builder.pca import Summary, fit, merge, summarize
from tests.pca.support import oracle, table

both_methods = pytest.mark.parametrize("method", ["svd", "correlation"])


def covariance(summary):
    return summary.factor.T @ summary.factor / (summary.rows - 1)


@both_methods
@pytest.mark.parametrize("shape", [(2, 3), (60, 5), (8, 40), (30_011, 7), (3000, 60)])
def test_a_summary_holds_the_mean_and_covariance(shape, method):
    values = table(0, *shape)
    summary = summarize(values, method)
    assert summary.factor.shape == (min(shape), shape[1])
    assert_allclose(summary.mean, values.mean(axis=0), atol=1e-10)
    assert_allclose(summary.deviation, values.std(axis=0, ddof=1))
    assert_allclose(covariance(summary), np.cov(values.T), atol=1e-8)
    assert_allclose(covariance(summary.columns([2, 0])), np.cov(values[:, [2, 0]].T), atol=1e-8)


@both_methods
@pytest.mark.parametrize("seed", range(20))
def test_any_split_in_any_order_and_merge_tree_gives_the_batch_result(seed, method):
    random = np.random.default_rng(seed)
    values = table(seed, random.integers(4, 90), random.integers(1, 30))
    cuts = np.sort(random.integers(0, len(values) + 1, 9))  # some blocks have one row or none
    parts = [summarize(block, method) for block in np.split(random.permutation(values), cuts)]
    while len(parts) > 1:
        random.shuffle(parts)
        count = random.integers(2, 5)
        parts = [merge(*parts[:count]), *parts[count:]]
    pca, (eigenvalues, eigenvectors) = fit(parts[0], method=method), oracle(values)
    assert parts[0].rows == len(values)
    assert_allclose(pca.mean, values.mean(axis=0))
    assert_allclose(pca.eigenvalues, eigenvalues, atol=1e-10)
    assert_allclose(pca.eigenvectors, eigenvectors, atol=1e-7)


@both_methods
def test_a_block_with_no_features_still_counts_its_rows(method):
    assert summarize(np.empty((5, 0)), method).rows == 5


@both_methods
def test_a_constant_column_stays_exactly_constant(method):
    values = table(1, 40_000)
    values[:, 2] = 0.1
    summary = merge(*(summarize(block, method) for block in np.split(values, [7, 1000])))
    assert (summary.mean[2], summary.deviation[2]) == (0.1, 0)


@both_methods
def test_a_huge_offset_costs_no_digits(method):
    shifted = table(2, 20_000) * 1e-3 + 1e9
    eigenvalues, eigenvectors = oracle(shifted - 1e9, "center")
    pca = fit(shifted, scaling="center", method=method)
    assert_allclose(pca.eigenvalues, eigenvalues, rtol=1e-10)
    assert_allclose(pca.eigenvectors, eigenvectors, atol=1e-10)


@both_methods
def test_a_wild_first_row_costs_no_digits(method):
    values = table(2, 200_000, 2)
    values[0] = 1e8 / 3
    assert_allclose(summarize(values, method).deviation, [statistics.stdev(column) for column in values.T], rtol=1e-12)


def test_features_of_unlike_sizes_keep_their_correlations():
    values = table(4) * [1e-12, 1e-6, 1, 1e6, 1e12]
    for summary in summarize(values), summarize(values, "correlation"), Summary.from_covariance(np.cov(values.T)):
        assert_allclose(covariance(summary), np.cov(values.T))


@both_methods
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf, 1e200])
def test_a_cell_that_spoils_the_variance_is_named(bad, method):
    values = table(3)
    values[17, 3] = bad
    with pytest.raises(InputError, match=r"\[17, 3\]"):
        summarize(values, method)


def test_a_covariance_matrix_gives_the_pca_of_its_rows():
    values = table(4)
    for matrix, scaling in (np.cov(values.T), "center"), (np.corrcoef(values.T), "standard"):
        pca, (eigenvalues, eigenvectors) = (
            fit(Summary.from_covariance(matrix), scaling=scaling),
            oracle(values, scaling),
        )
        assert_allclose(pca.eigenvalues, eigenvalues)
        assert_allclose(pca.eigenvectors, eigenvectors, atol=1e-10)
        assert not pca.mean.any()


def test_a_matrix_keeps_a_tiny_component_and_gains_none_from_rounding():
    assert_allclose(fit(Summary.from_covariance([[1, 1 - 1e-12], [1 - 1e-12, 1]])).eigenvalues, [2, 1e-12], rtol=1e-2)
    assert_allclose(fit(Summary.from_covariance(np.ones((200, 200)))).eigenvalues, [200])


def test_rounding_excuses_no_more_than_it_could_have_caused():
    # Along (1, 1, 1) / √3 the variance is 1 − 2 × 0.51, and rounding each entry by t moves it by 3t at most.
    matrix = 100 * np.where(np.eye(3), 1, -0.51)
    assert_allclose(fit(Summary.from_covariance(matrix, 0.67)).eigenvalues, [1.5, 1.5])
    with pytest.raises(InputError, match="No data can have"):
        Summary.from_covariance(matrix, 0.66)
    with pytest.raises(InputError, match="No data can have"):
        Summary.from_covariance(matrix)


def test_mirrored_entries_may_differ_by_two_roundings_and_are_averaged():
    assert_allclose(covariance(Summary.from_covariance([[1, 0.5], [0.509, 1]], 0.005))[0, 1], 0.5045)
    with pytest.raises(InputError, match="not symmetric"):
        Summary.from_covariance([[1, 0.5], [0.511, 1]], 0.005)


def test_rounding_excuses_a_slightly_impossible_matrix():
    printed = np.corrcoef(table(5, 6, 12).T).round(2)
    assert np.linalg.eigvalsh(printed)[0] < -1e-3
    summary = Summary.from_covariance(printed, 0.005)
    assert_allclose(summary.deviation, 1)
    assert_allclose(covariance(summary), printed, atol=0.02)
    with pytest.raises(InputError, match="No data can have"):
        Summary.from_covariance(printed, 0.00005)


@pytest.mark.parametrize(
    ("matrix", "reason"),
    [
        ([[1, 0.9, -0.9], [0.9, 1, 0.9], [-0.9, 0.9, 1]], "No data can have"),
        ([[1e6, 2000], [2000, 1]], "No data can have"),
        ([[0, 3], [3, 0]], "diagonal"),
        ([[1, 0], [0, 0]], "diagonal"),
        ([[1, np.nan], [np.nan, 1]], "finite"),
        ([[1, 0.2], [0.5, 1]], "not symmetric"),
        ([[1, 0.2, 0.1]], "square"),
    ],
)
def test_an_impossible_matrix_is_refused(matrix, reason):
    with pytest.raises(InputError, match=reason):
        Summary.from_covariance(matrix, 0.005)


def test_importing_the_engine_leaves_scipy_alone():
    modules = ", ".join(f"site_builder.pca.{name}" for name in ("outliers", "compare", "prediction"))
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; sys.exit('scipy' in sys.modules)"], check=True)
