"""The list of scalings and the rule for ties agree with the engine."""

from typing import get_args

import numpy as np
import pytest

from site_builder.analysis.scalings import SCALINGS
from site_builder.analysis.ties import by_size, largest, smallest
from site_builder.building import analyze
from site_builder.errors import InputError
from site_builder.lessons import table_lesson
from site_builder.options import Options, convert
from site_builder.pca import Scaling, fit, leading
from tests.making import random_frame


def test_every_scaling_is_an_option_and_divides_by_its_power_of_the_deviation():
    rows = np.random.default_rng(0).normal(size=(20, 3)) * [1, 5, 0.1]
    assert {scaling.name for scaling in SCALINGS} == set(get_args(Scaling))
    for scaling in SCALINGS:
        np.testing.assert_allclose(fit(rows, scaling=scaling.name).scale, rows.std(axis=0, ddof=1) ** scaling.power)
    with pytest.raises(InputError, match=f"Use one of: {', '.join(scaling.name for scaling in SCALINGS)}\\.$"):
        convert({"scaling": "none"}, Options, "Options")


def test_a_ranking_starts_with_the_leading_feature_however_near_the_tie():
    random = np.random.default_rng(0)
    weights = (0.5 + random.uniform(-2e-9, 2e-9, (5000, 4))) * random.choice([-1, 1], (5000, 4))
    np.testing.assert_array_equal(by_size(weights)[:, 0], leading(weights))


def test_the_first_wins_a_tie_at_any_rank():
    sizes = np.array([0.2 + 1e-15, 0.7, 0.2, 0.7 + 1e-15, 0.2 + 2e-15, 0])
    assert by_size(sizes).tolist() == [1, 3, 0, 2, 4, 5]
    assert (largest(sizes, sizes < 0.5), smallest(sizes, sizes > 0), largest(sizes, sizes == 0)) == (0, 0, 5)


@pytest.mark.parametrize("features", [13, 20])
def test_a_further_scaling_changes_neither_the_subsets_nor_what_the_page_holds(monkeypatch, features):
    lesson = table_lesson(random_frame(features=features), {})
    usual = analyze(*lesson.tables.values())
    monkeypatch.setattr("site_builder.analysis.analysis.SCALINGS", (*SCALINGS, SCALINGS[0]))
    more = analyze(*lesson.tables.values())
    assert (len(more.selections), more.wide) == (3 * len(usual.family.keys), False)
