"""What the hands-on figures and their values claim, against scikit-learn and brute force."""

import runpy

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits, load_iris
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from site_builder.errors import InputError
from site_builder.figures.by_hand.curse import nearest_rows
from site_builder.resources import CONTENT
from site_builder.text.values import VALUES
from tests.making import lesson_page, random_frame, write_lesson

HOW = CONTENT / "how-pca-works"
FRAME = random_frame(rows=90, features=6)
NUMBERS = FRAME.drop(columns="kind")


def view_of(tmp_path, attributes, keys="", frame=FRAME):
    return lesson_page(write_lesson(tmp_path, f"## A {{{attributes}}}", keys, frame)).views[0].content


def scaled(frame, scaling):
    return ((frame - frame.mean()) / (frame.std() if scaling == "standard" else 1)).to_numpy()


def test_the_bundled_tables_are_what_their_sources_give(tmp_path):
    runpy.run_path(str(HOW / "make_tables.py"))["write"](tmp_path)
    made = sorted(path.name for path in tmp_path.iterdir())
    assert made == sorted(path.name for path in HOW.glob("*.csv") if path.name != "iris.csv")
    for name in made:
        pd.testing.assert_frame_equal(pd.read_csv(HOW / name), pd.read_csv(tmp_path / name), atol=0.011)
    np.testing.assert_array_equal(pd.read_csv(HOW / "iris.csv").iloc[:, :4], load_iris().data)
    digits = np.column_stack(load_digits(return_X_y=True))
    np.testing.assert_array_equal(pd.read_csv(CONTENT / "digits" / "digits.csv"), digits)


@pytest.mark.parametrize(("index", "scaling"), [(0, "standard"), (1, "center")])
def test_no_angle_beats_the_best_line(tmp_path, index, scaling):
    content = view_of(tmp_path, 'figure="line" columns="trait 4, trait 2"')
    z = scaled(FRAME[["trait 4", "trait 2"]], scaling)
    angles = np.arange(0, 180, 0.01)
    along = ((z @ [np.cos(np.radians(angles)), np.sin(np.radians(angles))]) ** 2).sum(axis=0)
    assert content.data.best[index] == pytest.approx(angles[along.argmax()], abs=0.01)
    np.testing.assert_allclose(content.data.cloud.fits[index].covariance, np.cov(z.T))


def test_a_long_table_is_drawn_in_part_and_solved_in_full(tmp_path):
    frame = random_frame(rows=7000)
    content = view_of(tmp_path, 'figure="shadow"', frame=frame)
    assert len(content.data.cloud.centered) == content.sample == 600
    np.testing.assert_allclose(content.data.cloud.fits[1].eigenvectors, PCA().fit(frame.iloc[:, :3]).components_)


def test_each_unit_gets_the_pc1_of_the_rewritten_table(tmp_path):
    choices = view_of(tmp_path, 'figure="units" factors="m = 0.01, mm = 10"').data.choices
    pair = NUMBERS.iloc[:, :2]
    for choice, table in zip(choices[:2], [pair * [0.01, 1], pair * [10, 1]], strict=True):
        fit = PCA().fit(table)
        np.testing.assert_allclose(choice.weights, fit.components_[0])
        assert choice.share == pytest.approx(fit.explained_variance_ratio_[0])
    np.testing.assert_allclose(choices[2].weights, np.array([1, np.sign(pair.corr().iloc[0, 1])]) / np.sqrt(2))


def test_the_stray_row_pulls_pc1_as_a_fresh_fit_says(tmp_path):
    frame = pd.read_csv(HOW / "typo.csv")
    influence = view_of(tmp_path, 'figure="stray"', frame=frame).data.influence
    others = (frame - frame.mean()).to_numpy()[:-1]
    assert influence.row == len(others)
    np.testing.assert_allclose(influence.directions[0], PCA().fit(others).components_[0])
    for step in (60, 140, -1):
        fit = PCA().fit(np.vstack([others, influence.places[step]]))
        np.testing.assert_allclose(influence.directions[step], fit.components_[0])
    assert influence.turns[-1] > 60


def test_noise_makes_strangers_of_nearest_neighbors():
    z = scaled(NUMBERS, "standard")
    nearest, kinds = nearest_rows(z), FRAME["kind"].to_numpy()
    np.testing.assert_array_equal(nearest[0], NearestNeighbors(n_neighbors=1).fit(z).kneighbors()[1][:, 0])
    assert (kinds[nearest[-1]] == kinds).mean() < (kinds[nearest[0]] == kinds).mean() - 0.2


def test_the_traps_are_traps():
    lanes, spiral = (pd.read_csv(HOW / name) for name in ("lanes.csv", "curve.csv"))
    first, second = PCA().fit_transform(lanes[["x", "y"]]).T
    is_a = lanes["group"] == "A"
    assert abs(np.corrcoef(first, is_a)[0, 1]) < 0.1
    assert second[is_a].max() < second[~is_a].min()
    for angle in np.radians(np.arange(180)):
        shadow = (spiral["x"] * np.cos(angle) + spiral["y"] * np.sin(angle)).groupby(spiral["part"])
        ends = shadow.agg(["min", "max"]).sort_values("min").to_numpy()
        assert (ends[1:, 0] < ends[:-1, 1]).any()


@pytest.mark.parametrize("scaling", ["standard", "center"])
def test_values_match_their_definitions(tmp_path, scaling):
    analysis = lesson_page(write_lesson(tmp_path, "## A", f'scaling = "{scaling}"', FRAME)).main
    frame = NUMBERS.iloc[:, 1:]
    selection = analysis.select(analysis.subset(frame.columns)).index

    def said(name, *arguments):
        return float(VALUES[name](analysis, *arguments).at(selection).strip("%").replace(",", ""))

    z = scaled(frame, scaling)
    fit = PCA(2).fit(z)
    errors = (z - fit.inverse_transform(fit.transform(z))) * (frame.std().to_numpy() if scaling == "standard" else 1)
    scores = pd.Series(fit.transform(z)[:, 1])
    between = scores.groupby(FRAME["kind"]).transform("mean").var() / scores.var()
    assert said("rebuild_error", 2) == pytest.approx(np.sqrt((errors**2).mean()), abs=0.05)
    assert said("rebuild_error", 5) == 0
    assert said("sum_of_squares") == pytest.approx((z**2).sum(), rel=0.005)
    assert said("total_variance") == pytest.approx(z.var(axis=0, ddof=1).sum(), rel=0.005)
    assert said("between_groups", 2) == pytest.approx(100 * between, abs=0.05)
    assert said("storage", 2) == round(100 * (90 * 2 + 2 * 5 + 5) / (90 * 5))


@pytest.mark.parametrize(
    ("slide", "complaint"),
    [
        ('## A {figure="line" columns="trait 1"}', "needs 2 different features"),
        ('## A {figure="shadow" columns="trait 1, trait 1, trait 2"}', "needs 3 different features"),
        ('## A {figure="line" columns="trait 1, trat 2"}', "trait 2"),
        ('## A {figure="line" panels="bars"}', "panels cannot be"),
        ('## A {figure="units" factors="m = 0"}', "positive factor"),
        ('## A {figure="rebuild"}', "image = "),
        ("## A\n{{ accuracy_with_noise(7) }}", "Use one of 0, 1"),
        ("## A\n{{ rebuild_error(-1) }}", "takes 0 to"),
    ],
)
def test_a_figure_or_value_that_cannot_be_made_says_what_it_needs(tmp_path, slide, complaint):
    with pytest.raises(InputError, match=rf"slides.md, line \d.*{complaint}"):
        lesson_page(write_lesson(tmp_path, slide))
