"""The stated limits on input. Each is checked before the memory that it protects is spent."""

from site_builder.errors import InputError

MEBIBYTE = 1 << 20

COLUMNS = 100_000
CELL_CHARACTERS = 131_072  # also the limit of the standard library's csv module
LINE_CHARACTERS = 16 * MEBIBYTE
GROUPS = 200
LARGEST_NUMBER = 1e100  # sums of squares, and their squares, must stay finite
SUMMARY_CELLS = 50_000_000
SHEET_CELLS = 5_000_000
WORKBOOK_BYTES = 256 * MEBIBYTE  # unpacked
ROW_GROUP_BYTES = 2048 * MEBIBYTE
# Real tables shrink up to about 50 times under gzip.
EXPANSION = 200
EXPANSION_FREE_BYTES = 16 * MEBIBYTE


def check_width(columns: int, where: str) -> None:
    if columns > COLUMNS:
        raise InputError(
            f"{where}: the table has {columns:,} columns, and the limit is {COLUMNS:,}. "
            "Save it with fewer columns, or transpose it if each column is a sample."
        )
