from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.decomposition import PCA

from site_builder.analysis import Analysis
from site_builder.analysis.oddity import reasons
from site_builder.building import analyze, make_page
from site_builder.lessons import MAIN, table_lesson
from site_builder.text.values import Value
from site_builder.text.values.outliers import value_and_expected
from tests.making import random_frame
from tests.shared import shared


def analyzed(frame, **flags):
    return analyze(table_lesson(frame, flags).tables[MAIN])


def said(analysis, name):
    return Value(name, analysis)().at(analysis.opening.index)


def alike(rows=200, features=4):
    random = np.random.default_rng(0)
    return pd.DataFrame(50 + random.normal(size=(rows, 1)) + 0.2 * random.normal(size=(rows, features))).add_prefix("x")


@pytest.mark.parametrize("components", ["auto", 2, 3, 4])
def test_the_mistyped_penguin_is_blamed_on_its_body_mass(components):
    frame = pd.read_csv(shared("tables/penguins.csv"))
    frame.loc[20, "body_mass_g"] = 6300
    analysis = analyzed(frame, components=components)
    assert said(analysis, "oddest_row") == "row 21"
    assert said(analysis, "oddest_feature").startswith("body_mass_g (6,300, where its other features suggest ")


def test_rows_get_their_own_reasons_when_one_component_is_left():
    frame = alike(features=6)
    frame.loc[3, "x1"] += 2
    frame.loc[8, "x4"] -= 2
    analysis = analyzed(frame, components=5)
    found = reasons(analysis, analysis.opening, np.array([3, 8]), np.array([True, True]))
    assert found.features[:, 0].tolist() == [1, 4]
    assert found.expected[:, 0] == pytest.approx([frame.x1[3] - 2, frame.x4[8] + 2], abs=0.8)


def test_a_row_that_keeps_to_the_pattern_is_measured_from_the_mean():
    frame = alike()
    frame.loc[5] = [58.0, 58.0, 58.1, 58.0]
    analysis = analyzed(frame, components=1)
    assert said(analysis, "oddest_row") == "row 6"
    assert said(analysis, "oddest_feature") == f"x2 (58.1, against a mean of {frame.x2.mean():.1f})"


def test_no_row_is_the_oddest_where_none_is_past_a_limit():
    turns = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    page = make_page(table_lesson(pd.DataFrame({"east": np.cos(turns), "north": np.sin(turns)}), {}))
    assert [said(page.main, name) for name in ("has_odd_rows", "oddest_row")] == ["no", "none"]
    text = next(slide.html for slide in page.slides if slide.id == "outliers")
    assert "no row is past a limit" in text
    assert "the oddest" not in text


@pytest.mark.parametrize(
    ("own", "expected", "texts"),
    [
        (3.0004, 3.00021, ("3.00040", "3.00021")),
        (6300, 3180.4, ("6,300", "3,180")),
        (0, -0.52, ("0.000", "−0.520")),
        (1e9 + 3, 1e9 + 0.2, ("1,000,000,003.0", "1,000,000,000.2")),
        (2e-9, 2.01e-9, ("2.0000e−09", "2.0100e−09")),
    ],
)
def test_a_value_and_the_expected_one_have_the_digits_to_differ(own, expected, texts):
    assert value_and_expected(own, expected) == texts


@pytest.mark.parametrize(("rows", "features"), [(9, 12), (150, 700)])
def test_with_more_features_than_rows_the_q_limit_comes_from_the_rows(rows, features):
    frame = random_frame(rows, features, groups=0)
    analysis = analyzed(frame, components=3)
    for selection in (analysis.opening, analysis.select(1, "center")):
        z = ((frame - frame.mean()) / selection.scale).to_numpy()[:, selection.used]
        peer = PCA(3, svd_solver="full").fit(z)
        q = ((z - peer.inverse_transform(peer.transform(z))) ** 2).sum(axis=1)
        shape = q.mean() ** 2 / q.var(ddof=1)
        assert selection.limits[1] == pytest.approx(stats.gamma.ppf(0.95, shape, scale=q.mean() / shape))


def test_a_transformed_table_is_explained_in_its_own_units():
    frame = alike() - 45
    frame.loc[3, "x1"] += 2
    table = table_lesson(frame, {"components": 1}).tables[MAIN]
    analysis = Analysis(replace(analyze(table).dataset, transform="log"), table.options)
    assert said(analysis, "oddest_feature").startswith(f"x1 ({np.exp(frame.x1[3]):,.0f}, where its other features")
