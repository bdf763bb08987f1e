import numpy as np

from site_builder.analysis.ties import by_size
from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.interpreting.features import Content
from site_builder.locales import format_number, gettext, listing, pgettext
from site_builder.pca import leading
from site_builder.text.wording import component_name, percent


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
            listing(map(component_name, np.flatnonzero(leaders == feature)), conjunction=False)
            or pgettext("no component", "none"),
            *(percent(weight**2, decimals, short=True) for weight in weights[axes, feature]),
            *(format_number(share, ".2f") for share in cos2[:, feature]),
        ]
        for feature in list(dict.fromkeys([*leaders, *best_shown]))[: content.data.most]
    ]
    header = [gettext("contribution to {component}", component=component_name(axis)) for axis in axes]
    header += [gettext("cos² with {component}", component=component_name(axis)) for axis in axes]
    return [[gettext("feature"), pgettext("the components that a feature leads", "leads"), *header], *listed]


PRINTED = PrintedForm(lines=lines)
