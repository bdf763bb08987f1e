import numpy as np

from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.by_hand.centering import Content
from site_builder.figures.by_hand.stills import named_line, row_dots
from site_builder.pca import Array


def stills(content: Content, plane: Plane) -> list[Marks]:
    cloud = content.data.cloud
    both = [np.add(cloud.centered, cloud.mean), np.array(cloud.centered)]
    place = svg.placer(np.vstack(both))

    def on_axes(points: Array) -> Marks:
        for axis, name in zip(np.eye(2), cloud.names, strict=True):
            yield from named_line(place(np.zeros(2)), axis, name, "guide")
        yield from row_dots(content, plane, place(points))

    return [on_axes(points) for points in both]


PRINTED = PrintedForm(stills=stills)
