"""The form that every kind of source takes: a sheet of cells, a block of rows at a time."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from site_builder.files import printable
from site_builder.locales import Message
from site_builder.pca import Array
from site_builder.tables.arrays import Cells, Indices, distinct, take
from site_builder.tables.parsing import Parsed, parse

Record = tuple[int, Sequence[str]]  # a line and its cells


@dataclass(frozen=True, eq=False)
class Measured:
    """Numbers that were read already, as a turned table's are. They are the features, and all cells describe them."""

    values: Array  # (the sheet's rows, columns)
    columns: Mapping[str, int]  # of the features
    samples: Sequence[str]
    cell: Callable[[int, str], str]  # the place in the file of a row's value of a feature
    were_columns: bool  # the rows, so that their names were headers


@dataclass(frozen=True, eq=False)
class Block:
    where: str  # the file, for messages
    columns: dict[str, Cells]
    lines: Indices  # each row's place in its file
    line_word: str  # what that place is called: a line, a sheet row
    ends_file: bool
    misfits: Mapping[int, int] = field(default_factory=dict)  # the number of cells, on lines with too many or too few
    file: int = 0  # its index in a glob
    skipped: tuple[int, ...] = ()  # lines that were taken out
    measured: Measured | None = None  # the sheet's, in which the rows are `lines` − 1
    joined: Indices | None = None  # each row's in the sample sheet, or -1
    _parsed: dict[tuple[str, str], Parsed] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.lines)

    def take(self, rows: Indices) -> "Block":
        if len(rows) == len(self):
            return self
        columns = {name: take(cells, rows) for name, cells in self.columns.items()}
        joined = None if self.joined is None else self.joined[rows]
        return replace(self, columns=columns, lines=self.lines[rows], joined=joined)

    def parsed(self, name: str, marks: str, na: frozenset[str]) -> Parsed:
        """`na` must be the same on every call."""
        if (name, marks) not in self._parsed:
            self._parsed[name, marks] = parse(self.columns[name], marks, na)
        return self._parsed[name, marks]

    def distinct(self, name: str) -> tuple[Sequence[str], Indices]:
        """As `arrays.distinct`, which parsing may have done already."""
        parsed = next(filter(None, (self._parsed.get((name, marks)) for marks in ".,")), None)
        return (parsed.forms, parsed.which) if parsed and parsed.verbatim else distinct(self.columns[name])


@dataclass(frozen=True)
class Chunk:
    """A block that is not parsed yet, so that a thread can parse it while the next one is read."""

    parse: Callable[[], Block]
    size: int  # its share of the sheet's size


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """One file's cells, or one frame's."""

    where: str
    size: int  # in bytes, for the progress bar
    header: tuple[str, ...] | None = None  # of a typed source, which says itself where its data is
    path: PurePath = field(default_factory=PurePath)
    separator: str = ""  # of a text file
    notes: tuple[Message, ...] = ()
    hidden_rows: Set[int] = frozenset()
    hidden_columns: Set[int] = frozenset()  # counted from 0
    worksheets: Sequence[str] = ()  # the names of all in its workbook
    measured: Measured | None = None
    shown_names: Mapping[str, str] = field(default_factory=dict)  # better ones than some columns' or features' own
    captions: Mapping[str, str] = field(default_factory=dict)
    gap_codes: Mapping[str, Set[float]] = field(default_factory=dict)  # by column: those whose labels made them gaps

    def records(self) -> Iterator[Record]:
        """The first rows that are not blank, as text."""
        raise NotImplementedError

    def hidden(self, names: Sequence[str]) -> list[str]:
        """Those of its columns' `names` that a workbook hides."""
        return [name for at, name in enumerate(names) if at in self.hidden_columns]

    def count_rows(self, enough: int) -> int:
        """Quickly. It may stop at `enough`."""
        raise NotImplementedError

    def chunks(self, names: Sequence[str], start: int) -> Iterator[Chunk]:
        """At least one, which together hold the lines from `start` on."""
        raise NotImplementedError

    def parts(self) -> Sequence["Sheet"]:
        """Consecutive pieces that separate machines can read."""
        return [self]


def line_prefix(sheets: Sequence[Sheet], file: int) -> str:
    """What stands before a line's number in --skip and --keep: "b.csv:" among several files, and else nothing."""
    return f"{printable(sheets[file].path.name)}:" if len(sheets) > 1 else ""
