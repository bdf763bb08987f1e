import numpy as np

from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.interpreting.rows import Content
from site_builder.locales import format_number, gettext
from site_builder.text.values.naming import row_name
from site_builder.text.wording import component_name, number, percent

MOST_LINES = 15


def lines(content: Content, plane: Plane) -> list[list[str]]:
    """The headings, and then the rows that contribute most to the plane."""
    axes = [axis for axis in plane.axes if axis >= 0]
    scores, lengths = plane.points[:, : len(axes)], np.linalg.norm(plane.selection.scaled(), axis=1)
    cos2 = (scores / np.where(lengths > 0, lengths, 1)[:, None]) ** 2
    squares = (plane.analysis.dataset.summary.rows - 1) * plane.selection.eigenvalues[axes]
    contributions = scores**2 / np.where(squares > 0, squares, 1)
    listed = [
        [
            row_name(plane.analysis, row),
            *map(number, scores[row]),
            *(format_number(share, ".2f") for share in cos2[row]),
            *(percent(share, content.data.decimals, short=True) for share in contributions[row]),
        ]
        for row in np.argsort(-contributions.sum(axis=1), kind="stable")[:MOST_LINES]
    ]
    names = list(map(component_name, axes))
    header = [gettext("{component} score", component=name) for name in names]
    header += [gettext("cos² with {component}", component=name) for name in names]
    header += [gettext("contribution to {component}", component=name) for name in names]
    first = gettext("row") if len(scores) <= MOST_LINES else gettext("rows that contribute most")
    return [[first, *header], *listed]


PRINTED = PrintedForm(lines=lines)
