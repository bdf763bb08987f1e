"""Sentences for the page on what was done to the analyzed columns. They never quote another column's cells."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from site_builder.tables.arrays import Indices
from site_builder.tables.columns import Column
from site_builder.tables.numbers import MAGNITUDES, is_ambiguous
from site_builder.tables.wording import count, listing, names, quoted


def reading_notes(features: Sequence[Column]) -> list[str]:
    alike: dict[str, list[str]] = {}
    answers = {word for column in features if column.style.answers for word in column.words}
    for column in features:
        for action in _actions(column, answers):
            alike.setdefault(action, []).append(column.name)
    return [f"In {names(columns, 3)}, {action}." for action, columns in alike.items()]


def _actions(column: Column, answers: set[str]) -> Iterator[str]:
    style = column.style
    if style.answers:
        codes = sorted((style.answers[word], word) for word in answers & style.answers.keys())
        yield "answers were coded as " + ", ".join(f"{word} = {code:g}" for code, word in codes)
    if style.numbered:
        yield "each answer was coded as the number written in it"
    if style.units == MAGNITUDES:
        yield "K, M and B were read as thousands, millions and billions"
    elif unit := max(style.units):
        yield f"the numbers were read without their {quoted(unit)}"
    commas = [number for text, number in column.numbers.items() if "," in text]
    if commas and "," in style.marks:
        yield "commas were read as decimal marks"
    elif any(map(is_ambiguous, commas)):
        yield "commas were read as thousands separators (--decimal changes that)"
    elif style.marks == "," and column.plain is not None and (column.plain % 1 > 0).any():
        yield "points were read as thousands separators (--decimal changes that)"


def sample_notes(groups: Sequence[str], sizes: Sequence[int], drawn: Indices) -> list[str]:
    """Where the floors tilt the sample, a share that is counted on it is not the table's."""
    in_table, in_sample = np.divide(sizes, sum(sizes)), np.bincount(drawn, minlength=len(sizes)) / len(drawn)
    if np.abs(in_sample - in_table).sum() < 0.1:
        return []
    most = int(np.argmax(in_sample - in_table))
    return [
        f"The drawn sample favors small groups: {quoted(groups[most])} is {100 * in_sample[most]:.2g}% of it and "
        f"{100 * in_table[most]:.2g}% of the table. Counts of outliers describe the sample."
    ]


def gap_counts(gaps: Counter[str], most: int = 5) -> str:
    return listing([f"{quoted(name)} ({times:,})" for name, times in gaps.most_common()], most)


def gap_note(gaps: Counter[str], dropped: int, rows: int) -> str:
    if dropped:
        return (
            f"Dropped {dropped:,} of {count(rows, 'row')} for gaps in {gap_counts(gaps, 3)}; --missing mean keeps them."
        )
    return f"Filled {count(gaps.total(), 'gap')} with the column's mean, in {gap_counts(gaps, 3)}."
