"""Give every column its role, from the table's first rows and the options."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass

import numpy as np

from site_builder.errors import InputError, suggest
from site_builder.pca import Array, Method
from site_builder.tables import headers, roles
from site_builder.tables.arrays import Cells, distinct
from site_builder.tables.blocks import Heading
from site_builder.tables.cells import GAPS, clean, fold
from site_builder.tables.columns import Column, describe
from site_builder.tables.given_names import share_of_people
from site_builder.tables.notes import reading_notes
from site_builder.tables.numbers import Style
from site_builder.tables.options import ReadOptions
from site_builder.tables.surveys import Scale, shared_scales, unknown_wordings, with_answers
from site_builder.tables.wording import count, listing, quoted

IGNORED = "named in --ignore"
UNCHOSEN = "not named in --features"


@dataclass(frozen=True)
class Feature:
    name: str
    style: Style
    scale: Scale | None


@dataclass(frozen=True, eq=False)
class Plan:
    """How to read any block of the table. It holds no rows, so it is cheap to send to a worker."""

    features: tuple[Feature, ...]
    label: str | None
    label_gaps: Set[str]
    row_names: str | None
    unsettled: Mapping[str, Set[str]]  # columns that are empty or constant so far, with the cells seen
    left_out: Mapping[str, str]
    positions: Array | None
    notes: tuple[str, ...]
    method: Method
    compared: tuple[str, ...]  # as the options spell them
    fill: Array | None = None  # what stands in for each feature's gaps


def resolve(name: str, columns: Sequence[str], where: str, flag: str) -> str:
    if clean(name) in columns:
        return clean(name)
    raise InputError(f"{where}: there is no column {quoted(name)} for --{flag}. {suggest(name, columns)}")


def chosen_names(options: ReadOptions, known: Sequence[str], where: str) -> tuple[list[str], set[str]]:
    """The names in `features` and in `ignore`, checked."""
    columns = dict.fromkeys(known)
    features, ignore = (
        [name if name in columns else resolve(name, known, where, flag) for name in given]
        for flag, given in (("features", options.features), ("ignore", options.ignore))
    )
    return list(dict.fromkeys(features)), set(ignore)


def make_plan(
    heading: Heading, preview: Mapping[str, Cells], options: ReadOptions, constant: Set[str] = frozenset()
) -> Plan:
    """`constant` names columns that turned out to be so in the rows that have no gap."""
    where = heading.where
    chosen, ignored = chosen_names(options, heading.names, where)
    columns = with_answers(describe(preview, heading.separator, options), options)
    by_name = {column.name: column for column in columns}
    label_name = None if options.label in (None, "none") else resolve(options.label, [*by_name], where, "label")
    if label_name in chosen:
        raise InputError(f"{where}: {quoted(label_name)} is in both --label and --features. Take it out of one.")
    row_names = _row_names(heading, columns, options, taken={label_name, *chosen, *ignored})

    free = [column for column in columns if column.name not in (label_name, row_names) and column.name not in ignored]
    reasons = _reasons(free, heading, constant, pixels=options.image is not None)
    for name in chosen:
        if reasons.get(name) not in (roles.CONSTANT, roles.EMPTY):
            reasons.pop(name, None)
    measured = [column for column in free if column.name not in reasons]
    scales = {} if options.image else shared_scales(measured)

    label = by_name[label_name] if label_name else None
    if options.label is None:
        barred = headers.survey_tool_columns(heading.names) | unknown_wordings(free) | set(chosen)
        eligible = [column for column in free if column.name not in barred]
        spare = not options.image or len(measured) > options.image[0] * options.image[1]
        label = roles.likeliest_label(
            eligible, measured if spare else [], scales, set(map(fold, options.compare or ()))
        )
    measured = [column for column in measured if column is not label]
    if chosen:
        reasons |= {column.name: UNCHOSEN for column in measured}
        features = _in_order(chosen, measured)
    else:
        features = _without_codes(measured, label, scales, reasons)
    positions = None if options.image else _curve(features, reasons, keep_all=bool(chosen))
    if positions:
        features = [column for column in features if column.name in positions]

    used = {column.name for column in features} | {label.name if label else None, row_names}
    reasons |= dict.fromkeys(ignored, IGNORED)
    # An unnamed, empty column is only a margin or a final separator.
    margins = {name for name, reason in reasons.items() if reason == roles.EMPTY and name.startswith("#")}
    unsettled = [c for c in free if reasons.get(c.name) in (roles.CONSTANT, roles.EMPTY) and c.name not in constant]
    signs = {"-", "−"} if label and "+" in map(clean, label.spellings) else set()
    for column in features:
        _require_settled_mark(column, where)
    return Plan(
        features=tuple(Feature(c.name, c.style, scales.get(c.name)) for c in features),
        label=label.name if label else None,
        label_gaps=(GAPS - signs) | set(map(fold, options.na)),
        row_names=row_names,
        unsettled={column.name: set(distinct(column.cells)[0]) for column in unsettled},
        left_out={name: reasons[name] for name in by_name if name not in used and name not in margins},
        positions=np.array(list(positions.values())) if positions else None,
        notes=tuple(reading_notes(features)),
        method=options.method,
        compared=options.compare or (),
    )


def _in_order(chosen: Sequence[str], measured: Sequence[Column]) -> list[Column]:
    by_name = {column.name: column for column in measured}
    return [by_name[name] for name in chosen if name in by_name]


def _row_names(heading: Heading, columns: Sequence[Column], options: ReadOptions, taken: Set[str | None]) -> str | None:
    if options.row_names not in (None, "none"):
        return resolve(options.row_names, [column.name for column in columns], heading.where, "row-names")
    first = columns[0]
    if options.row_names or first.name in taken or not _is_index(first, heading) or roles.has_contacts(first):
        return None
    if share_of_people(first.words) > 0.2:
        return None
    # pandas and R write the row numbers there when the rows have no names.
    numbers_rows = first.is_whole and first.levels[0] < 1000
    return None if numbers_rows or first.variety < 0.9 * len(first.cells) else first.name


def _is_index(column: Column, heading: Heading) -> bool:
    if column.name == "X" and column.name in heading.names[:2] and "Y" not in heading.names and column.is_whole:
        return len(column.values) >= 10 and bool((np.diff(column.values) > 0).all())  # after R's read.csv
    marked = column.name in headers.ROW_NAME_HEADERS or (heading.marks_row_names and column.name == heading.names[0])
    return marked and (column.is_whole or not column.is_numeric)


def _reasons(columns: Sequence[Column], heading: Heading, constant: Set[str], *, pixels: bool) -> dict[str, str]:
    """Why each column that is no measurement is not."""
    from_tool, unknown = headers.survey_tool_columns(heading.names), unknown_wordings(columns)
    series = headers.in_series(heading.names)
    reasons = {}
    for column in columns:
        name, reason = column.name, None
        if name in from_tool:
            reason = "the survey tool's own record; --features or --label can use it"
        elif not column.varies and column.variety == 0:
            reason = roles.EMPTY
        elif not column.varies or name in constant:
            reason = None if pixels and column.is_numeric else roles.CONSTANT
        elif name in unknown:
            reason = "answers in an unknown wording; the key `answers` in lesson.toml can give their order"
        elif not column.is_numeric:
            reason = roles.text_reason(column)
        elif _is_index(column, heading):
            reason = roles.COUNTER
        elif name not in series:
            reason = roles.bookkeeping(column, first=name == heading.names[0])
        if reason:
            reasons[name] = reason
    # In a small table of x and y, 1, 2, 3 is data.
    if len(columns) - len(reasons) < 2:
        for column in columns:
            vocabulary = headers.IDS | headers.COUNTERS
            if (
                reasons.get(column.name) == roles.COUNTER
                and not _is_index(column, heading)
                and not headers.mentions(column.name, vocabulary)
            ):
                del reasons[column.name]
    return reasons


def _without_codes(
    measured: Sequence[Column], label: Column | None, scales: Mapping[str, Scale], reasons: dict[str, str]
) -> list[Column]:
    for column in measured:
        if roles.is_group_code(column, scales):
            reasons[column.name] = roles.CODES
        elif label and column.name not in scales and roles.repeats_label(column, label):
            reasons[column.name] = f"the label again, as numbers; {roles.BY_FEATURES}"
    return [column for column in measured if column.name not in reasons]


def _curve(features: Sequence[Column], reasons: dict[str, str], *, keep_all: bool) -> dict[str, float]:
    positions = headers.curve_positions([column.name for column in features])
    if not positions or (keep_all and len(positions) < len(features)):
        return {}
    # 0, 1, 2 may only number the columns. Along a real curve, neighbors move together.
    if set(positions.values()) <= set(range(len(positions) * 2)) and not _is_smooth(
        [c for c in features if c.name in positions]
    ):
        return {}
    off_curve = f"not part of the curve that the numeric headers form; {roles.BY_FEATURES}"
    reasons.update({column.name: off_curve for column in features if column.name not in positions})
    return positions


def _is_smooth(columns: Sequence[Column]) -> bool:
    rows = len(columns[0].cells)
    table = np.array([column.values for column in columns[:200] if len(column.values) == rows])
    if len(table) < headers.FEWEST_POSITIONS or not table.std(axis=1).all():
        return False
    return bool(np.median(np.corrcoef(table).diagonal(1)) > 0.8)


def _require_settled_mark(column: Column, where: str) -> None:
    if column.doubt:
        raise InputError(
            f"{where}, column {quoted(column.name)}: {quoted(column.doubt)} could have a decimal mark or a thousands "
            "separator, and the other numbers do not show which. Give --decimal point or --decimal comma."
        )


def require_features(plan: Plan, where: str, options: ReadOptions) -> None:
    if not plan.features:
        found = listing([f"{quoted(name)} ({reason})" for name, reason in plan.left_out.items()], 4)
        raise InputError(
            f"{where}: no numeric column is left to analyze{f'. Left out: {found}' if found else ''}. "
            "PCA needs columns of numbers that vary, with one row for each sample."
        )
    if options.image and len(plan.features) != options.image[0] * options.image[1]:
        raise InputError(
            f"{where}: an image of {options.image[0]} × {options.image[1]} pixels needs as many features, but there "
            f"are {count(len(plan.features), 'feature')}. Correct `image`, or use --ignore."
        )
