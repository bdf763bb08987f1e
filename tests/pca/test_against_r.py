"""The wine table against R 4.2.2. The R beside each figure runs from the repository's root, after these lines:

wine <- read.csv("content/wine/wine.csv")
pca <- prcomp(wine[1:13], scale. = TRUE)
"""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from site_builder.pca import fit, fit_subsets, separation, summarize
from site_builder.pca.outliers import distances, limits
from site_builder.resources import CONTENT
from tests.pca.support import everything, scaled

WINE = pd.read_csv(CONTENT / "wine" / "wine.csv")
VALUES = WINE.iloc[:, :13].to_numpy()


@pytest.mark.parametrize("method", ["svd", "correlation"])
def test_eigenvalues_and_signed_loadings(method):
    pca = fit(VALUES, method=method)
    # pca$sdev[c(1, 2, 3, 13)]^2
    assert_allclose(pca.eigenvalues[[0, 1, 2, 12]], [4.7058502530, 2.4969737334, 1.4460719697, 0.1033779357])
    # t(apply(pca$rotation[, 1:2], 2, function(v) v * sign(v[which.max(abs(v))])))[, c(1, 2, 7, 10, 11)]
    loadings = [
        [0.1443294, -0.2451876, 0.4229343, -0.0886167, 0.2967146],
        [0.4836515, 0.2249309, -0.0033598, 0.5299957, -0.2792351],
    ]
    assert_allclose(pca.eigenvectors[:2, [0, 1, 6, 9, 10]], loadings, atol=1e-7)


def test_t2_and_q_of_an_ordinary_row_and_an_odd_one():
    pca = fit(VALUES, 3)
    t2, q = distances(scaled(VALUES)[[0, 121]], pca.eigenvectors, pca.eigenvalues)
    # mahalanobis(pca$x[c(1, 122), 1:3], c(0, 0, 0), cov(pca$x[, 1:3]))
    assert_allclose(t2, [3.173205615, 20.051060908])
    # rowSums(pca$x[c(1, 122), -(1:3)]^2)
    assert_allclose(q, [2.875223583, 7.565786850])


def test_the_limits_of_t2_and_q():
    # k <- c(1, 3, 8, 12)
    t2_limit, q_limit = limits(np.tile(fit(VALUES).eigenvalues, (4, 1)), np.array([1, 3, 8, 12]), len(VALUES))
    # 177^2 / 178 * qbeta(0.95, k / 2, (177 - k) / 2)
    assert_allclose(t2_limit, [3.810633886, 7.708397028, 15.177262986, 20.486193025])
    # sapply(k, function(kept) {
    #   rest <- pca$sdev[-(1:kept)]^2; t1 <- sum(rest); t2 <- sum(rest^2); h <- 1 - 2 * t1 * sum(rest^3) / (3 * t2^2)
    #   t1 * (qnorm(0.95) * sqrt(2 * t2 * h^2) / t1 + 1 + t2 * h * (h - 1) / t1^2)^(1 / h)
    # })
    assert_allclose(q_limit, [17.7662226898, 8.8102331443, 2.3716808544, 0.3873327116])


def test_the_separation_of_the_cultivars():
    summary = summarize(VALUES)
    cultivars = [summarize(VALUES[rows]) for rows in WINE.groupby("cultivar").indices.values()]
    found = separation(fit_subsets(summary, everything(VALUES), "standard"), summary, cultivars)
    # sum(fitted(lm(pca$x[, 1:2] ~ wine$cultivar))^2) / sum(pca$x[, 1:2]^2)
    assert_allclose(found, [0.7730113438])
