"""The options that decide how a table is read. Each is a flag, a `lesson.toml` key and a keyword at once."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct


def flag(text: str, metavar: str | tuple[str, ...] | None = None, **limits: Any) -> Meta:
    """Mark a key as one that the command line offers too, with its help text."""
    return Meta(description=text, extra={"metavar": metavar}, **limits)


class ReadOptions(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    label: Annotated[str | None, flag("the column that colors the points, or none", "COL")] = None
    features: Annotated[tuple[str, ...], flag("the columns to analyze (default: every measurement)", "COL")] = ()
    ignore: Annotated[tuple[str, ...], flag("columns to leave out", "COL")] = ()
    row_names: Annotated[str | None, flag("the column that names rows in the published page", "COL")] = None
    compare: Annotated[tuple[str, str] | None, flag("two groups of the label to compare", ("A", "B"))] = None
    missing: Annotated[Literal["drop", "mean"], flag("drop rows with a gap, or fill it with the mean")] = "drop"
    na: Annotated[tuple[str, ...], flag("more codes that mean a gap", "CODE")] = ()
    encoding: Annotated[str | None, flag("the text encoding, if not UTF-8, UTF-16 or Windows-1252", "NAME")] = None
    sheet: Annotated[str | None, flag("the workbook's sheet (default: the first with a table)", "NAME")] = None
    header: Annotated[int | None, flag("the line that names the columns, or 0 for none", "LINE")] = None
    decimal: Annotated[Literal["point", "comma"] | None, flag("the decimal mark, where 1,234 could mean either")] = None
    method: Annotated[Literal["svd", "correlation"], flag("how the components are computed")] = "svd"
    # Survey wordings, each from its lowest answer to its highest.
    answers: tuple[tuple[str, ...], ...] = ()
    # Height and width, where the features are an image's pixels, row by row. Constant pixels keep their place.
    image: tuple[int, int] | None = None
