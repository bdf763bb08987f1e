import numpy as np

from site_builder.charts import svg
from site_builder.charts.figure import Content
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.by_hand.stills import named_line, row_dots


def stills(content: Content, plane: Plane) -> list[Marks]:
    pull = content["pull"]
    place = svg.placer(np.vstack([content["centered"], pull.places]))
    marks = [
        *named_line(place(pull.centers[0]), pull.directions[0], "PC1 without it", "guide"),
        *named_line(place(pull.centers[-1]), pull.directions[-1], "PC1"),
        *row_dots(content, plane, place(content["centered"])),
        *svg.dots(place(pull.places[-1:]), ['class="negative"'], 1, 4),
    ]
    return [iter(marks)]


PRINTED = PrintedForm(stills=stills)
