"""The stated limits on input. Each is checked before the memory that it protects is spent."""

from site_builder.errors import InputError

MEBIBYTE = 1 << 20

FEWEST_ROWS = 3
COLUMNS = 100_000
CELL_CHARACTERS = 131_072  # also the limit of the standard library's csv module
LINE_CHARACTERS = 16 * MEBIBYTE
GROUPS = 200
SUPPLEMENTARY_ROWS = 5000
WHOLE_CELLS = 50_000_000  # of a table that must be held in memory
IMPUTED_CELLS = 10_000_000
FEATURES_IN_ROWS = 1_000_000
LARGEST_NUMBER = 1e100  # sums of squares, and their squares, must stay finite
SUMMARY_CELLS = 50_000_000
SHEET_CELLS = 5_000_000
WORKBOOK_BYTES = 256 * MEBIBYTE  # unpacked
ROW_GROUP_BYTES = 2048 * MEBIBYTE
# Real tables shrink up to about 50 times under gzip.
EXPANSION = 200
EXPANSION_FREE_BYTES = 16 * MEBIBYTE


class LimitError(InputError):
    """No later row can take this back, so the rest of the table is not read."""


def check_summary(features: int, rows: int, where: str) -> None:
    """`rows` counts at most `features` of each group's."""
    if features * rows > SUMMARY_CELLS:
        raise LimitError(
            f"{where}: the table is both too wide and too long: its summary would pass the limit of "
            f"{SUMMARY_CELLS:,} numbers. Use fewer rows, fewer features (--features), or no groups (--label none)."
        )


def check_whole(cells: int, reason: str, where: str) -> None:
    """`reason` is the option that needs them all at once."""
    if cells > (most := WHOLE_CELLS):
        raise LimitError(
            f"{where}: {reason} needs the whole table in memory, and this one passes the limit of {most:,} cells. "
            "Use fewer rows or columns, or save the table so that it does not need that option."
        )


def check_imputed(cells: int, where: str) -> None:
    if cells > IMPUTED_CELLS:
        raise LimitError(
            f"{where}: --missing pca needs the whole table in memory, and this one passes its limit of "
            f"{IMPUTED_CELLS:,} cells. Use fewer features, as with --top, or --missing mean, which takes any length."
        )


def check_features(features: int, where: str) -> None:
    if features > FEATURES_IN_ROWS:
        raise LimitError(f"{where}: the table has {features:,} features, and the limit is {FEATURES_IN_ROWS:,}.")


def check_supplementary_rows(rows: int, where: str) -> None:
    if rows > SUPPLEMENTARY_ROWS:
        raise LimitError(
            f"{where}: --supplementary-rows and --project together pass the limit of {SUPPLEMENTARY_ROWS:,} rows, "
            "since each is drawn. Give fewer."
        )


def check_width(columns: int, where: str) -> None:
    if columns > COLUMNS:
        raise LimitError(
            f"{where}: the table has {columns:,} columns, and the limit is {COLUMNS:,}. "
            "Save it with fewer columns, or in long form for --pivot."
        )


def check_workbook(size: int, where: str) -> None:
    if size > WORKBOOK_BYTES:
        raise LimitError(
            f"{where}: the workbook unpacks to {size // MEBIBYTE:,} MiB, and the limit is "
            f"{WORKBOOK_BYTES // MEBIBYTE} MiB. Save the sheet as CSV, which may have any length."
        )


def check_sheet(height: int, width: int, where: str) -> None:
    if height * width > SHEET_CELLS:
        raise LimitError(
            f"{where}: a sheet spans {height:,} rows and {width:,} columns, and the limit is {SHEET_CELLS:,} "
            "cells. Delete stray cells far from the table, or save the sheet as CSV, which may have any length."
        )
