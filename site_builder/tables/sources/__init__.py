"""Bytes to cells, and nothing else."""

import glob
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any, Literal, TypeAlias

import numpy as np

from site_builder.errors import InputError, suggest
from site_builder.files import printable
from site_builder.tables.cells import natural_order
from site_builder.tables.sources.statistical import FORMATS

Source: TypeAlias = Any  # a Path, which may be a glob; a data frame; or a NumPy array

_OTHER_FORMATS = "rds rda rdata mat npy npz h5 arff xlsb json jsonl xml html pdf docx numbers png jpg"
_ARCHIVES = "zip bz2 xz"


def as_source(given: Any) -> Source:
    return Path(given).expanduser() if isinstance(given, str | PathLike) else given


def source_name(source: Source) -> str:
    if isinstance(source, Path):
        return printable(source.name)
    return "array" if isinstance(source, np.ndarray) else "DataFrame"


def table_files(source: Path) -> list[Path]:
    """The file, or those that match a glob, in natural order."""
    if source.is_dir():
        raise InputError(f'{source}: this is a folder. Give a table in it, or a quoted glob such as "{source}/*.csv".')
    if source.exists():
        return [source]
    if not any(character in str(source) for character in "*?["):
        beside = get_close_matches(source.name, {path.name for path in source.parent.glob("*")} - {source.name})
        raise InputError(
            f"{source}: there is no such file. {suggest(source.name, beside) if beside else 'Check the path.'}"
        )
    matches = sorted(glob.glob(str(source), recursive=True), key=natural_order)  # noqa: PTH207 (the pattern may be absolute)
    # Excel keeps a lock file beside each open workbook.
    paths = [path for path in map(Path, matches) if path.is_file() and not path.name.startswith("~$")]
    if not paths:
        raise InputError(f"{source}: no file matches this pattern. Check the folder and the extension.")
    return paths


def file_format(path: Path) -> Literal["workbook", "parquet", "statistical", "gzip", "text"]:
    if path.suffix.lower()[1:] in f"{_OTHER_FORMATS} {_ARCHIVES}".split():
        raise InputError(f"{path}: {path.suffix} files cannot be read. Save the table as CSV, .xlsx or Parquet.")
    if not path.is_file():
        raise InputError(f"{path}: a pipe or device cannot be read twice. Save the table to a file.")
    try:
        with path.open("rb") as file:
            signature = file.read(4)
    except OSError as error:
        raise InputError(f"{path}: the file cannot be opened ({error.strerror}). Check its permissions.") from error
    if path.suffix.lower() in FORMATS:
        return "statistical"
    if signature in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
        return "workbook"
    if signature == b"PAR1" and path.suffix.lower() not in (".csv", ".tsv", ".txt"):
        return "parquet"
    return "gzip" if signature.startswith(b"\x1f\x8b") else "text"
