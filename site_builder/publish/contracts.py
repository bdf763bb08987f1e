"""What the page's own script receives, as packs.py and html.py fill it. Components and rows count from 0."""

from typing import Literal

from msgspec import UNSET, UnsetType

from site_builder.charts.contracts import Contract, Packed, Ragged
from site_builder.charts.specs import Spec
from site_builder.charts.theme import GroupStyles

Controls = Literal["open", "closed", "none"]


class SlideState(Contract):
    """What a slide sets. The rest stays as the reader left it."""

    subset: int | UnsetType = UNSET
    scaling: int | UnsetType = UNSET
    axes: list[int] | UnsetType = UNSET
    flips: list[int] | UnsetType = UNSET
    ellipses: bool | UnsetType = UNSET


class SlidePlan(Contract):
    id: str
    table: int
    tabs: list[list[int]]  # indices into the plan's views
    state: SlideState
    controls: Controls


class ViewPlan(Contract):
    name: str  # of its figure
    table: int
    charts: list[str]
    legend: bool


class Plan(Contract):
    """The one structure that is always in the page itself."""

    slides: list[SlidePlan]
    views: list[ViewPlan]
    addresses: dict[str, str]  # of the packs and scripts that are files


class Words(Contract):
    """The translations that the page's script uses. A page in English has none."""

    messages: dict[str, list[str]]  # each plural form, by the English singular, after any context and \x04
    plural_forms: str  # see `plural_table`


class DrawnRows(Contract):
    groups: list[int]
    numbers: list[int]  # in the file, from 1
    names: list[str] | None
    # (rows, features), standardized so that float32 keeps the digits of a column with a large offset; None if wide
    values: Packed | None


class DatasetPack(Contract):
    """The table itself. Lists have an entry for each feature."""

    name: str
    label: str | None
    features: list[str]
    names: list[str] | None  # for display, where they differ
    units: list[str] | None
    mean: list[float]
    deviation: list[float]
    minimum: list[float] | None
    maximum: list[float] | None
    positions: list[float] | None
    curve_step: int
    image: tuple[int, int] | None  # height and width
    row_count: int | None  # None for a matrix
    fills_gaps: bool  # with the mean
    styles: GroupStyles
    unlabeled: bool  # the last group is that of the rows with no label
    rows: DrawnRows | None


class SwitchPack(Contract):
    """One checkbox."""

    name: str  # in the URL and in a CSV
    features: list[int]
    label: str | UnsetType = UNSET  # what a reader sees, where the name is not the user's own


class ScalingPack(Contract):
    """See `Scaler`."""

    name: str
    power: float
    adjective: str
    divisor: str | None


class FamilyPack(Contract):
    switches: list[SwitchPack]
    keys: list[int] | None  # None where every subset is built: the page counts them down
    rule: str


class TextSlot(Contract):
    """Where a live value's wording is in a shard's `text`."""

    column: int
    flipped: tuple[int, int] | UnsetType = UNSET  # a component, and the column to read while it is flipped


class TextPack(Contract):
    strings: list[str]
    slots: list[TextSlot]


class TablePack(Contract):
    """What all of a table's selections share. Selection `scaling * subsets + subset` is in that order in the shards."""

    dataset: DatasetPack
    family: FamilyPack
    scalings: list[ScalingPack]
    opening_scaling: int
    noise: dict[int, list[float]]  # the eigenvalues of parallel analysis, by the number of features
    text: TextPack
    per_shard: int
    most_bars: int
    tie: float  # of the sign rule, for the code that the page offers


class RowDistances(Contract):
    """T² or Q of each row, with the few features that have the largest parts in it."""

    roots: Packed  # (rows,)
    features: Packed  # (rows, few)
    part_roots: Packed  # (rows, few)


class RowResults(Contract):
    """What the page would compute from the rows, if they were not too large to send."""

    scores: Packed  # (components, rows)
    t2: RowDistances
    q: RowDistances


class Shard(Contract):
    """Some selections, with an entry for each in every field. Square roots keep variances within float32."""

    eigenvalue_roots: Ragged
    ranks: list[int]
    kept: list[int]
    leaders: Ragged  # the leading feature of each kept component that is stored
    t2_limits: Packed  # NaN where there is none
    q_limit_roots: Packed
    text: Packed  # (selections, columns) indices into the table's strings
    weights: Ragged | None  # (stored components, selected features); None where they are embedded
    row_results: list[RowResults] | None  # only for a wide table
    embedded: Spec | None  # only for a small table; see embedded.py
