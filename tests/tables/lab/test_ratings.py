"""Which tables are surveys, and which of a survey's features are not its items."""

import numpy as np
import pandas as pd
import pytest

from site_builder.tables import ReadOptions, load
from tests.shared import shared


def items(values):
    return pd.DataFrame(values, columns=[f"Q{number + 1}" for number in range(values.shape[1])])


def off_scale(dataset):
    return [check.text.english for check in dataset.checks if check.code == "off_scale"]


@pytest.mark.parametrize("rows", [30, 200, 3000])
@pytest.mark.parametrize(("low", "high"), [(1, 3), (1, 5), (1, 7), (0, 3), (0, 4), (-3, 3), (1, 10)])
def test_ratings_are_a_survey(rows, low, high):
    dataset = load(items(np.random.default_rng(0).integers(low, high + 1, (rows, 12))), ReadOptions())
    assert (dataset.is_survey, off_scale(dataset)) == (True, [])


@pytest.mark.parametrize("rows", [30, 200, 3000])
@pytest.mark.parametrize(
    "draw",
    [
        lambda random, size: random.poisson(0.5, size),
        lambda random, size: random.poisson(2, size),
        lambda random, size: random.integers(0, 2, size),
        lambda random, size: random.binomial(2, 0.4, size),
        lambda random, size: random.uniform(1, 5, size).round(1),
        lambda random, size: random.integers(0, 17, size),
    ],
    ids=["rare counts", "counts", "0 and 1", "alleles", "lengths", "pixels"],
)
def test_other_small_numbers_are_not(rows, draw):
    for seed in range(5):
        assert not load(items(draw(np.random.default_rng(seed), (rows, 12))), ReadOptions()).is_survey


def test_columns_about_the_respondent_raise_a_check_and_an_item_that_all_agree_with_does_not():
    random = np.random.default_rng(0)
    frame = items(random.integers(1, 7, (300, 10))).assign(Q3=random.integers(3, 7, 300))
    frame = frame.assign(schooling=random.integers(1, 6, 300), age=random.integers(18, 70, 300))
    dataset = load(frame, ReadOptions())
    assert dataset.is_survey
    assert off_scale(dataset)[0].endswith("from 1 to 6. If they are no items, give --supplementary schooling age.")
    assert not off_scale(load(frame, ReadOptions(supplementary=("schooling", "age"))))


def test_filled_cells_and_supplementary_rows_are_no_answers():
    values = np.random.default_rng(0).integers(1, 6, (20, 6)).astype(float)
    values[:5, :4], values[-1] = np.where(np.eye(5, 4) + np.eye(5, 4, -1), np.nan, values[:5, :4]), 0.25
    assert load(items(values), ReadOptions(missing="mean", supplementary_rows=("20",))).is_survey


@pytest.mark.parametrize("name", ["iris", "digits", "wine", "people", "decathlon", "bfi", "hard_to_draw/ratings"])
def test_real_tables(name):
    dataset = load(shared(f"tables/{name}.csv"), ReadOptions())
    assert dataset.is_survey == name.endswith(("bfi", "ratings"))
    assert ['"education" and "age"' in text for text in off_scale(dataset)] == [True] * (name == "bfi")
