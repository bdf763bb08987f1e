"""The data that a page loads, in named packs of JSON. contracts.py declares what they hold."""

from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

import numpy as np
from msgspec import UNSET
from numpy.typing import NDArray

from site_builder.analysis import Analysis, Selection
from site_builder.analysis.oddity import REASONS, reasons
from site_builder.analysis.units import logarithm_of
from site_builder.charts.contracts import packed, ragged, to_json
from site_builder.charts.figure import SECTIONS, View
from site_builder.charts.labels.forms import name_forms
from site_builder.charts.plane import MOST_BARS, curve_step
from site_builder.charts.theme import group_styles
from site_builder.pca import leading
from site_builder.publish.contracts import (
    DatasetPack,
    DrawnRows,
    FamilyPack,
    LogarithmPack,
    RowDistances,
    RowResults,
    ScalingPack,
    Shard,
    SwitchPack,
    TablePack,
    TextPack,
    TextSlot,
)
from site_builder.publish.embedded import embedded_spec, is_small
from site_builder.publish.recipes import holds_data
from site_builder.publish.supplementary import findings_pack, outside_pack
from site_builder.tables.schema import MISSING_GROUP
from site_builder.text.live import LiveText

SHARD_BYTES = 48_000  # small enough to unpack within a frame


def view_pack(view: View) -> str:
    """The three sections of a figure's content that its script and charts get."""
    return to_json({section: getattr(view.content, section) for section in SECTIONS})


def table_packs(name: str, analysis: Analysis, live: LiveText) -> Iterator[tuple[str, str]]:
    """The name and JSON of the table's own pack, and then of each shard of its selections."""
    count, small = len(analysis.selections), is_small(analysis)
    text = live.table(count)
    per_shard = count if small else max(1, SHARD_BYTES * count // (4 * _number_count(analysis) + text.nbytes))
    yield name, to_json(_table(analysis, live, per_shard))
    for number, first in enumerate(range(0, count, per_shard)):
        part = slice(first, first + per_shard)
        yield f"{name}-{number}", to_json(_shard(analysis, part, text[part], small))


def _number_count(analysis: Analysis) -> int:
    """About how many numbers all the shards hold."""
    selections, drawn = analysis.selections, analysis.dataset.drawn
    weights = np.minimum(selections.counts, selections.stored) @ selections.masks.sum(axis=1)
    rows = len(drawn.values) if analysis.wide and drawn else 0
    per_row, singles = selections.stored + 2 + 4 * REASONS, 6
    return int(selections.counts.sum() + weights + len(selections) * (singles + rows * per_row))


def _table(analysis: Analysis, live: LiveText, per_shard: int) -> TablePack:
    family = analysis.family
    switches = [SwitchPack(s.name, list(s.features), str(s.label) if s.label else UNSET) for s in family.switches]
    return TablePack(
        dataset=_dataset(analysis),
        outside=outside_pack(analysis),
        findings=findings_pack(analysis),
        family=FamilyPack(switches, family.keys.tolist() if family.depth else None, str(family.rule)),
        scalings=[
            ScalingPack(s.name, s.power, str(s.adjective), str(s.divisor) if s.divisor else None)
            for s in analysis.scalings
        ],
        opening_scaling=analysis.scalings.index(analysis.opening.scaling),
        noise={size: levels.round(4).tolist() for size, levels in analysis.selections.noise.items()},
        text=TextPack(list(live.strings), [TextSlot(slot.column, slot.flipped or UNSET) for slot in live.slots]),
        per_shard=per_shard,
        most_bars=MOST_BARS,
        holds_data=holds_data(analysis),
    )


def _dataset(analysis: Analysis) -> DatasetPack:
    data, rows = analysis.dataset, None
    if drawn := data.drawn:
        values = None if analysis.wide else packed(analysis.select(scaling="standard").scaled())
        filled = None if analysis.wide or drawn.filled is None else packed(np.flatnonzero(drawn.filled))
        rows = DrawnRows(
            drawn.groups.tolist(), drawn.numbers.tolist(), list(drawn.names) if drawn.names else None, values, filled
        )
    return DatasetPack(
        name=data.name,
        label=data.label,
        features=list(data.features),
        names=list(analysis.names) if analysis.names != data.features else None,
        full_names=list(analysis.full_names) if analysis.full_names != analysis.names else None,
        name_forms=name_forms(analysis),
        units=list(analysis.units) if analysis.options.units else None,
        mean=data.summary.mean.tolist(),
        deviation=data.summary.deviation.tolist(),
        minimum=None if data.minimum is None else data.minimum.tolist(),
        maximum=None if data.maximum is None else data.maximum.tolist(),
        positions=None if data.positions is None else data.positions.tolist(),
        curve_step=curve_step(len(data.features)),
        image=analysis.options.image,
        row_count=data.rows,
        transform=data.transform,
        logarithm=LogarithmPack(*astuple(logarithm)) if (logarithm := logarithm_of(data)) else None,
        styles=group_styles(analysis),
        unlabeled=MISSING_GROUP in data.groups,
        rows=rows,
    )


def _shard(analysis: Analysis, part: slice, text: NDArray[Any], small: bool) -> Shard:
    selections = analysis.selections
    eigenvalues, eigenvectors = selections.eigenvalues[part], selections.eigenvectors[part]
    exists = np.arange(eigenvalues.shape[1]) < selections.counts[part, None]
    is_weight = exists[:, : selections.stored, None] & selections.masks[part, None]
    kept = selections.kept[part]
    leaders = leading(eigenvectors[:, : kept.max()])
    t2_limits, q_limits = selections.limits[part].T
    row_results = None
    if analysis.wide and analysis.dataset.drawn:
        row_results = [_row_results(analysis, selections[index]) for index in range(len(selections))[part]]
    return Shard(
        eigenvalue_roots=ragged(np.sqrt(eigenvalues), exists),
        ranks=selections.ranks[part].tolist(),
        kept=kept.tolist(),
        leaders=ragged(leaders, np.arange(leaders.shape[1]) < kept[:, None]),
        t2_limits=packed(t2_limits),
        q_limit_roots=packed(np.sqrt(q_limits)),
        text=packed(text),
        weights=None if small else ragged(eigenvectors, is_weight),
        row_results=row_results,
        embedded=embedded_spec(analysis) if small else None,
    )


def _row_results(analysis: Analysis, selection: Selection) -> RowResults:
    z, summary, distances = selection.scaled(), analysis.dataset.summary, selection.distances()
    found = reasons(analysis, selection, slice(None), distances.by_q)
    amounts = np.stack([found.values, np.where(found.from_mean[:, None], np.nan, found.expected)])
    standardized = (amounts - summary.mean[found.features]) / summary.deviation[found.features]
    odd = RowDistances(*map(packed, (*np.sqrt(distances.totals), found.features, found.sizes, *standardized)))
    return RowResults(packed(selection.eigenvectors @ z.T), packed(np.sqrt(np.vecdot(z, z))), odd)
