"""Open a path, a glob, a DataFrame or an array as tables with the same columns."""

import glob
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Union

import numpy as np
from numpy.typing import NDArray

from site_builder.errors import InputError, suggest
from site_builder.tables.blocks import Heading, Table
from site_builder.tables.cells import natural_order
from site_builder.tables.frames import open_array, open_frame, open_parquet
from site_builder.tables.matrix import Matrix
from site_builder.tables.options import ReadOptions
from site_builder.tables.text import open_text
from site_builder.tables.wording import quoted

if TYPE_CHECKING:
    from pandas import DataFrame

Source: TypeAlias = Union[Path, "DataFrame", NDArray[Any]]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_OTHER_FORMATS = {
    ".sav",
    ".dta",
    ".sas7bdat",
    ".rds",
    ".rda",
    ".rdata",
    ".mat",
    ".npy",
    ".npz",
    ".h5",
    ".arff",
    ".xlsb",
}
_OTHER_FORMATS |= {
    ".json",
    ".jsonl",
    ".xml",
    ".html",
    ".pdf",
    ".docx",
    ".numbers",
    ".png",
    ".jpg",
    ".zip",
    ".bz2",
    ".xz",
}


def source_name(source: Source) -> str:
    return source.name if isinstance(source, Path) else "array" if isinstance(source, np.ndarray) else "DataFrame"


def place_of(source: Source, tables: Sequence[Table]) -> str:
    return str(source) if isinstance(source, Path) and len(tables) > 1 else tables[0].heading.where


def open_source(source: Source, options: ReadOptions) -> Sequence[Table] | Matrix:
    if isinstance(source, Path):
        opened = [_open_file(path, options) for path in _paths(source)]
    elif isinstance(source, np.ndarray):
        opened = [open_array(source)]
    elif hasattr(source, "iloc") and source.ndim == 2:
        opened = [open_frame(source)]
    else:
        raise InputError(f"A {type(source).__name__} is not a table. Give a path, a DataFrame or a NumPy array.")
    tables = []
    for table in opened:
        if not isinstance(table, Matrix):
            tables.append(table)
        elif len(opened) == 1:
            return table
        else:
            raise InputError(f"{table.where}: this is a {table.kind} matrix, which has no rows to join. Give it alone.")
    for table in tables[1:]:
        _require_columns(table.heading, tables[0].heading, options)
        _require_columns(tables[0].heading, table.heading, options)
    return tables


def _paths(source: Path) -> list[Path]:
    if source.is_dir():
        raise InputError(f'{source}: this is a folder. Give a table in it, or a quoted glob such as "{source}/*.csv".')
    if source.exists():
        return [source]
    if not any(character in str(source) for character in "*?["):
        beside = get_close_matches(source.name, [path.name for path in source.parent.glob("*")])
        raise InputError(
            f"{source}: there is no such file. {suggest(source.name, beside) if beside else 'Check the path.'}"
        )
    matches = sorted(glob.glob(str(source), recursive=True), key=natural_order)  # noqa: PTH207 (the pattern may be absolute)
    # Excel keeps a lock file beside each open workbook.
    paths = [path for path in map(Path, matches) if path.is_file() and not path.name.startswith("~$")]
    if not paths:
        raise InputError(f"{source}: no file matches this pattern. Check the folder and the extension.")
    return paths


def _open_file(path: Path, options: ReadOptions) -> Table | Matrix:
    if path.suffix.lower() in _OTHER_FORMATS:
        raise InputError(f"{path}: {path.suffix} files cannot be read. Save the table as CSV, .xlsx or Parquet.")
    if not path.is_file():
        raise InputError(f"{path}: a pipe or device cannot be read twice. Save the table to a file.")
    try:
        with path.open("rb") as file:
            signature = file.read(4)
    except OSError as error:
        raise InputError(f"{path}: the file cannot be opened ({error.strerror}). Check its permissions.") from error
    if signature in _WORKBOOKS:
        from site_builder.tables.workbook import open_workbook

        return open_workbook(path, options)
    if options.sheet is not None:
        raise InputError(f"{path}: only a workbook has sheets. Leave out --sheet.")
    if signature == b"PAR1" and path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        return open_parquet(path)
    return open_text(path, signature.startswith(b"\x1f\x8b"), options)


def _require_columns(heading: Heading, other: Heading, options: ReadOptions) -> None:
    for name in other.names if heading.names != other.names else ():
        unused = name in options.ignore or (
            options.features and name not in (*options.features, options.label, options.row_names)
        )
        if not unused and name not in heading.names:
            raise InputError(
                f"{heading.where}: it lacks the column {quoted(name)}, which {other.where} has. "
                "Give every file the same columns, or leave that one out with --ignore."
            )
