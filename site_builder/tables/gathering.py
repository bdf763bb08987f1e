"""Read some columns of every row into memory, with the guesses about lines and numbers that any table gets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from site_builder.tables.guess import Guesser, columns
from site_builder.tables.guess.census import Census
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.holding import Held
from site_builder.tables.scanning import scan, skipped_lines
from site_builder.tables.schema import EVERY_ROW, Aside, Layout, NumberFormat, Schema
from site_builder.tables.sources.blocks import Sheet

# The options that say what cells mean, and so hold for every file of a build; and those that describe one file.
OF_CELLS = ("na", "real", "censored", "decimal", "suffixes", "encoding", "hidden", "short_lines", "answers", "version")
OF_FILE = ("separator", "sheet", "header", "skip", "keep")


def only(options: ReadOptions, keys: Sequence[str], **more: Any) -> ReadOptions:
    return ReadOptions(**{key: getattr(options, key) for key in keys} | more)


@dataclass(frozen=True)
class Wanted:
    numbers: Mapping[str, NumberFormat | None]  # None where the format is to be guessed
    texts: tuple[str, ...]
    reason: str  # the option that needs the whole table


class _Gatherer(Guesser):
    """The columns' roles are given, whatever they hold."""

    fewest_rows = 1

    def __init__(
        self, wanted: Wanted, sheets: Sequence[Sheet], layouts: Sequence[Layout], where: str, options: ReadOptions
    ) -> None:
        super().__init__(sheets, layouts, where, options)
        self.wanted = wanted
        self.names = [name for name in self.names if name in wanted.numbers or name in wanted.texts[:3]]

    def guess(self, census: Census, layouts: Sequence[Layout], *, complete: bool) -> Schema:
        schema, formats = super().guess(census, layouts, complete=complete), {}
        for name, given in self.wanted.numbers.items():
            own = schema.features.get(name) or NumberFormat(
                columns.unit_factors(columns.describe(name, census.profiles[name], self.options), self.options)
            )
            own = replace(own, shapes=census.profiles[name].shapes, words=census.profiles[name].words)
            formats[name] = replace(given, refused={**own.refused, **given.refused}) if given else own
        aside = Aside(EVERY_ROW, texts=self.wanted.texts, reason=self.wanted.reason)
        return replace(schema, features=formats, aside=aside, transform=None, top=None, whole=None)


def gather(
    sheets: Sequence[Sheet], layouts: Sequence[Layout], where: str, options: ReadOptions, wanted: Wanted
) -> tuple[Schema, Sequence[Held], list[tuple[int, int]]]:
    """The schema, the rows, and the files and lines that were skipped."""
    roles = {"label": "none", "row_names": "none", "features": tuple(wanted.numbers)}
    # The shape and the transform change some guesses, as of what may be a total or a code.
    options = only(
        options, (*OF_CELLS, *OF_FILE, "pivot", "transform"), **roles, samples_in=options.samples_in or "rows"
    )
    schema, tally = scan(sheets, layouts, where, options, None, partial(_Gatherer, wanted))
    return schema, tally.held, skipped_lines(schema, tally)
