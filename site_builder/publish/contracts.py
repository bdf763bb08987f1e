"""What the page's own script receives, as packs.py and html.py fill it. Components and rows count from 0."""

from typing import Literal

from msgspec import UNSET, UnsetType

from site_builder.charts.contracts import Contract, Packed, Ragged
from site_builder.charts.datasets import NameForm
from site_builder.charts.figure import Colored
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
    color: int | UnsetType = UNSET  # these three are as in `Looks`
    shape: int | UnsetType = UNSET
    centers: bool | UnsetType = UNSET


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
    legend: Colored | None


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
    filled: Packed | None  # the places in `values` of the gaps that were filled in


class LogarithmPack(Contract):
    """See `Logarithm`."""

    base: float
    offset: float
    floored: bool


class DatasetPack(Contract):
    """The table itself. Lists have an entry for each feature."""

    name: str
    label: str | None
    features: list[str]
    names: list[str] | None  # for display, where they differ
    full_names: list[str] | None  # where `names` lack the words that they share
    name_forms: list[list[NameForm]]
    units: list[str] | None
    mean: list[float]
    deviation: list[float]
    minimum: list[float] | None
    maximum: list[float] | None
    positions: list[float] | None
    curve_step: int
    image: tuple[int, int] | None  # height and width
    row_count: int | None  # None for a matrix
    transform: str | None  # its name. Every value here is of the transformed numbers
    logarithm: LogarithmPack | None  # where the transform is one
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


class Vectors(Contract):
    """Centered rows whose scores the page needs, in whichever of the two forms is smaller."""

    count: int
    values: Packed | None  # (count, features), standardized
    scores: Packed | None  # (selections, stored components, count)


class GroupingPack(Contract):
    styles: GroupStyles  # with an entry for the gaps after the groups', if any are drawn
    sizes: list[int]  # of the groups
    ends: list[int]  # those of them that a finding may name
    rows: Packed  # (drawn rows,) indices into `styles`


class QuantityPack(Contract):
    low: float  # among the drawn rows
    high: float
    deviation: float
    above_low: Packed  # (drawn rows,) NaN for a gap. Float32 would lose the digits of a large offset
    steps: Packed  # (drawn rows,) of the ramp


class ColumnPack(Contract):
    """An outside column. See analysis/supplementary.py."""

    name: str
    testable: bool
    thresholds: list[float]
    expected_share: float
    offsets: Vectors
    spread: Vectors | None  # where it has gaps: their squared scores add up to the variance over the rows that have it
    grouping: GroupingPack | None
    quantity: QuantityPack | None


class SupplementaryRowsPack(Contract):
    names: list[str]
    numbers: list[int]
    groups: list[int]  # of the label; −1 for none
    values: Vectors


class Shades(Contract):
    """What colors a wide table's rows by a feature, since the page lacks their values."""

    features: Packed
    ranges: Packed  # (those features, 2) lowest and highest
    steps: Packed  # (those features, drawn rows) of the ramp


class OutsidePack(Contract):
    columns: list[ColumnPack]  # the label first
    rows: SupplementaryRowsPack
    shades: Shades | None
    ramp: list[str]
    plain_color: str
    gap_color: str
    flat: float


class FindingsPack(Contract):
    """The constants of text/findings.py."""

    notable: float
    most_named: int
    name_letters: int
    end_rows: int
    strong: float
    weak: float
    half: float
    most: int
    tested: int  # components
    guessed: list[int]  # rows that a finding may not name
    quoted: list[tuple[str, str]]  # each name that a sentence must set off, and how


class TablePack(Contract):
    """What all of a table's selections share. Selection `scaling * subsets + subset` is in that order in the shards."""

    dataset: DatasetPack
    outside: OutsidePack
    findings: FindingsPack
    family: FamilyPack
    scalings: list[ScalingPack]
    opening_scaling: int
    noise: dict[int, list[float]]  # the eigenvalues of parallel analysis, by the number of features
    text: TextPack
    per_shard: int
    most_bars: int
    holds_data: bool  # so that the offered code can carry it


class RowDistances(Contract):
    """Each row's T² and Q, and its `Reasons`."""

    t2_roots: Packed  # (rows,)
    q_roots: Packed
    features: Packed  # (rows, few)
    sizes: Packed
    values: Packed  # standardized
    expected: Packed  # standardized; NaN where the measure is the mean


class RowResults(Contract):
    """What the page would compute from the rows, if they were not too large to send."""

    scores: Packed  # (components, rows)
    lengths: Packed  # (rows,) from the center
    distances: RowDistances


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
