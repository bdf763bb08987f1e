"""How to read a table, as plain data. Guesses and options make it, and reading does only what it says."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from site_builder.locales import Message
from site_builder.pca import Array, Method
from site_builder.pca.imputation import Imputer
from site_builder.pca.transforms import Reference, Transform
from site_builder.tables.arrays import Cells
from site_builder.tables.cells import GAPS, fold, r_name, spelling
from site_builder.tables.options import Missing

MISSING_GROUP = "(missing)"
FEWEST_TO_HIDE = 5  # the rows that an aggregate must rest on, where no row may be published
FEWEST_WITHOUT_ROWS = 2 * FEWEST_TO_HIDE  # in the whole table, then
EVERY_ROW = (range(1, 1 << 62),)


def among(line: int, spans: Sequence[range]) -> bool:
    return any(line in span for span in spans)


class Check(NamedTuple):
    """Something that a careful analyst would look at first. It may be published."""

    code: str
    text: Message  # names the column or the line, and the option that changes the reading


class Question(NamedTuple):
    """What the file cannot settle. It stops the build until an option answers it."""

    place: str
    code: str
    text: str


Remark = Question | Check | Message  # or a note on what was done


@dataclass(frozen=True)
class Layout:
    """Where the data is in one file."""

    names: tuple[str, ...]  # unique; an unnamed third column is "#3"
    header: int = 0  # its line; 0 for none
    start: int = 1  # the first line of data
    above: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # titles, header and units, by line
    captions: Mapping[str, str] = field(default_factory=dict)  # each column's unit or question, below its name
    has_index: bool = False  # the first column is unnamed under a header, as R and pandas write it
    skip: tuple[range, ...] = ()
    keep: tuple[range, ...] = ()  # these beat every reason to skip a line but `skip`
    trials: Mapping[str, Set[str]] = field(default_factory=dict)  # cells that mark a survey's previews, by column
    decimal: str = "."
    decimals: Mapping[str, str] = field(default_factory=dict)  # the columns that differ; ".," where cells do
    joined: "SampleSheet | None" = None

    @property
    def columns(self) -> tuple[str, ...]:
        """The file's own, and then its sample sheet's."""
        return (*self.names, *self.joined.columns) if self.joined else self.names

    def marks(self, name: str) -> str:
        return self.decimals.get(name, self.decimal)


@dataclass(frozen=True, eq=False)
class SampleSheet:
    """More columns for a table's rows, found by the rows' names."""

    where: str
    layout: Layout  # of its own file
    key: str  # the table's column of names
    own_key: str
    samples: Sequence[str]  # as it spells them
    index: Mapping[str, int]  # its rows, by each spelling that means them
    columns: Mapping[str, Cells]  # one that the table has too is "name (2)"
    hidden: Sequence[str]  # those of them that a workbook hides
    places: Sequence[str]  # of its rows, for messages
    is_by_row_numbers: bool = False  # as R and pandas write them, where neither file has names

    def row(self, sample: str) -> int:
        """-1 where it has none."""
        name = spelling(sample)
        if name in self.index:
            return self.index[name]
        row = self.index.get(by_r := r_name(name), -1)
        return row if row >= 0 and self.samples[row] == by_r else -1


@dataclass(frozen=True)
class NumberFormat:
    units: Mapping[str, float] = field(default_factory=lambda: {"": 1.0})  # those allowed, and their factors
    answers: Mapping[str, float] = field(default_factory=dict)  # by folded text
    refused: Mapping[float, str] = field(
        default_factory=dict
    )  # numbers that are likelier codes for a gap, and a message
    # What the cells look like, for code that reads them elsewhere. Plain numbers may have no shape here.
    shapes: Set[str] = field(default=frozenset(), compare=False)  # with a 9 for each run of digits, as in $9,9.9
    words: Collection[str] = field(default=(), compare=False)


@dataclass(frozen=True)
class Label:
    name: str
    gaps: Set[str] = GAPS  # folded
    spellings: Mapping[str, str] = field(default_factory=dict)  # a group's name, by its other spellings
    left_out: Set[str] = frozenset()  # groups whose rows are not analyzed

    def group(self, cell: str) -> str:
        text = spelling(cell)
        return MISSING_GROUP if fold(text) in self.gaps else self.spellings.get(text, text)

    def known_group(self, cell: str) -> str | None:
        """None for a gap, and for a group that is left out."""
        group = self.group(cell)
        return None if group == MISSING_GROUP or group in self.left_out else group


@dataclass(frozen=True)
class Aside:
    """The rows that are held as they are read, and enter no summary."""

    spans: tuple[range, ...] = ()  # of row numbers
    names: Set[str] = frozenset()
    column: str | None = None  # that holds those names
    texts: tuple[str, ...] = ()  # the columns whose cells are held, besides the features' values
    reason: str = "--supplementary-rows"  # for messages, like `known`
    known: Sequence[str] = field(default=(), compare=False)  # some of the column's names


@dataclass(frozen=True)
class Reshaping:
    """How a table with its samples in columns, or in long form, became one with a row for each sample."""

    files: tuple["Schema", ...]  # how the lines were read. Their features are the samples' columns, or the values' one
    pivot: tuple[str, str, str] | None = None  # None where the samples are in columns
    sample_columns: tuple[str, ...] = ()  # those of pivot[0], as in site+date. A sample's name is their cells, spaced
    samples: Mapping[str, str] = field(default_factory=dict)  # in a turned table, each one's column, by its name
    feature_names: str | None = None  # the column; with none, the features are #1, #2 and so on
    group_lines: Mapping[str, int] = field(default_factory=dict)  # the lines that became columns, by their new names
    skipped: tuple[int, ...] = ()  # lines
    ignored: tuple[int, ...] = ()  # a long table's samples, counted from 0 as they first appear
    left_out: Mapping[str, Message] = field(default_factory=dict)
    notes: tuple[Message, ...] = ()
    checks: tuple[Check, ...] = ()


@dataclass(frozen=True)
class Schema:
    """Two schemas are equal if they read a table alike."""

    layouts: tuple[Layout, ...]  # one for each file
    features: Mapping[str, NumberFormat]  # all that are read and transformed; see `analyzed`
    label: Label | None
    row_names: str | None
    supplementary: Mapping[str, NumberFormat | Label] = field(default_factory=dict)  # without the label
    aside: Aside | None = None
    na: frozenset[str] = frozenset()  # more codes for a gap, folded
    censored: bool = False  # whether <0.05 is read as half of that
    method: Method = "svd"
    tails: int = 1  # how many of each feature's lowest and highest values to find
    compared: tuple[str, ...] = ()  # the groups that `compare` names
    whitening: tuple[Array, Array] | None = field(default=None, compare=False)  # a mean and (features, rank) weights
    # To test what --no-rows would publish, these are tallied as features: a column, and one of its groups or none.
    terms: tuple[tuple[str, str | None], ...] = ()
    terms_alone: bool = False  # in place of the features
    blanked: frozenset[str] = frozenset()  # features that are read as 0
    reshaping: Reshaping | None = field(default=None, compare=False)  # then `layouts` describe its result
    # What is done to the numbers, in this order. Unless gaps are filled, rows with one are dropped first.
    missing: Missing = "drop"
    transform: Transform | None = None
    estimated_counts: bool = False
    reference: Reference | None = field(default=None, compare=False)  # of counts
    size_factors: tuple[float, ...] = ()  # which it gives the analyzed rows
    top: int | None = None
    kept: Sequence[int] | None = None  # the features that are analyzed, where not all are
    fill: Imputer | None = field(default=None, compare=False)  # of those
    whole: str | None = None  # an option that has yet to see the whole table. Until it has, rows are only collected
    left_out: Mapping[str, Message] = field(default_factory=dict, compare=False)  # why, and the option that changes it
    positions: Mapping[str, float] = field(default_factory=dict, compare=False)  # of features along a curve
    may_be_codes: tuple[str, ...] = field(default=(), compare=False)  # features that are worth a look
    notes: tuple[Message, ...] = field(default=(), compare=False)
    advice: tuple[str, ...] = field(default=(), compare=False)  # for the author alone, since it may quote any cell
    checks: tuple[Check, ...] = field(default=(), compare=False)
    questions: tuple[Question, ...] = field(default=(), compare=False)

    @cached_property
    def analyzed(self) -> list[str]:
        names = [*self.features]
        return names if self.kept is None else [names[at] for at in self.kept]

    @property
    def fills(self) -> bool:
        return self.missing in ("mean", "pca")

    def unfitted(self) -> "Schema":
        """Without what rests on the analyzed rows, which have changed."""
        whole = "--transform counts" if self.transform == "counts" else "--top" if self.top else None
        return replace(self, reference=None, kept=None, fill=None, whitening=None, whole=whole)
