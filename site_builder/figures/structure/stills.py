"""The marks that these figures' printed forms share."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from site_builder.charts import svg
from site_builder.charts.labels.placing import Scene, measured, place_names
from site_builder.charts.printing import Marks
from site_builder.pca import Array

TYPE_SIZE = 10  # as in pictures.css

place = svg.placer(np.array([[-0.95, -0.95], [0.95, 0.95]]))


def axis(tip: Array, name: str) -> Marks:
    """A line through the origin, named at its positive end."""
    yield svg.line(place(-tip), place(tip), "guide")
    x, y = place(tip * 1.08) + np.array([14 * tip[0], 3])
    yield svg.words(x, y, name)


def named(tips: Array, names: Sequence[str], axes: Sequence[str]) -> Marks:
    """Two upright axes and (n, 2) arrows' tips, each named where it covers no other name and no line."""
    order = np.argsort(-np.hypot(*tips.T), kind="stable")
    ends, origin = np.vstack([np.eye(2)[: len(axes)], tips[order]]), place(np.zeros(2))
    yield from (svg.line(place(-end), place(end), "guide") for end in ends[: len(axes)])
    wanted = []
    for at, (name, (x, y)) in enumerate(zip([*axes, *(names[at] for at in order)], place(ends).tolist(), strict=True)):
        own = measured("axis" if at < len(axes) else "feature", name, x, y, TYPE_SIZE)
        wanted.append(replace(own, toward=math.atan2(y - origin[1], x - origin[0])))
    lines = [(origin[0], origin[1], name.x, name.y) for name in wanted]
    for name in place_names(wanted, Scene(svg.SIZE[0], svg.SIZE[1], np.empty((0, 3)), lines)):
        if name.leader:
            yield svg.line(np.array(name.leader[:2]), np.array(name.leader[2:]), "leader")
        yield svg.words((name.box[0] + name.box[2]) / 2, name.box[3] - 2, name.lines[0])
