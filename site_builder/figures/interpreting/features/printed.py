import numpy as np

from site_builder.analysis.ties import by_size
from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.interpreting.features import Content
from site_builder.pca import leading
from site_builder.text.wording import percent


def lines(content: Content, plane: Plane) -> list[list[str]]:
    """The headings, then the leading features, and then those that the plane shows best."""
    analysis, selection = plane.analysis, plane.selection
    axes = [axis for axis in plane.axes if axis >= 0]
    weights, cos2 = selection.eigenvectors, plane.correlations[: len(axes)] ** 2
    leaders = leading(weights[: selection.kept])
    best_shown = [feature for feature in by_size(cos2.sum(axis=0)) if selection.used[feature]]
    decimals = content.data.decimals[int(selection.used.sum())]
    listed = [
        [
            analysis.names[feature],
            ", ".join(f"PC{led + 1}" for led in np.flatnonzero(leaders == feature)) or "none",
            *(percent(weight**2, decimals, short=True) for weight in weights[axes, feature]),
            *(f"{share:.2f}" for share in cos2[:, feature]),
        ]
        for feature in list(dict.fromkeys([*leaders, *best_shown]))[: content.data.most]
    ]
    header = [f"{measure} PC{axis + 1}" for measure in ("contribution to", "cos² with") for axis in axes]
    return [["feature", "leads", *header], *listed]


PRINTED = PrintedForm(lines=lines)
