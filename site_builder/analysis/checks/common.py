"""What several checks need."""

import shlex
from collections.abc import Sequence

import numpy as np

from site_builder.analysis.analysis import Analysis
from site_builder.pca import Array
from site_builder.tables.wording import option

SHOWN_COMPONENTS = 2
MANY_FEATURES = 50  # they pin down a few rows' places


def set_aside(analysis: Analysis, columns: Sequence[str]) -> str:
    """The option that takes these columns out of the PCA. A matrix has no rows to show them by."""
    flag = "supplementary" if analysis.dataset.rows else "ignore"
    if any(column.startswith("-") for column in columns):
        return " ".join(option(flag, column) for column in columns)
    return f"--{flag} {shlex.join(columns)}"


def shown_scores(analysis: Analysis, values: Array) -> Array:
    """(rows, shown components) without a scaled copy of the values."""
    opening = analysis.opening
    weights = (opening.eigenvectors[: min(SHOWN_COMPONENTS, opening.available)] / opening.scale).T
    return np.asarray(values @ weights - analysis.dataset.summary.mean @ weights)
