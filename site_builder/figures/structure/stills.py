"""The marks that these figures' printed forms share."""

from collections.abc import Sequence

import numpy as np

from site_builder.charts import svg
from site_builder.charts.printing import Marks
from site_builder.pca import Array

LETTER = np.array([5.6, 9])  # pixels

place = svg.placer(np.array([[-0.95, -0.95], [0.95, 0.95]]))


def axis(tip: Array, name: str) -> Marks:
    """A line through the origin, named at its positive end."""
    yield svg.line(place(-tip), place(tip), "guide")
    x, y = place(tip * 1.08) + np.array([14 * tip[0], 3])
    yield svg.words(x, y, name)


def named(tips: Array, names: Sequence[str]) -> Marks:
    """A name beside each of (n, 2) tips, the longest arrows first, where it covers no other."""
    taken: list[tuple[Array, Array]] = []
    for index in np.argsort(-np.hypot(*tips.T), kind="stable"):
        half = LETTER * [len(names[index]), 1] / 2
        center = place(tips[index]) + np.array([np.copysign(half[0] + 4, tips[index, 0]), 0])
        inside = half[0] <= center[0] <= svg.SIZE[0] - half[0]
        if inside and not any((np.abs(center - other) < half + room).all() for other, room in taken):
            taken.append((center, half))
            yield svg.words(center[0], center[1] + 3, names[index])
