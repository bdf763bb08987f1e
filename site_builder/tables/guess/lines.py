"""Which lines to skip, and what to ask about those that may not be data."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace

import numpy as np

from site_builder.locales.deferred import gettext
from site_builder.tables.cells import fold, is_bare_number, spelling
from site_builder.tables.guess import totals, vocabulary
from site_builder.tables.guess.census import Census, FileCensus
from site_builder.tables.guess.ledger import MOST_SUSPECTS, Suspect, is_only_title, names_a_sum
from site_builder.tables.limits import LimitError
from site_builder.tables.options import ReadOptions
from site_builder.tables.schema import Check, Layout, Question, among
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import line_ranges, listing, option, quoted


def with_skips(sheets: Sequence[Sheet], layouts: Sequence[Layout], census: Census, named: Set[str]) -> Iterator[Layout]:
    """`census` must cover the whole table. The rows that are `named` are wanted, even if they are means."""
    table = np.sum([file.ledger.moments for file in census.files.values()], axis=0)
    numeric = {name for name, profile in census.profiles.items() if 2 * profile.numbers > census.rows}
    for index, layout in enumerate(layouts):
        if (file := census.files.get(index)) and file.ledger.suspects:
            lines = totals.statistic_lines(file.ledger, table) | totals.footnote_lines(file.ledger, numeric)
            lines -= {row.line for row in file.ledger.suspects if _is_named(row, named)}
            if len(file.ledger.suspects) > MOST_SUSPECTS < 2 * len(lines) and not layout.keep:
                raise LimitError(
                    f"{sheets[index].where}: over {MOST_SUSPECTS:,} lines hold subtotals, which is the limit. "
                    "Save the table without them."
                )
            found = tuple(range(line, line + 1) for line in sorted(lines) if not among(line, layout.keep))
            layout = replace(layout, skip=layout.skip + found)
        yield layout


def _is_named(row: Suspect, names: Set[str]) -> bool:
    return any(spelling(cell) in names and not is_bare_number(cell) for cell in (row.title, *row.footer.values()))


def line_doubts(
    sheet: Sheet, layout: Layout, file: FileCensus, trimmed: Set[str], prefix: str, options: ReadOptions
) -> Iterator[Question | Check]:
    """`trimmed` are the columns that a line may lack. `prefix` tells this file from a glob's others in an option."""
    width = len(layout.names)
    for cells, line in sorted(file.misfits.items(), key=lambda item: item[1]):
        place = f"{sheet.where}, line {line}"
        sizes = f"The row has {cells:,} cells, and the table has {width:,} columns"
        leave = f"To leave the line out, give {option('skip', f'{prefix}{line}')}."
        if cells > width:
            yield Question(place, "long_line", f"{sizes}. Put quotes around a value that holds the separator. {leave}")
        elif not options.short_lines and (" " in sheet.separator or not trimmed >= {*layout.names[cells:]}):
            fix = "Write NA for the gap, or give --short-lines pad if the last cells are the missing ones."
            yield Question(place, "short_line", f"{sizes}, so its values may have shifted. {fix} {leave}")
    hidden = [line for line in sheet.hidden_rows if line >= layout.start and not options.hidden]
    if hidden := [line for line in hidden if not among(line, layout.keep + layout.skip)]:
        text = f"Some rows are hidden or filtered out: {listing(line_ranges(hidden))}."
        yield Question(sheet.where, "hidden", f"{text} Give --hidden skip or --hidden keep.")
    suspects = [row for row in file.ledger.suspects if not among(row.line, layout.keep)]
    suspects = [row for row in suspects if not _is_named(row, {*options.supplementary_rows})]
    uses = Counter(fold(row.title) for row in suspects)
    for row in suspects:
        skip, keep = (option(flag, f"{prefix}{row.line}") for flag in ("skip", "keep"))
        # One taxon or analyte may well outweigh all the others.
        is_feature = not row.title and (options.samples_in == "columns" or options.pivot)
        if not is_feature and (not row.title or names_a_sum(row.title)) and totals.towers(row, file.ledger):
            text = f"Line {row.line} looks like a total, but the other rows do not add up to it. Give {skip} or {keep}."
            yield Question(sheet.where, "total", text)
        # SD may be a state and Max a person, anywhere but at the end.
        elif (
            is_only_title(row.title)
            and uses[fold(row.title)] == 1
            and (row.footer or len(row.title) > 3)
            and np.isfinite(row.values).any()
        ):
            yield Check(
                "total",
                gettext(
                    "Line {line} is named like a total or a mean, but the other rows do not give its numbers, "
                    "so it was analyzed. If it is no sample, give {option}.",
                    line=f"{prefix}{row.line}",
                    option=skip,
                ),
            )


def caption_doubts(layout: Layout, features: Sequence[str]) -> Iterator[Check]:
    """A row of short words below the header, which are no known units, may be a row of data."""
    words = [layout.captions[name] for name in features if layout.captions.get(name, name) not in name]
    line = min((line for line in layout.above if line > layout.header), default=0)
    if words and not any(len(word) > 12 or vocabulary.is_unit(word) for word in words) and not among(line, layout.skip):
        yield Check(
            "header",
            gettext(
                "Line {line} was skipped as part of the header. If it is data, give --keep {line}.", line=str(line)
            ),
        )


def unit_doubts(sheets: Sequence[Sheet], layouts: Sequence[Layout], features: Sequence[str]) -> Iterator[Question]:
    """Files whose rows of units differ."""
    captioned = [
        (sheet.where, layout.captions) for sheet, layout in zip(sheets, layouts, strict=True) if layout.captions
    ]
    for name in features if len(captioned) > 1 else ():
        units = {captions[name].strip("[]() "): where for where, captions in captioned if name in captions}
        if len(units) > 1 and any(vocabulary.is_unit(unit) or len(unit) <= 12 for unit in units):
            (unit, where), (other_unit, other) = [*units.items()][:2]
            text = f"The column {quoted(name)} is in {quoted(other_unit)} here, and in {quoted(unit)} in {where}."
            yield Question(other, "units", f"{text} Convert one of them, or give {option('ignore', name)}.")
