"""The numbers of a turned or pivoted table, and how they become a sheet.

Every feature is known to be a measurement, so no guess looks at them: a gene may be called SET, MAX or ID1.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np
from msgspec.structs import replace as with_options

from site_builder.errors import InputError, suggest
from site_builder.locales import Message
from site_builder.locales.deferred import gettext
from site_builder.pca import Array
from site_builder.pca.transforms import ROW_WISE
from site_builder.tables import limits, remarks
from site_builder.tables.arrays import Cells, from_floats
from site_builder.tables.cells import clean
from site_builder.tables.guess import bookkeeping
from site_builder.tables.options import ReadOptions
from site_builder.tables.scanning import require_rows
from site_builder.tables.schema import EVERY_ROW, Check, Layout, Reshaping, Schema
from site_builder.tables.sources.blocks import Measured, Sheet
from site_builder.tables.sources.frames import GridSheet
from site_builder.tables.wording import quoted

MOSTLY_GAPS = gettext("gaps in over half of the samples; --features can include it")


@dataclass(frozen=True, eq=False)
class Grid:
    values: Array  # (samples, columns)
    features: Mapping[str, int]  # their columns in `values`
    samples: Sequence[str]
    beside: dict[str, Cells]  # what else is known of each sample, starting with its name
    cell: Callable[[int, str], str]  # the place in the file of a sample's value of a feature
    reshaping: Reshaping
    shown_names: Mapping[str, str] = field(default_factory=dict)
    captions: Mapping[str, str] = field(default_factory=dict)
    others: Sequence[str] = ()  # the other names that --ignore may give


def file_remarks(
    sheets: Sequence[Sheet], schema: Schema, skipped: Sequence[tuple[int, int]], options: ReadOptions
) -> tuple[list[Message], list[Check]]:
    """The notes and checks on how a file was read, without its columns' names, which may be people's."""

    def unnamed(message: Message) -> Message:
        if options.pivot:
            return message
        columns = gettext("the samples’ columns")
        return replace(
            message, slots=tuple((key, columns if key == "columns" else slot) for key, slot in message.slots)
        )

    notes = [*remarks.file_notes(sheets, schema, skipped, options), *map(unnamed, schema.notes)]
    return notes, [Check(code, unnamed(text)) for code, text in schema.checks]


def as_sheet(
    grid: Grid, where: str, options: ReadOptions, joined: Sequence[str]
) -> tuple[Sheet, Layout, ReadOptions, Reshaping]:
    """`joined` are the sample sheet's columns. The options that come back name only the sheet's own, and those."""
    limits.check_features(len(grid.features), where)
    if not grid.samples:
        require_rows(0, where, "sample")
    beside, features = dict(grid.beside), dict(grid.features)
    by_shown = {shown: name for name, shown in grid.shown_names.items()}

    def feature(name: str) -> str | None:
        return next((found for found in (name, clean(name), by_shown.get(name)) if found in grid.features), None)

    def require(name: str, flag: str, valid: Sequence[str]) -> None:
        if not feature(name) and name not in valid and clean(name) not in valid:
            alike = [other for other in (*features, *by_shown) if other[:2].casefold() == name[:2].casefold()][:2000]
            fix = suggest(name, [*valid, *(alike or [*features][:200])])
            fix += " A column about the samples may need --sample-sheet." * (flag == "label" and not joined)
            raise InputError(f"{where}: there is nothing named {quoted(name)} for --{flag}. {fix}")

    for flag, name in _outside_by_flag(options):
        require(name, flag, [*beside, *joined])
        if name not in (*beside, *joined) and (own := feature(name)):
            beside[name] = from_floats(grid.values[:, grid.features[own]])
            features.pop(own, None)
    for name in options.ignore:
        require(name, "ignore", [*beside, *joined, *grid.others])
    for name in options.features:
        require(name, "features", [])
        if feature(name) not in features:
            raise InputError(
                f"{where}: {quoted(name)} is in --features, and in an option that takes it out of the PCA."
            )

    reshaping, ignored = grid.reshaping, {*filter(None, map(feature, options.ignore))}
    if options.features:
        features = {own: features[own] for own in map(feature, options.features) if own}
    gaps = np.isnan(grid.values).sum(axis=0)[[*features.values()]]
    reasons = [(bookkeeping.IGNORED, [name for name in features if name in ignored])]
    if options.missing != "zero":
        reasons.append((bookkeeping.EMPTY, [*compress(features, gaps == len(grid.samples))]))
    if options.missing in ("mean", "pca") and not options.features:
        reasons.append((MOSTLY_GAPS, [*compress(features, 2 * gaps > len(grid.samples))]))
    if options.transform not in ROW_WISE and options.missing != "zero" and not options.image:
        is_flat = np.fmin.reduce(grid.values) == np.fmax.reduce(grid.values)
        reasons.append((bookkeeping.CONSTANT, [*compress(features, is_flat[[*features.values()]])]))
    for reason, names in reasons:
        gone = [name for name in names if features.pop(name, None) is not None]
        left_out, notes = remarks.leaving(gone, reason)
        reshaping = replace(reshaping, left_out={**reshaping.left_out, **left_out}, notes=(*reshaping.notes, *notes))
        if not features:
            raise InputError(f"{where}: no feature is left to analyze. The last were left out as: {reason.english}.")

    sheet = GridSheet(
        where=where,
        size=grid.values.nbytes,
        header=tuple(beside),
        rows=len(grid.samples),
        columns=[*beside.values()],
        measured=Measured(grid.values, features, grid.samples, grid.cell, not options.pivot),
        shown_names=grid.shown_names,
        captions=grid.captions,
    )
    rest = with_options(
        options,
        features=(),
        ignore=tuple(name for name in options.ignore if clean(name) in (*beside, *joined)),
        # 0 stands for a gap among intensities, but is an ordinary code for a group.
        na=tuple(code for code in options.na if code != "0"),
        samples_in="rows",
        skip=(),
        keep=(),
    )
    decimal = reshaping.files[0].layouts[0].decimal
    return sheet, Layout(tuple(beside), keep=EVERY_ROW, decimal=decimal), rest, reshaping


def _outside_by_flag(options: ReadOptions) -> Iterator[tuple[str, str]]:
    for key in ("label", "row_names", "supplementary", "as_groups", "as_numbers"):
        given = getattr(options, key)
        names = given if isinstance(given, tuple) else [given] * (given not in (None, "none"))
        yield from ((key.replace("_", "-"), name) for name in names)


def named_outside(options: ReadOptions) -> set[str]:
    """What the options take out of the PCA, to use it otherwise."""
    return {clean(name) for _, name in _outside_by_flag(options)}
