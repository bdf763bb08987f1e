"""Where names go beside their points and arrows. ../scripts/placing.js is its twin, for the page."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from site_builder.charts.datasets import NameForm, NameKind, PlacedName
from site_builder.charts.labels.forms import ems
from site_builder.pca import Array

MOST_ROWS = 60  # that are all named
EXTREMES = 16
END_ROWS = 2
MOST_GROUPS, SMALLEST_GROUP = 12, 3
LONGEST = 28  # letters of a name that has no forms
BOLD = 1.07  # times as wide
POINT = 4  # half of a point's width
CLEARANCE = 2  # around a name
NEAR = 12  # a name that stands farther from its point gets a leader line
ROUNDS = 4
MOST_WEIGHED = 300  # of the points that a name would rather not cover
NEIGHBORS, GROUP_REACH = 5, 24  # a group's name has so many of its own points nearest, and one within this reach
ALIGNED = 0.4  # a cosine
TIE = 1e-6
# A place costs its distance in pixels, and these: for each radian of turn, each shorter form and each thing in the way.
TURN, FORM, COVERED, CROSSED, MISTAKEN, LEFT_OUT = 7, 16, 4, 24, 16, 1000


class Habit(NamedTuple):
    gaps: tuple[int, ...]  # the distances to try
    directions: int
    covers_points: bool


HABITS: dict[NameKind, Habit] = {
    "axis": Habit((5, 14, 24), 12, True),
    "feature": Habit((5, 14, 24, 36, 50, 66, 86, 110, 140), 24, True),
    "center": Habit((11, 24, 40), 8, True),
    "group": Habit((0, 14, 26, 40, 56, 74, 96, 122, 152), 12, False),
    "supplementary": Habit((7, 20), 8, False),
    "row": Habit((7, 20), 8, False),
    "note": Habit((0,), 1, False),
}
FIRST_KINDS = ("axis", "feature", "note")

Box = tuple[float, float, float, float]  # left, top, right and bottom
Line = tuple[float, float, float, float]  # x, y, x2 and y2


class Form(NamedTuple):
    lines: list[str]
    width: float


@dataclass(frozen=True)
class Name:
    kind: NameKind
    forms: list[Form]  # the fullest first
    size: float  # of its type
    x: float  # of its point
    y: float
    toward: float = 0  # the direction that it prefers, in radians
    index: int = -1  # of its feature or group
    color: str = "muted"


class Scene(NamedTuple):
    width: float
    height: float
    points: Array  # (n, 3) x, y and group
    arrows: list[Line]


class Place(NamedTuple):
    cost: float
    box: Box
    lines: list[str]
    leader: Line | None


def measured(kind: NameKind, text: str, x: float, y: float, size: float = 11, forms: Sequence[NameForm] = ()) -> Name:
    """A name with its likely widths. Without `forms`, a long text is cut."""
    size, color = (13, "ink") if kind in ("center", "group") else (size, "muted")
    cut = text if kind == "note" or len(text) <= LONGEST else f"{text[: LONGEST - 1]}…"
    em = size if kind in ("row", "supplementary", "note") else BOLD * size
    widths = [Form(form.lines, em * form.ems) for form in forms or [NameForm([cut], ems(cut))]]
    return Name(kind, widths, size, x, y, color=color)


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


def group_homes(points: Array) -> list[tuple[int, float, float]]:
    """Each group of (n, 3) points that has a part of the map to itself, and its median."""
    groups = [group for group in np.unique(points[:, 2]).astype(int).tolist() if group >= 0]
    if not 2 <= len(groups) <= MOST_GROUPS:
        return []
    members = [points[points[:, 2] == group, :2] for group in groups]
    medians = np.array([np.sort(own, axis=0)[len(own) // 2] for own in members])
    homes = []
    for at, own in enumerate(members):
        nearest = np.square(own[:, None] - medians).sum(axis=2).argmin(axis=1)
        # Of two groups that are mixed, half would be nearest their own median by chance, and of many, fewer.
        if len(own) >= SMALLEST_GROUP and np.mean(nearest == at) >= 0.5 + 0.4 / len(groups):
            homes.append((groups[at], float(medians[at, 0]), float(medians[at, 1])))
    return homes


def _clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def _grown(box: Box, across: float, up: float) -> Box:
    return box[0] - across, box[1] - up, box[2] + across, box[3] + up


def _overlap(a: Box, b: Box) -> bool:
    return a[0] + TIE < b[2] and b[0] + TIE < a[2] and a[1] + TIE < b[3] and b[1] + TIE < a[3]


def _side(line: Line, x: float, y: float) -> float:
    return (line[2] - line[0]) * (y - line[1]) - (line[3] - line[1]) * (x - line[0])


def _cuts(line: Line, box: Box) -> bool:
    x, y, x2, y2 = line
    if not _overlap((min(x, x2), min(y, y2), max(x, x2), max(y, y2)), box):
        return False
    sides = [_side(line, across, up) for across in box[::2] for up in box[1::2]]
    return min(sides) <= 0 <= max(sides)


def _cross(a: Line, b: Line) -> bool:
    return _side(a, *b[:2]) * _side(a, *b[2:]) < -TIE and _side(b, *a[:2]) * _side(b, *a[2:]) < -TIE


def _distances(points: Array, box: Box) -> Array:
    return np.asarray(np.hypot(*(points[:, :2] - points[:, :2].clip(box[:2], box[2:])).T))


def _covered(points: Array, box: Box) -> int:
    left, top, right, bottom = _grown(box, POINT - TIE, POINT - TIE)
    x, y = points[:, 0], points[:, 1]
    return int(np.count_nonzero((x > left) & (x < right) & (y > top) & (y < bottom)))


def _is_among(group: int, points: Array, box: Box) -> bool:
    distances, own = _distances(points, box), points[:, 2] == group
    nearer = distances[own & (distances < distances[~own].min(initial=np.inf))]
    return bool(len(nearer) >= min(NEIGHBORS, own.sum()) and (nearer <= GROUP_REACH).any())


def _is_astray(name: Name, x: float, y: float, arrow: Line) -> bool:
    """Seen from the origin, a name must lie the way that its arrow points, or it would mislead at a glance."""
    return math.cos(math.atan2(y - arrow[1], x - arrow[0]) - name.toward) < ALIGNED


def _candidates(name: Name, scene: Scene) -> list[Place]:
    """Each form at each distance and direction, slid into the plot, with the cost that it has in an empty one."""
    habit, places = HABITS[name.kind], []
    for rank, (lines, width) in enumerate(name.forms):
        across, up = width / 2, len(lines) * (name.size + 1) / 2
        if across > scene.width / 2 or up > scene.height / 2:
            continue
        for gap in habit.gaps:
            for step in range(habit.directions if gap else 1):
                turn = (step + 1) // 2 * (1 if step % 2 else -1) * 2 * math.pi / habit.directions
                right, down = math.cos(name.toward + turn), math.sin(name.toward + turn)
                beside = 1 if gap else 0
                x = _clamp(
                    name.x + gap * right + beside * _clamp(3 * right, -1, 1) * across, across, scene.width - across
                )
                y = _clamp(name.y + gap * down + beside * _clamp(1.2 * down, -1, 1) * up, up, scene.height - up)
                if name.kind == "feature" and scene.arrows and _is_astray(name, x, y, scene.arrows[0]):
                    continue
                box = (x - across, y - up, x + across, y + up)
                x2, y2 = _clamp(name.x, box[0], box[2]), _clamp(name.y, box[1], box[3])
                reach = math.hypot(x2 - name.x, y2 - name.y)
                leader = None
                if reach > NEAR and name.kind != "group":
                    start = POINT / reach
                    leader = (name.x + (x2 - name.x) * start, name.y + (y2 - name.y) * start, x2, y2)
                places.append(Place(max(gap, reach) + TURN * abs(turn) + FORM * rank, box, lines, leader))
    return places


def _best(name: Name, candidates: list[Place], scene: Scene, taken: list[Place]) -> Place | None:
    leaders = [other.leader for other in taken if other.leader]
    lines, best = [*scene.arrows, *leaders], None
    is_group = name.kind == "group"
    weighed = scene.points[:: len(scene.points) // MOST_WEIGHED + 1]
    tips = np.array([arrow[2:] for arrow in scene.arrows if math.dist(arrow[2:], (name.x, name.y)) > TIE]).reshape(
        -1, 2
    )
    for place in candidates:
        cost, box, _, leader = place
        if best and cost >= best.cost - TIE:
            continue
        spaced, clear = _grown(box, 2 * CLEARANCE, 0), _grown(box, CLEARANCE, CLEARANCE)
        # Stacked, a name of two lines would run into its neighbor.
        apart = (_grown(other.box, 0, CLEARANCE * (len(other.lines) + len(place.lines) > 2)) for other in taken)
        if any(_overlap(spaced, other) or (leader and _cuts(leader, other)) for other in apart):
            continue
        if any(_cuts(line, clear) for line in lines):
            continue
        if HABITS[name.kind].covers_points:
            cost += COVERED * _covered(weighed, box)
        elif _covered(scene.points, spaced if is_group else box) or (
            is_group and not _is_among(name.index, scene.points, box)
        ):
            continue
        if leader:
            cost += CROSSED * sum(_cross(leader, line) for line in lines)
        elif (_distances(tips, box) < NEAR / 2).any():
            cost += MISTAKEN
        if not best or cost < best.cost - TIE:
            best = place._replace(cost=cost)
    return best


def place_names(names: Sequence[Name], scene: Scene) -> Iterator[PlacedName]:
    """No name covers another, an arrow or a leader line. One that finds no such place is left out.

    Axes choose first, and then features, over a few rounds in which those that fared worst move ahead. If one is left
    out, the first "note" that fits says so. The rest follow in order.
    """
    candidates = [_candidates(name, scene) for name in names]

    def in_turn(order: list[int], places: dict[int, Place]) -> dict[int, Place]:
        for at in order:
            if place := _best(names[at], candidates[at], scene, list(places.values())):
                places[at] = place
        return places

    axes, order, notes = ([at for at, name in enumerate(names) if name.kind == kind] for kind in FIRST_KINDS)
    grievances, least = dict.fromkeys(order, 0), math.inf
    best: dict[int, Place] = {}
    for _ in range(ROUNDS):
        places = in_turn([*axes, *order], {})
        costs = {at: round(places[at].cost + TIE) if at in places else LEFT_OUT for at in order}
        if sum(costs.values()) < least:
            best, least = places, sum(costs.values())
        grievances = {at: grievances[at] + costs[at] for at in order}
        order.sort(key=grievances.__getitem__, reverse=True)
    if any(at not in best for at in order):
        for at in notes:
            if at in in_turn([at], best):
                break
    in_turn([at for at, name in enumerate(names) if name.kind not in FIRST_KINDS], best)
    for at, (_, box, lines, leader) in sorted(best.items()):
        name = names[at]
        yield PlacedName(
            lines, name.kind, name.index, name.size, name.color, list(box), list(leader) if leader else None
        )
