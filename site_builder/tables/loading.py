"""A source becomes a Dataset."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from site_builder.errors import InputError, suggest
from site_builder.locales.deferred import gettext
from site_builder.pca import Summary, merge
from site_builder.tables import ratings, remarks, supplements
from site_builder.tables.cells import natural_order, spelling
from site_builder.tables.dataset import Dataset, Rows
from site_builder.tables.guess import curves
from site_builder.tables.guess.bookkeeping import IGNORED, UNCHOSEN
from site_builder.tables.guess.files.layout import own_lines
from site_builder.tables.guess.files.matrix import Matrix, matrix_in
from site_builder.tables.guess.files.opening import open_sheets
from site_builder.tables.guess.roles import choices_of
from site_builder.tables.options import ReadOptions
from site_builder.tables.read import sampling
from site_builder.tables.read.tally import Tally, compared_ids, group_id
from site_builder.tables.scanning import require_rows, scan, skipped_lines
from site_builder.tables.schema import FEWEST_WITHOUT_ROWS, MISSING_GROUP, Check, Schema, among
from site_builder.tables.shapes import in_rows
from site_builder.tables.sources import Source, source_name
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.tracing import matrix_origin, table_origin
from site_builder.tables.wording import count, listing, names, option, quoted

FEWEST_COMPARED = 3
MOST_NAMED = 8  # features, in a message
# The options that a matrix cannot take, and the values that ask for nothing.
OF_ROWS = (
    "label", "row_names", "compare", "supplementary", "as_groups", "as_numbers", "supplementary_rows", "project",
    "sample_sheet", "transform", "top",
)  # fmt: skip
UNSET = ("none", ())


def load(source: Source, options: ReadOptions, scheduler: str | None = None) -> Dataset:
    """Read a file, a glob of files, a data frame or an array. `scheduler` is "local" or a Dask address."""
    return load_with_schema(source, options, scheduler)[0]


def load_with_schema(
    source: Source, options: ReadOptions, scheduler: str | None = None
) -> tuple[Dataset, Sequence[Sheet], Schema | Matrix]:
    if options.no_rows and (options.supplementary_rows or options.project is not None):
        flag = "--supplementary-rows" if options.supplementary_rows else "--project"
        raise InputError(f"{source_name(source)}: {flag} draws rows, which --no-rows forbids. Drop one of them.")
    sheets = open_sheets(source, options)
    if matrix := matrix_in(sheets, options):
        dataset = _from_matrix(matrix, source_name(source), options)
        return replace(dataset, origin=matrix_origin(source, sheets[0], matrix)), sheets, matrix
    where = str(source) if isinstance(source, Path) and len(sheets) > 1 else sheets[0].where
    table = in_rows(sheets, where, options)
    # A reshaped table is in this machine's memory already.
    schema, tally = scan(table.sheets, table.layouts, where, table.options, None if table.reshaping else scheduler)
    skipped = skipped_lines(schema, tally)
    notes = [*remarks.file_notes(table.sheets, schema, skipped, table.options), *schema.notes]
    if reshaping := table.reshaping:
        notes, checks = [*reshaping.notes, *notes], (*reshaping.checks, *schema.checks)
        schema = replace(schema, reshaping=reshaping, left_out={**reshaping.left_out, **schema.left_out}, checks=checks)
        skipped = [(file, line) for file in range(len(sheets)) for line in reshaping.skipped]
    for entry in options.skip:
        if not any(among(line, own_lines((entry,), sheets[file])) for file, line in skipped):
            raise InputError(f"{where}: --skip {entry} names no line that holds anything. Correct it, or leave it out.")
    dataset = _from_rows(source_name(source), where, schema, tally, options)
    shown_names, captions = table.sheets[0].shown_names, {**table.sheets[0].captions, **options.captions}
    for name in options.captions.keys() - schema.features.keys() - schema.left_out.keys() - schema.supplementary.keys():
        raise InputError(f"{where}: there is no feature {quoted(name)} for captions. {suggest(name, dataset.features)}")
    dataset = replace(
        dataset,
        notes=(*notes, *dataset.notes),
        skipped=reshaping.skipped if reshaping else tuple(line for _, line in skipped),
        shown_names={name: shown_names[name] for name in dataset.features if name in shown_names},
        captions={name: captions[name] for name in dataset.features if name in captions},
        origin=table_origin(source, sheets, schema, tally, options),
    )
    return dataset, table.sheets, schema


def _from_rows(name: str, where: str, schema: Schema, tally: Tally, options: ReadOptions) -> Dataset:
    supplements.require_named(schema, tally, where)
    projected = supplements.projected_rows(schema, options)
    of_sheet = []
    if joined := schema.layouts[0].joined:
        from site_builder.tables.shapes import joining

        joining.require_joined(joined, tally, where, schema.reshaping)
        of_sheet = [*joining.sheet_checks(joined, tally.matches, projected, options.ignore)]
    _require_enough(where, schema, tally, options)
    features = schema.analyzed
    groups = sorted(tally.groups, key=lambda group: (group == MISSING_GROUP, natural_order(group)))
    summaries = tuple(tally.groups[group] for group in groups)
    summary, (drawn, pool) = merge(*summaries), _drawn(tally, groups, schema)
    beside = (*supplements.summed_columns(schema, tally, summary, None if options.no_rows else pool),)
    placed, unplaced = supplements.placed_rows(schema, tally.held, projected, groups, summary)
    positions = [schema.positions[feature] for feature in features] if schema.positions else []
    in_doubt = curves.only_count(positions) or ((schema.reshaping or schema.transform) and curves.may_be_ids(positions))
    is_curve = positions and (not in_doubt or curves.is_smooth(summary))
    is_survey, off_scale = False, list[Check]()
    if not (options.image or is_curve or schema.transform):
        worded = np.array([bool(schema.features[feature].answers) for feature in features])
        is_survey, off_scale = ratings.survey(features, worded, drawn, tally.lowest[0], tally.highest[0])
    checks = [*schema.checks, *(check for check, _ in of_sheet), *remarks.row_checks(schema, summaries, drawn, options)]
    # Its counts may rest on a few rows, so under --no-rows it is for the author alone.
    lost = [*remarks.lost_groups(schema, tally)]
    advice = [*schema.advice, *(advice for _, advice in of_sheet if advice), *remarks.gap_advice(schema, tally)]
    advice += [check.text.english for check in lost if options.no_rows]
    checks += [] if options.no_rows else lost
    return Dataset(
        name=name,
        features=tuple(features),
        label=schema.label.name if schema.label else None,
        groups=tuple(groups) if schema.label else (),
        summary=summary,
        group_summaries=summaries if schema.label else (),
        rows=tally.analyzed,
        rows_dropped=tally.dropped,
        drawn=drawn,
        minimum=tally.lowest[0],
        maximum=tally.highest[0],
        positions=np.array(positions) if is_curve else None,
        compared=_compared(options.compare, groups, schema, tally, where),
        left_out=dict(schema.left_out),
        notes=(
            *remarks.number_notes(schema, tally),
            *supplements.column_notes(beside, summary.rows),
            *remarks.sample_notes(groups, [summary.rows for summary in summaries], drawn),
        ),
        row_names=None if options.no_rows else schema.row_names,
        gaps=dict(remarks.gaps_of(schema, tally).most_common()),
        checks=(*dict.fromkeys([*checks, *unplaced, *off_scale]),),
        supplementary=beside,
        supplementary_rows=placed,
        transform=schema.transform,
        features_read=len(schema.features) if len(features) < len(schema.features) else None,
        is_survey=is_survey,
        advice=tuple(advice),
    )


def _require_enough(where: str, schema: Schema, tally: Tally, options: ReadOptions) -> None:
    if 2 * tally.dropped > tally.rows:
        raise InputError(f"{where}: {_too_many_gaps(schema, tally, options)}")
    require_rows(tally.analyzed, where, "analyzed row" if tally.held else "complete row")
    if options.no_rows and tally.analyzed < FEWEST_WITHOUT_ROWS:
        raise InputError(
            f"{where}: {count(tally.analyzed, 'row')} are too few to hide one among, and --no-rows needs at least "
            f"{FEWEST_WITHOUT_ROWS}. Add rows, or leave out --no-rows if they may be published."
        )


def _too_many_gaps(schema: Schema, tally: Tally, options: ReadOptions) -> str:
    gaps = remarks.gaps_of(schema, tally)
    found = listing([f"{quoted(name)} ({times:,})" for name, times in gaps.most_common()], MOST_NAMED)
    rows = f"{tally.dropped:,} of {count(tally.rows, 'row')}"
    said = [f"{rows} have a gap, which is too many to drop. The gaps are in {found}."]
    if options.pivot or schema.transform in ("counts", "hellinger"):
        said.append("If a gap means that there was none, give --missing zero.")
    # Without these, the other gaps cannot drop over half of the rows.
    worst, rest = list[str](), gaps.total()
    for name, times in gaps.most_common():
        if 2 * rest > tally.rows:
            worst, rest = [*worst, name][: MOST_NAMED + 1], rest - times
    if len(worst) <= min(MOST_NAMED, len(schema.features) - 2):
        said.append(f"To leave out the worst, give {option('ignore', *worst)}.")
    elif len(gaps) < 0.9 * len(schema.features):
        said.append(f"To leave out all {len(gaps):,} of them, give --missing drop-features.")
    return " ".join(said) + (
        " To fill the gaps, --missing pca estimates them from each row's other features, and --missing mean, which "
        "weakens the correlations, from none."
    )


def _drawn(tally: Tally, groups: Sequence[str], schema: Schema) -> tuple[Rows, sampling.Pool]:
    sizes = {group_id(group): tally.groups[group].rows for group in groups}
    pool, index = sampling.draw(tally.pool, sizes, compared_ids(schema)), {key: at for at, key in enumerate(sizes)}
    indices = np.array([index[group] for group in pool.groups.tolist()], np.intp)
    return Rows(
        np.ascontiguousarray(pool.values),
        indices,
        pool.numbers,
        tuple(map(spelling, pool.names)) if schema.row_names else None,
        pool.filled if pool.filled.any() else None,
        pool.totals[:, 0] if schema.transform else None,
    ), pool


def _compared(
    wanted: tuple[str, str] | None, groups: list[str], schema: Schema, tally: Tally, where: str
) -> tuple[int, int] | None:
    if wanted is None:
        return None
    if schema.label is None:
        raise InputError(f"{where}: --compare needs groups, and there is no label. Name its column with --label.")
    for name, group in zip(wanted, schema.compared, strict=True):
        if group not in groups and tally.lost[group]:
            raise InputError(f"{where}: every row of {quoted(name)} has a gap. To compare it, give --missing pca.")
        if group not in groups:
            raise InputError(
                f"{where}: the label {quoted(schema.label.name)} has no group {quoted(name)}. "
                f"Give --compare two of {names(groups, 30)}, or name another column with --label."
            )
        if (rows := tally.groups[group].rows) < FEWEST_COMPARED:
            raise InputError(
                f"{where}: the group {quoted(name)} has {count(rows, 'row')}, and a comparison needs at least "
                f"{FEWEST_COMPARED}. Give --compare a larger group."
            )
    first, second = map(groups.index, schema.compared)
    if first == second:
        raise InputError(f"{where}: --compare names {quoted(wanted[0])} twice. Give two different groups.")
    return first, second


def _from_matrix(matrix: Matrix, name: str, options: ReadOptions) -> Dataset:
    for key in OF_ROWS:
        if (value := getattr(options, key)) is not None and not (isinstance(value, str | tuple) and value in UNSET):
            flag = key.replace("_", "-")
            raise InputError(f"{matrix.where}: this is a {matrix.kind} matrix, which has no rows. Leave out --{flag}.")
    chosen = choices_of(options, matrix.names, matrix.where)
    ignored = chosen.ignore
    features = [column for column in chosen.features or matrix.names if column not in ignored]
    if not features:
        raise InputError(f"{matrix.where}: --ignore leaves no column to analyze. Name fewer.")
    index = {column: position for position, column in enumerate(matrix.names)}
    kept = [index[column] for column in features]
    square = np.ix_(kept, kept)
    try:
        summary = Summary.from_covariance(matrix.values[square], matrix.rounding[square])
    except InputError as error:
        raise InputError(f"{matrix.where}: this {matrix.kind} matrix is impossible. {error}") from error
    left_out = {column: IGNORED if column in ignored else UNCHOSEN for column in index if column not in features}
    note = gettext("The table was read as a covariance matrix; --samples-in rows changes that.")
    if matrix.kind == "correlation":
        note = gettext("The table was read as a correlation matrix; --samples-in rows changes that.")
    return Dataset(
        name=name,
        features=tuple(features),
        label=None,
        groups=(),
        summary=summary,
        group_summaries=(),
        rows=None,
        rows_dropped=0,
        drawn=None,
        minimum=None,
        maximum=None,
        positions=None,
        compared=None,
        left_out=left_out,
        notes=(note, *matrix.notes),
    )
