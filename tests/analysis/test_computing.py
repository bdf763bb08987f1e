import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from site_builder.analysis import computing
from site_builder.building import make_page
from site_builder.errors import InputError
from site_builder.figures.computing.experiments import split_digits
from site_builder.lessons import read_lesson
from site_builder.pca import orient
from site_builder.resources import CONTENT
from tests.making import lesson_page, random_frame, write_lesson

LESSON = CONTENT / "how-pca-is-computed"
WINE = pd.read_csv(LESSON / "wine.csv").drop(columns="cultivar")
FIGURES = '## All {figure="routes | precision | signs | settling | halves"}\n{{ route_digits }} {{ merge_digits }}'


def eigenvalues(matrix):
    return np.linalg.eigvalsh(matrix)[::-1]


@pytest.fixture(scope="module")
def wine():
    return make_page(read_lesson(LESSON, {})).main


def test_both_routes_give_the_correlation_matrixs_eigenvalues(wine):
    assert_allclose(computing.routes(wine), [eigenvalues(WINE.corr())] * 2, rtol=1e-12)


def test_svd_loses_one_digit_for_each_power_of_ten_and_correlation_two(wine):
    ratios = computing.flattening_ratios(wine)
    svd, correlation = computing.agreeing_digits(ratios, 1.0)
    assert np.polyfit(range(12), svd[:12], 1)[0] == pytest.approx(-1, abs=0.2)
    assert np.polyfit(range(6), correlation[:6], 1)[0] == pytest.approx(-2, abs=0.3)
    assert ratios[:, 8].tolist() == [pytest.approx(1, abs=1e-5), 0]


def test_the_rule_turns_either_solvers_signs_into_the_engines(wine):
    raw = computing.raw_eigenvectors(wine)
    assert_allclose(orient(raw), [wine.opening.eigenvectors] * 2, atol=1e-10)
    assert computing.opposed_components(wine) == [pc for pc in range(6) if np.allclose(raw[0, pc], -raw[1, pc])]


def test_each_estimate_is_the_pca_of_the_rows_so_far(wine):
    folds = computing.settling(wine)
    assert_allclose(folds["file"].eigenvalues, [eigenvalues(WINE[:rows].corr()) for rows in folds["file"].rows])
    assert_allclose(folds["shuffled"].eigenvalues[-1], eigenvalues(WINE.corr()))
    misses = {order: abs(fold.explained[9, 0] - fold.explained[-1, 0]) for order, fold in folds.items()}
    assert misses["file"] > 3 * misses["shuffled"]


def test_halves_give_the_whole_only_with_the_gap_between_them(wine):
    parts, scaled = computing.halves(wine), (WINE - WINE.mean()) / WINE.std()
    first, second = scaled[:89].cov(), scaled[89:].cov()
    expected = {"first": first, "second": second, "stacked": (first + second) * 88 / 177, "merged": WINE.corr()}
    for name, matrix in expected.items():
        assert_allclose(parts[name], eigenvalues(matrix))


@pytest.mark.parametrize(
    "frame",
    [
        random_frame(8, 40, groups=0),
        random_frame(6000, 2, groups=0),
        random_frame(30, 3, groups=0).assign(total=lambda frame: frame.sum(axis=1)),
    ],
    ids=["wide", "long", "dependent"],
)
@pytest.mark.parametrize("scaling", ["standard", "center"])
@pytest.mark.filterwarnings("error")
def test_the_figures_work_on_any_table(tmp_path, frame, scaling):
    analysis = lesson_page(write_lesson(tmp_path, FIGURES, f'scaling = "{scaling}"', frame)).main
    assert_allclose(computing.halves(analysis)["merged"], computing.routes(analysis)[1], rtol=1e-8)
    assert_allclose(computing.flattening_ratios(analysis)[:, 1], 1, rtol=1e-8)


def test_too_few_rows_are_refused(tmp_path):
    with pytest.raises(InputError, match="needs 8 rows and two components"):
        lesson_page(write_lesson(tmp_path, FIGURES, frame=random_frame(6, 3, groups=0)))


def test_digits_are_shared_only_under_the_same_exponent():
    assert split_digits(1.2345, 1.2399, 5) == ("1.23", "45", "")
    assert split_digits(1.5e-9, 1.5e-8, 2) == ("", "1.5", "e−09")
