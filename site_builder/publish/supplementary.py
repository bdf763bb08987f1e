"""What the page needs to place outside columns and supplementary rows under any selection."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.analysis import FEW_COMPONENTS
from site_builder.analysis.supplementary import (
    Column,
    expected_share,
    is_testable,
    offsets,
    outside_columns,
    thresholds,
)
from site_builder.charts.coloring import coloring_features, column_styles, drawn_range, ramp_steps, style_indices
from site_builder.charts.contracts import packed
from site_builder.charts.theme import GAP_COLOR, PLAIN_COLOR, RAMP
from site_builder.pca import Array
from site_builder.pca.supplementary import FLAT, score_variances
from site_builder.publish.contracts import (
    ColumnPack,
    FindingsPack,
    GroupingPack,
    OutsidePack,
    QuantityPack,
    Shades,
    SupplementaryRowsPack,
    Vectors,
)
from site_builder.tables.dataset import Grouping
from site_builder.text import findings
from site_builder.text.values.naming import supplementary_names


def outside_pack(analysis: Analysis) -> OutsidePack:
    columns = outside_columns(analysis)
    return OutsidePack(
        columns=[_column(analysis, *pair) for pair in zip(columns, thresholds(analysis), strict=True)],
        rows=_rows(analysis),
        shades=_shades(analysis) if analysis.wide and analysis.dataset.drawn else None,
        ramp=list(RAMP),
        plain_color=PLAIN_COLOR,
        gap_color=GAP_COLOR,
        flat=FLAT,
    )


def findings_pack(analysis: Analysis) -> FindingsPack:
    columns, drawn = outside_columns(analysis), analysis.dataset.drawn
    names = [*analysis.names, *((drawn and drawn.names) or ()), *(column.name for column in columns)]
    names += [group for column in columns if isinstance(column, Grouping) for group in column.groups]
    return FindingsPack(
        notable=findings.NOTABLE,
        most_named=findings.MOST_NAMED,
        name_letters=findings.NAME_LETTERS,
        end_rows=findings.END_ROWS,
        strong=findings.STRONG,
        weak=findings.WEAK,
        half=findings.HALF,
        most=findings.MOST_FINDINGS,
        tested=FEW_COMPONENTS,
        guessed=np.flatnonzero(findings.guessed_rows(analysis)).tolist() if drawn else [],
        quoted=[(name, marked) for name in names if (marked := findings.set_off(name)) != name],
    )


def _axes(analysis: Analysis) -> Array:
    """(selections, stored components, P)"""
    return np.asarray(analysis.selections.eigenvectors / analysis.selections.scales[:, None])


def _is_cheaper_as_scores(analysis: Analysis, vectors: int, scores: int) -> bool:
    return len(analysis.selections) * analysis.selections.stored * scores < vectors * len(analysis.names)


def _vectors(analysis: Analysis, centered: Array) -> Vectors:
    if _is_cheaper_as_scores(analysis, 1, 1):
        return Vectors(len(centered), None, packed(_axes(analysis) @ centered.T))
    return _standardized(analysis, centered)


def _standardized(analysis: Analysis, centered: Array) -> Vectors:
    deviation = analysis.dataset.summary.deviation
    return Vectors(len(centered), packed(centered / np.where(deviation > 0, deviation, np.inf)), None)


def _spread(analysis: Analysis, column: Column) -> Vectors | None:
    summary = column.features
    if summary.rows == analysis.dataset.rows:
        return None
    if _is_cheaper_as_scores(analysis, len(summary.factor), 1):
        return Vectors(1, None, packed(np.sqrt(score_variances(_axes(analysis), summary))))
    return _standardized(analysis, summary.factor / np.sqrt(max(summary.rows - 1, 1)))


def _column(analysis: Analysis, column: Column, passing: Array) -> ColumnPack:
    grouping = quantity = None
    if isinstance(column, Grouping):
        grouping = GroupingPack(
            column_styles(analysis, column),
            column.sizes.tolist(),
            findings.end_groups(column).tolist(),
            packed(style_indices(column)),
        )
    else:
        values = np.empty(0) if column.drawn is None else column.drawn
        low, high = drawn_range(values)
        quantity = QuantityPack(
            low, high, column.deviation, packed(values - low), packed(ramp_steps(values, low, high))
        )
    return ColumnPack(
        name=column.name,
        testable=bool(is_testable(column)),
        thresholds=passing.tolist(),
        expected_share=expected_share(column),
        offsets=_vectors(analysis, offsets(analysis, column)),
        spread=_spread(analysis, column),
        grouping=grouping,
        quantity=quantity,
    )


def _rows(analysis: Analysis) -> SupplementaryRowsPack:
    data, rows = analysis.dataset, analysis.dataset.supplementary_rows
    values = rows.values if rows else np.empty((0, len(data.features)))
    return SupplementaryRowsPack(
        names=supplementary_names(analysis),
        numbers=rows.numbers.tolist() if rows else [],
        groups=rows.groups.tolist() if rows else [],
        values=_vectors(analysis, values - data.summary.mean),
    )


def _shades(analysis: Analysis) -> Shades:
    features = coloring_features(analysis)
    values = analysis.drawn.values[:, features]
    low, high = values.min(axis=0), values.max(axis=0)
    return Shades(packed(features), packed(np.column_stack([low, high])), packed(ramp_steps(values, low, high).T))
