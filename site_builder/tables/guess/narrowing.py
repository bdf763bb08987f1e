"""What only the analyzed rows can show: gaps to fill, features that are flat, and aggregates that give a row away."""

from dataclasses import replace

import numpy as np

from site_builder.pca import merge
from site_builder.tables.arrays import Mask
from site_builder.tables.guess.bookkeeping import CONSTANT
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.tally import Tally
from site_builder.tables.schema import FEWEST_TO_HIDE, Schema
from site_builder.tables.wording import count, names

FEW_ROWS = f"it rests on under {FEWEST_TO_HIDE} rows, whose values --no-rows could not hide"
SMALL_GROUPS = f"many of its groups have under {FEWEST_TO_HIDE} rows, which --no-rows could not hide"


def narrowed(schema: Schema, tally: Tally, options: ReadOptions) -> Schema:
    """One step. The table must be read again until nothing changes."""
    rows = tally.rows - tally.withheld
    if options.missing == "mean" and tally.gaps.any() and schema.fill is None:
        return replace(schema, fill=tuple((tally.totals / np.maximum(rows - tally.gaps, 1)).tolist()))
    if 2 * tally.analyzed < rows or tally.analyzed < (2 * FEWEST_TO_HIDE if options.no_rows else 3):
        return schema  # it will be refused
    small = {group for group, summary in tally.groups.items() if summary.rows < FEWEST_TO_HIDE}
    if options.no_rows and schema.label and small:
        # Hiding only the group would not do: the others' means and the table's give it back.
        if 10 * (hidden := sum(tally.groups[group].rows for group in small)) > tally.analyzed:
            return replace(schema, label=None, fill=None, left_out={**schema.left_out, schema.label.name: SMALL_GROUPS})
        return replace(
            schema,
            label=replace(schema.label, left_out={*schema.label.left_out, *small}),
            fill=None,
            notes=(
                *schema.notes,
                f"Left out {count(hidden, 'row')} in groups of under {FEWEST_TO_HIDE}, which --no-rows could not hide.",
            ),
            advice=(
                *schema.advice,
                f"The groups that were left out: {names(sorted(small))}. --label none keeps their rows.",
            ),
        )
    flat = (tally.lowest[0] == tally.highest[0]) & (options.image is None)
    exposing = _rests_on_few(tally) if options.no_rows else np.zeros_like(flat)
    if options.image:  # every pixel keeps its place
        blank = {name for name, few in zip(schema.features, exposing, strict=True) if few}
        notes = (f"In {names(sorted(blank), 3)}, a few rows' values could not be hidden, so all were read as 0.",)
        return replace(schema, blanked=schema.blanked | blank, notes=schema.notes + notes) if blank else schema
    reasons = {
        name: CONSTANT if same else FEW_ROWS
        for name, same, few in zip(schema.features, flat, exposing, strict=True)
        if same or few
    }
    if not reasons:
        return schema
    features = {name: form for name, form in schema.features.items() if name not in reasons}
    return replace(schema, features=features, fill=None, left_out={**schema.left_out, **reasons})


def _rests_on_few(tally: Tally) -> Mask:
    """Features in which a few rows alone differ from the rest, or hold nearly all of the variance."""
    summary, tails = merge(*tally.groups.values()), np.vstack([tally.lowest, tally.highest])
    alone = (tally.lowest[-1] == tally.highest[-1]) & ((tails != tally.lowest[-1]).sum(axis=0) < FEWEST_TO_HIDE)
    largest = ((tails - summary.mean) ** 2).max(axis=0)
    # One row far from all the others holds (n − 1) / n of the sum of squares.
    towering = largest > 0.99 * summary.deviation**2 * (summary.rows - 1) ** 2 / summary.rows
    return np.asarray((alone | towering) & (tally.lowest[0] < tally.highest[0]))
