import numpy as np

from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.interpreting.outliers import Content
from site_builder.locales import format_number, gettext
from site_builder.text.values.naming import row_name

MOST_ROWS = 10


def lines(content: Content, plane: Plane) -> list[list[str]]:
    """The headings, then the rows farthest past a limit; nothing where no row is past one."""
    analysis, distances = plane.analysis, plane.selection.distances()
    parts, ratios = distances.parts, distances.ratios
    farthest, which = ratios.max(axis=0), ratios.argmax(axis=0)
    listed = [
        [
            row_name(analysis, row),
            f"{('T²', 'Q')[which[row]]} {format_number(farthest[row], '.2f')}×",
            analysis.names[parts[which[row], row].argmax()],
        ]
        for row in np.argsort(-farthest)[:MOST_ROWS]
        if farthest[row] > 1
    ]
    header = [gettext("farthest rows"), gettext("times the limit"), gettext("largest part")]
    return [header, *listed] if listed else []


PRINTED = PrintedForm(lines=lines)
