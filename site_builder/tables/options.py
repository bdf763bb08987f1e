"""The options that decide how a table is read. Each is a flag, a `lesson.toml` key and a keyword at once."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from site_builder.pca.transforms import Transform
from site_builder.tables.cells import fold

Separator = Literal["comma", "semicolon", "tab", "pipe", "space", "spaces"]
# A run of spaces is one separator. "spaces" takes two or more, so that names may hold single ones.
SEPARATORS: dict[Separator, str] = {
    "tab": "\t", "semicolon": ";", "pipe": "|", "comma": ",", "space": " ", "spaces": "  ",
}  # fmt: skip
MARKS = {"point": ".", "comma": ","}
Names = tuple[str, ...]
Top = Annotated[int, Meta(ge=1)]
# The options that hold another table: a path, or from Python a data frame or an array.
OTHER_TABLES = ("sample_sheet", "project")
Missing = Literal["drop", "mean", "pca", "zero", "drop-features"]
TOP_COUNTS = 500  # as DESeq2's plotPCA keeps
Lines = tuple[Annotated[str, Meta(pattern=r"^(.+:)?[0-9]+(-[0-9]+)?$")], ...]


def flag(text: str, metavar: str | tuple[str, ...] | None = None, **limits: Any) -> Meta:
    """Mark a key as one that the command line offers too, with its help text."""
    return Meta(description=text, extra={"metavar": metavar}, **limits)


class ReadOptions(Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    label: Annotated[str | None, flag("the column that colors the points, or none", "COL")] = None
    features: Annotated[tuple[str, ...], flag("the columns to analyze (default: every measurement)", "COL")] = ()
    ignore: Annotated[tuple[str, ...], flag("columns to leave out", "COL")] = ()
    row_names: Annotated[str | None, flag("the column that names rows in the published page, or none", "COL")] = None
    supplementary: Annotated[Names, flag("columns to show against the components, outside the PCA", "COL")] = ()
    as_groups: Annotated[Names, flag("supplementary columns whose numbers are codes for groups", "COL")] = ()
    as_numbers: Annotated[Names, flag("supplementary columns whose numbers only look like codes", "COL")] = ()
    supplementary_rows: Annotated[Names, flag("rows to place on the map, outside the PCA: 7, 38-41, names", "ROW")] = ()
    project: Annotated[Any, flag("another table, whose rows are placed on the map", "FILE")] = None
    compare: Annotated[tuple[str, str] | None, flag("two groups of the label to compare", ("A", "B"))] = None
    no_rows: Annotated[bool, flag("publish only aggregates: no row's values reach the output")] = False
    missing: Annotated[
        Missing, flag("drop rows with a gap, fill it from the mean, a PCA or 0, or drop its feature")
    ] = "drop"
    na: Annotated[tuple[str, ...], flag("more codes that mean a gap", "CODE")] = ()
    real: Annotated[tuple[str, ...], flag("cells that look like a gap or its code, and are values", "CODE")] = ()
    censored: Annotated[Literal["half"] | None, flag("read <0.05 as half of that limit")] = None
    decimal: Annotated[Literal["point", "comma"] | None, flag("the decimal mark, where 1,234 could mean either")] = None
    suffixes: Annotated[Literal["multiply", "drop"] | None, flag("what K, M and B after a number do")] = None
    spellings: Annotated[Literal["merge", "keep"] | None, flag("what to do with groups that differ in case")] = None
    encoding: Annotated[str | None, flag("the text encoding, if not UTF-8, UTF-16 or Windows-1252", "NAME")] = None
    separator: Annotated[Separator | None, flag("what stands between the cells of a text file")] = None
    sheet: Annotated[str | None, flag("the workbook's sheet (default: the first with a table)", "NAME")] = None
    hidden: Annotated[Literal["keep", "skip"] | None, flag("what to do with a workbook's hidden rows")] = None
    header: Annotated[int | None, flag("the line that names the columns, or 0 for none", "LINE")] = None
    skip: Annotated[Lines, flag("lines that are not data, such as 52, 2-4 or b.csv:7", "LINE")] = ()
    keep: Annotated[Lines, flag("lines that are data, whatever they look like", "LINE")] = ()
    short_lines: Annotated[Literal["pad"] | None, flag("take the cells that a line lacks to be its last")] = None
    samples_in: Annotated[Literal["rows", "columns"] | None, flag("whether each row or each column is a sample")] = None
    samples: Annotated[Names, flag("with samples in columns, those that are samples; * is any text", "COL")] = ()
    feature_names: Annotated[str | None, flag("with samples in columns, the one that names features", "COL")] = None
    sample_sheet: Annotated[Any, flag("a table with one row for each sample, joined by name", "FILE")] = None
    pivot: Annotated[tuple[str, str, str] | None, flag("a long table's columns", ("ROW", "FEATURE", "VALUE"))] = None
    transform: Annotated[Transform | None, flag("what to do to the numbers before the PCA")] = None
    estimated_counts: Annotated[bool, flag("let --transform counts take fractions, as Salmon and RSEM give")] = False
    top: Annotated[Top | None, flag("keep the features that vary most (default: 500 of counts, else all)", "N")] = None
    method: Annotated[Literal["svd", "correlation"], flag("how the components are computed")] = "svd"
    # Survey wordings, each from its lowest answer to its highest.
    answers: tuple[tuple[str, ...], ...] = ()
    # Height and width, where the features are an image's pixels, row by row. Constant pixels keep their place.
    image: tuple[int, int] | None = None
    # A line on each feature, such as a question's full wording.
    captions: dict[str, str] = {}
    # The lesson folder's format. Format 1 left more to guesses, and its folders must still build.
    version: Literal[1, 2] = 2

    @property
    def most_features(self) -> int | None:
        return self.top or (TOP_COUNTS if self.transform == "counts" and not self.image else None)

    @property
    def gap_codes(self) -> frozenset[str]:
        return frozenset(map(fold, self.na))
