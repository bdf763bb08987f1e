"""The PCA engine against scikit-learn and, where scikit-learn-intelex is installed, oneDAL."""

import time
from importlib.util import find_spec

import numpy as np
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA

from site_builder.pca import fit, fit_subsets, summarize


def seconds(work, repeats=5):
    """The best of a few runs, which leaves out warming up and other programs' interruptions."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def subset_rows():
    wine = load_wine().data
    masks = (np.arange(1, 2**13)[:, None] >> np.arange(13)) % 2 == 1

    def loop():
        standardized = (wine - wine.mean(axis=0)) / wine.std(axis=0, ddof=1)
        return [PCA().fit(standardized[:, mask]) for mask in masks]

    peer = seconds(loop, repeats=2)
    for method in "svd", "correlation":
        ours = seconds(lambda method=method: fit_subsets(summarize(wine), masks, "standard", method))
        yield f"wine's 8,191 subsets, {method}, against a scikit-learn loop", peer, ours, "s", 1 / 25


def fit_rows(name, table, components, method, solver, target):
    ours = seconds(lambda: fit(table, components, "center", method))
    peers = [(f"scikit-learn's {solver}", PCA(components, svd_solver=solver), target)]
    peers.append(("scikit-learn's default", PCA(components, random_state=0), None))
    if find_spec("sklearnex"):
        from sklearnex.decomposition import PCA as OneDAL

        peers.append((f"oneDAL's {solver}", OneDAL(components, svd_solver=solver), None))
    for peer_name, peer, limit in peers:
        theirs = seconds(lambda peer=peer: peer.fit(table), repeats=3)
        yield f"{name}, {method}, against {peer_name}", theirs, ours, "s", limit


def rows():
    """(name, peer, ours, unit, target), where the target is the largest allowed ours / peer, or None."""
    yield from subset_rows()
    random = np.random.default_rng(0)
    tall = random.standard_normal((1_000_000, 20)) @ random.standard_normal((20, 20)) + 10
    yield from fit_rows("1,000,000 × 20", tall, None, "svd", "full", 0.5)
    yield from fit_rows("1,000,000 × 20", tall, None, "correlation", "covariance_eigh", 1.0)
    wide = random.standard_normal((200, 20_000))
    yield from fit_rows("ten components of 200 × 20,000", wide, 10, "svd", "full", 0.5)
