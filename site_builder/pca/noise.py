"""Horn's parallel analysis: how large eigenvalues get when nothing is correlated."""

import numpy as np

from site_builder.pca.solvers import TIE, Indices
from site_builder.pca.summary import Array

PERCENTILE = 95
# Large matrices get fewer draws; their eigenvalues hardly vary from one draw to the next.
CELLS, FEWEST_DRAWS, MOST_DRAWS = 500_000, 3, 500


def noise_eigenvalues(rows: int, features: int) -> Array:
    """The (min(rows − 1, features),) eigenvalues to beat in parallel analysis, largest first.

    Each is the 95th percentile of that eigenvalue over seeded draws of standardized (rows, features) normal noise.
    See Horn (1965), Psychometrika 30, and for the percentile Glorfeld (1995), Educational and Psychological
    Measurement 55.
    """
    random = np.random.default_rng(0)
    freedom = rows - 1
    size = min(freedom, features)
    draws = int(np.clip(CELLS // size**2, FEWEST_DRAWS, MOST_DRAWS))
    if features <= freedom:
        factors = _standardize(_bartlett(random, draws, size, freedom))
    elif draws * freedom * features <= 20 * CELLS:
        factors = _standardize(random.standard_normal((draws, freedom, features)))
    else:
        # With this many cells, fixing the total variance does nearly what fixing each feature's does.
        factors = _bartlett(random, draws, size, features)
        factors *= np.sqrt(features) / np.linalg.norm(factors, axis=(1, 2), keepdims=True)
    eigenvalues = np.linalg.eigvalsh(factors @ factors.mT)[:, ::-1]
    # np.percentile would import numpy.ma, which costs more than all of the above.
    ranked: Array = np.sort(eigenvalues, axis=0)[round((draws - 1) * PERCENTILE / 100)]
    return np.maximum(ranked, 0.0)


def count_above(eigenvalues: Array, levels: Array | float) -> Indices:
    """(...) how many of the (..., R) `eigenvalues` beat their `levels`, up to the first that does not."""
    return np.asarray((eigenvalues > levels + TIE).cumprod(axis=-1).sum(axis=-1))


def enough(counts: Indices, ranks: Indices) -> Indices:
    """(...) the components that "auto" keeps: a rule's `counts`, and the two of a map where two exist."""
    return np.asarray(np.minimum(np.maximum(counts, 2), ranks))


def _bartlett(random: np.random.Generator, draws: int, size: int, freedom: int) -> Array:
    """The R factors of (freedom, size) normal matrices, drawn without making the matrices."""
    factors = np.triu(random.standard_normal((draws, size, size)))
    diagonal = np.arange(size)
    factors[:, diagonal, diagonal] = np.sqrt(random.chisquare(freedom - diagonal, (draws, size)))
    return factors


def _standardize(factors: Array) -> Array:
    lengths: Array = np.linalg.norm(factors, axis=-2, keepdims=True)
    return factors / lengths
