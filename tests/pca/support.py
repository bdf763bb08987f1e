"""Seeded tables, and scikit-learn as an independent answer."""

import numpy as np
from sklearn.decomposition import PCA


def table(seed, rows=60, features=5):
    """Correlated features in different units."""
    random = np.random.default_rng(seed)
    mixed = random.normal(size=(rows, features))
    mixed += random.normal(size=(rows, 3)) @ random.normal(size=(3, features))
    return mixed * random.uniform(0.5, 20, features) + random.uniform(-50, 50, features)


def scaled(values, scaling="standard"):
    return (values - values.mean(axis=0)) / (values.std(axis=0, ddof=1) if scaling == "standard" else 1)


def oracle(values, scaling="standard"):
    """Eigenvalues and signed eigenvectors. scikit-learn has the same sign rule, but lets rounding settle ties."""
    peer = PCA(min(len(values) - 1, values.shape[1]), svd_solver="full").fit(scaled(values, scaling))
    vectors = peer.components_
    if scaling == "standard" and values.shape[1] == 2:
        vectors = vectors * np.sign(vectors[:, :1])
    return peer.explained_variance_, vectors


def every_subset(features):
    return (np.arange(1, 2**features)[:, None] >> np.arange(features)) % 2 == 1


def everything(values):
    return np.ones((1, values.shape[1]), dtype=bool)
