"""`results.json`: the opening selection at full precision."""

from typing import Any

import numpy as np

from site_builder.analysis.analysis import Analysis
from site_builder.pca import outliers


def results(analysis: Analysis) -> dict[str, Any]:
    data, opening = analysis.dataset, analysis.opening
    count = analysis.counts[opening]
    found = {
        "rows": data.rows,
        "rows_dropped": data.rows_dropped,
        "features": list(data.features),
        "label": data.label,
        "left_out": dict(data.left_out),
        "scaling": analysis.options.scaling,
        "mean": data.summary.mean.tolist(),
        "scale": analysis.scales[analysis.scaling_of[opening]].tolist(),
        "eigenvalues": analysis.eigenvalues[opening, :count].tolist(),
        "explained": analysis.explained[opening, :count].tolist(),
        "eigenvectors": analysis.eigenvectors[opening, :count].tolist(),
        "sampled": analysis.sampled,
    }
    if data.drawn:
        found["outliers"] = _outliers(analysis)
    return found


def _outliers(analysis: Analysis) -> dict[str, Any]:
    t2, q = outliers.distances(*analysis.kept_model(analysis.opening))
    t2_limit, q_limit = (float(limit[analysis.opening]) for limit in analysis.limits)
    return {
        "components": int(analysis.kept[analysis.opening]),
        "alpha": outliers.ALPHA,
        "t2_limit": None if np.isnan(t2_limit) else t2_limit,
        "q_limit": None if np.isnan(q_limit) else q_limit,
        "rows": analysis.drawn.numbers[(t2 > t2_limit) | (q > q_limit)].tolist(),
    }
