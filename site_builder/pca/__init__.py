"""Principal component analysis: arrays in, arrays out. Importing this package does not import SciPy."""

from site_builder.pca.model import PCA, fit
from site_builder.pca.noise import noise_eigenvalues
from site_builder.pca.solvers import leading, orient
from site_builder.pca.subsets import Fits, Scaling, components_for, fit_subsets, separation
from site_builder.pca.summary import Array, Method, Summary, merge, summarize

__all__ = [
    "PCA",
    "Array",
    "Fits",
    "Method",
    "Scaling",
    "Summary",
    "components_for",
    "fit",
    "fit_subsets",
    "leading",
    "merge",
    "noise_eigenvalues",
    "orient",
    "separation",
    "summarize",
]
