from site_builder.analysis.oddity import farthest_past, reasons
from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.interpreting.outliers import Content
from site_builder.locales import format_number, gettext
from site_builder.text.values.naming import row_name
from site_builder.text.values.outliers import shown_reason

MOST_ROWS = 10


def lines(content: Content, plane: Plane) -> list[list[str]]:
    """The headings, then the rows farthest past a limit; nothing where no row is past one."""
    analysis, distances = plane.analysis, plane.selection.distances()
    rows = farthest_past(distances)[:MOST_ROWS]
    found = reasons(analysis, plane.selection, rows, distances.by_q[rows])
    listed = []
    for at, row in enumerate(rows):
        own, expected = shown_reason(analysis, found, at)
        listed.append(
            [
                row_name(analysis, row),
                f"{'Q' if distances.by_q[row] else 'T²'} {format_number(distances.ratios[:, row].max(), '.2f')}×",
                analysis.names[found.features[at, 0]],
                gettext("{value}; typically {usual}", value=own, usual=expected)
                if found.from_mean[at]
                else gettext("{value}; expected {expected}", value=own, expected=expected),
            ]
        )
    header = [gettext("farthest rows"), gettext("times the limit"), gettext("oddest feature"), gettext("its value")]
    return [header, *listed] if listed else []


PRINTED = PrintedForm(lines=lines)
