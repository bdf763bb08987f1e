"""What only the analyzed rows can show: gaps to fill, features that are flat, and aggregates that give a row away."""

from collections.abc import Callable
from dataclasses import replace
from itertools import compress

import numpy as np

from site_builder.locales import Message
from site_builder.locales.deferred import gettext, ngettext
from site_builder.pca import Array, Summary
from site_builder.pca.imputation import Imputer
from site_builder.pca.transforms import ROW_WISE
from site_builder.tables.arrays import Mask
from site_builder.tables.guess.bookkeeping import CONSTANT, EMPTY
from site_builder.tables.guess.fitting import fitted
from site_builder.tables.limits import FEWEST_ROWS, check_imputed
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.supplementary import Moments, Sums
from site_builder.tables.read.tally import Tally
from site_builder.tables.remarks import leaving
from site_builder.tables.schema import FEWEST_TO_HIDE, FEWEST_WITHOUT_ROWS, Label, Schema
from site_builder.tables.wording import cited, names

FEW_ROWS = gettext("it rests on under {few} rows, whose values --no-rows could not hide", few=FEWEST_TO_HIDE)
ONE_ROW = gettext("with the other features it singles out one row, whose values --no-rows could not hide")
SMALL_GROUPS = gettext("many of its groups have under {few} rows, which --no-rows could not hide", few=FEWEST_TO_HIDE)
SMALL_GROUP = gettext("it has a group of under {few} rows, which --no-rows could not hide", few=FEWEST_TO_HIDE)
FEW_GAPS = gettext("under {few} rows lack it, whose values --no-rows could not hide", few=FEWEST_TO_HIDE)
ONE_ROW_BESIDE = gettext("with the other columns it singles out one row, whose values --no-rows could not hide")
HAS_GAPS = gettext("gaps, under --missing drop-features")
BY_PCA = "--missing pca"
TOO_FEW = gettext("under {few} of the analyzed rows have it", few=FEWEST_ROWS)


def narrowed(schema: Schema, tally: Tally, options: ReadOptions) -> Schema | None:
    """One step, after which the table must be read again. None where the tally stands."""
    rows = tally.rows - tally.withheld
    if schema.missing == "drop-features" and tally.gaps.any():
        return _not_reading(schema, [*compress(schema.features, tally.gaps)], HAS_GAPS).unfitted()
    if schema.whole:
        collected = sum(map(len, tally.collected))
        if 2 * collected < rows or collected < FEWEST_ROWS:
            return replace(schema, whole=None)  # it will be refused
        return fitted(schema, tally.collected, schema.whole == BY_PCA)
    gaps = tally.gaps if schema.kept is None else tally.gaps[schema.kept]
    if schema.missing == "mean" and schema.fill is None and gaps.any():
        return replace(schema, fill=Imputer.of_means(tally.totals / np.maximum(rows - gaps, 1)))
    if schema.missing == "pca" and schema.fill is None and rows >= FEWEST_ROWS:
        if (gaps == rows).any():
            return _without(schema, gaps == rows, EMPTY, options)
        if gaps.any() or options.project is not None or any(np.isnan(piece.values).any() for piece in tally.held):
            check_imputed(rows * len(gaps), tally.where)
            return replace(schema, whole=BY_PCA)
    if 2 * tally.analyzed < rows or tally.analyzed < (FEWEST_WITHOUT_ROWS if options.no_rows else FEWEST_ROWS):
        return None  # it will be refused
    # A transform, or a mean that fills gaps, may leave a constant feature with differences in its last digits.
    rounding = 1e-13 * np.abs(tally.highest[0]) * bool(schema.transform or schema.fill)
    if not options.image and (flat := tally.highest[0] - tally.lowest[0] <= rounding).any():
        return _without(schema, flat, CONSTANT, options)
    if not options.no_rows:
        return None
    small = {group: summary.rows for group, summary in tally.groups.items() if summary.rows < FEWEST_TO_HIDE}
    if schema.label and small:
        # Hiding only the group would not do: the others' means and the table's give it back.
        if 10 * sum(small.values()) > tally.analyzed:
            return replace(schema, label=None, left_out={**schema.left_out, schema.label.name: SMALL_GROUPS}).unfitted()
        note = ngettext(
            "Left out {count} row in a group of under {few}, which --no-rows could not hide.",
            "Left out {count} rows in groups of under {few}, which --no-rows could not hide.",
            sum(small.values()),
            few=FEWEST_TO_HIDE,
        )
        advice = f"The groups that were left out: {names(sorted(small))}. --label none keeps their rows."
        label = replace(schema.label, left_out={*schema.label.left_out, *small})
        return replace(schema.unfitted(), label=label, notes=(*schema.notes, note), advice=(*schema.advice, advice))
    summary = tally.summary
    if (few := _rests_on_few(tally.lowest, tally.highest, summary.rows, summary.mean, summary.deviation)).any():
        return _without(schema, few, FEW_ROWS, options)
    if summary.rows < len(schema.analyzed) + FEWEST_TO_HIDE:
        return None  # every row stands apart, which a check says
    # A row with all the leverage that one can have is alone along some sum of features, as if that were a feature.
    if schema.whitening is None:
        return replace(schema, whitening=_whitening(summary))
    if (weights := _singling_out(tally, schema.whitening[1])).any():
        return _without(
            schema, np.arange(len(weights)) == np.flatnonzero(weights > 0.9 * weights.max())[-1], ONE_ROW, options
        )
    return None


def _whitening(summary: Summary) -> tuple[Array, Array]:
    scale = np.where(summary.deviation > 0, summary.deviation, 1)
    return summary.mean, np.linalg.pinv(summary.factor / scale, 1e-7) / scale[:, None]


def _singling_out(tally: Tally, whitening: Array) -> Array:
    """The size of each feature's part in a sum along which one row is alone; zeros where there is no such sum."""
    is_alone = tally.farthest @ tally.farthest > (1 - 1 / tally.analyzed) * (1 - 1e-6)
    return np.asarray(np.abs(whitening @ tally.farthest) * tally.summary.deviation * is_alone)


def narrowed_supplementary(
    schema: Schema, tally: Tally, options: ReadOptions, read: Callable[[Schema], Tally]
) -> Schema | None:
    """As `narrowed`, for the supplementary columns, once the features and the rows are settled."""
    if tally.analyzed < (FEWEST_WITHOUT_ROWS if options.no_rows else FEWEST_ROWS):
        return None
    for name, form in schema.supplementary.items():
        sums = tally.sides[name].sums
        if reason := _unfit(sums, tally.analyzed, options.no_rows):
            return _without_supplementary(schema, name, reason)
        sizes = {group: int(row[-1]) for group, row in sums.groups.items()} if isinstance(sums, Sums) else {}
        if options.no_rows and (small := [group for group, size in sizes.items() if size < FEWEST_TO_HIDE]):
            assert isinstance(form, Label)
            note = ngettext(
                "In {column}, {count} group of under {few} rows is read as a gap, which --no-rows requires.",
                "In {column}, {count} groups of under {few} rows are read as gaps, which --no-rows requires.",
                len(small), column=cited(name), few=FEWEST_TO_HIDE,
            )  # fmt: skip
            beside = {**schema.supplementary, name: replace(form, left_out=frozenset(small))}
            return replace(schema, supplementary=beside, notes=(*schema.notes, note))
    if options.no_rows and schema.supplementary and (exposing := _exposing(schema, tally, read)):
        return _without_supplementary(schema, exposing, ONE_ROW_BESIDE)
    return None


def _unfit(sums: Moments | Sums | None, analyzed: int, no_rows: bool) -> Message | None:
    if sums is None:
        return EMPTY
    if isinstance(sums, Sums):
        sizes = np.array([row[-1] for row in sums.groups.values()])
        if len(sizes) < 2:
            return CONSTANT
        large = sizes[sizes >= FEWEST_TO_HIDE]
        if no_rows and (len(large) < 2 or (len(large) < len(sizes) and analyzed - large.sum() < FEWEST_TO_HIDE)):
            return SMALL_GROUP
        rows = int(large.sum() if no_rows else sizes.sum())
    elif sums.tails[0] == sums.tails[-1]:
        return CONSTANT
    else:
        rows, ends = sums.rows, (sums.tails[:FEWEST_TO_HIDE, None], sums.tails[::-1][:FEWEST_TO_HIDE, None])
        deviation = np.sqrt(sums.products[-1:] / (rows - 1))
        if no_rows and (rows < FEWEST_TO_HIDE or _rests_on_few(*ends, rows, sums.means[-1:], deviation).any()):
            return FEW_ROWS
    # The summary of the rows that have it and the table's give that of the rest.
    if no_rows and 0 < analyzed - rows < FEWEST_TO_HIDE:
        return FEW_GAPS
    return TOO_FEW if rows < FEWEST_ROWS else None


def _exposing(schema: Schema, tally: Tally, read: Callable[[Schema], Tally]) -> str | None:
    """A supplementary column that gives a row away beside the others, as two groupings do that differ in one row."""
    terms: list[tuple[str, str | None]] = [(schema.label.name, group) for group in tally.groups] if schema.label else []
    for name, side in tally.sides.items():
        terms += [(name, group) for group in (side.sums.groups if isinstance(side.sums, Sums) else (None, ""))]
    # Among as many features as rows, every row stands apart, which a check says.
    alone = tally.analyzed < len(tally.summary.mean) + len(terms) + FEWEST_TO_HIDE
    test = replace(schema, terms=tuple(terms), terms_alone=alone, whitening=None)
    whitening = _whitening(read(test).summary)
    weights = _singling_out(read(replace(test, whitening=whitening)), whitening[1])
    involved = compress(terms, weights[-len(terms) :] > 1e-4 * weights.max())
    return next((name for name, _ in reversed([*involved]) if name in schema.supplementary), None)


def _without_supplementary(schema: Schema, name: str, reason: Message) -> Schema:
    beside = {other: form for other, form in schema.supplementary.items() if other != name}
    return replace(schema, supplementary=beside, left_out={**schema.left_out, name: reason})


def _without(schema: Schema, left_out: Mask, reason: Message, options: ReadOptions) -> Schema:
    found = [*compress(schema.analyzed, left_out)]
    schema = replace(schema, fill=None, whitening=None)
    if options.image:  # every pixel keeps its place
        note = gettext(
            "In {columns}, a few rows' values could not be hidden, so all were read as 0.", columns=cited(*found)
        )
        return replace(schema, blanked=schema.blanked.union(found), notes=(*schema.notes, note))
    if schema.kept is None and schema.transform not in ROW_WISE:
        return _not_reading(schema, found, reason)
    # They are still read, since the others' transform or rank rests on them.
    kept = [*compress(schema.kept or range(len(schema.features)), ~left_out)]
    return _with_reason(replace(schema, kept=kept), found, reason)


def _not_reading(schema: Schema, names: list[str], reason: Message) -> Schema:
    gone = set(names)
    features = {name: form for name, form in schema.features.items() if name not in gone}
    return _with_reason(replace(schema, features=features), names, reason)


def _with_reason(schema: Schema, names: list[str], reason: Message) -> Schema:
    left_out, notes = leaving(names, reason)
    return replace(schema, left_out={**schema.left_out, **left_out}, notes=(*schema.notes, *notes))


def _rests_on_few(lowest: Array, highest: Array, rows: int, mean: Array, deviation: Array) -> Mask:
    """Features in which a few rows alone differ from the rest, or hold nearly all of the variance."""
    tails = np.vstack([lowest, highest])
    alone = (lowest[-1] == highest[-1]) & ((tails != lowest[-1]).sum(axis=0) < FEWEST_TO_HIDE)
    largest = ((tails - mean) ** 2).max(axis=0)
    # One row far from all the others holds (n − 1) / n of the sum of squares.
    towering = largest > 0.99 * deviation**2 * (rows - 1) ** 2 / rows
    return np.asarray((alone | towering) & (lowest[0] < highest[0]))
