"""The form that every kind of source takes: named columns of cells, a block of rows at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from site_builder.tables.arrays import Cells, Indices, take


@dataclass(frozen=True, eq=False)
class Block:
    where: str  # the file, for messages
    columns: dict[str, Cells]
    lines: Indices  # each row's place in its file
    line_word: str  # what that place is called: a line, a sheet row
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.lines)

    def take(self, rows: Indices) -> "Block":
        if len(rows) == len(self):
            return self
        columns = {name: take(cells, rows) for name, cells in self.columns.items()}
        return replace(self, columns=columns, lines=self.lines[rows])


@dataclass(frozen=True)
class Chunk:
    """A block that is not parsed yet, so that a thread can parse it while the next one is read."""

    parse: Callable[[], Block]
    size: int  # its share of the table's size
    last_line: int = 0  # in a text file


@dataclass(frozen=True)
class Heading:
    """What is known of a table before its rows are read."""

    where: str
    names: tuple[str, ...]  # unique; an unnamed third column is "#3"
    size: int  # in bytes, for the progress bar
    notes: tuple[str, ...] = ()
    marks_row_names: bool = False  # the first column is unnamed in a table with a header, as R and pandas write it
    separator: str = ""


class Table(Protocol):
    @property
    def heading(self) -> Heading: ...

    def chunks(self) -> Iterator[Chunk]: ...

    def parts(self) -> Sequence["Table"]:
        """Consecutive pieces that separate machines can read."""


@dataclass(frozen=True)
class HeldTable:
    """A table that is in memory already."""

    heading: Heading
    blocks: Sequence[Block]

    def chunks(self) -> Iterator[Chunk]:
        for block in self.blocks:
            yield parsed_chunk(block, self.heading.size // len(self.blocks))

    def parts(self) -> Sequence[Table]:
        return [HeldTable(self.heading, [block]) for block in self.blocks]


def parsed_chunk(block: Block, size: int) -> Chunk:
    return Chunk(lambda: block, size)
