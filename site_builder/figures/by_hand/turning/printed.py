import numpy as np

from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.by_hand.stills import named_line, row_dots, scaled_cloud
from site_builder.figures.by_hand.turning import Content
from site_builder.pca import Array
from site_builder.text.wording import component_name


def stills(content: Content, plane: Plane) -> list[Marks]:
    def with_axes(points: Array, axes: Array) -> Marks:
        place = svg.placer(points)
        for index, axis in enumerate(axes):
            yield from named_line(place(np.zeros(2)), axis, component_name(index))
        yield from row_dots(content, plane, place(points))

    points, eigenvectors = scaled_cloud(content, plane)
    return [with_axes(points, eigenvectors), with_axes(points @ eigenvectors.T, np.eye(2))]


PRINTED = PrintedForm(stills=stills)
