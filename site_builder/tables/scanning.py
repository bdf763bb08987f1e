"""Guess a schema from the first rows, read every row while testing it, and read again if it had to change."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial, reduce
from operator import add

from site_builder.errors import InputError
from site_builder.locales.deferred import gettext
from site_builder.pca.transforms import ROW_WISE
from site_builder.tables import limits
from site_builder.tables.guess import Guesser
from site_builder.tables.guess.census import Census, take_census
from site_builder.tables.guess.narrowing import narrowed, narrowed_supplementary
from site_builder.tables.options import ReadOptions
from site_builder.tables.passes import Outcome, Pass, online
from site_builder.tables.read.tally import Tally
from site_builder.tables.schema import Check, Layout, Schema
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import count, listing, quoted

HEAD_ROWS = 20_000
HEAD_CELLS = 5_000_000
SPARE = 20  # columns and lines that a quick count may wrongly take for data
# The questions that lesson folders of format 1 were never asked. They build as they did, with a check.
ONCE_ASSUMED = ("decimal", "suffix", "short_line", "hidden", "orientation", "total", "ditto")

Run = Callable[[Pass], Outcome]
MakeGuesser = Callable[[Sequence[Sheet], Sequence[Layout], str, ReadOptions], Guesser]


def scan(
    sheets: Sequence[Sheet], layouts: Sequence[Layout], where: str, options: ReadOptions, scheduler: str | None,
    make_guesser: MakeGuesser = Guesser,
) -> tuple[Schema, Tally]:  # fmt: skip
    guesser = make_guesser(sheets, layouts, where, options)
    if not sheets[0].measured:
        _check_size(sheets, len(options.features) or len(guesser.names) - len(options.ignore), where)
    schema, census, head = _guess_from_head(guesser, sheets, tuple(layouts))
    with _runner(sheets, head, scheduler) as run:
        tally: Tally | InputError | None = None
        scope = replace(guesser.scope(), settled=set(guesser.settled(census, schema)))
        while not head.is_whole:
            outcome = run(Pass(schema, scope, options.label is not None))
            assert outcome.census
            census = replace(outcome.census, profiles={**census.profiles, **outcome.census.profiles})
            read, schema = schema, guesser.guess(census, schema.layouts, complete=True)
            if schema.layouts == read.layouts:
                tally = outcome.tally if schema == read else None
                break
        if census.rows < guesser.fewest_rows:
            require_rows(census.rows, where)
        schema = _answered(schema, options)
        while True:
            _require_features(schema, where, options)
            tally = _sound(tally) if tally else _read(run, schema)
            narrower = narrowed(schema, tally, options) or narrowed_supplementary(
                schema, tally, options, partial(_read, run)
            )
            if not narrower:
                return schema, tally
            schema, tally = narrower, None


def skipped_lines(schema: Schema, tally: Tally) -> list[tuple[int, int]]:
    """Their files and lines, above the data and among it."""
    above = [(file, line) for file, one in enumerate(schema.layouts) for line in one.above if line != one.header]
    return sorted([*above, *tally.skipped])


def _read(run: Run, schema: Schema) -> Tally:
    return _sound(run(Pass(schema)).tally)


def _sound(tally: Tally | InputError) -> Tally:
    if isinstance(tally, InputError):
        raise tally
    return tally


def _check_size(sheets: Sequence[Sheet], width: int, where: str) -> None:
    """Counting lines takes far less time and memory than finding the same while reading them."""
    if width < 1:
        raise InputError(f"{where}: the table has no columns to analyze. PCA needs columns of numbers.")
    if (width := width - SPARE) > limits.SUMMARY_CELLS**0.5:
        rows, enough = -SPARE, limits.SUMMARY_CELLS // width + 1
        for sheet in sheets:
            rows += sheet.count_rows(enough - rows + 1) - 1
            limits.check_summary(width, min(rows, width), where)


def _guess_from_head(
    guesser: Guesser, sheets: Sequence[Sheet], layouts: tuple[Layout, ...]
) -> tuple[Schema, Census, online.Head]:
    """The schema, the first blocks' census, and those blocks."""
    most = min(HEAD_ROWS, HEAD_CELLS // len(guesser.names))
    scope = guesser.scope()
    while True:
        blocks, chunks, rows = [], online.all_chunks(sheets, layouts), 0
        while rows <= most and (chunk := next(chunks, None)):
            blocks.append(chunk.parse())
            rows += len(blocks[-1])
        complete = rows <= most or (blocks[-1].ends_file and blocks[-1].file == len(sheets) - 1)
        if not blocks:
            require_rows(0, guesser.where)
        census = reduce(
            add, (take_census(block, layouts[block.file], scope, guesser.options.gap_codes) for block in blocks)
        )
        schema = guesser.guess(census, layouts, complete=complete)
        if schema.layouts == layouts:
            return schema, census, online.Head(blocks, layouts, complete)
        layouts = schema.layouts


@contextmanager
def _runner(sheets: Sequence[Sheet], head: online.Head, scheduler: str | None) -> Iterator[Run]:
    if scheduler is not None:
        from site_builder.tables.passes.cluster import connect

        with connect(scheduler) as run:
            yield partial(run, sheets)
    else:
        yield online.Reader(sheets, head).run


def _answered(schema: Schema, options: ReadOptions) -> Schema:
    for place, code, text in schema.questions:
        if options.version > 1 or code not in ONCE_ASSUMED:
            raise InputError(f"{place}: {text[0].lower()}{text[1:]}")
    assumed = {code: f"{place}: {text}" for place, code, text in reversed(schema.questions)}
    doubt = gettext("The table can be read in more than one way. The build printed the other, and its option.")
    checks = (*(Check(code, doubt) for code in assumed), *schema.checks)
    return replace(schema, checks=checks, advice=(*schema.advice, *assumed.values()), questions=())


def require_rows(rows: int, where: str, which: str = "data row") -> None:
    if rows < limits.FEWEST_ROWS:
        raise InputError(
            f"{where}: the table has {count(rows, which)}, and PCA needs at least {limits.FEWEST_ROWS}. Add rows."
        )


def _require_features(schema: Schema, where: str, options: ReadOptions) -> None:
    if not schema.analyzed:
        found = listing([f"{quoted(name)} ({reason.english})" for name, reason in schema.left_out.items()], 4)
        if schema.missing == "drop-features" and not schema.features:
            raise InputError(f"{where}: --missing drop-features leaves no feature. Fill the gaps with --missing pca.")
        raise InputError(
            f"{where}: no numeric column is left to analyze{f'. Left out: {found}' if found else ''}. "
            "PCA needs columns of numbers that vary, with one row for each sample."
        )
    if schema.transform in ROW_WISE and len(schema.features) < (fewest := 3 if schema.transform == "snv" else 2):
        raise InputError(
            f"{where}: --transform {schema.transform} compares a row's features with each other, and needs at least "
            f"{fewest}. Use more features, or --transform log."
        )
    if options.image and len(schema.analyzed) != options.image[0] * options.image[1]:
        raise InputError(
            f"{where}: an image of {options.image[0]} × {options.image[1]} pixels needs as many features, but there "
            f"are {count(len(schema.analyzed), 'feature')}. Correct `image`, or use --ignore."
        )
