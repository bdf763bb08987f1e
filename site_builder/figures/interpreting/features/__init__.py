"""A sortable table of the selected features: the kept components that each leads, its contributions and its cos².

Of many features, it lists the first in the chosen order. It needs no rows.
"""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.lessons import prose
from site_builder.locales import deferred

MOST_LINES = 30


class Data(Contract):
    most: int  # lines
    decimals: dict[int, int]  # of a contribution's percentage, by the number of selected features


class Content(FigureContent):
    data: Data


def content(analysis: Analysis, options: FigureOptions) -> Content:
    # The more features share a component, the more decimals their shares need.
    sizes = np.unique(analysis.family.masks.sum(axis=1)).tolist()
    return Content(data=Data(MOST_LINES, {size: max(1, int(np.log10(size))) for size in sizes}))


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "A table of the features' parts in the components. The largest weight in PC1 is that of {leader}, "
        "and the plane of PC1 and PC2 shows {feature} best.",
        leader="{{ leading(1) }}",
        feature="{{ best_shown }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Informative features"),
    describe=describe,
    content=content,
)
