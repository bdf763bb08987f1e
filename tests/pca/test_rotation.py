"""Rotation and adequacy, against R's psych and GPArotation."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_wine

from site_builder.pca.adequacy import bartlett, kmo
from site_builder.pca.rotation import along, match, rotate, turning

CORRELATIONS = np.corrcoef(load_wine().data[:, :7].T)
# For those seven features of wine: GPForth and GPFoblq with normalize = TRUE on three components, then KMO and
# cortest.bartlett. The components are ordered by variance, and their largest loadings made positive.
VARIMAX = [
    [0.02896, -0.71074, 0.07302, -0.31049, 0.17377, 0.85413, 0.89650],
    [0.87464, 0.28884, 0.34405, -0.32431, 0.59116, 0.31502, 0.24986],
    [-0.14267, 0.20803, 0.84636, 0.81091, 0.23607, 0.00964, -0.01203],
]
OBLIMIN = [
    [-0.05420, -0.73696, 0.11285, -0.22790, 0.14773, 0.85101, 0.89819],
    [0.90341, 0.36189, 0.22655, -0.39554, 0.54533, 0.20291, 0.13389],
    [-0.15798, 0.15342, 0.86009, 0.80690, 0.24282, 0.06821, 0.05046],
]
PHI = [
    [1.00000, 0.20070, -0.12047],
    [0.20070, 1.00000, 0.12661],
    [-0.12047, 0.12661, 1.00000],
]
KMO = [0.57639, 0.51173, 0.74785, 0.41667, 0.51734, 0.70285, 0.62080, 0.59963]
BARTLETT = [456.1394, 2.07154e-83, 21]


def unrotated(count, correlations=CORRELATIONS):
    values, vectors = np.linalg.eigh(correlations)
    return (vectors * np.sqrt(values)).T[::-1][:count]


def test_varimax_and_oblimin_are_those_of_r():
    varimax, oblimin = (rotate(unrotated(3), criterion) for criterion in ("varimax", "oblimin"))
    assert_allclose(varimax.loadings, VARIMAX, atol=2e-5)
    assert_allclose(varimax.correlations, np.eye(3), atol=1e-10)
    assert_allclose(oblimin.loadings, OBLIMIN, atol=2e-5)
    assert_allclose(oblimin.correlations, PHI, atol=2e-5)


def test_kmo_and_bartlett_are_those_of_r():
    overall, each = kmo(CORRELATIONS)
    assert_allclose([overall, *each], KMO, atol=1e-5)
    test = bartlett(np.linalg.eigvalsh(CORRELATIONS), 178)
    assert_allclose([test.chi2, test.p, test.df], BARTLETT, rtol=1e-5)


def test_uncorrelated_features_get_the_limit_of_kmo():
    assert kmo(np.eye(4))[0] == 0.5
    assert bartlett(np.ones(4), 30).p == 1


@pytest.mark.parametrize("criterion", ["varimax", "oblimin"])
@pytest.mark.parametrize("count", [1, 2, 5, 7])
def test_rotation_keeps_what_the_components_hold(criterion, count):
    before = unrotated(count)
    after = rotate(before, criterion)
    assert_allclose(after.loadings.T @ after.structure, before.T @ before, atol=1e-10)
    assert_allclose(after.communalities, (before**2).sum(axis=0))
    assert after.variances.sum() == pytest.approx((before**2).sum())
    assert (np.diff(after.variances) <= 1e-6).all()


@pytest.mark.parametrize("criterion", ["varimax", "oblimin"])
def test_a_constant_feature_and_the_solvers_signs_change_nothing(criterion):
    padded = np.pad(unrotated(3), [(0, 0), (0, 1)]) * [[-1], [1], [-1]]
    expected = np.pad(rotate(unrotated(3), criterion).loadings, [(0, 0), (0, 1)])
    assert_allclose(rotate(padded, criterion).loadings, expected, atol=1e-6)


def test_other_starts_leave_a_stationary_point():
    before = unrotated(2, np.array([[1, 0.6], [0.6, 1]]))
    assert np.abs(rotate(before, "varimax", starts=1).loadings).max() == pytest.approx(0.8**0.5)
    assert_allclose(rotate(before, "varimax").loadings, np.sqrt([[0.9, 0.1], [0.1, 0.9]]), atol=1e-6)


def test_a_stack_is_rotated_as_each_table_is():
    tables = np.stack([unrotated(3), unrotated(3)[:, ::-1]])
    assert_allclose(
        rotate(tables, "oblimin").loadings, [rotate(each, "oblimin").loadings for each in tables], atol=1e-6
    )


def test_matching_is_one_to_one_and_aligns_signs():
    partners, signs = match(np.array([[0.1, 0.7, -0.6], [0.0, -0.9, 0.3]]))
    assert (partners.tolist(), signs.tolist()) == ([2, 1], [-1, -1])


@pytest.mark.parametrize("criterion", ["varimax", "oblimin"])
@pytest.mark.parametrize("seed", range(6))
def test_the_axes_turn_smoothly_from_unrotated_ones_to_the_rotated(criterion, seed):
    before = unrotated(2 + seed, np.corrcoef(np.random.default_rng(seed).normal(size=(12, 30))))
    after = rotate(before, criterion)
    path = turning(after.axes, 41)
    assert_allclose(np.abs(path[0]).sum(axis=0), 1)
    assert_allclose(along(path[-1], before), after.loadings, atol=1e-9)
    assert np.abs(np.diff(path, axis=0)).max() < 0.15
    if criterion == "varimax":
        assert np.abs(path @ path.mT - np.eye(len(before))).max() < 1e-9
