"""What only the analyzed rows can show: gaps to fill, features that are flat, and aggregates that give a row away."""

from dataclasses import replace
from itertools import compress

import numpy as np

from site_builder.locales import Message
from site_builder.locales.deferred import gettext, ngettext
from site_builder.pca import Summary, merge
from site_builder.tables.arrays import Mask
from site_builder.tables.guess.bookkeeping import CONSTANT
from site_builder.tables.limits import FEWEST_ROWS
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.tally import Tally
from site_builder.tables.schema import FEWEST_TO_HIDE, FEWEST_WITHOUT_ROWS, Schema
from site_builder.tables.wording import cited, names

FEW_ROWS = gettext("it rests on under {few} rows, whose values --no-rows could not hide", few=FEWEST_TO_HIDE)
ONE_ROW = gettext("with the other features it singles out one row, whose values --no-rows could not hide")
SMALL_GROUPS = gettext("many of its groups have under {few} rows, which --no-rows could not hide", few=FEWEST_TO_HIDE)


def narrowed(schema: Schema, tally: Tally, options: ReadOptions) -> Schema | None:
    """One step, after which the table must be read again. None where the tally stands."""
    rows = tally.rows - tally.withheld
    if options.missing == "mean" and tally.gaps.any() and schema.fill is None:
        return replace(schema, fill=tuple((tally.totals / np.maximum(rows - tally.gaps, 1)).tolist()))
    if 2 * tally.analyzed < rows or tally.analyzed < (FEWEST_WITHOUT_ROWS if options.no_rows else FEWEST_ROWS):
        return None  # it will be refused
    if not options.image and (flat := tally.lowest[0] == tally.highest[0]).any():
        return _without(schema, flat, CONSTANT, options)
    if not options.no_rows:
        return None
    small = {group: summary.rows for group, summary in tally.groups.items() if summary.rows < FEWEST_TO_HIDE}
    if schema.label and small:
        # Hiding only the group would not do: the others' means and the table's give it back.
        if 10 * sum(small.values()) > tally.analyzed:
            return replace(schema, label=None, fill=None, left_out={**schema.left_out, schema.label.name: SMALL_GROUPS})
        note = ngettext(
            "Left out {count} row in a group of under {few}, which --no-rows could not hide.",
            "Left out {count} rows in groups of under {few}, which --no-rows could not hide.",
            sum(small.values()),
            few=FEWEST_TO_HIDE,
        )
        advice = f"The groups that were left out: {names(sorted(small))}. --label none keeps their rows."
        label = replace(schema.label, left_out={*schema.label.left_out, *small})
        return replace(schema, label=label, fill=None, notes=(*schema.notes, note), advice=(*schema.advice, advice))
    summary = merge(*tally.groups.values())
    if (few := _rests_on_few(tally, summary)).any():
        return _without(schema, few, FEW_ROWS, options)
    if summary.rows < len(schema.features) + FEWEST_TO_HIDE:
        return None  # every row stands apart, which a check says
    # A row with all the leverage that one can have is alone along some sum of features, as if that were a feature.
    if schema.whitening is None:
        scale = np.where(summary.deviation > 0, summary.deviation, 1)
        return replace(schema, whitening=(summary.mean, np.linalg.pinv(summary.factor / scale, 1e-7) / scale[:, None]))
    if tally.farthest @ tally.farthest > (1 - 1 / summary.rows) * (1 - 1e-6):
        weights = np.abs(schema.whitening[1] @ tally.farthest) * summary.deviation
        return _without(
            schema, np.arange(len(weights)) == np.flatnonzero(weights > 0.9 * weights.max())[-1], ONE_ROW, options
        )
    return None


def _without(schema: Schema, left_out: Mask, reason: Message, options: ReadOptions) -> Schema:
    found = [*compress(schema.features, left_out)]
    schema = replace(schema, fill=None, whitening=None)
    if options.image:  # every pixel keeps its place
        note = gettext(
            "In {columns}, a few rows' values could not be hidden, so all were read as 0.", columns=cited(*found)
        )
        return replace(schema, blanked=schema.blanked.union(found), notes=(*schema.notes, note))
    features = dict(compress(schema.features.items(), ~left_out))
    return replace(schema, features=features, left_out={**schema.left_out, **dict.fromkeys(found, reason)})


def _rests_on_few(tally: Tally, summary: Summary) -> Mask:
    """Features in which a few rows alone differ from the rest, or hold nearly all of the variance."""
    tails = np.vstack([tally.lowest, tally.highest])
    alone = (tally.lowest[-1] == tally.highest[-1]) & ((tails != tally.lowest[-1]).sum(axis=0) < FEWEST_TO_HIDE)
    largest = ((tails - summary.mean) ** 2).max(axis=0)
    # One row far from all the others holds (n − 1) / n of the sum of squares.
    towering = largest > 0.99 * summary.deviation**2 * (summary.rows - 1) ** 2 / summary.rows
    return np.asarray((alone | towering) & (tally.lowest[0] < tally.highest[0]))
