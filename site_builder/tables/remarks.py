"""What there is to say of a table once it has been read."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from site_builder.locales import Message
from site_builder.locales.deferred import gettext, listing, ngettext
from site_builder.pca import Summary
from site_builder.tables.dataset import Rows
from site_builder.tables.options import ReadOptions
from site_builder.tables.schema import FEWEST_TO_HIDE, Check, Schema
from site_builder.tables.sources.blocks import Sheet, line_prefix
from site_builder.tables.wording import cited, line_ranges, option

FEWEST_RISING = 10


def gap_note(gaps: Counter[str], dropped: int, rows: int) -> Message:
    columns = listing([gettext("{column} ({gaps})", column=cited(name), gaps=n) for name, n in gaps.most_common()], 3)
    if dropped:
        return ngettext(
            "Dropped {count} of {rows} rows for gaps in {columns}; --missing mean keeps it.",
            "Dropped {count} of {rows} rows for gaps in {columns}; --missing mean keeps them.",
            dropped, rows=rows, columns=columns,
        )  # fmt: skip
    return ngettext(
        "Filled {count} gap with the column's mean, in {columns}.",
        "Filled {count} gaps with the column's mean, in {columns}.",
        gaps.total(), columns=columns,
    )  # fmt: skip


def file_notes(
    sheets: Sequence[Sheet], schema: Schema, skipped: Sequence[tuple[int, int]], options: ReadOptions
) -> Iterator[Message]:
    if len(sheets) > 1:
        yield ngettext("Read {count} file as one table.", "Read {count} files as one table.", len(sheets))
    yield from dict.fromkeys(note for sheet in sheets for note in sheet.notes)
    if sheets[0].header is None and not schema.layouts[0].header and options.header is None:
        yield gettext("The table has no header, so its columns are named by position; --header LINE changes that.")
    by_file: dict[str, list[int]] = {}
    for file, line in skipped:
        by_file.setdefault(line_prefix(sheets, file), []).append(line)
    if lines := [prefix + span for prefix, own in by_file.items() for span in line_ranges(own)]:
        yield ngettext(
            "Skipped line {lines} as a title, units, a total or the like. --keep LINE reads it as data.",
            "Skipped lines {lines} as titles, units, totals or the like. --keep LINE reads one as data.",
            len(skipped), lines=listing(lines, 12),
        )  # fmt: skip
    if schema.row_names and not options.row_names:
        yield gettext("Rows are named by {column}; --row-names none numbers them.", column=cited(schema.row_names))


def sample_notes(groups: Sequence[str], sizes: Sequence[int], drawn: Rows) -> Iterator[Message]:
    """Where the floors tilt the sample, a share that is counted on it is not the table's."""
    counts = np.bincount(drawn.groups, minlength=len(sizes))
    tilt = counts / counts.sum() - np.divide(sizes, sum(sizes))
    if np.abs(tilt).sum() >= 0.1:
        most = int(np.argmax(tilt))
        yield gettext(
            "The drawn sample favors small groups: {group} has {drawn} of its {sample} rows, and {rows} of the "
            "table's {table}. Counts of outliers describe the sample.",
            group=cited(groups[most]), drawn=counts[most], sample=counts.sum(), rows=sizes[most], table=sum(sizes),
        )  # fmt: skip


def row_checks(schema: Schema, summaries: Sequence[Summary], drawn: Rows, options: ReadOptions) -> Iterator[Check]:
    features, rows = [*schema.features], sum(summary.rows for summary in summaries)
    if options.no_rows and rows < len(features) + FEWEST_TO_HIDE:
        text = gettext(
            "With so few rows for its features, anyone who knows most of a row's values can compute the rest from "
            "the components. --features can name fewer."
        )
        yield Check("few_rows", text)
    if options.features:
        return
    # Stations along a shore, or readings in time.
    leads = features[0] == schema.layouts[0].names[0] and len(features) > 2 and rows >= FEWEST_RISING
    steps = np.diff(drawn.values[:, 0])
    rising = features[:1] if leads and steps.min() >= 0 and steps.any() else []
    for name in filter(schema.features.__contains__, [*rising, *schema.may_be_codes]):
        slots = {"column": cited(name), "option": option("ignore", name)}
        text = gettext("{column} is in the PCA, but may be a code or a position. If so, give {option}.", **slots)
        yield Check("code", text)
    if schema.label and rows >= 3 * len(summaries) and not options.image:
        for index in np.flatnonzero(np.max([summary.deviation for summary in summaries], axis=0) == 0)[:3]:
            slots = {"column": cited(features[index]), "option": option("ignore", features[index])}
            text = gettext("{column} has one value in each group. If it only numbers them, give {option}.", **slots)
            yield Check("code", text)
