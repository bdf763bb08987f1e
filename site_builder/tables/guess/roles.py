"""Give every column its role. An option always wins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from site_builder.errors import InputError, suggest
from site_builder.locales import Message
from site_builder.pca.transforms import ROW_WISE
from site_builder.tables.cells import clean
from site_builder.tables.guess import bookkeeping, curves, groups, people, supplementary, vocabulary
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
    supplementary: dict[str, bool | None]  # whether each holds groups, where an option says so
    outside: Mapping[str, Message] = field(default_factory=dict)  # no features unless they are named, and why
    headers: str | None = None  # the column that holds a turned table's headers


@dataclass(frozen=True)
class Roles:
    features: list[Column]
    label: Column | None
    row_names: Column | None
    left_out: dict[str, Message]
    scales: dict[str, Scale]
    positions: dict[str, float]
    label_by_values: bool
    supplementary: dict[Column, bool]  # whether each holds groups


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
    beside: dict[str, bool | None] = {resolve(name, "supplementary"): None for name in options.supplementary}
    beside |= {resolve(name, "as-groups"): True for name in options.as_groups}
    for name in (resolve(name, "as-numbers") for name in options.as_numbers):
        if beside.get(name) or name == label:
            other = "label" if name == label else "as-groups"
            raise InputError(f"{where}: {quoted(name)} is in both --as-numbers and --{other}. Take it out of one.")
        beside[name] = False
    for name in filter(beside.__contains__, features):
        raise InputError(f"{where}: {quoted(name)} is in both --supplementary and --features. Take it out of one.")
    ignore = {resolve(name, "ignore") for name in options.ignore} - beside.keys()
    return Choices(features, ignore, label, row_names, beside)


def assign_roles(
    columns: dict[str, Column], barred: dict[str, Message], census: Census, layout: Layout, chosen: Choices,
    options: ReadOptions, has_headers: bool,
) -> Roles:  # fmt: skip
    """`barred` are left out unless an option names them, with the reason."""
    rows, wanted = census.rows, set(chosen.features)
    barred = {name: reason for name, reason in barred.items() if name not in wanted}
    barred |= dict.fromkeys(chosen.ignore, bookkeeping.IGNORED)
    taken = {chosen.label, chosen.row_names, *barred, *chosen.supplementary} - (wanted - chosen.ignore)
    beside = {
        columns[name]: supplementary.holds_groups(columns[name], rows) if grouped is None else grouped
        for name, grouped in chosen.supplementary.items()
    }
    free = [column for name, column in columns.items() if name not in taken]
    reasons = bookkeeping.reasons_of(free, [*columns], layout.has_index)
    for name, reason in [*reasons.items()]:
        is_pixel = options.image and columns[name].kind == "numbers"
        # What is the same in every row may be another share of each.
        is_share = name in wanted and options.transform in ROW_WISE
        if (reason == CONSTANT and (is_pixel or is_share)) or (name in wanted and reason not in (CONSTANT, EMPTY)):
            del reasons[name]
    outside = {name: reason for name, reason in chosen.outside.items() if name not in wanted}
    measured = [column for column in free if column.name not in reasons]
    # Small counts share a scale too, but 99 of something is no code for a gap.
    scales = {} if options.image or options.transform else shared_scales([c for c in measured if c.name not in outside])
    open_columns = [column for column in free if column.name not in wanted]
    reasons |= {
        c.name: bookkeeping.CODES for c in measured if c.name not in wanted and groups.is_group_code(c, rows, scales)
    }
    reasons |= {c.name: outside[c.name] for c in measured if c.name in outside and c.name not in reasons}

    label, by_values = columns[chosen.label] if chosen.label else None, False
    if options.label is None:
        # Groups that would have colored the points still do, when they are named as supplementary.
        grouped = [column for column in beside if beside[column] and column.name not in barred]
        coded = {c.name: bookkeeping.CODES for c in grouped if groups.is_group_code(c, rows, {})}
        judged = {**bookkeeping.reasons_of(grouped, [*columns], layout.has_index, alone=True), **coded, **reasons}
        able = {*open_columns, *grouped}
        label = groups.likeliest_label(
            [column for column in columns.values() if column in able], judged, rows, scales, options.compare or ()
        )
        # Only a name takes a named column out of the PCA, unless it is one too many for an image.
        spare = len(measured) == options.image[0] * options.image[1] + 1 if options.image else not has_headers
        if not label and spare:
            label = groups.class_column([c for c in measured if c.name not in wanted and c.name not in outside], rows)
            by_values = label is not None
    row_names = columns[chosen.row_names] if chosen.row_names else None
    if options.row_names is None and not options.no_rows:
        candidates = (c for c in open_columns if c is not label and c.kind in ("text", "mixed"))
        row_names = next((column for column in candidates if _names_rows(column, census, chosen.headers)), None)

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
    used, reasons = {column.name for column in (*features, label, row_names, *beside) if column}, reasons | barred
    # An unnamed, empty column is only a margin or a final separator.
    left_out = {n: reasons[n] for n in columns if n not in used and not (reasons[n] == EMPTY and n.startswith("#"))}
    beside = {column: grouped for column, grouped in beside.items() if column is not label}
    return Roles(features, label, row_names, left_out, scales, positions, by_values, beside)


def is_distinct(column: Column, rows: int) -> bool:
    return column.is_crowded or column.variety >= 0.9 * rows


def _names_rows(column: Column, census: Census, headers: str | None) -> bool:
    """Only on evidence that the names are not people's."""
    if not is_distinct(column, census.rows):
        return False
    by_header = vocabulary.names_things(column.name)
    if column.name == headers:  # nothing says what these are, so most must be codes such as S17
        by_header = (
            2 * sum(any(map(str.isdigit, cell)) and any(map(str.isalpha, cell)) for cell in column.cells) > census.rows
        )
    if column.is_crowded:  # only the first are at hand, so all must be codes
        return column.name in census.coded and not people.are_people(column.name, [*column.cells][::20])
    if column.filled > column.cells.total() and column.profile.high >= 1e6:
        return False
    return (by_header and not people.are_people(column.name, column.cells)) or people.are_places(
        column.name, column.cells
    )
