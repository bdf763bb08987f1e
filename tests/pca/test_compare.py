from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import spatial, special, stats
from sklearn.datasets import load_breast_cancer

from site_builder.errors import InputError
from site_builder.pca import summarize
from site_builder.pca.compare import THRESHOLDS, compare
from site_builder.pca.differences import kolmogorov_smirnov
from site_builder.pca.histograms import cosine_test
from tests.pca.support import oracle, scaled, table
from tests.shared import reference

CANCER = load_breast_cancer()
BENIGN, MALIGNANT = CANCER.data[CANCER.target == 1], CANCER.data[CANCER.target == 0]


def run(a, b, **options):
    return compare(a, b, summarize(a), summarize(b), **options)


def noise(seed, *shapes):
    random = np.random.default_rng(seed)
    return [random.normal(size=shape) for shape in shapes]


@pytest.fixture(scope="module")
def cancer():
    return run(BENIGN, MALIGNANT, components=5)


def test_ks_and_the_means_match_scipy(cancer):
    expected = stats.ks_2samp(BENIGN, MALIGNANT)
    assert_allclose(cancer.ks.statistic, expected.statistic)
    assert_allclose(cancer.ks_p, stats.false_discovery_control(expected.pvalue))
    heights = [(group <= cancer.ks.location).mean(axis=0) for group in (BENIGN, MALIGNANT)]
    assert_allclose(cancer.ks.heights, heights)
    assert_allclose(np.abs(heights[0] - heights[1]), expected.statistic)
    assert_allclose(expected.statistic[cancer.ranking], np.sort(expected.statistic)[::-1])
    interval = stats.ttest_ind(BENIGN, MALIGNANT, equal_var=False).confidence_interval()
    assert_allclose([cancer.means.low, cancer.means.high], interval)


@pytest.mark.parametrize("sizes", [(3, 3), (4, 9), (30, 30), (48, 36), (7, 900), (900, 7), (700, 501)])
def test_ks_p_values_are_exact_from_no_gap_to_a_complete_one(sizes):
    a, b = noise(10, (sizes[0], 12), (sizes[1], 12))
    b += np.linspace(0, 3, 12) ** 2
    a[:, 0] = b[:, 0] = 1
    assert_allclose(kolmogorov_smirnov(a, b).p, stats.ks_2samp(a, b, method="exact").pvalue, rtol=1e-9, atol=1e-290)


def test_breast_cancer_matches_r(cancer):
    expected, names = reference("breast_cancer_ab.json"), CANCER.feature_names
    assert_allclose(cancer.ks.statistic, [expected["features"][name]["ks"] for name in names])
    assert names[cancer.a.leading[:5]].tolist() == expected["leading_features_a"]
    assert names[cancer.b.leading[:5]].tolist() == expected["leading_features_b"]


@pytest.mark.parametrize("scaling", ["standard", "center"])
@pytest.mark.parametrize("count", [1, 3, 30])
def test_important_features_lead_or_correlate_with_a_kept_component(count, scaling):
    leaders, strength = set(), np.zeros(30)
    for group in BENIGN, MALIGNANT:
        vectors = oracle(group, scaling)[1][:count]
        correlations = np.corrcoef(group.T, vectors @ scaled(group, scaling).T)[30:, :30]
        strength = np.maximum(strength, np.abs(correlations).max(axis=0))
        leaders |= set(np.abs(vectors).argmax(axis=1))
    found = run(BENIGN, MALIGNANT, scaling=scaling)
    assert_allclose(found.importance(count), strength)
    assert set(np.flatnonzero(found.important(count))) == leaders | set(np.flatnonzero(strength >= 0.7))


def test_each_group_resolves_a_fraction_for_itself():
    a, b = noise(0, (200, 6), (200, 6))
    found = run(a + 20 * a[:, :1], b, components=0.95)
    assert (found.a.kept, found.b.kept) == (1, 6)


@pytest.mark.parametrize(("share", "kept"), [(0.949, 2), (0.951, 1)])
def test_a_group_keeps_95_percent_by_default(share, kept):
    values = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) * np.sqrt([share, 1 - share])
    assert run(values, values, scaling="center").a.kept == kept


def test_bins_and_their_measures_match_numpy_and_scipy(cancer):
    histograms = cancer.histograms
    assert (histograms.bins == 14).all()
    assert_allclose(cancer.cosine_p, stats.false_discovery_control(cosine_test(histograms)[1]))
    for feature in range(30):
        edges = [-np.inf, *histograms.left[feature, 1:], np.inf]
        a, b = (np.histogram(group[:, feature], edges)[0] for group in (BENIGN, MALIGNANT))
        assert_array_equal(histograms.counts[:, feature], [a, b])
        assert cancer.cosine[feature] == pytest.approx(1 - spatial.distance.cosine(a, b))
        assert_allclose(histograms.band(feature)[1][0], stats.beta.ppf(0.975, a + 1, a.sum() + 13 - a))
        # Two shapes: B knows nothing of A. One shape: A's counts are B's prior.
        apart, together = (stats.dirichlet_multinomial.logpmf(b, prior, b.sum()) for prior in (np.ones(14), a + 1))
        assert cancer.p_different[feature] == pytest.approx(1 / (1 + 30 * np.exp(together - apart)))


def test_the_cosine_p_matches_the_exact_shuffle_distribution():
    a, b = (np.arange(40) < 12)[:, None] * 1.0, (np.arange(30) < 15)[:, None] * 1.0
    ones = np.arange(28)
    distance = np.array([spatial.distance.cosine([40 - k, k], [3 + k, 27 - k]) for k in ones])
    exact = stats.hypergeom.pmf(ones, 70, 27, 40)[distance >= distance[12] - 1e-12].sum()
    assert run(a, b).cosine_p[0] == pytest.approx(exact, rel=0.5)


@pytest.mark.parametrize("measure", THRESHOLDS)
def test_planted_differences_in_mean_spread_and_shape_are_found(measure):
    a, b = noise(1, (500, 8), (400, 8))
    b[:, 0] += 0.8
    b[:, 1] *= 2.5
    b[:, 2] = np.sign(b[:, 2]) * 0.95 + 0.3 * noise(2, 400)[0]
    assert np.flatnonzero(run(a, b).different(measure)).tolist() == ([0] if measure == "means" else [0, 1, 2])


@pytest.mark.parametrize("measure", THRESHOLDS)
def test_one_difference_among_500_features_is_found(measure):
    a, b = noise(3, (100, 500), (80, 500))
    b[:, 123] += 2
    assert np.flatnonzero(run(a, b).different(measure)).tolist() == [123]


@pytest.mark.parametrize("sizes", [(30, 30), (200, 15)])
def test_shuffled_labels_flag_nothing_in_about_95_percent_of_runs(sizes):
    random, alarms = np.random.default_rng(4), []
    for _ in range(100):
        rows = random.permutation(CANCER.data[:, ::3])
        found = run(rows[: sizes[0]], rows[-sizes[1] :])
        alarms.append([found.different(measure).any() for measure in THRESHOLDS])
    assert (np.sum(alarms, axis=0) <= 9).all()


def test_verdicts_tell_large_from_small_and_critical_needs_importance():
    a, b = noise(5, (2000, 5), (2000, 5))
    for group, rate in (a, 0.05), (b, 0.15):
        group[:, 0] = np.arange(2000) < rate * 2000
        group[:, 1:4] += 3 * group[:, 1:2]
    b[:, [1, 4]] += 5
    found = run(a, b, components=1)
    assert found.verdicts() == ["real but small", "large", "no evidence", "no evidence", "large"]
    assert np.flatnonzero(found.critical()).tolist() == [1]
    assert not found.critical(threshold=0).any()


def test_each_measure_has_its_own_strict_threshold():
    found = replace(
        run(table(0, 20, 3), table(1, 20, 3)),
        ks_p=np.array([0.049, 0.05, 0.9]),
        cosine_p=np.array([0.9, 0.049, 0.05]),
        log_odds=special.logit([0.5, 0.949, 0.951]),
    )
    assert_array_equal([found.different(measure) for measure in ("ks", "cosine", "bayes")], np.eye(3))
    assert found.different("bayes", 0.5).tolist() == [False, True, True]


def test_a_gap_is_large_from_a_fifth():
    a = np.tile(np.arange(1000.0)[:, None], 2)
    assert run(a, a + np.array([199, 200])).verdicts() == ["real but small", "large"]


def test_a_feature_is_important_from_a_correlation_of_0_7():
    # Nearly all the variance is the first feature's, so PC1 is that feature.
    first, *others = np.linalg.qr(scaled(table(0, 50, 3))).Q.T
    r = np.array([0.699, -0.701])
    values = np.c_[1e4 * first, first[:, None] * r + np.transpose(others) * np.sqrt(1 - r**2)]
    found = run(values, values, components=1, scaling="center")
    assert_allclose(found.importance(), [1, 0.699, 0.701])
    assert found.important().tolist() == [True, False, True]


def test_rounding_never_takes_a_correlation_past_one():
    collinear = [table(seed, 9, 1) * np.arange(1, 6) for seed in range(10)]
    importance = np.array([run(values, values).importance() for values in collinear])
    assert_allclose(importance, 1)
    assert importance.max() <= 1


@pytest.mark.parametrize("sizes", [(60, 50), (3000, 5), (3, 3)])
@pytest.mark.filterwarnings("error")
def test_awkward_features_give_finite_results(sizes):
    a, b = noise(6, (sizes[0], 6), (sizes[1], 6))
    for group in a, b:
        group[:, 0], group[:, 1], group[:, 2] = 7, group[:, 1] > 0, np.clip(group[:, 2].round(), -2, 2)
    a[:, 3], a[:, 4], b[:, 4] = 0.1, 1, 2
    found = run(a, b)
    assert_allclose(found.ks.statistic, np.abs([(a <= x).mean(0) - (b <= x).mean(0) for x in np.r_[a, b]]).max(axis=0))
    assert_array_equal(found.histograms.counts.sum(axis=2).T, [sizes] * 6)
    assert found.histograms.left[1, : found.histograms.bins[1]].tolist() == [0, 1]
    assert found.histograms.discrete[[0, 1, 2, 4]].all()
    assert np.isfinite([found.ks_p, found.cosine_p, found.p_different, found.means.low, found.importance()]).all()
    assert np.isfinite(found.histograms.band(0)).all()
    assert not any(found.different(measure)[0] for measure in THRESHOLDS)


def test_a_group_in_which_nothing_varies_has_no_components():
    found = run(np.ones((10, 5)), table(0))
    assert (found.a.kept, len(found.a.leading)) == (0, 0)
    assert found.critical().any()


@pytest.mark.parametrize("rows", [10, 200])
def test_one_wild_value_does_not_empty_the_bins(rows):
    a, b = noise(7, (rows, 1), (rows, 1))
    a[0] = 1e9
    assert run(a, b).histograms.counts.sum(axis=0).max() < rows


def test_a_feature_that_is_nearly_always_zero_still_gets_bins():
    a, b = np.zeros((2, 2000, 1))
    b[:40, 0] = np.linspace(5, 9, 40)
    assert run(a, b).histograms.counts[:, 0, 0].tolist() == [2000, 1960]


def test_means_use_every_row_when_the_tests_use_a_sample():
    a, b = table(8, 500), table(9, 400)
    found = compare(a[:50], b[:40], summarize(a), summarize(b))
    assert (found.sampled, run(a, b).sampled) == (90, None)
    assert_allclose(found.means.difference, a.mean(axis=0) - b.mean(axis=0))


def test_one_row_left_out_makes_a_sample():
    a, b = table(8, 50, 1), table(9, 40, 1)
    assert compare(a[1:], b, summarize(a), summarize(b)).sampled == 89


def test_a_tiny_group_is_refused():
    with pytest.raises(InputError, match="60 and 2 rows"):
        run(table(0), table(1, 2))
