"""Give every column its role. An option always wins."""

from collections.abc import Sequence
from dataclasses import dataclass

from site_builder.errors import InputError, suggest
from site_builder.locales import Message
from site_builder.tables.cells import clean
from site_builder.tables.guess import bookkeeping, curves, groups, people, vocabulary
from site_builder.tables.guess.bookkeeping import CONSTANT, EMPTY
from site_builder.tables.guess.census import Census
from site_builder.tables.guess.columns import Column
from site_builder.tables.guess.surveys import Scale, shared_scales
from site_builder.tables.options import ReadOptions
from site_builder.tables.schema import Layout
from site_builder.tables.wording import quoted


@dataclass(frozen=True)
class Choices:
    """The columns that the options name, checked."""

    features: list[str]
    ignore: set[str]
    label: str | None
    row_names: str | None


@dataclass(frozen=True)
class Roles:
    features: list[Column]
    label: Column | None
    row_names: Column | None
    left_out: dict[str, Message]
    scales: dict[str, Scale]
    positions: dict[str, float]
    label_by_values: bool


def choices_of(options: ReadOptions, names: Sequence[str], where: str) -> Choices:
    known = set(names)

    def resolve(name: str, flag: str) -> str:
        if name not in known and clean(name) not in known:
            raise InputError(f"{where}: there is no column {quoted(name)} for --{flag}. {suggest(name, names)}")
        return name if name in known else clean(name)

    features = list(dict.fromkeys(resolve(name, "features") for name in options.features))
    label, row_names = (
        None if name is None or name == "none" else resolve(name, flag)
        for name, flag in ((options.label, "label"), (options.row_names, "row-names"))
    )
    if label in features:
        raise InputError(f"{where}: {quoted(label or '')} is in both --label and --features. Take it out of one.")
    return Choices(features, {resolve(name, "ignore") for name in options.ignore}, label, row_names)


def assign_roles(
    columns: dict[str, Column], barred: dict[str, Message], census: Census, layout: Layout, chosen: Choices,
    options: ReadOptions, has_headers: bool,
) -> Roles:  # fmt: skip
    """`barred` are left out unless an option names them, with the reason."""
    rows, wanted = census.rows, set(chosen.features)
    barred = {name: reason for name, reason in barred.items() if name not in wanted}
    barred |= dict.fromkeys(chosen.ignore, bookkeeping.IGNORED)
    taken = {chosen.label, chosen.row_names, *barred} - (wanted - chosen.ignore)
    free = [column for name, column in columns.items() if name not in taken]
    reasons = bookkeeping.reasons_of(free, [*columns], layout.has_index)
    for name, reason in [*reasons.items()]:
        is_pixel = options.image and reason == CONSTANT and columns[name].kind == "numbers"
        if is_pixel or (name in wanted and reason not in (CONSTANT, EMPTY)):
            del reasons[name]
    measured = [column for column in free if column.name not in reasons]
    scales = {} if options.image else shared_scales(measured)
    open_columns = [column for column in free if column.name not in wanted]
    reasons |= {
        c.name: bookkeeping.CODES for c in measured if c.name not in wanted and groups.is_group_code(c, rows, scales)
    }

    label, by_values = columns[chosen.label] if chosen.label else None, False
    if options.label is None:
        label = groups.likeliest_label(open_columns, reasons, rows, scales, options.compare or ())
        # Only a name takes a named column out of the PCA, unless it is one too many for an image.
        spare = len(measured) == options.image[0] * options.image[1] + 1 if options.image else not has_headers
        if not label and spare:
            label = groups.class_column([column for column in measured if column.name not in wanted], rows)
            by_values = label is not None
    row_names = columns[chosen.row_names] if chosen.row_names else None
    if options.row_names is None and not options.no_rows:
        candidates = (c for c in open_columns if c is not label and c.kind in ("text", "mixed"))
        row_names = next((column for column in candidates if _names_rows(column, census)), None)

    features = [column for column in measured if column.name not in reasons and column is not label]
    if wanted:
        reasons |= {column.name: bookkeeping.UNCHOSEN for column in features if column.name not in wanted}
        features = [columns[name] for name in chosen.features if name not in reasons and name not in taken]
    positions = {} if options.image else curves.curve_positions([column.name for column in features])
    if positions and len(positions) < len(features):
        if wanted or curves.only_count([*positions.values()]):
            positions = {}
        else:
            reasons |= {column.name: bookkeeping.OFF_CURVE for column in features if column.name not in positions}
            features = [column for column in features if column.name in positions]
    used, reasons = {column.name for column in (*features, label, row_names) if column}, reasons | barred
    # An unnamed, empty column is only a margin or a final separator.
    left_out = {n: reasons[n] for n in columns if n not in used and not (reasons[n] == EMPTY and n.startswith("#"))}
    return Roles(features, label, row_names, left_out, scales, positions, by_values)


def is_distinct(column: Column, rows: int) -> bool:
    return column.is_crowded or column.variety >= 0.9 * rows


def _names_rows(column: Column, census: Census) -> bool:
    """Only on evidence that the names are not people's."""
    if not is_distinct(column, census.rows):
        return False
    by_header = vocabulary.names_things(column.name)
    if column.is_crowded:  # only the first are at hand, so all must be codes
        return column.name in census.coded and not people.are_people(column.name, [*column.cells][::20])
    if column.filled > column.cells.total() and column.profile.high >= 1e6:
        return False
    return (by_header and not people.are_people(column.name, column.cells)) or people.are_places(
        column.name, column.cells
    )
