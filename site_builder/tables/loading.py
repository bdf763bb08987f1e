"""Read a clean CSV into a Dataset."""

import csv
from pathlib import Path

import numpy as np

from site_builder.errors import InputError, suggest
from site_builder.pca import summarize
from site_builder.tables.dataset import Dataset, Rows
from site_builder.tables.options import ReadOptions


def load(source: Path, options: ReadOptions, scheduler: str | None = None) -> Dataset:
    if not source.is_file():
        raise InputError(f"{source}: there is no such file. Check the path.")
    header, *body = csv.reader(source.read_text(encoding="utf-8-sig").splitlines())
    cells = dict(zip(header, zip(*body, strict=True), strict=True))
    for name in (*options.features, *options.ignore, options.label, options.row_names):
        if name not in (None, "none", *header):
            raise InputError(f'{source}: there is no column "{name}". {suggest(str(name), header)}')
    numbers, left_out = {}, {}
    for name, column in cells.items():
        try:
            numbers[name] = np.array(["nan" if cell in ("", "NA") else cell for cell in column], dtype=float)
        except ValueError:
            left_out[name] = "text; use it with --label"
    label = options.label or next((name for name in left_out if len(set(cells[name])) <= 30), None)
    label = None if label == "none" else label
    varied = [name for name in numbers if name != "year" and (options.image or np.nanstd(numbers[name]))]
    features = options.features or tuple(name for name in varied if name not in (label, *options.ignore))
    left_out |= {name: "not a measurement; use it with --features" for name in numbers if name not in features}
    left_out.pop(label or "", None)
    values = np.column_stack([numbers[name] for name in features])
    kept = np.flatnonzero(np.isfinite(values).all(axis=1))
    values = values[kept]
    groups, codes = np.unique(np.array(cells[label] if label else [""] * len(body))[kept], return_inverse=True)
    names = groups.tolist() if label else []
    row_names = tuple(cells[options.row_names][row] for row in kept) if options.row_names else None
    return Dataset(
        name=source.name,
        features=features,
        label=label,
        groups=tuple(names),
        summary=summarize(values),
        group_summaries=tuple(summarize(values[codes == code]) for code in range(len(names))),
        rows=len(kept),
        rows_dropped=len(body) - len(kept),
        drawn=Rows(values, codes, kept + 1, row_names),
        minimum=values.min(axis=0),
        maximum=values.max(axis=0),
        positions=None,
        compared=(names.index(options.compare[0]), names.index(options.compare[1])) if options.compare else None,
        left_out=left_out,
        notes=(),
    )
