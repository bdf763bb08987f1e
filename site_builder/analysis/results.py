"""`results.json`: the opening selection at full precision."""

from typing import Any

import numpy as np

from site_builder.analysis.adequacy import adequacy_results
from site_builder.analysis.analysis import Analysis
from site_builder.analysis.checks import checks
from site_builder.analysis.comparison import compared_names, comparison
from site_builder.analysis.rotation import rotation_results
from site_builder.analysis.stability import stability_results
from site_builder.analysis.supplementary import supplementary_results
from site_builder.pca import outliers


def results(analysis: Analysis) -> dict[str, Any]:
    data, opening = analysis.dataset, analysis.opening
    found = {
        "rows": data.rows,
        "rows_dropped": data.rows_dropped,
        "features": list(data.features),
        "label": data.label,
        "groups": list(data.groups),
        "row_names": data.row_names,
        "skipped": list(data.skipped),
        "checks": [{"code": check.code, "text": check.text.english} for check in checks(analysis)],
        "left_out": {name: reason.english for name, reason in data.left_out.items()},
        "scaling": analysis.scaling,
        "mean": data.summary.mean.tolist(),
        "scale": opening.scale.tolist(),
        "eigenvalues": opening.eigenvalues.tolist(),
        "explained": opening.explained.tolist(),
        "eigenvectors": opening.eigenvectors.tolist(),
        "kept": opening.kept,
        "transform": data.transform,
        "sampled": analysis.sampled,
        "adequacy": adequacy_results(analysis),
        "rotation": rotation_results(analysis),
        "stability": stability_results(analysis),
        **supplementary_results(analysis),
    }
    if data.drawn:
        found["outliers"] = _outliers(analysis)
    if data.compared:
        found["comparison"] = _comparison(analysis)
    return found


def _outliers(analysis: Analysis) -> dict[str, Any]:
    t2_limit, q_limit = analysis.opening.limits
    return {
        "components": analysis.opening.kept,
        "alpha": outliers.ALPHA,
        "t2_limit": t2_limit,
        "q_limit": q_limit,
        "rows": analysis.drawn.numbers[(analysis.opening.distances().ratios > 1).any(axis=0)].tolist(),
    }


def _comparison(analysis: Analysis) -> dict[str, Any]:
    found, features = comparison(analysis), analysis.dataset.features
    a, b = compared_names(analysis)
    columns = {
        "p": found.p.tolist(),
        "test": [found.test(feature) for feature in range(len(features))],
        "different": found.different().tolist(),
        "t_p": found.t_p.tolist(),
        "ks": found.ks.statistic.tolist(),
        "ks_p": found.ks_p.tolist(),
        "cosine": found.cosine.tolist(),
        "cosine_p": found.cosine_p.tolist(),
        "p_different": found.p_different.tolist(),
        "important": found.important().tolist(),
        "critical": found.critical().tolist(),
        "verdict": found.verdicts(),
        "mean_a": found.means.a.tolist(),
        "mean_b": found.means.b.tolist(),
        "interval": np.column_stack([found.means.low, found.means.high]).tolist(),
    }
    return {
        "a": a,
        "b": b,
        "rows_a": found.a.rows,
        "rows_b": found.b.rows,
        "sampled": found.sampled,
        "detectable": found.detectable,
        "importance_from": "both" if found.both else "each",
        "leading_a": [features[index] for index in found.a.leading[: found.a.kept]],
        "leading_b": [features[index] for index in found.b.leading[: found.b.kept]],
        "features": {name: {key: each[at] for key, each in columns.items()} for at, name in enumerate(features)},
    }
