"""The data sets and parameters that any chart gets by naming them.

plane.py fills them for a chart drawn at build time, and scripts/plane.js in the page. A browser test holds them equal.
"""

from typing import Literal

from msgspec import field

from site_builder.charts.contracts import Contract
from site_builder.charts.theme import PALETTE

NameKind = Literal["row", "supplementary", "center", "group", "axis", "feature", "note"]


class Score(Contract):
    row: int  # among the drawn rows
    group: int
    x: float
    y: float


class Loading(Contract):
    """A feature's weights (w) in the components across (x) and up (y), and its correlations (r) with them."""

    feature: int
    name: str
    order: int  # among those shown
    on: bool  # it is selected
    wx: float
    wy: float
    rx: float
    ry: float


class Arrow(Contract):
    """A selected feature as in `Loading`, or a supplementary column of numbers, which has no weights."""

    feature: int  # −1 for a supplementary column
    name: str
    order: int
    wx: float
    wy: float
    rx: float
    ry: float


class Landmark(Contract):
    """A point that is no analyzed row: a supplementary row, or a group's center."""

    name: str
    center: bool
    color: str
    shape: str
    x: float
    y: float


class Legend(Contract):
    """What the rows' colors or shapes mean. Its lists have an entry for each group, or for each step of the ramp."""

    title: str
    names: list[str]  # empty for a step
    colors: list[str]
    shapes: list[str]
    range: tuple[float, float] | None  # of the ramp


class NameForm(Contract):
    """One way to set a long name. See labels/forms.py."""

    lines: list[str]
    ems: float  # its likely width


class PlacedName(Contract):
    """The name of a point, a group or an arrow. Its places are in pixels."""

    lines: list[str]
    kind: NameKind
    index: int  # of its feature or group, or else −1
    size: float  # of its type
    color: str  # one of the theme's, by name
    box: list[float]  # left, top, right and bottom
    leader: list[float] | None  # a line from its point, where it stands apart: x, y, x2, y2


class CurvePoint(Contract):
    position: float
    on: bool
    wx: float
    wy: float


class Variance(Contract):
    pc: int  # from 1
    eigenvalue: float
    share: float
    cumulative: float
    noise: float | None  # the eigenvalue of parallel analysis


class Distance(Contract):
    row: int
    group: int
    t2: float
    q: float  # 0 where nothing is left over


class SharedDatasets(Contract):
    scores: list[Score]
    loadings: list[Loading]
    arrows: list[Arrow]
    landmarks: list[Landmark]
    curves: list[CurvePoint]
    variance: list[Variance]
    distances: list[Distance]


class SharedParams(Contract):
    """The defaults are what a spec holds until it is given a table."""

    group_names: list[str] = field(default_factory=lambda: [""])
    group_colors: list[str] = field(default_factory=lambda: [PALETTE[2]])
    row_colors: list[str] = field(default_factory=list)  # as the reader chose them; the two above are the label's
    row_shapes: list[str] = field(default_factory=list)
    row_groups: list[int] = field(default_factory=list)  # for the ellipses; −1 for none
    ellipse_colors: list[str] = field(default_factory=list)
    legends: list[Legend] = field(default_factory=list)
    placed_names: list[PlacedName] = field(default_factory=list)  # only a copy has any; see annotations.py
    name_forms: list[list[NameForm]] = field(default_factory=list)  # by feature
    x_component: int = 1
    y_component: int = 2  # 0 where the selection has only one component
    x_share: str = ""  # of the variance, in words
    y_share: str = ""
    bounds: list[float] = field(default_factory=lambda: [-1, 1, -1, 1])  # of the scores: left, right, bottom, top
    row_count: int = 0
    component_count: int = 1
    kept_count: int = 1
    standardized: bool = True
    scaling: int = 0  # its index
    switches_on: list[int] = field(default_factory=list)
    t2_limit: float | None = None
    q_limit: float | None = None
    show_ellipses: bool = False
    lit_feature: int = -1
    examined_feature: int = -1
    chosen_row: int = -1
    brushed: list[int] | None = None  # 0 or 1 for each row
