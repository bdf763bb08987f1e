"""How columns that took no part in a PCA follow its components, from summaries alone.

`axes` is (..., P) eigenvectors over the features' divisors, so that a centered row times one is its score.
See Husson, Lê and Pagès (2017), Exploratory Multivariate Analysis by Example Using R, section 1.6.
"""

import numpy as np

from site_builder.pca.solvers import Indices
from site_builder.pca.summary import Array, Summary

ALPHA = 0.05
FLAT = 1e-12  # a share of a component's variance that is only rounding


def score_variances(axes: Array, summary: Summary) -> Array:
    """(...) the variance of the scores of the rows behind `summary`."""
    return np.asarray(np.square(axes @ summary.factor.T).sum(axis=-1) / max(summary.rows - 1, 1))


def between_variances(centers: Array, sizes: Indices) -> Array:
    """(...) the part of that variance that lies between groups with these (..., groups) mean scores."""
    middle = centers @ sizes / sizes.sum()
    return np.asarray(np.square(centers - middle[..., None]) @ sizes / max(sizes.sum() - 1, 1))


def chance_share(rows: int, freedom: int, tests: Indices) -> Array:
    """For each number of `tests`, the r² or η² that an unrelated column passes in one of them with chance ALPHA.

    `freedom` is 1 for numbers, and one less than the number of groups. This is the F test with Bonferroni's
    adjustment: without a link, the share has a Beta distribution. Where nothing can be tested it is 2, past any share.
    """
    from scipy.special import betaincinv

    if not 0 < freedom < rows - 1:
        return np.full(len(tests), 2.0)
    return np.asarray(betaincinv(freedom / 2, (rows - 1 - freedom) / 2, 1 - ALPHA / tests))


def overlap(first: Array, second: Array) -> float:
    """The share of the simpler of two columns that the other accounts for, less what chance would give.

    Each is (n, 1) numbers, or (n, groups) indicators. Before that correction it is r², η² or Cramér's V².
    """
    a, b = (_basis(column - column.mean(axis=0)) for column in (first, second))
    fewer, more = sorted((a.shape[1], b.shape[1]))
    if not fewer or more >= len(a) - 1:
        return 0.0
    chance = more / (len(a) - 1)
    return float((np.square(a.T @ b).sum() / fewer - chance) / (1 - chance))


def _basis(centered: Array) -> Array:
    vectors, sizes, _ = np.linalg.svd(centered, full_matrices=False)
    return np.asarray(vectors[:, sizes > 1e-9 * sizes.max(initial=0)])
