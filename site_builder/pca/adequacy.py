"""Whether features share enough for components to sum them up: the Kaiser–Meyer–Olkin measure and Bartlett's test."""

from dataclasses import dataclass

import numpy as np

from site_builder.pca.summary import Array

UNCORRELATED = 1e-20  # a sum of squared correlations that is rounding error


@dataclass(frozen=True)
class Sphericity:
    """Bartlett's test of the hypothesis that no two features are correlated."""

    chi2: float
    df: int
    p: float


def kmo(correlations: Array) -> tuple[float, Array]:
    """Kaiser's measure for a (P, P) matrix of full rank: overall, and (P,) for each feature.

    It is the squared correlations' share of themselves plus the squared partial correlations. With no correlation at
    all it is one half, which is its limit.
    """
    inverse = np.linalg.inv(correlations)
    partial = inverse / np.sqrt(np.outer(inverse.diagonal(), inverse.diagonal()))
    others = ~np.eye(len(correlations), dtype=bool)
    plain, direct = ((matrix**2).sum(axis=0, where=others) + UNCORRELATED for matrix in (correlations, partial))
    return float(plain.sum() / (plain + direct).sum()), plain / (plain + direct)


def bartlett(eigenvalues: Array, rows: int) -> Sphericity:
    """From all the (P,) `eigenvalues` of a correlation matrix of so many `rows`. None may be zero."""
    from scipy.special import chdtrc

    features = len(eigenvalues)
    chi2 = max(0.0, -(rows - 1 - (2 * features + 5) / 6) * float(np.log(eigenvalues).sum()))
    df = features * (features - 1) // 2
    return Sphericity(chi2, df, float(chdtrc(df, chi2)))
