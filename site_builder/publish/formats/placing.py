"""Where names go beside the points of a printed chart. charts/scripts/placing.js does the same in the page."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, Literal, NamedTuple
from unicodedata import east_asian_width

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.datasets import PlacedName
from site_builder.pca import Array
from site_builder.text.values.naming import row_name

MOST_ROWS = 60  # that are all named
EXTREMES = 16
END_ROWS = 2
MOST_LANDMARKS = 30
LONGEST = 28
HEIGHT, POINT, SHAFT_STEP = 12, 8, 8
NEAR, FAR = 7, 20
# Right and left read best, and then above, below and the corners.
SIDES = ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))

Kind = Literal["row", "supplementary", "center"]
Item = dict[str, Any]  # a mark in Vega's scenegraph


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height


class Name(NamedTuple):
    text: str
    kind: Kind
    x: float  # of its point
    y: float
    width: float


def around(x: float, y: float) -> Box:
    return Box(x - POINT / 2, y - POINT / 2, POINT, POINT)


def rows_to_name(points: Array) -> list[int]:
    """Among (n, 2) points, the ends of both axes first, and then the farthest out."""
    centered = points - points.mean(axis=0)
    centered /= np.where(centered.any(axis=0), np.linalg.norm(centered, axis=0), 1)
    ranked = np.argsort(centered, axis=0, kind="stable").T
    farthest = np.argsort(-np.square(centered).sum(axis=1), kind="stable")
    ends = np.hstack([ranked[:, :END_ROWS], ranked[:, -END_ROWS:]]).ravel()
    return list(
        dict.fromkeys([*ends.tolist(), *farthest[: EXTREMES if len(points) > MOST_ROWS else MOST_ROWS].tolist()])
    )


def place_names(names: Sequence[Name], obstacles: Sequence[Box], width: float, height: float) -> Iterator[PlacedName]:
    """The first get the best places. One that would cover another, or an obstacle, is left out."""
    taken: list[Box] = []
    for text, kind, x, y, length in names:
        # A center lies among its group's points, and its name may cover them.
        gaps, avoided = ((NEAR + 4,), ()) if kind == "center" else ((NEAR, FAR), obstacles)
        for gap, (across, down) in product(gaps, SIDES):
            reach = gap / math.sqrt(2) if across and down else gap
            x2, y2 = x + across * reach, y + down * reach
            box = Box(x2 + (across - 1) * length / 2, y2 + (down - 1) * HEIGHT / 2, length, HEIGHT)
            is_inside = min(box.x, box.y, width - box.x - length, height - box.y - HEIGHT) >= 0
            if is_inside and not any(map(box.overlaps, [*taken, *avoided])):
                taken.append(box._replace(x=box.x - 3, width=length + 6))
                leader = [x + (x2 - x) / 4, y + (y2 - y) / 4, x2, y2] if gap == FAR else None
                yield PlacedName(text, kind, box.x, box.y + HEIGHT - 2, leader)
                break


def _width(text: str, size: float) -> float:
    """A generous guess, since the reader's font is not known."""
    return size * sum(1 if east_asian_width(each) in "WF" else 0.7 if each.isupper() else 0.55 for each in text)


def _name(kind: Kind, name: str, mark: Item) -> Name:
    text = name if len(name) <= LONGEST else f"{name[: LONGEST - 1]}…"
    return Name(text, kind, mark["x"], mark["y"], _width(text, 14 if kind == "center" else 11))


def _arrow_boxes(shafts: list[Item], names: list[Item]) -> Iterator[Box]:
    for shaft in shafts:
        start, end = (shaft["x"], shaft["y"]), (shaft["x2"], shaft["y2"])
        yield from (around(*at) for at in np.linspace(start, end, math.ceil(math.dist(start, end) / SHAFT_STEP) + 1))
    for name in names:
        length = _width(name["text"], name["fontSize"])
        yield Box(name["x"] - length * (name["align"] == "right"), name["y"] - HEIGHT / 2, length, HEIGHT)


def placed_names(analysis: Analysis, spec: dict[str, Any]) -> list[PlacedName]:
    """The parameter `placedNames` for a Vega spec that holds its data. It is drawn once to find its points."""
    from vl_convert import vega_to_scenegraph

    landmarks: list[Item] = next((data["values"] for data in spec["data"] if data["name"] == "landmarks"), [])
    has_names = bool(analysis.dataset.drawn and analysis.dataset.drawn.names)
    if not (has_names or landmarks) or all(signal["name"] != "placedNames" for signal in spec["signals"]):
        return []
    plot = vega_to_scenegraph(spec, allowed_base_urls=[])["scenegraph"]["items"][0]
    marks = {layer.get("name", "").removesuffix("_marks"): layer["items"] for layer in plot["items"]}
    points, others = marks["points"], marks.get("landmarks", [])
    names = []
    for kind in ("center", "supplementary"):
        alike = [pair for pair in zip(landmarks, others, strict=True) if pair[0]["center"] == (kind == "center")]
        names += [_name(kind, landmark["name"], mark) for landmark, mark in alike[:MOST_LANDMARKS]]
    if has_names:
        rows = rows_to_name(np.array([(mark["x"], mark["y"]) for mark in points], np.float64))
        names += [_name("row", row_name(analysis, row), points[row]) for row in rows]
    obstacles = [around(mark["x"], mark["y"]) for mark in (*points, *others)]
    obstacles += _arrow_boxes(marks.get("shafts", []), marks.get("names", []))
    return list(place_names(names, obstacles, plot["width"], plot["height"]))
