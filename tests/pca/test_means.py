import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from benchmarks.calibration import KINDS, false_alarms
from site_builder.pca import summarize
from site_builder.pca.compare import compare, group_pca
from site_builder.pca.means import mean_tests, smallest_fisher_p, variance_ratio
from tests.shared import reference, shared


def means_of(a, b):
    return mean_tests(a, b, summarize(a), summarize(b))


def compared(a, b, **options):
    return compare(a, b, summarize(a), summarize(b), **options)


def normal(n, m, features, seed=0):
    return np.split(np.random.default_rng(seed).normal(size=(n + m, features)), [n])


@pytest.mark.parametrize(("n", "m", "features"), [(5, 5, 49), (4, 30, 8), (30, 46, 60)])
def test_the_usual_p_is_the_larger_of_welchs_and_the_pooled(n, m, features):
    a, b = normal(n, m, features)
    found, (welch, pooled) = means_of(a, b), (stats.ttest_ind(a, b, equal_var=each) for each in (False, True))
    assert_allclose(found.p, np.maximum(welch.pvalue, pooled.pvalue))
    assert_allclose(found.effect, pooled.statistic * np.sqrt(1 / n + 1 / m))


@pytest.mark.parametrize(
    ("unlike", "expected"),
    [
        (1, [0.001578461806, 0.011882603987, 0.046625224096, 0.015495993811, 0.210892049726]),
        (0, [1.940368570e-10, 3.355785207e-10, 4.270800943e-10, 3.413642526e-02, 7.348727361e-02]),
    ],
)
def test_the_moderated_t_is_limmas(unlike, expected):
    # In R, on the same values: eBayes(lmFit(x, cbind(1, 1:7 <= 3)))$p.value[c(1:4, 60), 2]
    i, j = np.arange(1, 61), np.arange(1, 8)[:, None]
    values = np.sin(i * j * j + i * i) * (1 + unlike * (i % 5))
    values[:3, :3] += 6
    assert_allclose(means_of(values[:3], values[3:]).p[[0, 1, 2, 3, 59]], expected, rtol=1e-6)


def test_the_airway_genes_match_limma():
    expected = reference("airway.json")
    counts = pd.read_csv(shared("tables/airway_counts.csv.gz"), index_col=0).loc[expected["features"]]
    treatment = pd.read_csv(shared("tables/airway_samples.csv"), index_col=0).dex
    values = np.log2(counts / expected["size_factors"] + 10).T
    found = compared(*(values[treatment == group].to_numpy() for group in ("control", "treated")))
    assert_allclose(found.t_p, expected["moderated_t"]["adjusted_p"], rtol=1e-7)
    assert_allclose(found.p, found.t_p)


def test_two_values_get_fishers_test_and_one_value_gets_none():
    a, b = np.c_[[7.0] * 8 + [2.5] * 2, np.ones(10)], np.c_[[7.0] + [2.5] * 5, np.ones(6)]
    # In R: fisher.test(matrix(c(8, 2, 1, 5), 2))
    assert_allclose(means_of(a, b).p, [0.03496503497, 1])
    assert_allclose([smallest_fisher_p(3, 3), smallest_fisher_p(3, 5)], [0.1, 1 / 56])


def test_the_default_adds_kolmogorov_smirnov_from_ten_rows_a_group():
    a, b = normal(10, 40, 6)
    b[:, 0] *= 30
    found, of_means = compared(a, b), means_of(a, b).p
    either = np.minimum(2 * np.minimum(of_means, stats.ks_2samp(a, b).pvalue), 1)
    assert_allclose(found.p, stats.false_discovery_control(either))
    assert_allclose(found.t_p, stats.false_discovery_control(of_means))
    assert found.test(0) == "ks"
    small = compared(a[:9], b)
    assert_allclose(small.p, small.t_p)
    assert small.test(0) == "t"


def test_a_group_that_is_noisier_throughout_is_noticed():
    a, b = normal(4, 9, 300)
    assert variance_ratio(a.var(axis=0, ddof=1), b.var(axis=0, ddof=1), 4, 9) == 1
    assert variance_ratio(9 * a.var(axis=0, ddof=1), b.var(axis=0, ddof=1), 4, 9) == pytest.approx(9, rel=0.2)


@pytest.mark.parametrize("study", [(3, 3, 20), (3, 30, 20), (6, 9, 60)], ids=str)
def test_false_alarms_stay_near_one_in_twenty(study):
    rates = {kind: false_alarms(kind, *study, runs=120) for kind in KINDS}
    assert max(rates.values()) <= 0.11, rates
    assert np.mean(list(rates.values())) <= 0.05


@pytest.mark.parametrize(("n", "m", "features"), [(5, 5, 20), (4, 4, 200), (30, 60, 10)])
def test_the_detectable_difference_is_found_about_four_times_in_five(n, m, features):
    found = []
    for seed in range(150):
        a, b = (each * np.geomspace(1, 4, features) for each in normal(n, m, features, seed))
        if not seed:
            size = compared(a, b).detectable
        a[:, features // 2] += 2 * size
        found.append(means_of(a, b).p[features // 2] * features * (1 if n < 10 else 2) < 0.05)
    assert 0.65 < np.mean(found) < 0.92


def test_a_small_group_takes_importance_from_the_pca_of_both():
    a, b = normal(9, 30, 6)
    b[:, :3] += 6
    found, both = compared(a, b, components=1), np.vstack([a, b])
    scores = np.linalg.svd(stats.zscore(both))[0][:, 0]
    assert_allclose(found.importance(), np.abs(np.corrcoef(scores, both.T)[0, 1:]))
    assert found.important().tolist() == [True] * 3 + [False] * 3
    assert compared(np.vstack([a, a[:1]]), b).both is None


@pytest.mark.parametrize("scaling", ["standard", "center"])
def test_auto_keeps_each_groups_own_number_of_components(scaling):
    random = np.random.default_rng(0)
    a, b = (
        np.repeat(random.normal(size=(200, k)), 12 // k, axis=1) + random.normal(size=(200, 12)) / 2 for k in (4, 1)
    )
    found = compared(a * np.geomspace(1, 1000, 12), b, components="auto", scaling=scaling)
    assert (found.a.kept, found.b.kept) == (4, 2)
    assert group_pca(summarize(np.ones((5, 3))), "auto", scaling, "svd").kept == 0
