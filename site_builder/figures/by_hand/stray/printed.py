import numpy as np

from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.by_hand.stills import named_line, row_dots
from site_builder.figures.by_hand.stray import Content
from site_builder.locales import gettext
from site_builder.text.wording import component_name


def stills(content: Content, plane: Plane) -> list[Marks]:
    path, points = content.data.influence, np.array(content.data.cloud.centered)
    places, centers, directions = np.array([path.places, path.centers, path.directions])
    place = svg.placer(np.vstack([points, places]))
    marks = [
        *named_line(place(centers[0]), directions[0], gettext("PC1 without it"), "guide"),
        *named_line(place(centers[-1]), directions[-1], component_name(0)),
        *row_dots(content, plane, place(points)),
        *svg.dots(place(places[-1:]), ['class="negative"'], 1, 4),
    ]
    return [marks]


PRINTED = PrintedForm(stills=stills)
