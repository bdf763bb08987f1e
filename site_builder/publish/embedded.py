"""A small table's every selection, as the data sets of one Vega-Lite spec. The page only looks them up."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.contracts import fields_of, rows_of
from site_builder.charts.plane import Plane
from site_builder.charts.specs import Spec, lite_spec, with_data
from site_builder.pca import Array

MOST_NUMBERS = 40_000  # about 1 MB of JSON
DIGITS = 7


def is_small(analysis: Analysis) -> bool:
    """Whether every selection's scores and loadings fit in one spec."""
    drawn = analysis.dataset.drawn
    per_component = 2 * len(analysis.names) + (len(drawn.values) if drawn else 0)
    return not analysis.wide and int(analysis.selections.counts.sum()) * per_component <= MOST_NUMBERS


def embedded_spec(analysis: Analysis) -> Spec:
    """The plot of the scores, with `projection_0`, `loadings_0`, `eigenvectors_0` and `means_0` for selection 0."""
    opening = Plane(analysis, analysis.opening)
    datasets: dict[str, object] = {"scores": opening.scores()}
    for selection in analysis.selections:
        used, index = selection.used, selection.index
        names = [name for name, on in zip(analysis.dataset.features, used, strict=True) if on]
        weights, mean = selection.eigenvectors[:, used].round(DIGITS), analysis.dataset.summary.mean[used]
        scores = selection.scores().T if analysis.dataset.drawn else np.empty((0, 0))
        datasets |= {
            f"projection_{index}": rows_of(**_by_component(scores)),
            f"loadings_{index}": rows_of(feature=names, **_by_component(weights)),
            f"eigenvectors_{index}": rows_of(pc=range(1, len(weights) + 1), weights=weights),
            f"means_{index}": rows_of(feature=names, mean=mean, scale=selection.scale[used]),
        }
    return with_data(lite_spec("site_builder.charts.scores", "score_plot"), datasets, fields_of(opening.params()))


def _by_component(rows: Array) -> dict[str, Array]:
    return {f"PC{pc}": row.round(DIGITS - int(np.log10(np.abs(row).max() or 1))) for pc, row in enumerate(rows, 1)}
