"""The files of SPSS, Stata and SAS: their variables, with labels for them and for their values."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from site_builder.errors import InputError
from site_builder.tables import limits
from site_builder.tables.arrays import Cells, from_floats, strings
from site_builder.tables.cells import clean

# By suffix: the program, and pyreadstat's name for the format.
FORMATS = {
    ".sav": ("SPSS", "sav"), ".zsav": ("SPSS", "sav"), ".por": ("SPSS", "por"), ".dta": ("Stata", "dta"),
    ".sas7bdat": ("SAS", "sas7bdat"), ".xpt": ("SAS", "xport"),
}  # fmt: skip
CELLS = 20_000_000  # each passes through a Python object


@dataclass(frozen=True)
class Variables:
    columns: dict[str, Cells]  # with a gap for each value that is declared missing
    labels: Mapping[str, str]
    value_labels: Mapping[str, Mapping[float, str]]  # of those that hold numbers; text has taken its labels' place


def read_variables(path: Path, encoding: str | None) -> Variables:
    import pyreadstat

    program, kind = FORMATS[path.suffix.lower()]
    read, how = getattr(pyreadstat, f"read_{kind}"), dict[str, Any](output_format="dict")
    how |= {"encoding": encoding} if encoding and kind != "por" else {}
    try:
        outline = read(str(path), metadataonly=True, **how)[1]
        limits.check_width(outline.number_columns, str(path))
        most = CELLS // max(outline.number_columns, 1)
        # Some formats do not say how many rows they have.
        data, about = (
            read(str(path), row_limit=most + 1, **how) if (outline.number_rows or 0) <= most else ({}, outline)
        )
        value_labels = dict(about.variable_value_labels)
        # SAS keeps its labels for values in a file of their own.
        catalogs = (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat")) if kind == "sas7bdat" else ()
        if catalog := next(filter(Path.is_file, catalogs), None):
            formats = pyreadstat.read_sas7bcat(str(catalog), **how)[1].value_labels
            value_labels = {name: formats[own] for name, own in about.variable_to_label.items() if own in formats}
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError, OverflowError) as error:
        raise InputError(
            f"{path}: the {program} file cannot be read ({error}). If its text is not in the encoding that it "
            "states, name the right one with --encoding. Otherwise save it again, or as CSV."
        ) from error
    if (about.number_rows or 0) > most:
        raise limits.LimitError(
            f"{path}: a file of {program} is read whole, and this one passes the limit of {CELLS:,} cells. "
            "Save it as CSV or Parquet, which may have any length."
        )
    if not data:
        raise InputError(f"{path}: the table has no columns. PCA needs columns of numbers.")
    return Variables(
        {name: _cells(data.pop(name), value_labels.get(name, {})) for name in [*data]},
        {name: clean(label) for name, label in about.column_names_to_labels.items() if label and label.strip()},
        {
            name: {float(code): clean(label) for code, label in labels.items() if not isinstance(code, str)}
            for name, labels in value_labels.items()
        },
    )


def _cells(values: Any, labels: Mapping[Any, str]) -> Cells:
    if isinstance(
        next((value for value in values if value is not None and value == value), 0), int | float | np.number
    ):
        return from_floats(np.array(values, float))
    return strings(["" if value is None or value != value else str(labels.get(value, value)) for value in values])
