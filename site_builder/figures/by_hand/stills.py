"""The marks that these figures' printed forms share."""

import numpy as np

from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks
from site_builder.figures.by_hand.cloud import CloudContent
from site_builder.pca import Array

DOT = 1.8


def row_dots(content: CloudContent, plane: Plane, pixels: Array, opacity: float = 0.85) -> Marks:
    """The cloud's rows at (rows, 2) pixels, in their groups' colors."""
    return svg.dots(pixels, svg.group_fills(plane.analysis, content.data.cloud.groups), opacity, DOT)


def scaled_cloud(content: CloudContent, plane: Plane) -> tuple[Array, Array]:
    """The cloud's points and its eigenvectors."""
    cloud = content.data.cloud
    fit = cloud.fits[plane.analysis.scalings.index(plane.selection.scaling)]
    return np.divide(cloud.centered, fit.scale), np.array(fit.eigenvectors)


def named_line(center: Array, direction: Array, name: str, kind: str = "direction") -> Marks:
    """A line through a pixel and across the whole picture, named near the edge."""
    step = direction * [1, -1]
    yield svg.line(center - 400 * step, center + 400 * step, kind)
    room = np.where(step > 0, svg.SIZE - center, center) - svg.MARGIN
    x, y = center + step * (room / np.abs(step).clip(1e-9)).min()
    yield svg.words(min(x + 14 * abs(step[1]), svg.SIZE[0] - 3.4 * len(name)), y + 14 * abs(step[0]), name)


def with_pc1(content: CloudContent, plane: Plane, points: Array, direction: Array, name: str) -> Marks:
    """(rows, 2) points, each dropping onto the line along a unit `direction`."""
    feet = np.outer(points @ direction, direction)
    place = svg.placer(np.vstack([points, feet]))
    yield from (svg.line(point, foot, "drop") for point, foot in zip(place(points), place(feet), strict=True))
    yield from named_line(place(np.zeros(2)), direction, name)
    yield from row_dots(content, plane, place(points))
