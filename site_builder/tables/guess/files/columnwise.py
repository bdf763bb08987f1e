"""The first lines of a table whose samples are in columns: which columns are samples, and which lines are groups."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import accumulate, takewhile

import numpy as np
from msgspec.structs import replace as with_options

from site_builder.errors import InputError, suggest
from site_builder.tables.arrays import as_text
from site_builder.tables.cells import Row, clean, filled
from site_builder.tables.guess.bookkeeping import is_index
from site_builder.tables.guess.files import instruments
from site_builder.tables.guess.files.layout import TOP_ROWS, find_layout, own_lines
from site_builder.tables.guess.files.titles import GAP, WORD, Grid, kinds_of, rough_value
from site_builder.tables.guess.ledger import is_only_title
from site_builder.tables.guess.vocabulary import entries, is_just, mentions, words
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.values import data_rows
from site_builder.tables.schema import Layout, among
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import quoted

HEAD_CELLS = 20_000
FEWEST_HEAD_ROWS = 40
FEWEST_IN_ORDER = 10  # numbers, to show that a first column holds wavelengths or the like

GroupRows = Mapping[int, tuple[str, Sequence[str]]]  # by line: its title, and its cell for each sample


@dataclass(frozen=True)
class Columnwise:
    layout: Layout
    samples: Sequence[str]
    group_rows: GroupRows
    corner: str | None  # the header's word for a sample
    family: str | None  # the kind of column that the samples are, where a program writes several
    names: str | None  # the column that names the features
    symbols: str | None  # the one that gives them better names to show
    captions: str | None
    flags: Sequence[str]  # those that mark a feature as none
    annotations: Sequence[str]  # the others that describe the features
    unused: Sequence[str]  # samples that were not chosen, and whatever else may have a sample's name


def find_columnwise(
    sheet: Sheet, options: ReadOptions, outside: Set[str], is_listed: Callable[[str], bool]
) -> Columnwise:
    """The options name the `outside` rows as no features. `is_listed` tells the names that a sample sheet has."""
    layout = find_layout(sheet, with_options(options, header=_header(sheet, options)))
    layout = replace(layout, captions={}, trials={})
    chunk = next(sheet.chunks(layout.names, layout.start), None)
    if not chunk or not len(block := data_rows(chunk.parse(), layout, 0)):
        raise InputError(f"{sheet.where}: the table has no lines below its header. Give it one for each feature.")
    block = block.take(np.arange(min(len(block), TOP_ROWS, max(HEAD_CELLS // len(layout.names), FEWEST_HEAD_ROWS))))
    cells = np.array([*map(as_text, block.columns.values())], object).T
    kinds, columns = kinds_of(cells, options), dict(zip(layout.names, range(len(layout.names)), strict=True))

    # Rows of groups lie at the top, and those of a small table may be half of it.
    is_word, is_value = kinds == WORD, (kinds != WORD) & (kinds != GAP)
    rich = 2 * is_value.sum(axis=1) >= is_value.sum(axis=1).max()
    texts = [name for name, at in columns.items() if 2 * is_word[rich, at].sum() > (kinds[rich, at] != GAP).sum()]
    naming = _naming_column(sheet, layout, dict(zip(layout.names, cells[rich].T, strict=True)), texts, options)
    short = dict(zip(layout.names, instruments.sample_names(layout.names), strict=True))
    described = [name for name in layout.names if name in texts or _describes_features(name, layout)]
    described = [name for name in described if name == naming or not is_listed(short[name])]
    family, samples = instruments.amounts([name for name in layout.names if name != naming])
    if options.samples:
        family, samples = None, [*_chosen(options.samples, short, naming, sheet.where)]
    samples = samples or [name for name in layout.names if name not in (naming, *described)]
    ignored = {*map(clean, options.ignore), *(() if options.samples else sheet.hidden(layout.names))}
    samples = [name for name in samples if ignored.isdisjoint([name, short[name]])]
    if not samples:
        raise InputError(
            f"{sheet.where}: no column of numbers is left to be a sample. Name the samples' columns with --samples."
        )

    at = [columns[name] for name in samples]
    titles = [clean(row[columns[naming]] if naming else "") for row in cells]
    grouped = _group_rows(titles, cells[:, at], kinds[:, at], outside, {*map(clean, options.features)})
    rows = {int(block.lines[row]): (titles[row], cells[row, at].tolist()) for row in grouped}
    rows = {line: row for line, row in rows.items() if not among(line, layout.keep)}
    rest = [name for name in layout.names if name not in (naming, *samples) and name not in ignored]
    symbols, captions = (
        _headed([name for name in rest if name in texts], kind) for kind in ("symbols", "descriptions")
    )
    flags = [*filter(instruments.FLAGS.fullmatch, rest)]
    annotations = [
        name for name in rest if name in described and not family and name not in (symbols, captions, *flags)
    ]
    return Columnwise(
        layout,
        samples,
        {**_above(layout, at), **rows},
        corner=layout.names[0] if is_just(layout.names[0], "sampled") else None,
        family=family,
        names=naming,
        symbols=None if options.feature_names else symbols,
        captions=captions,
        flags=flags,
        annotations=[name for name in annotations if not name.startswith("#")],
        unused=[
            name for name in layout.names if name not in (naming, *samples, *annotations, symbols, captions, *flags)
        ],
    )


def _header(sheet: Sheet, options: ReadOptions) -> int | None:
    """Above the numbers, the line in which the most cells differ: rows of groups repeat themselves."""
    if sheet.header is not None or options.header is not None:
        return options.header
    usual, skip = find_layout(sheet, options), own_lines(options.skip, sheet)
    top = {line: row for line, row in usual.above.items() if not among(line, skip)}
    if usual.header:
        return max(top, key=lambda line: (len({*filled(top[line][1:])}), _is_corner(top[line][0]), -line))
    # Samples may be numbered.
    line, row = next(((line, row) for line, row in sheet.records() if line >= usual.start), (0, ["0"]))
    return line if not row[0].strip() or (_is_corner(row[0]) and not re.search("[0-9]", row[0])) else 0


def _is_corner(cell: str) -> bool:
    return not cell.startswith("!") and mentions(
        cell, "assayed", "maybe_assayed", "ids", "variables", "sampled", "axes"
    )


def _key(name: str) -> str:
    """ "row m/z" is mz, and "Gene start (bp)" is start."""
    return "".join(word for word in words(re.sub(r"[(\[].*[)\]]", "", name)) if word not in entries("annotating"))


def _describes_features(name: str, layout: Layout) -> bool:
    if is_index(name, layout.names, layout.has_index) or instruments.FLAGS.fullmatch(name):
        return True
    is_plain = not re.search("[0-9]", re.sub("(?i)log(2|10)", "", name))
    return is_plain and (_key(name) in entries("annotations", "symbols", "descriptions", "axes") or is_only_title(name))


def _headed(names: Sequence[str], kind: str) -> str | None:
    return next((name for name in names if "".join(words(name)) in entries(kind)), None)


def _naming_column(
    sheet: Sheet, layout: Layout, cells: Mapping[str, Row], texts: Sequence[str], options: ReadOptions
) -> str | None:
    if options.feature_names:
        if (name := clean(options.feature_names)) not in cells:
            fix = suggest(name, cells)
            raise InputError(f"{sheet.where}: there is no column {quoted(name)} for --feature-names. {fix}")
        return name
    first = layout.names[0]
    distinct = [name for name in texts if len({*filled(cells[name])}) > 0.8 * len(cells[name])]
    steps = np.diff([*map(rough_value, cells[first])])
    counts_rows = is_index(first, layout.names, layout.has_index) and (steps > 0).all()
    if first in texts or (counts_rows and layout.names[1] in distinct):
        return next((name for name in layout.names[:10] if name in distinct), first)
    in_order = len(steps) >= FEWEST_IN_ORDER and ((steps > 0).all() or (steps < 0).all())
    is_named = _describes_features(first, layout) or (_is_corner(first) and not re.search("[0-9]", first))
    return first if in_order or is_named else next(iter(distinct), None)


def _chosen(patterns: Sequence[str], short: Mapping[str, str], naming: str | None, where: str) -> Iterator[str]:
    def fits(name: str, pattern: str) -> bool:
        return any(own == pattern or fnmatchcase(own, pattern.replace("[", "[[]")) for own in (name, short[name]))

    for pattern in (pattern for pattern in patterns if not any(fits(name, pattern) for name in short)):
        raise InputError(f"{where}: no column fits {quoted(pattern)} of --samples. {suggest(pattern, short)}")
    return (name for name in short if name != naming and any(fits(name, pattern) for pattern in patterns))


def is_row_of_words(cells: Row, options: ReadOptions) -> bool:
    grid = np.array([cells], object)
    return _is_words(grid[0], kinds_of(grid, options)[0], "")


def _is_words(cells: Grid, kinds: Grid, usual: str) -> bool:
    """Or a few things such as 24h and "high", where the other rows hold nothing like them."""
    known, odd = kinds != GAP, ~np.isin(kinds, [GAP, "", usual])
    few = 2 * len({*cells[odd]}) <= max(known.sum(), 4)
    return bool(2 * (odd if few else kinds == WORD).sum() > known.sum() and known.sum() > 1)


def _group_rows(titles: Sequence[str], cells: Grid, kinds: Grid, outside: Set[str], wanted: Set[str]) -> list[int]:
    """Rows of words, codes under a title such as "class", and the rows of numbers that stand above a row of words."""
    common = Counter(kind for kind in kinds[len(kinds) // 2 :].flat if kind not in (GAP, WORD)).most_common(1)
    usual = str(common[0][0]) if common else ""
    worded = [row for row in range(len(cells)) if _is_words(cells[row], kinds[row], usual)]
    # One word alone may be a stray, unless it stands above every number.
    top = takewhile(lambda row: {*kinds[row]} <= {WORD, GAP}, range(len(cells) - 1))
    worded = sorted({*worded, *(row for row in top if WORD in kinds[row])})

    def is_codes(row: int) -> bool:
        own = cells[row, kinds[row] != GAP]
        return len({*own}) <= max(len(own) / 2, 2) and all(rough_value(cell) % 1 == 0 for cell in own)

    coded = [row for row, title in enumerate(titles) if is_just(title, "classes", "groupings") and is_codes(row)]
    last = max((row for row in worded if 2 * (row - worded.index(row)) < len(cells) - len(worded)), default=0)
    rows = {*worded, *range(last), *coded, *(row for row, title in enumerate(titles) if title in outside)}
    return [row for row in sorted(rows) if titles[row] not in wanted]


def _above(layout: Layout, at: Sequence[int]) -> GroupRows:
    """Groups above the samples' names, where a merged cell fills only its first column; and a header of groups."""
    found = {}
    for line, row in layout.above.items():
        row = ("", *row) if layout.has_index and len(row) == len(layout.names) - 1 else row
        cells = [row[column] if column < len(row) else "" for column in at]
        if line == layout.header:
            if 1 < len({*cells}) <= len(cells) / 2:
                found[line] = "group", cells
        elif line < layout.header and cells[0].strip() and len(filled(cells)) > 1 and not among(line, layout.skip):
            is_merged = len({*filled(cells)}) == len(filled(cells)) <= len(cells) / 2
            spread: Iterator[str] = accumulate(cells, lambda left, cell: cell.strip() or left)
            found[line] = clean(row[0]) if at[0] else "", [*spread] if is_merged else cells
    return found
