"""A table in long form, with one line for each sample and feature, becomes one row for each sample."""

from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from site_builder.errors import InputError, suggest
from site_builder.locales.deferred import gettext
from site_builder.tables import limits
from site_builder.tables.arrays import Cells, Indices, distinct, strings, take
from site_builder.tables.cells import GAPS, clean, fold, is_bare_number, natural_order, spelling
from site_builder.tables.gathering import Wanted, gather
from site_builder.tables.guess.bookkeeping import HIDDEN
from site_builder.tables.guess.files.layout import find_layout
from site_builder.tables.options import ReadOptions
from site_builder.tables.read.holding import Held, held_place, held_values
from site_builder.tables.read.supplementary import Coded
from site_builder.tables.schema import Reshaping
from site_builder.tables.shapes.grid import Grid, file_remarks, named_outside
from site_builder.tables.sources.blocks import Sheet
from site_builder.tables.wording import cited, listing, option, quoted

VARIES = gettext("it differs between the lines of one sample")
JUDGED_SAMPLES = 50


def pivoted(sheets: Sequence[Sheet], where: str, options: ReadOptions) -> Grid:
    assert options.pivot
    layouts, (row, feature, value) = [find_layout(sheet, options) for sheet in sheets], map(clean, options.pivot)
    parts = (row,) if row in layouts[0].names else (*map(clean, row.split("+")),)
    given = [*parts, feature, value]
    for sheet, layout in zip(sheets, layouts, strict=True):
        for name in (name for name in given if name not in layout.names):
            fix = suggest(name, layout.names)
            raise InputError(f"{sheet.where}: there is no column {quoted(name)} for --pivot. {fix}")
    if len({*given}) < len(given):
        raise InputError(f"{where}: --pivot names a column twice. Give those of the samples, features and values.")
    others = [name for name in layouts[0].names if all(name in one.names for one in layouts)]
    others = [name for name in others if name not in (row, feature, value)]
    hidden = {*sheets[0].hidden(layouts[0].names)} - {*given, *named_outside(options), *options.ignore}
    others = [name for name in others if name not in hidden]
    wanted = Wanted({value: None}, (*dict.fromkeys([*parts, feature, *others]),), "--pivot")
    schema, held, skipped = gather(sheets, layouts, where, options, wanted)

    (samples, rows), (names, columns) = reduce(_paired, (_named(held, name) for name in parts)), _named(held, feature)
    limits.check_whole(len(samples) * len(names), "--pivot", where)
    source = np.full((len(samples), len(names)), -1)
    cells, firsts = np.unique(rows * len(names) + columns, return_index=True)
    source.flat[cells] = firsts
    coded = {name: _column(held, name) for name in others}
    for again in np.flatnonzero(source[rows, columns] != np.arange(len(rows)))[:1].tolist():
        first = source[rows[again], columns[again]]
        fix = "Keep one, or their mean"
        if apart := _telling_apart(rows, columns, coded, again):
            pivot = option("pivot", "+".join([*parts, *apart]), feature, value)
            fix = f"If a sample is one {listing([*map(quoted, [*parts, *apart])])}, give {pivot}"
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
    notes, checks = file_remarks(sheets, schema, skipped, options)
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
            ignored=(*sorted({*range(len(ignorable) - len(others))} - {*kept}),),
            left_out=left_out,
            notes=(note, *notes),
            checks=(*checks,),
            sample_columns=parts,
        ),
        others=ignorable,
    )


def _paired(one: Coded, other: Coded) -> Coded:
    """Names such as "Waseca 1931". Pairs that read alike are one name, so that the build stops on their values."""
    pairs = (take(strings(coded.groups), coded.which).cast(pa.string()) for coded in (one, other))
    return _coded(pc.binary_join_element_wise(*pairs, " "))


def _telling_apart(samples: Indices, features: Indices, coded: Mapping[str, Coded], clash: int) -> list[str]:
    """The columns that would give each value a sample of its own, judged on the samples from that of `clash` on."""
    near = np.flatnonzero((samples >= samples[clash]) & (samples < samples[clash] + JUDGED_SAMPLES))
    able = {
        name: which[near]
        for name, (texts, which) in coded.items()
        if 2 * len(texts) <= len(which) and not any(map(_is_gap, texts))
    }
    samples, features, found = samples[near], features[near], list[str]()

    def pairs(one: Indices, other: Indices) -> Indices:
        return np.unique(one * (other.max() + 1) + other, return_inverse=True)[1]

    while (cells := pairs(samples, features).max()) + 1 < len(near):
        split = {name: pairs(samples, which) for name, which in able.items()}
        # A column such as a time of analysis may tell the lines apart, and leave each sample one value.
        split = {name: rows for name, rows in split.items() if 2 * rows.max() < len(near)}
        ranks = {name: (pairs(rows, features).max(), -rows.max()) for name, rows in split.items()}
        if not ranks or max(ranks.values())[0] == cells:
            return []
        found.append(max(ranks, key=ranks.__getitem__))
        samples = split[found[-1]]
    return found


def _column(held: Sequence[Held], name: str) -> Coded:
    return _coded(pa.concat_arrays([piece.block.columns[name].cast(pa.string()) for piece in held]))


def _coded(cells: Cells) -> Coded:
    """The distinct cells as they are shown, in order of first appearance."""
    texts, which = distinct(cells)
    spelled = [*map(spelling, texts)]
    index = {text: at for at, text in enumerate(dict.fromkeys(spelled))}
    return Coded([*index], np.array([index[text] for text in spelled], np.intp)[which])


def _is_gap(text: str) -> bool:
    """Na is sodium, and NA may be a place."""
    return fold(text) in GAPS - {"na"}


def _named(held: Sequence[Held], name: str) -> Coded:
    texts, which = _column(held, name)
    for gap in (at for at, text in enumerate(texts) if _is_gap(text)):
        line = int(np.argmax(which == gap))
        lines = np.concatenate([piece.block.lines for piece in held])
        raise InputError(
            f"{held_place(held, line)}: the line has no {quoted(name)}, so its value belongs nowhere. "
            f"Write the name out, or give {option('skip', str(lines[line]))}."
        )
    return Coded(texts, which)
