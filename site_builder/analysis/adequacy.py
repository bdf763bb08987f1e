"""KMO and Bartlett's test, for all the features."""

from dataclasses import asdict, dataclass
from typing import Any

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.memo import memoized
from site_builder.pca import Array
from site_builder.pca.adequacy import Sphericity, bartlett, kmo

SINGULAR = 1e-12  # the last eigenvalue's share of the first, below which an inverse is mostly rounding error


@dataclass(frozen=True, eq=False)
class Adequacy:
    kmo: float
    kmo_features: Array  # (P,)
    bartlett: Sphericity | None  # None for a matrix, which does not say how many rows it came from


@memoized
def adequacy(analysis: Analysis) -> Adequacy | None:
    """None for one feature, and where the correlation matrix is singular."""
    selection, features, rows = analysis.select(scaling="standard"), len(analysis.names), analysis.dataset.rows
    eigenvalues = selection.eigenvalues
    if features < 2 or selection.rank < features or eigenvalues[-1] < SINGULAR * eigenvalues[0]:
        return None
    overall, each = kmo(analysis.feature_correlations(range(features)))
    return Adequacy(overall, each, bartlett(eigenvalues, rows) if rows else None)


def adequacy_results(analysis: Analysis) -> dict[str, Any] | None:
    """`adequacy` in results.json."""
    found = adequacy(analysis)
    if not found:
        return None
    test = asdict(found.bartlett) if found.bartlett else None
    return {"kmo": found.kmo, "kmo_features": found.kmo_features.tolist(), "bartlett": test}
