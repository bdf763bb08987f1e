import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import spatial, stats

from site_builder.pca.histograms import cosine_test, shared_histograms
from tests.pca.support import table


def counted(a, b, features=1):
    """Histograms of identical features, on which the two groups have these counts."""
    return shared_histograms(*(np.tile(np.repeat(np.arange(len(n)), n)[:, None] * 1.0, features) for n in (a, b)))


@pytest.mark.parametrize(("smaller", "bins"), [(9, 5), (35, 5), (36, 6), (399, 19), (400, 20), (900, 20)])
def test_there_are_root_m_bins_from_5_to_20(smaller, bins):
    assert shared_histograms(table(0, 1000, 1), table(1, smaller, 1)).bins.tolist() == [bins]


@pytest.mark.parametrize("pooled", [201, 202])  # 2.5% of the way falls on a value, then just past it
def test_bins_divide_the_central_95_percent_evenly(pooled):
    values = table(2, pooled)
    low, high = np.quantile(values, 0.025, axis=0, method="higher"), np.quantile(values, 0.975, axis=0, method="lower")
    edges, found = np.linspace(low, high, 11).T, shared_histograms(values[:100], values[100:])
    assert_allclose([found.left, found.right], [edges[:, :-1], edges[:, 1:]])


def test_the_central_95_percent_is_of_the_rows_and_not_of_the_distinct_values():
    values = np.r_[np.tile(np.arange(30.0), 30), 100 + np.arange(9.0)][:, None]
    found = shared_histograms(values[::2], values[1::2])
    assert (found.left[0, 0], found.right[0, -1]) == (0, 29)


@pytest.mark.parametrize(("rows", "most"), [(6, 5), (20, 10), (200, 20)])
def test_a_few_repeated_values_get_a_bin_each(rows, most):
    values = np.arange(rows)[:, None] % [most, most + 1] * 1.0
    found = shared_histograms(values, values)
    assert found.discrete.tolist() == [True, False]
    assert found.left[0].tolist() == found.right[0].tolist() == list(range(most))


def test_shares_and_bands_leave_out_the_padding():
    a, b = np.c_[[0, 0, 0, 1], [0, 1, 2, 2], [7] * 4] * 1.0, np.c_[[0, 1, 1, 1, 1], [0, 0, 0, 1, 2], [7] * 5] * 1.0
    found = shared_histograms(a, b)
    assert found.used.tolist() == [[True, True, False], [True, True, True], [True, False, False]]
    assert_allclose(found.shares[:, 0], [[0.75, 0.25, 0], [0.2, 0.8, 0]])
    assert_allclose(found.band(0), stats.beta.interval(0.95, [[4, 2], [2, 5]], [[2, 4], [5, 2]]))
    assert_array_equal(found.band(2), np.ones((2, 2, 1)))


def test_equal_shapes_have_a_cosine_and_a_p_of_exactly_one():
    # In floating point, √3 × √3 is below 3.
    assert_array_equal(cosine_test(counted([1, 1, 1], [1, 1, 1])), [[1], [1]])


@pytest.mark.parametrize(("a", "b"), [([3, 1], [1, 3]), ([1, 2, 5], [1, 2, 0])])
def test_cosine_p_values_average_to_the_exact_test_with_ties_as_hits(a, b):
    def distance(*groups):
        return spatial.distance.cosine(*(np.bincount(group, minlength=len(a)) for group in groups))

    groups = [np.repeat(np.arange(len(a)), counts) for counts in (a, b)]
    exact = stats.permutation_test(groups, distance, n_resamples=np.inf, alternative="greater").pvalue
    assert cosine_test(counted(a, b, 300))[1].mean() == pytest.approx((50 * exact + 1) / 51, abs=0.015)


def test_shuffling_stops_at_50_draws_only_with_10_hits():
    p = cosine_test(counted([6, 3], [2, 5], 300))[1] * 51
    stopped = p[np.isclose(p, p.round())]
    assert stopped.min() == pytest.approx(10 + 1)
    assert len(stopped) < len(p)


@pytest.mark.parametrize(("features", "shuffles"), [(1, 60_001), (1000, 101)])
def test_a_p_value_is_only_as_small_as_the_shuffles_allow(features, shuffles):
    cosine, p = cosine_test(counted([40, 0], [0, 40], features))
    assert_array_equal(cosine, 0)
    assert_allclose(p, 1 / (shuffles + 1))
