"""A source becomes a Dataset."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from site_builder.errors import InputError
from site_builder.pca import Summary, merge
from site_builder.tables import sampling
from site_builder.tables.cells import natural_order
from site_builder.tables.dataset import Dataset, Rows
from site_builder.tables.matrix import Matrix
from site_builder.tables.measuring import MISSING, MISSING_GROUP, group_key
from site_builder.tables.notes import gap_counts, gap_note, sample_notes
from site_builder.tables.options import ReadOptions
from site_builder.tables.plan import IGNORED, UNCHOSEN, Plan, chosen_names
from site_builder.tables.scanning import require_rows, scan
from site_builder.tables.sources import Source, open_source, place_of, source_name
from site_builder.tables.tally import Tally, compared_ids, group_id
from site_builder.tables.wording import count, names, option, quoted

FEWEST_COMPARED = 3


def load(source: Source, options: ReadOptions, scheduler: str | None = None) -> Dataset:
    """Read a file, a glob of files, a DataFrame or an array. `scheduler` is "local" or a Dask address."""
    opened = open_source(source, options)
    if isinstance(opened, Matrix):
        return _from_matrix(opened, source_name(source), options)
    where = place_of(source, opened)
    plan, tally = scan(opened, where, options, scheduler)
    features = tuple(feature.name for feature in plan.features)
    gaps = +Counter(dict(zip(features, tally.gaps.tolist(), strict=True)))
    dropped = tally.rows - tally.analyzed
    _require_most_rows(where, gaps, dropped, tally.rows)
    require_rows(tally.analyzed, where, "complete row")

    titles = {key: _title(key, group.spellings) for key, group in tally.groups.items()}
    keys = sorted(titles, key=lambda key: (key == MISSING, natural_order(titles[key])))
    summaries = tuple(tally.groups[key].summary for key in keys)
    notes = [f"Read {count(len(opened), 'file')} as one table."] if len(opened) > 1 else []
    notes += [*dict.fromkeys(note for table in opened for note in table.heading.notes), *tally.notes, *plan.notes]
    notes += [gap_note(gaps, dropped, tally.rows)] if gaps else []
    if plan.row_names and not options.row_names:
        notes.append("Rows are named as in the file's first column; --row-names none numbers them instead.")
    if respelled := [titles[key] for key in keys if key != MISSING and len(tally.groups[key].spellings) > 1]:
        notes.append(f"Labels that differ only in case or a final period are one group: {names(respelled)}.")
    compared = _compared(options.compare, {key: titles[key] for key in keys}, plan, tally, where)
    drawn = _drawn(tally, keys, plan)
    notes += sample_notes([titles[key] for key in keys], [summary.rows for summary in summaries], drawn.groups)
    return Dataset(
        name=source_name(source),
        features=features,
        label=plan.label,
        groups=tuple(titles[key] for key in keys) if plan.label else (),
        summary=merge(*summaries),
        group_summaries=summaries if plan.label else (),
        rows=tally.analyzed,
        rows_dropped=dropped,
        drawn=drawn,
        minimum=tally.minimum,
        maximum=tally.maximum,
        positions=plan.positions,
        compared=compared,
        left_out=dict(plan.left_out),
        notes=tuple(notes),
    )


def _title(key: str, spellings: Counter[str]) -> str:
    return MISSING_GROUP if key == MISSING else min(spellings, key=lambda text: (-spellings[text], text))


def _require_most_rows(where: str, gaps: Counter[str], dropped: int, rows: int) -> None:
    if 2 * dropped > rows:
        raise InputError(
            f"{where}: {dropped:,} of {count(rows, 'row')} have a gap, which is too many to drop. The gaps are in "
            f"{gap_counts(gaps, 8)}. Leave out the worst columns, as with "
            f"{option('ignore', gaps.most_common(1)[0][0])}, or fill the gaps with --missing mean."
        )


def _drawn(tally: Tally, keys: Sequence[str], plan: Plan) -> Rows:
    pool = sampling.draw(
        tally.pool, {group_id(key): tally.groups[key].summary.rows for key in keys}, compared_ids(plan)
    )
    index = {group_id(key): position for position, key in enumerate(keys)}
    groups = np.array([index[group] for group in pool.groups.tolist()], np.intp)
    return Rows(np.ascontiguousarray(pool.values), groups, pool.numbers, tuple(pool.names) if plan.row_names else None)


def _compared(
    wanted: tuple[str, str] | None, titles: dict[str, str], plan: Plan, tally: Tally, where: str
) -> tuple[int, int] | None:
    if wanted is None:
        return None
    if plan.label is None:
        raise InputError(f"{where}: --compare needs groups, and there is no label. Name its column with --label.")
    keys = [group_key(name, plan) for name in wanted]
    for name, key in zip(wanted, keys, strict=True):
        if key not in titles:
            raise InputError(
                f"{where}: the label {quoted(plan.label)} has no group {quoted(name)}. "
                f"Give --compare two of {names([*titles.values()], 30)}, or name another column with --label."
            )
        if (rows := tally.groups[key].summary.rows) < FEWEST_COMPARED:
            raise InputError(
                f"{where}: the group {quoted(name)} has {count(rows, 'row')}, and a comparison needs at least "
                f"{FEWEST_COMPARED}. Give --compare a larger group."
            )
    if keys[0] == keys[1]:
        raise InputError(f"{where}: --compare names {quoted(wanted[0])} twice. Give two different groups.")
    return [*titles].index(keys[0]), [*titles].index(keys[1])


def _from_matrix(matrix: Matrix, name: str, options: ReadOptions) -> Dataset:
    for flag, value in (("label", options.label), ("row-names", options.row_names), ("compare", options.compare)):
        if value not in (None, "none"):
            raise InputError(f"{matrix.where}: this is a {matrix.kind} matrix, which has no rows. Leave out --{flag}.")
    chosen, ignored = chosen_names(options, matrix.names, matrix.where)
    features = [column for column in chosen or matrix.names if column not in ignored]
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
    note = f"The table is square and symmetric, or one triangle, so it was read as a {matrix.kind} matrix."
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
