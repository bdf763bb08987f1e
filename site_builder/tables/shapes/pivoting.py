"""A table in long form, with one line for each sample and feature, becomes one row for each sample."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from site_builder.errors import InputError, suggest
from site_builder.locales.deferred import gettext
from site_builder.tables import limits
from site_builder.tables.arrays import Indices, distinct, strings
from site_builder.tables.cells import GAPS, clean, fold, is_bare_number, natural_order, spelling
from site_builder.tables.gathering import Wanted, gather
from site_builder.tables.guess.bookkeeping import HIDDEN
from site_builder.tables.guess.files.layout import find_layout
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.holding import Held, held_place, held_values
from site_builder.tables.schema import Reshaping
from site_builder.tables.shapes.grid import Grid, named_outside, said_of
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import cited, option, quoted

VARIES = gettext("it differs between the lines of one sample")


def pivoted(sheets: Sequence[Sheet], where: str, options: ReadOptions) -> Grid:
    assert options.pivot
    layouts, given = [find_layout(sheet, options) for sheet in sheets], [*map(clean, options.pivot)]
    for sheet, layout in zip(sheets, layouts, strict=True):
        for name in (name for name in given if name not in layout.names):
            fix = suggest(name, layout.names)
            raise InputError(f"{sheet.where}: there is no column {quoted(name)} for --pivot. {fix}")
    if len({*given}) < 3:
        raise InputError(f"{where}: --pivot names a column twice. Give those of the samples, features and values.")
    row, feature, value = given
    others = [name for name in layouts[0].names if name not in given and all(name in one.names for one in layouts)]
    hidden = {name for at, name in enumerate(layouts[0].names) if at in sheets[0].hidden_columns}
    hidden -= {*given, *named_outside(options), *options.ignore}
    others = [name for name in others if name not in hidden]
    wanted = Wanted({value: None}, (row, feature, *others), "--pivot")
    schema, held, skipped = gather(sheets, layouts, where, options, wanted)

    (samples, rows), (names, columns) = (_named(held, name) for name in (row, feature))
    limits.check_whole(len(samples) * len(names), "--pivot", where)
    source = np.full((len(samples), len(names)), -1)
    cells, firsts = np.unique(rows * len(names) + columns, return_index=True)
    source.flat[cells] = firsts
    coded = {name: _coded(held, name) for name in others}
    for again in np.flatnonzero(source[rows, columns] != np.arange(len(rows)))[:1].tolist():
        first = source[rows[again], columns[again]]
        apart = [name for name, (_, which) in coded.items() if which[first] != which[again]]
        fix = (
            f"They differ in {quoted(apart[0])}: add that to the samples' names" if apart else "Keep one, or their mean"
        )
        raise InputError(
            f"{held_place(held, again)}: {quoted(samples[rows[again]])} has a second value of "
            f"{quoted(names[columns[again]])}, after {held_place(held, first)}. {fix}."
        )

    # --ignore may name samples too.
    kept = [at for at, sample in enumerate(samples) if sample not in options.ignore or sample in (*others, *names)]
    beside, left_out = {row: strings([samples[at] for at in kept])}, dict.fromkeys(sorted(hidden), HIDDEN)
    for name, (texts, which) in coded.items():
        # A sample's group may be written on its first line alone.
        is_filled, own = np.array([bool(text) for text in texts])[which], np.full(len(samples), -1)
        having, firsts = np.unique(rows[is_filled], return_index=True)
        own[having] = which[is_filled][firsts]
        if (differs := is_filled & (own[rows] != which)).any():
            if name in named_outside(options):
                at = int(np.argmax(differs))
                raise InputError(
                    f"{held_place(held, at)}: {quoted(samples[rows[at]])} has both {quoted(texts[which[at]])} and "
                    f"{quoted(texts[own[rows[at]]])} in {quoted(name)}, which needs one value for each sample. "
                    "Correct it, or use another column."
                )
            left_out[name] = VARIES
        else:
            beside[name] = strings([texts[at] if at >= 0 else "" for at in own[kept].tolist()])

    source, ignorable, samples = source[kept], [*others, *samples], [samples[at] for at in kept]
    order = sorted(names, key=natural_order) if all(map(is_bare_number, names)) else names  # such as wavelengths
    index = {name: at for at, name in enumerate(names)}
    notes, checks = said_of(sheets, schema, skipped, options)
    note = gettext(
        "Read the table in long form: each {row} is a row, each {feature} a feature, and {value} holds the numbers.",
        row=cited(row), feature=cited(feature), value=cited(value),
    )  # fmt: skip
    return Grid(
        np.where(source >= 0, held_values(held)[source, 0], np.nan),
        {name: index[name] for name in order},
        samples,
        beside,
        lambda at, name: (
            f"{held_place(held, source[at, index[name]]) if source[at, index[name]] >= 0 else where}, "
            f"{quoted(name)} of {quoted(samples[at])}"
        ),
        Reshaping(
            (schema,),
            pivot=(row, feature, value),
            skipped=tuple(line for _, line in skipped),
            left_out=left_out,
            notes=(note, *notes),
            checks=(*checks,),
        ),
        others=ignorable,
    )


def _coded(held: Sequence[Held], name: str) -> tuple[list[str], Indices]:
    """The column's distinct cells as they are shown, in order of first appearance, and each line's among them."""
    texts, which = distinct(pa.concat_arrays([piece.block.columns[name].cast(pa.string()) for piece in held]))
    spelled = [*map(spelling, texts)]
    index = {text: at for at, text in enumerate(dict.fromkeys(spelled))}
    return [*index], np.array([index[text] for text in spelled], np.intp)[which]


def _named(held: Sequence[Held], name: str) -> tuple[list[str], Indices]:
    texts, which = _coded(held, name)
    # Na is sodium, and NA may be a place.
    for gap in (at for at, text in enumerate(texts) if fold(text) in GAPS - {"na"}):
        line = int(np.argmax(which == gap))
        lines = np.concatenate([piece.block.lines for piece in held])
        raise InputError(
            f"{held_place(held, line)}: the line has no {quoted(name)}, so its value belongs nowhere. "
            f"Write the name out, or give {option('skip', str(lines[line]))}."
        )
    return texts, which
