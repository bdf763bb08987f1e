import numpy as np

from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.structure.rotation import Content
from site_builder.figures.structure.stills import axis, place
from site_builder.pca import Array
from site_builder.text.values.rotation import rotated_name
from site_builder.text.wording import component_name

LOOKS = ('class="positive"', 'class="negative"', 'class="ink" fill-opacity="0.3"')


def stills(content: Content, plane: Plane) -> list[Marks]:
    """The plane of the first two rotated components, with the axes before and after."""
    data, path = content.data, content.path[:, :2]
    view, upper = np.linalg.qr(path[-1].T)
    view = view * np.sign(upper.diagonal())

    def with_axes(axes: Array, names: list[str]) -> Marks:
        yield from svg.dots(place(np.array(data.points) @ view), [LOOKS[min(home, 2)] for home in data.homes])
        for tip, name in zip(axes @ view, names, strict=True):
            yield from axis(tip, name)

    before = ["−" * start.flipped + component_name(start.component) for start in data.starts[:2]]
    return [with_axes(path[0], before), with_axes(path[-1], [rotated_name(0), rotated_name(1)])]


PRINTED = PrintedForm(stills=stills)
