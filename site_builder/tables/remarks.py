"""What there is to say of a table once it has been read."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from site_builder.locales import Message
from site_builder.locales.deferred import gettext, listing, ngettext
from site_builder.pca import Summary
from site_builder.tables.dataset import Rows
from site_builder.tables.guess.files.layout import own_lines
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.tally import Tally
from site_builder.tables.schema import FEWEST_TO_HIDE, MISSING_GROUP, Check, Schema, among
from site_builder.tables.sources.blocks import Sheet, line_prefix
from site_builder.tables.wording import cited, line_ranges, option

FEWEST_RISING = 10
LARGEST_LOGARITHM = 50  # to base 2, of an instrument's intensity
MOST_LISTED = 200
TRANSFORMS = {
    "log": gettext("Each value was replaced by its natural logarithm, so that a doubling counts the same at any size."),
    "log1p": gettext(
        "Each value was replaced by the natural logarithm of itself plus 1, which keeps zeros and makes a doubling "
        "count about the same at any size."
    ),
    "counts": gettext(
        "Each sample’s counts were divided by its size factor, which evens out how deeply it was sequenced. Then 10 "
        "was added, to damp the noise of small counts, and the logarithm to base 2 was taken."
    ),
    "clr": gettext(
        "Each value was replaced by the logarithm of its ratio to its row’s geometric mean, so that only a row’s "
        "proportions count, and not its total."
    ),
    "hellinger": gettext(
        "Each value was replaced by the square root of its share of its row’s total, so that only a row’s "
        "proportions count, and the most abundant features count less."
    ),
    "snv": gettext(
        "Each row’s own mean was subtracted from it, and it was divided by its own standard deviation, which removes "
        "differences in baseline and overall strength."
    ),
}


def leaving(names: Sequence[str], reason: Message) -> tuple[dict[str, Message], list[Message]]:
    """Features that are left out: each with its reason, or a note where they are thousands of genes or the like."""
    if len(names) <= MOST_LISTED:
        return dict.fromkeys(names, reason), []
    note = ngettext(
        "Left out {count} feature. Reason: {reason}.", "Left out {count} features. Reason: {reason}.",
        len(names), reason=reason,
    )  # fmt: skip
    return {}, [note]


def number_notes(schema: Schema, tally: Tally) -> Iterator[Message]:
    """What was done to the numbers, in the order in which it was done."""
    gaps, dropped = gaps_of(schema, tally), tally.dropped
    if gaps and dropped:
        yield _gap_note(gaps, dropped, tally.rows, schema)
    if schema.missing == "zero":
        yield gettext("Every gap was read as 0.")
    if schema.transform:
        yield TRANSFORMS[schema.transform]
    if schema.reference and len(schema.reference.features):
        yield ngettext(
            "A size factor is a sample’s median ratio to the typical sample, in the {count} feature with no zero.",
            "A size factor is a sample’s median ratio to the typical sample, over the {count} features with no zero.",
            len(schema.reference.features),
        )
    elif schema.reference:
        yield gettext("Too few features have no zero, so a size factor is a sample’s total, relative to the others’.")
    if schema.top and len(schema.analyzed) < len(schema.features):
        yield ngettext(
            "Kept the {count} feature of {features} that varies most; --top changes that.",
            "Kept the {count} features of {features} that vary most; --top changes that.",
            len(schema.analyzed), features=len(schema.features),
        )  # fmt: skip
    if gaps and not dropped:
        yield _gap_note(gaps, dropped, tally.rows, schema)


def gap_advice(schema: Schema, tally: Tally) -> Iterator[str]:
    """Among thousands of genes, one with a gap is a smaller loss than a sample."""
    gappy, features = np.count_nonzero(tally.gaps), len(schema.features)
    if tally.dropped and gappy / features < tally.dropped / tally.rows / 2 and features > tally.rows:
        yield f"To keep every row, and drop {gappy:,} of {features:,} features instead, add --missing drop-features"


def lost_groups(schema: Schema, tally: Tally) -> Iterator[Check]:
    """Gaps may be few in the table, and still take most of a group."""
    kept = Counter({group: summary.rows for group, summary in tally.groups.items()})
    lost = [(group, rows) for group, rows in tally.lost.most_common() if rows > max(kept[group], 1)]
    if schema.label and (lost := [(group, rows) for group, rows in lost if group != MISSING_GROUP]):
        each = [
            gettext("{lost} of the {rows} rows of {group}", lost=rows, rows=rows + kept[group], group=cited(group))
            for group, rows in lost
        ]
        text = gettext(
            "Gaps dropped {groups}, so the map says little or nothing of them. To keep them, give --missing pca.",
            groups=listing(each, 4),
        )
        yield Check("lost_group", text)


def gaps_of(schema: Schema, tally: Tally) -> Counter[str]:
    """By feature: those that dropped their rows, or were filled."""
    names = [*schema.features]
    counted = {*schema.analyzed} if schema.fills else schema.features
    return Counter({names[at]: int(tally.gaps[at]) for at in np.flatnonzero(tally.gaps) if names[at] in counted})


def _gap_note(gaps: Counter[str], dropped: int, rows: int, schema: Schema) -> Message:
    columns = listing([gettext("{column} ({gaps})", column=cited(name), gaps=n) for name, n in gaps.most_common()], 3)
    if dropped:
        return ngettext(
            "Dropped {count} of {rows} rows for gaps in {columns}; --missing pca or --missing mean keeps it.",
            "Dropped {count} of {rows} rows for gaps in {columns}; --missing pca or --missing mean keeps them.",
            dropped, rows=rows, columns=columns,
        )  # fmt: skip
    if schema.fill and schema.fill.components:
        used = ngettext("{count} component", "{count} components", schema.fill.components)
        return ngettext(
            "Filled {count} gap from its row’s other features, by a regularized PCA of {components}, in {columns}.",
            "Filled {count} gaps from their rows’ other features, by a regularized PCA of {components}, in {columns}.",
            gaps.total(), components=used, columns=columns,
        )  # fmt: skip
    return ngettext(
        "Filled {count} gap with the column's mean, in {columns}.",
        "Filled {count} gaps with the column's mean, in {columns}.",
        gaps.total(), columns=columns,
    )  # fmt: skip


def files_note(files: int) -> Message:
    return ngettext("Read {count} file as one table.", "Read {count} files as one table.", files)


def file_notes(
    sheets: Sequence[Sheet], schema: Schema, skipped: Sequence[tuple[int, int]], options: ReadOptions
) -> Iterator[Message]:
    if len(sheets) > 1:
        yield files_note(len(sheets))
    yield from dict.fromkeys(note for sheet in sheets for note in sheet.notes)
    if sheets[0].header is None and not schema.layouts[0].header and options.header is None:
        yield gettext("The table has no header, so its columns are named by position; --header LINE changes that.")
    yield from _skip_notes(sheets, skipped, options)
    if schema.row_names and not options.row_names:
        yield gettext("Rows are named by {column}; --row-names none numbers them.", column=cited(schema.row_names))


def _skip_notes(sheets: Sequence[Sheet], skipped: Sequence[tuple[int, int]], options: ReadOptions) -> Iterator[Message]:
    named = [own_lines(options.skip, sheet) for sheet in sheets]
    hidden = [{*sheet.hidden_rows} if options.hidden == "skip" else set() for sheet in sheets]
    causes: dict[str, dict[int, list[int]]] = {}
    for file, line in skipped:
        cause = "--skip" if among(line, named[file]) else "--hidden skip" if line in hidden[file] else ""
        causes.setdefault(cause, {}).setdefault(file, []).append(line)
    for cause, by_file in causes.items():
        spans = [line_prefix(sheets, file) + span for file, own in by_file.items() for span in line_ranges(own)]
        number, lines = sum(map(len, by_file.values())), listing(spans, 12)
        if cause:
            yield ngettext(
                "Skipped line {lines}, as {option} asks.", "Skipped lines {lines}, as {option} asks.",
                number, lines=lines, option=cause,
            )  # fmt: skip
        else:
            yield ngettext(
                "Skipped line {lines} as a title, units, a total or the like. --keep LINE reads it as data.",
                "Skipped lines {lines} as titles, units, totals or the like. --keep LINE reads one as data.",
                number, lines=lines,
            )  # fmt: skip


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
    features, rows = schema.analyzed, sum(summary.rows for summary in summaries)
    if options.no_rows and rows < len(features) + FEWEST_TO_HIDE:
        text = gettext(
            "With so few rows for its features, anyone who knows most of a row's values can compute the rest from "
            "the components. --features can name fewer."
        )
        yield Check("few_rows", text)
    yield from _zeros_for_gaps(schema, drawn)
    if drawn.filled is not None and schema.missing == "pca" and not options.no_rows:
        yield from _empty_rows(drawn.numbers[drawn.filled.all(axis=1)].tolist())
    if options.features or schema.reshaping:
        return
    if len(features) == 1:
        text = gettext(
            "{column} is the only feature, so PC1 is just that column. If it holds several kinds of measurement, "
            "one on each line, give --pivot with the columns of the samples, the kinds and the values.",
            column=cited(*features),
        )
        yield Check("one_feature", text)
    # Stations along a shore, or readings in time.
    leads = features[0] == schema.layouts[0].names[0] and len(features) > 2 and rows >= FEWEST_RISING
    steps = np.diff(drawn.values[:, 0])
    rising = features[:1] if leads and steps.min() >= 0 and steps.any() else []
    for name in filter(features.__contains__, [*rising, *schema.may_be_codes]):
        slots = {"column": cited(name), "option": option("ignore", name)}
        text = gettext("{column} is in the PCA, but may be a code or a position. If so, give {option}.", **slots)
        yield Check("code", text)
    if schema.label and rows >= 3 * len(summaries) and not options.image:
        for index in np.flatnonzero(np.max([summary.deviation for summary in summaries], axis=0) == 0)[:3]:
            slots = {"column": cited(features[index]), "option": option("ignore", features[index])}
            text = gettext("{column} has one value in each group. If it only numbers them, give {option}.", **slots)
            yield Check("code", text)


def _empty_rows(numbers: list[int]) -> Iterator[Check]:
    if numbers:
        text = ngettext(
            "Row {rows} has no value at all, so filling puts it at the center. It says nothing there.",
            "Rows {rows} have no value at all, so filling puts them at the center. They say nothing there.",
            len(numbers), rows=listing(line_ranges(numbers), 6),
        )  # fmt: skip
        yield Check("empty_rows", text)


def _zeros_for_gaps(schema: Schema, drawn: Rows) -> Iterator[Check]:
    """Logarithms of intensities lie far above 0, so that a 0 among them outweighs every real difference."""
    if schema.transform not in (None, "log1p") or schema.missing == "zero":
        return
    values = drawn.values[:: drawn.values.size // 2_000_000 + 1]
    having = np.flatnonzero((values == 0).any(axis=0))
    if len(having) < 2 or values.min() < 0 or values.max() > LARGEST_LOGARITHM:
        return
    values = values[:, having]
    others = np.sort(values[values > 0])
    if len(others) and np.mean(others % 1 > 0) > 0.5 and others[len(others) // 100] > max(4, 2 * others.std()):
        text = gettext(
            "{columns} have zeros far below all their other values, as gaps among log intensities do, and these "
            "weigh more than any real difference. If 0 means that nothing was measured, give --na 0 --missing pca.",
            columns=cited(*(schema.analyzed[at] for at in having)),
        )
        yield Check("zeros", text)
