import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.decomposition import PCA

from site_builder.analysis.results import results
from site_builder.building import analyze
from site_builder.errors import InputError
from site_builder.lessons import Table
from site_builder.options import Options
from site_builder.resources import CONTENT
from tests.making import random_frame
from tests.shared import reference, shared


def analysis_of(source, **options):
    return analyze(Table(source, Options(**options)))


@pytest.mark.parametrize("scaling", ["standard", "center"])
def test_every_subset_has_the_signed_scores_of_scikit_learn(scaling):
    frame = random_frame(features=5)
    analysis = analysis_of(frame)
    assert len(analysis.family.keys) == 31
    for subset, mask in enumerate(analysis.family.masks):
        values = frame.iloc[:, :5].to_numpy()[:, mask]
        if scaling == "standard":
            if mask.sum() == 2:  # both weights tie, and scikit-learn lets rounding choose the sign
                continue
            values = values / values.std(axis=0, ddof=1)
        np.testing.assert_allclose(analysis.select(subset, scaling).scores(), PCA().fit_transform(values), atol=1e-8)


def test_the_bundled_iris_agrees_with_r_on_every_subset():
    analysis = analysis_of(CONTENT / "iris" / "iris.csv")
    fits = reference("iris_every_subset.json")
    assert len(fits) == 30
    for fit in fits:
        subset = analysis.subset([name.removesuffix(" (cm)") for name in fit["features"]])
        selection = analysis.select(subset, fit["scaling"])
        np.testing.assert_allclose(selection.eigenvalues, fit["eigenvalues"], rtol=1e-8)
        np.testing.assert_allclose(selection.eigenvectors[:, selection.used], fit["eigenvectors"], atol=1e-8)
        np.testing.assert_allclose(selection.scores()[:3], fit["first_scores"], atol=1e-8)


def test_correlations_are_those_of_features_with_scores():
    frame = random_frame()
    analysis = analysis_of(frame, scaling="center")
    scores = analysis.opening.scores()[:, 1]
    expected = [np.corrcoef(frame[name], scores)[0, 1] for name in analysis.names]
    np.testing.assert_allclose(analysis.opening.correlations(1), expected)


@pytest.mark.parametrize(("features", "switches", "depth"), [(13, 13, None), (20, 20, 3), (50, 50, 1), (90, 4, None)])
def test_the_family_of_subsets_suits_the_width(features, switches, depth):
    family = analysis_of(random_frame(rows=120, features=features)).family
    assert (len(family.switches), family.depth) == (switches, depth)
    sizes = {int(key).bit_count() for key in family.keys}
    reach = depth or switches
    assert sizes == {size for size in range(1, switches + 1) if min(size, switches - size) <= reach}


def test_groups_of_features_by_name_pattern_and_position():
    groups = {"early": ("1-2", "trait 3"), "teens": ("trait 1?",)}
    switches = analysis_of(random_frame(features=12), groups=groups).family.switches
    assert [(each.name, each.features) for each in switches[:3]] == [
        ("early", (0, 1, 2)),
        ("teens", (9, 10, 11)),
        ("trait 4", (3,)),
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": {"a": ("trait 1",), "b": (1,)}}, 'is in "a" too'),
        ({"groups": {"a": ("triat 2",)}}, 'Did you mean "trait 2"'),
        ({"units": {"trait_3": "cm"}}, 'Did you mean "trait 3"'),
        ({"colors": {"knd 2": "red"}}, 'Did you mean "kind 2"'),
    ],
)
def test_a_name_that_does_not_exist_gets_the_nearest(options, message):
    with pytest.raises(InputError, match=message):
        analysis_of(random_frame(), **options)


def test_outliers_of_a_wide_table_use_more_components_than_it_keeps():
    frame = random_frame(rows=150, features=700, groups=0)
    analysis = analysis_of(frame, components=20)
    assert analysis.wide
    found = results(analysis)["outliers"]
    z = ((frame - frame.mean()) / frame.std()).to_numpy()
    pca = PCA(20, svd_solver="full").fit(z)
    t2 = (pca.transform(z) ** 2 / pca.explained_variance_).sum(axis=1)
    q = ((z - pca.inverse_transform(pca.transform(z))) ** 2).sum(axis=1)
    assert found["rows"] == (np.flatnonzero((t2 > found["t2_limit"]) | (q > found["q_limit"])) + 1).tolist()
    assert found["rows"]


def test_penguins_results(built):
    found = json.loads(Path(built(shared("tables/penguins.csv"))).with_name("results.json").read_text())
    assert (found["rows"], found["rows_dropped"], len(found["features"]), found["label"]) == (342, 2, 4, "species")
    assert "year" in found["left_out"]
