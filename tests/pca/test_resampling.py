import numpy as np
import pytest
from numpy.testing import assert_allclose

from benchmarks.stability import SEPARATE, TIED, block_rows, trial
from site_builder.pca import fit
from site_builder.pca.resampling import Refits, middle, reached, resample_covariances


def trials(blocks, rows, drawn, criterion=None, tables=80):
    random = np.random.default_rng(3)
    found = [trial(blocks, block_rows(blocks, rows, random), drawn, criterion, 79) for _ in range(tables)]
    return np.mean([covered for covered, *_ in found]), np.array([own.congruence[0] for *_, own in found])


@pytest.mark.parametrize(
    ("blocks", "rows", "drawn", "criterion"),
    [(SEPARATE, 300, 300, None), (SEPARATE, 4000, 400, None), (TIED, 300, 300, "varimax"), (TIED, 300, 300, "oblimin")],
    ids=["separate", "a long table", "varimax of tied components", "oblimin of them"],
)
def test_intervals_cover_about_95_percent(blocks, rows, drawn, criterion):
    covered, congruences = trials(blocks, rows, drawn, criterion)
    assert 0.915 < covered < 0.975
    assert (congruences > 0.95).mean() > 0.95


@pytest.mark.parametrize(("rows", "drawn"), [(300, 300), (20_000, 200)])
def test_tied_components_are_unstable_however_long_the_table(rows, drawn):
    assert (trials(TIED, rows, drawn, tables=30)[1] < 0.85).mean() >= 0.8


@pytest.mark.parametrize(("scaling", "power"), [("standard", 1), ("center", 0), ("pareto", 0.5)])
def test_a_resample_is_the_pca_of_rows_drawn_with_replacement(scaling, power):
    table = block_rows(SEPARATE, 200, np.random.default_rng(5)) * np.linspace(3, 1, 9) + 40
    deviation = table.std(axis=0, ddof=1)
    covariances = resample_covariances((table - table.mean(axis=0)) / deviation, np.corrcoef(table.T), 200, 1)
    original = fit(table, scaling=scaling).eigenvectors[:2]
    found = Refits(covariances, deviation, power).matched(original)

    rows = table[np.random.default_rng(0).integers(200, size=200)]
    scaled = (rows - rows.mean(axis=0)) / rows.std(axis=0, ddof=1) ** power
    _, singular, vectors = np.linalg.svd(scaled, full_matrices=False)
    vectors = vectors[:2] * np.sign((vectors[:2] * original).sum(axis=1))[:, None]
    assert_allclose(found.loadings[0], np.corrcoef(vectors @ scaled.T, rows.T)[:2, 2:], atol=1e-9)
    assert_allclose(found.explained[0], singular[:2] ** 2 / (singular**2).sum())


def test_components_that_trade_places_are_matched_but_not_called_stable():
    found = Refits(np.diag([1.0, 3.0, 0.5])[None], np.ones(3), 0).matched(-np.eye(3)[:2])
    assert_allclose(found.loadings[0], -np.eye(3)[:2])
    assert_allclose(found.explained[0], [1 / 4.5, 3 / 4.5])
    assert_allclose(found.congruences, 0)


def test_percentiles_fall_on_whole_ranks():
    values = np.random.default_rng(0).permutation(199) + 1.0
    assert (middle(values).tolist(), reached(values)) == ([5, 195], 10)
