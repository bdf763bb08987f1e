import doctest
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn.decomposition import PCA

from site_builder.errors import InputError
from site_builder.pca import fit, model, summarize
from tests.pca.support import oracle, scaled, table
from tests.shared import reference, shared


@pytest.mark.parametrize(
    "form",
    [
        np.asfortranarray,
        np.ndarray.tolist,
        pd.DataFrame,
        sparse.csr_array,
        sparse.coo_matrix,
        summarize,
        lambda values: np.array_split(values, 7),
        lambda values: (sparse.csc_array(block) for block in np.array_split(values, 3)),
    ],
)
@pytest.mark.parametrize("method", ["svd", "correlation"])
def test_every_form_of_input_matches_scikit_learn(form, method, monkeypatch):
    monkeypatch.setattr(model, "DENSE_CELLS", 40)
    values, unseen = table(0), table(1)
    pca, peer = fit(form(values), 3, "center", method), PCA(3).fit(values)
    scores = peer.transform(unseen)
    assert_allclose(pca.explained, peer.explained_variance_ratio_)
    assert_allclose(pca.transform(unseen), scores)
    assert_allclose(pca.transform(sparse.csr_array(unseen)), scores)
    assert_allclose(pca.reconstruct(scores), peer.inverse_transform(scores))


@pytest.mark.parametrize("shape", [(50, 6), (6, 50), (3, 1)])
@pytest.mark.parametrize("scaling", ["standard", "center"])
def test_all_components_rebuild_the_rows_from_uncorrelated_scores(shape, scaling):
    values = table(2, *shape)
    pca = fit(values, scaling=scaling)
    scores = pca.transform(values)
    assert_allclose(pca.reconstruct(scores), values)
    assert_allclose(pca.reconstruct(scores[0]), values[0])
    assert_allclose(scores.T @ scores / (len(values) - 1), np.diag(pca.eigenvalues), atol=1e-8)


def test_a_fraction_keeps_as_many_as_scikit_learn():
    values = table(3, 100, 12)
    assert len(fit(values, 0.9).eigenvalues) == PCA(0.9).fit(scaled(values)).n_components_


def test_one_is_a_count_and_not_all_of_the_variance():
    assert fit(table(3), 1).eigenvectors.shape == fit(table(3), 1.0).eigenvectors.shape == (1, 5)


def test_a_constant_feature_adds_no_component():
    assert_allclose(fit(np.c_[table(3), np.ones(60)]).eigenvalues, oracle(table(3))[0])


def test_standardizing_first_changes_nothing():
    assert_allclose(fit(scaled(table(4))).eigenvectors, fit(table(4)).eigenvectors)


def test_arrests_match_the_textbook():
    printed = reference("published.json")["as_saved/USArrests.csv"]
    pca = fit(pd.read_csv(shared("tables/as_saved/USArrests.csv"), index_col=0))
    assert_allclose(pca.eigenvectors, printed["components"], atol=1e-7)
    assert_allclose(pca.explained, printed["explained"], atol=1e-7)


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: fit(table(0), scaling="unit"), "'standard' or 'center'"),
        (lambda: fit(table(0), method="eig"), "'svd' or 'correlation'"),
        (lambda: fit(table(0), 0), "whole number"),
        (lambda: fit(table(0), 2.5), "whole number"),
        (lambda: fit(table(0), 1.5), "whole number"),
        (lambda: fit([1.0, 2.0, 3.0]), "two dimensions"),
        (lambda: fit([[1, "a"], [2, "b"]]), "table of numbers"),
        (lambda: fit(np.ones((5, 2))), "Nothing varies"),
        (lambda: fit(np.ones((0, 2))), "Nothing varies"),
        (lambda: fit([[1, 2]]), "Nothing varies"),
        (lambda: fit([]), "no blocks"),
        (lambda: fit(iter([])), "no blocks"),
        (lambda: fit([table(0, 9, 3), table(0, 9, 4)]), "same features"),
        (lambda: fit(table(0)).transform(np.ones((4, 1))), "needs 5 columns"),
        (lambda: fit(table(0), 2).reconstruct(np.ones((4, 3))), "needs 2 columns"),
    ],
)
def test_bad_input_is_explained(call, reason):
    with pytest.raises(InputError, match=reason):
        call()


def test_the_manuals_examples_run():
    manual = (Path(__file__).parents[2] / "docs/pca-api.md").read_text(encoding="utf-8")
    examples = doctest.DocTestParser().get_doctest(manual.replace("```", ""), {}, "pca-api.md", None, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted > 20
    assert outcome.failed == 0
