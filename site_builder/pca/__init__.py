"""Principal component analysis: arrays in, arrays out. Importing this package does not import SciPy."""

from site_builder.pca.noise import noise_eigenvalues
from site_builder.pca.subsets import Fits, Method, Scaling, components_for, fit_subsets, separation
from site_builder.pca.summary import Array, Summary, merge, summarize

__all__ = [
    "Array",
    "Fits",
    "Method",
    "Scaling",
    "Summary",
    "components_for",
    "fit_subsets",
    "merge",
    "noise_eigenvalues",
    "separation",
    "summarize",
]
