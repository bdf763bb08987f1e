from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.reading.data import Content
from site_builder.text.wording import component_name, number


def lines(content: Content, plane: Plane) -> list[list[str]]:
    """The two columns of scores: their headings, and then a line for each listed row."""
    texts = [[component_name(component) for component in plane.axes]]
    texts += [[number(score, 3) for score in plane.points[row]] for row in content.rows]
    return [
        [text if component >= 0 else "–" for text, component in zip(line, plane.axes, strict=True)] for line in texts
    ]


PRINTED = PrintedForm(lines=lines)
