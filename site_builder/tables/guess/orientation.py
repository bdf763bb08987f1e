"""Tables whose rows are not samples: those with their samples in columns, and those in long form."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, permutations
from pathlib import Path
from typing import get_args

from msgspec.structs import fields
from msgspec.structs import replace as with_options

from site_builder.tables.cells import filled, read_number
from site_builder.tables.guess.bookkeeping import is_index
from site_builder.tables.guess.columns import Column
from site_builder.tables.guess.files import instruments
from site_builder.tables.guess.vocabulary import is_cell, is_just, is_unit, mentions, words
from site_builder.tables.options import OTHER_TABLES, ReadOptions
from site_builder.tables.schema import Layout
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import option, quoted

MANY_ROWS = 200
# The IDs of Ensembl, RefSeq, Affymetrix, Illumina, UniProt, model organisms' genes, and taxa.
_ASSAYED = re.compile(
    r"ENS[A-Z]*[GTP][0-9]{6}|[NX][MRP]_[0-9]{6}|[0-9]+_([a-z]_)?at$|ILMN_[0-9]|cg[0-9]{8}$|(sp|tr)\||A0A[0-9A-Z]{7}"
    r"|([OQ]|P(?![0-9]{5}))[0-9][A-Z0-9]{3}[0-9]\b|AT[1-5CM]G[0-9]{5}|FBgn[0-9]|WBGene[0-9]|Y[A-P][LR][0-9]{3}[WC]"
    r"|(?i:z?otu|asv|gene)[ _]?[0-9]|[kd]__[A-Z]"
)
_TAXON = re.compile(r"(?i:z?otu|asv|tax)|[kd]__[A-Z]")
SHEET_NAME = re.compile(r"sample|meta|design|coldata|pheno|target|map|group|condition|annot", re.I)
SHEET_BYTES = 1 << 20
_TURN = "so the samples seem to be in columns."


def other_shapes(
    sheets: Sequence[Sheet], layout: Layout, columns: Mapping[str, Column], features: Sequence[Column], rows: int,
    options: ReadOptions,
) -> Iterator[tuple[str, ReadOptions]]:  # fmt: skip
    """The evidence that rows are not samples, and the likely options. The table's size alone is never evidence."""
    sheet, (first, *others) = sheets[0], columns.values()
    if others and first.is_whole and is_index(first.name, layout.names, layout.has_index) and others[0].kind == "text":
        first = others[0]  # pandas and R number the rows
    turned = partial(_turned, sheets, first, features, options)
    kind = instruments.amounts(layout.names)[0]
    if len(sheets) > 1 and (kind in instruments.ESTIMATES or _list_the_same(sheets, layout, first)):
        yield "Each file seems to hold one sample, with a feature on each line.", turned()
    numeric = [at for at, name in enumerate(layout.names) if at and name in columns and columns[name].kind == "numbers"]
    for line, row in islice(sheet.records(), len(layout.above) + 1) if layout.header else ():
        cells = filled([row[at] for at in numeric if at < len(row)])
        if (
            line != layout.header
            and len(cells) >= max(4, len(numeric) - 1)
            and _are_groups(row[0], cells, layout, line)
        ):
            yield f"Line {line} gives a group for each column, {_TURN}", turned()
    if _names_what_is_assayed(first, rows):
        yield f"The column {quoted(first.name)} names a gene, probe, protein or taxon on each row, {_TURN}", turned()
    if summaries := instruments.summary_rows(cells := [*first.cells]):
        yield f"The line {quoted(cells[summaries[0]])} counts reads of no gene, {_TURN}", turned()
    if kind in ("LFQ intensity", "Peak area") and first.name.endswith(("ID", "IDs")):
        yield f"There is a column of {quoted(kind)} for each sample, {_TURN}", turned()
    if pivot := _long_form([*columns.values()], features, rows):
        sample, feature = map(quoted, pivot[:2])
        text = f"The table seems to be in long form, with one line for each {sample} and {feature}."
        yield text, with_options(options, pivot=pivot)


def _list_the_same(sheets: Sequence[Sheet], layout: Layout, first: Column) -> bool:
    """Whether the files give a number for each of the same features, as HTSeq's do, or are STAR's."""
    one, other = ([row[:1] for _, row in islice(sheet.records(), layout.start + 4)][-4:] for sheet in sheets[:2])
    if first.kind == "numbers":  # two columns of numbers may be a table of two features
        return len(layout.names) == 2 and one == other and mentions(first.name, "axes")
    is_list = len(layout.names) == 2 and one == other and len({*map(tuple, one)}) == 4
    return is_list or bool(instruments.summary_rows([*first.cells]))


def _turned(sheets: Sequence[Sheet], first: Column, features: Sequence[Column], options: ReadOptions) -> ReadOptions:
    """With the transform that the numbers call for, and a sample sheet that lies beside the file."""
    kind, amounts = instruments.amounts([column.name for column in features])
    columns = [column for column in features if column.name in amounts] or features[len(features) // 2 :]
    likely: dict[str, object] = {"samples_in": "columns"}
    sheet, are_reads = sheets[0], bool(instruments.summary_rows([*first.cells]))
    if "N_unmapped" in first.cells and len(features) == 3:  # STAR counts both strands, and then each
        likely["samples"] = (features[0].name,)
    if (are_reads or kind in instruments.ESTIMATES) and not options.transform:
        likely |= {"transform": "counts", "estimated_counts": not are_reads}
    elif columns and not options.transform:
        low, high = min(column.profile.low for column in columns), max(column.profile.high for column in columns)
        is_whole, said = all(column.is_whole for column in columns), [first.name.strip("#"), *islice(first.cells, 1)]
        if low >= 0 and (kind or (high > 1e4 and (low > 0 or not is_whole) and not mentions(first.name, "genes"))):
            likely |= {"transform": "log"} | ({} if low else {"na": (*options.na, "0"), "missing": "pca"})
        elif low >= 0 and any(map(_TAXON.match, said)):
            likely["transform"] = "hellinger"
        elif low >= 0 and high > 50 and _names_what_is_assayed(first, first.filled):
            likely["transform"] = "counts" if is_whole else "log1p"
    if options.sample_sheet is None and sheet.path.name and columns:
        samples = instruments.sample_names([columns[0].name, columns[-1].name])
        folders = [Path(sheet.path).parent]
        if len(sheets) > 1 and (are_reads or len(columns) == 1):  # each file is a sample, often in a folder of such
            samples = instruments.file_samples([one.path for one in sheets])
            folders = [*Path(sheet.path).parents[:3]]
        found = (path for folder in folders for path in _sheets_in(folder, samples) if path.name != sheet.path.name)
        likely["sample_sheet"] = next(found, None)
    return with_options(options, **likely)


def _sheets_in(folder: Path, samples: Sequence[str]) -> Iterator[Path]:
    """The files that are named like a sample sheet, and mention these samples."""
    for path in sorted(path for path in folder.glob("*") if SHEET_NAME.search(path.name))[:50]:
        with suppress(OSError):
            if path.is_file() and path.stat().st_size < SHEET_BYTES:
                lines = path.read_bytes().splitlines()[1:]
                if all(any(sample.encode() in line for line in lines) for sample in samples):
                    yield path


def likely_command(source: Sheet | str, options: ReadOptions) -> str:
    """A sentence that ends in the whole command: for a file or a glob, and otherwise in Python."""
    given = {
        field.name: value
        for field in fields(options)
        if any(getattr(part, "extra", None) for part in get_args(field.type))
        and (value := getattr(options, field.name)) is not field.default
        and (field.name in OTHER_TABLES or value != field.default)
    }
    if isinstance(source, Sheet) and not source.path.name:
        keywords = (f"{key}={'…' if hasattr(value, 'shape') else repr(value)}" for key, value in given.items())
        return f"The likely call is:\n  explain(data, {', '.join(keywords)})"
    flags = (
        f"--{key.replace('_', '-')}"
        if value is True
        else option(key.replace("_", "-"), *map(str, value if isinstance(value, tuple) else [value]))
        for key, value in given.items()
    )
    file = shlex.quote(source if isinstance(source, str) else str(source.path))
    return f"The likely command is:\n  pca-explainer build {file} {' '.join(flags)}"


def _are_groups(title: str, cells: Sequence[str], layout: Layout, line: int) -> bool:
    """A few words or codes, each of them several times. Above the header, they may only group the features."""
    if not 1 < len(set(cells)) <= len(cells) / 2 or not title.strip():
        return False
    if is_just(title, "classes", "groupings"):
        return line > layout.header or not any(name.startswith(f"{cells[0]} ") for name in layout.names)
    values = (read_number(cell) or is_unit(cell) or is_cell(cell, "undetected", "statistics") for cell in cells)
    return line > layout.header and not any(values) and all(any(map(str.isalpha, cell)) for cell in cells)


def _names_what_is_assayed(first: Column, rows: int) -> bool:
    if first.kind == "numbers":  # Entrez numbers, unlike the grams of protein in a few foods
        distinct = first.is_whole and rows >= MANY_ROWS and first.variety >= min(rows, 1000)
    else:
        distinct = first.kind != "answers" and (first.is_crowded or first.variety > 0.8 * rows)
    # "Gene symbol" and "Protein IDs" do, and "Protein source" does not.
    last = re.sub("s$", "", "".join(words(first.name)[-1:]))
    by_header = mentions(first.name, "assayed", *["maybe_assayed"] * (rows >= MANY_ROWS))
    by_header &= mentions(last, "assayed", "maybe_assayed", "ids", "names", "classes") or last == "accession"
    ids = (bool(_ASSAYED.match(cell.strip())) for cell in first.cells)
    return distinct and (by_header or 2 * sum(ids) > max(len(first.cells), 1))


def _long_form(columns: Sequence[Column], features: Sequence[Column], rows: int) -> tuple[str, str, str] | None:
    """The columns of samples, of features, and of every feature's values."""
    named = [column for column in features if len(features) <= 5 and is_just(column.name, "values")]
    if not named and len(features) != 1:
        return None
    value = (named or features)[0]
    keys = [column for column in columns[:20] if column is not value and (column.kind != "numbers" or column.is_whole)]
    found = []
    for sample, feature in permutations([key for key in keys if key.is_crowded or 1 < key.variety <= rows / 2], 2):
        is_named = mentions(feature.name, "variables", "assayed")
        fills_grid = min(sample.variety, feature.variety) > 2 and rows <= sample.variety * feature.variety <= 1.1 * rows
        alone = (
            len(features) == 1 and fills_grid and (sample.kind == "text" or mentions(sample.name, "ids", "counters"))
        )
        is_axis = alone and feature not in features and mentions(feature.name, "calendar", "times", "axes")
        if (feature.kind == "text" and (is_named or alone)) or is_axis:
            found.append((is_named, fills_grid, sample.variety, sample.name, feature.name))
    return (*max(found)[3:], value.name) if found else None
