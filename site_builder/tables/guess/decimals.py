"""Each file's decimal mark. A column's own numbers settle it, or else the file's others, or else its separator."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from itertools import islice

from site_builder.locales import Message
from site_builder.locales.deferred import gettext
from site_builder.tables.guess.census import Census, way_of
from site_builder.tables.schema import Check, Layout, Question
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import cited, quoted

Ways = Mapping[str, Set[str]]  # by column, as `census.way_of` gives them


class Marks:
    """`numeric` are the columns whose cells count as evidence."""

    def __init__(self, sheets: Sequence[Sheet], census: Census, numeric: Set[str]) -> None:
        self.sheets = sheets
        self.ways: dict[int, Ways] = {
            index: {name: ways for name, ways in file.marks.items() if name in numeric}
            for index, file in census.files.items()
        }
        self.used = {index: set[str]().union(*ways.values()) for index, ways in self.ways.items()}
        self.by_separator: dict[str, set[str]] = {}
        for index, used in self.used.items():
            self.by_separator.setdefault(sheets[index].separator, set()).update(_shown(used))

    def file_mark(self, index: int) -> str | None:
        """For the columns that do not show their own. None where it matters and nothing settles it."""
        used, separator = self.used[index], self.sheets[index].separator
        unsure = [ways for ways in self.ways[index].values() if _is_unsure(ways)]
        signs = {way[1] for ways in unsure for way in ways if way[0] == "?"}
        if len(shown := _shown(used)) == 1 or not unsure:
            return shown[:1] or "."
        if shown:
            return None
        # Files like it can confirm that a sign is a decimal mark, but never turn one into a thousands separator.
        if signs == self.by_separator[separator] and len(signs) == 1:
            return signs.pop()
        if separator in (",", ";"):
            return "." if separator == "," else "," if signs == {","} else None
        return "." if signs == {"."} and not any("9" in ways for ways in unsure) else None

    def applied(self, index: int, layout: Layout) -> Layout:
        if index not in self.ways:
            return layout
        mark = self.file_mark(index) or "."
        own = {name: _shown(ways) for name, ways in self.ways[index].items()}
        return replace(
            layout, decimal=mark, decimals={name: marks for name, marks in own.items() if marks not in ("", mark)}
        )

    def doubts(self, features: Set[str], layouts: Sequence[Layout]) -> Iterator[Question | Check]:
        for index, columns in self.ways.items():
            unsure = [name for name, ways in columns.items() if name in features and _is_unsure(ways)]
            sheet, commas = self.sheets[index], [name for name in unsure if "?," in columns[name]]
            if unsure and self.file_mark(index) is None:
                name, layout = (commas or unsure)[0], layouts[index]
                at, rows = layout.names.index(name), (row for line, row in sheet.records() if line >= layout.start)
                cells = (cell for row in islice(rows, 1000) for cell in row[at : at + 1] if "?" in way_of(cell))
                asked = f"In {quoted(name)}, {quoted(next(cells, '1.234'))} could have a decimal mark or a thousands"
                asked += " separator, and no other number shows which. Give --decimal point or --decimal comma."
                yield Question(sheet.where, "decimal", asked)
            elif commas and not _shown(self.used[index]) and self.file_mark(index) == ".":
                text = gettext(
                    "In {columns}, 1,234 was read as over a thousand. If it is a little over 1, give --decimal comma.",
                    columns=cited(*commas),
                )
                yield Check("decimal", text)
            elif not _shown(self.used[index]) and (mixed := [name for name in commas if "9" in columns[name]]):
                text = gettext(
                    "In {columns}, 1,234 was read as a little over 1. If it is over a thousand, give --decimal point.",
                    columns=cited(*mixed),
                )
                yield Check("decimal", text)

    def readings(self, name: str, layouts: Sequence[Layout]) -> Iterator[Message]:
        for index, columns in self.ways.items():
            ways, marks = columns.get(name, frozenset()), layouts[index].marks(name)
            if "," in marks and not ways.isdisjoint([",", "?,"]):
                yield gettext("In {columns}, commas were read as decimal marks.")
            elif _is_unsure(ways) and marks == "." and "?," in ways:
                yield gettext("In {columns}, commas were read as thousands separators (--decimal changes that).")
            elif _is_unsure(ways) and marks == "," and "?." in ways:
                yield gettext("In {columns}, points were read as thousands separators (--decimal changes that).")


def _shown(ways: Set[str]) -> str:
    return "." * ("." in ways) + "," * ("," in ways)


def _is_unsure(ways: Set[str]) -> bool:
    return not _shown(ways) and not ways.isdisjoint(["?.", "?,"])
