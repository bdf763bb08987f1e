import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts import svg
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.interpreting.biplot import Content

MOST_ARROWS = 13


def cover(analysis: Analysis) -> Marks:
    """Some rows, under the arrows of the strongest features."""
    scores, colors = svg.sampled_scores(analysis)
    place, weights = svg.placer(scores), analysis.opening.eigenvectors[:2].T
    tips = weights[np.argsort(-np.hypot(*weights.T), kind="stable")[:MOST_ARROWS]]
    yield from svg.dots(place(scores), colors, 0.4)
    for tip in tips * np.abs(scores).max(axis=0).min() / np.abs(tips).max() * 0.9:
        yield svg.line(place(tip * 0), place(tip), "direction")
        yield from svg.dots(place(tip[None]), ['class="positive"'], 1)


PRINTED: PrintedForm[Content] = PrintedForm(cover=cover)
