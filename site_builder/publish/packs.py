"""The data that a page loads, in named packs of JSON. static/core/model.js reads the layout written here."""

import base64
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis, Selection
from site_builder.charts.figure import View
from site_builder.charts.plane import MOST_BARS, MOST_CURVE_POINTS
from site_builder.charts.theme import group_styles
from site_builder.figures import figure_specs
from site_builder.pca import Array, outliers
from site_builder.publish.embedded import embedded_spec, is_small
from site_builder.text.live import LiveText

SHARD_BYTES = 48_000  # small enough to unpack within a frame
ODD_FEATURES = 3


def to_json(content: object) -> str:
    """Safe inside a script element. NaN becomes null."""
    return msgspec.json.encode(content, enc_hook=lambda array: array.tolist()).decode().replace("<", "\\u003c")


def packed(array: NDArray[Any], kind: str = "<f4") -> str:
    return base64.b64encode(np.ascontiguousarray(array, dtype=kind).data).decode()


def view_pack(view: View) -> str:
    return to_json({key: value for key, value in view.content.items() if key != "template"})


def chart_pack(figure: str, chart: str) -> str:
    return to_json(figure_specs(figure, chart))


def table_packs(name: str, analysis: Analysis, live: LiveText) -> Iterator[tuple[str, str]]:
    """The table's own pack, then its selections in shards."""
    selections = len(analysis.selections)
    small = is_small(analysis)
    floats, starts = _records(analysis, with_weights=not small)
    text = live.table(selections)
    per_shard = selections if small else max(1, SHARD_BYTES * selections // (floats.nbytes + text.nbytes))
    wording = {
        "strings": list(live.strings),
        "slots": list(live.slots),
        "columns": text.shape[1],
        "bytes": text.itemsize,
    }
    yield name, to_json(_table(analysis) | {"perShard": per_shard, "text": wording})
    for shard, first in enumerate(range(0, selections, per_shard)):
        last = min(first + per_shard, selections)
        pack = {
            "starts": starts[first:last] - starts[first],
            "floats": packed(floats[starts[first] : starts[last]]),
            "text": packed(text[first:last], text.dtype.str),
            "embedded": embedded_spec(analysis) if small else None,
        }
        yield f"{name}-{shard}", to_json(pack)


def _table(analysis: Analysis) -> dict[str, Any]:
    data, family = analysis.dataset, analysis.family
    table: dict[str, Any] = {
        "name": data.name,
        "label": data.label,
        "features": data.features,
        "names": analysis.names if analysis.names != data.features else None,
        "units": analysis.units if analysis.options.units else None,
        "mean": data.summary.mean,
        "deviation": data.summary.deviation,
        "minimum": data.minimum,
        "maximum": data.maximum,
        "positions": data.positions,
        "image": analysis.options.image,
        "rowCount": data.rows,
        "missing": analysis.options.missing,
        "switches": family.switches,
        "keys": family.keys if family.depth else None,  # where all are built, the page counts them down
        "rule": analysis.family_rule,
        "scaling": analysis.scalings.index(analysis.opening.scaling),
        "noise": {size: levels.round(4) for size, levels in analysis.selections.noise.items()},
        "mostBars": MOST_BARS,
        "mostCurvePoints": MOST_CURVE_POINTS,
        "oddFeatures": ODD_FEATURES,
        "styles": group_styles(analysis),
        "rows": None,
    }
    if drawn := data.drawn:
        # Standardized, so that float32 keeps the digits of a column with a large offset.
        values = None if analysis.wide else packed(analysis.select(scaling="standard").scaled())
        table["rows"] = {"groups": drawn.groups, "numbers": drawn.numbers, "names": drawn.names, "values": values}
    return table


def _records(analysis: Analysis, with_weights: bool) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
    """Every selection's numbers end to end, and where each starts. Square roots keep variances within float32."""
    selections, most, _ = analysis.selections.eigenvectors.shape
    shipped = np.minimum(analysis.selections.counts, most)
    t2_limit, q_limit = analysis.selections.limits.T
    head = np.column_stack(
        [
            analysis.selections.counts,
            analysis.selections.ranks,
            analysis.selections.kept,
            shipped,
            t2_limit,
            np.sqrt(q_limit),
        ]
    )
    parts = [
        (head, np.ones(head.shape, dtype=bool)),
        (
            np.sqrt(analysis.selections.eigenvalues),
            np.arange(analysis.selections.eigenvalues.shape[1]) < analysis.selections.counts[:, None],
        ),
    ]
    if with_weights:
        used = (np.arange(most) < shipped[:, None])[:, :, None] & analysis.selections.masks[:, None]
        parts.append((analysis.selections.eigenvectors.reshape(selections, -1), used.reshape(selections, -1)))
    if analysis.wide and analysis.dataset.drawn:
        per_row = np.stack([_per_row(selection) for selection in analysis.selections])
        parts.append((per_row, np.ones(per_row.shape, dtype=bool)))
    numbers = np.hstack([part for part, _ in parts], dtype=np.float32)
    present = np.hstack([mask for _, mask in parts])
    return numbers[present], np.concatenate([[0], present.sum(axis=1).cumsum()])


def _per_row(selection: Selection) -> Array:
    """What the page would compute from the rows, if they were not too large to send. One column after another."""
    z, eigenvectors, eigenvalues = (
        selection.scaled(),
        selection.components(selection.kept),
        selection.eigenvalues[: selection.kept],
    )
    used, rows = np.flatnonzero(selection.used), np.arange(len(z))
    t2, q = outliers.contributions(z[:, used], eigenvectors[:, used], eigenvalues)
    columns = [np.sqrt(t2.sum(axis=1)), np.sqrt(q.sum(axis=1))]
    for parts in (t2, q):
        features, sizes = [], []
        for _ in range(ODD_FEATURES):  # for so few, much faster than a partition
            largest = parts.argmax(axis=1)
            features.append(used[largest])
            sizes.append(np.sqrt(parts[rows, largest]))
            parts[rows, largest] = 0
        columns += features + sizes
    return np.concatenate([*columns, *selection._among.eigenvectors[selection.index] @ z.T])
