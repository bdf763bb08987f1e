import numpy as np

from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.by_hand.shadow import Content
from site_builder.figures.by_hand.stills import row_dots, scaled_cloud
from site_builder.locales import gettext
from site_builder.pca import Array


def stills(content: Content, plane: Plane) -> list[Marks]:
    points, eigenvectors = scaled_cloud(content, plane)
    scores = points @ eigenvectors.T
    place = svg.placer(np.vstack([scores[:, :2], scores[:, 1:]]))

    def view(flat: Array, name: str) -> Marks:
        yield from row_dots(content, plane, place(flat))
        yield svg.words(svg.SIZE[0] / 2, svg.SIZE[1] - 4, name)

    return [view(scores[:, 1:], gettext("the narrowest shadow")), view(scores[:, :2], gettext("the widest shadow"))]


PRINTED = PrintedForm(stills=stills)
