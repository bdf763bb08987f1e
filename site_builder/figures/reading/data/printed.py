from site_builder.charts.figure import Content
from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.text.wording import number


def lines(content: Content, plane: Plane) -> list[list[str]]:
    """The two columns of scores: their headings, and then a line for each listed row."""
    scores = plane.scores()
    texts = [[f"PC{component + 1}" for component in plane.axes]]
    texts += [[number(scores[row][axis], 3) for axis in "xy"] for row in content["rows"]]
    return [
        [text if component >= 0 else "–" for text, component in zip(line, plane.axes, strict=True)] for line in texts
    ]


PRINTED = PrintedForm(lines=lines)
