"""Values about odd rows."""

from collections.abc import Callable
from math import floor, log10

import numpy as np

from site_builder.analysis import Analysis, Distances, Selection
from site_builder.analysis.oddity import Reasons, reasons
from site_builder.analysis.units import logarithm_of, shown_values
from site_builder.errors import InputError
from site_builder.locales import format_number, gettext, pgettext
from site_builder.pca import outliers
from site_builder.text.live import Live, condition, per_scaling
from site_builder.text.values.naming import mention, row_name
from site_builder.text.values.registry import value
from site_builder.text.wording import counted, number

DISTANCES = ("T2", "Q")


@value
def has_leftover(analysis: Analysis) -> Live:
    """Condition: the kept components leave some variance over, so that rows have a Q."""
    return condition(analysis.selections.kept < analysis.selections.ranks)


def _in_full(analysis: Analysis) -> list[Selection]:
    """All the features, under each scaling. Every subset's distances would take too long."""
    return [analysis.select(scaling=each.name) for each in analysis.scalings]


def _by_scaling(analysis: Analysis, word: Callable[[Distances], str]) -> Live:
    return per_scaling(analysis, [word(selection.distances()) for selection in _in_full(analysis)])


def _oddest(analysis: Analysis, distance: str | None, word: Callable[[Selection, int, bool], str]) -> Live:
    """Word the row that is farthest for its limit, given that row and whether the limit is Q's."""
    if distance not in (None, *DISTANCES):
        raise InputError(f'there is no distance "{distance}". Use "T2" or "Q".')

    def worded(selection: Selection) -> str:
        ratios = selection.distances().ratios
        which = DISTANCES.index(distance) if distance else int(ratios.max(axis=1).argmax())
        if ratios[which].max() <= (0 if distance else 1):
            return pgettext("no row", "none")
        return word(selection, int(ratios[which].argmax()), DISTANCES[which] == "Q")

    return per_scaling(analysis, map(worded, _in_full(analysis)))


def value_and_expected(own: float, expected: float) -> tuple[str, str]:
    """To the same decimals: three digits of the larger, or more until the difference has two."""
    larger, gap = max(abs(own), abs(expected)), abs(own - expected)
    if not gap:
        return number(own), number(expected)
    magnitude = floor(log10(larger))
    digits = min(max(3, 2 + magnitude - floor(log10(gap))), 15)
    spec = f"z,.{max(0, digits - 1 - magnitude)}f" if 1e-4 <= larger < 1e12 else f".{digits - 1}e"
    return format_number(own, spec), format_number(expected, spec)


def shown_reason(analysis: Analysis, found: Reasons, at: int) -> tuple[str, str]:
    """The value of one row's oddest feature and the expected one, in the units that a reader is shown."""
    return value_and_expected(*shown_values(analysis.dataset, np.array([found.values[at, 0], found.expected[at, 0]])))


@value
def has_odd_rows(analysis: Analysis) -> Live:
    """Condition: with all the features, some drawn row is past the limit of T² or of Q."""
    any_past = np.array([(selection.distances().ratios > 1).any() for selection in _in_full(analysis)])
    return condition(any_past[analysis.selections.scaling_of])


@value
def odd_count(analysis: Analysis) -> Live:
    """The number of drawn rows past the limit of T² or of Q, with all the features."""
    return _by_scaling(analysis, lambda found: counted(int((found.ratios > 1).any(axis=0).sum())))


@value
def odd_expected(analysis: Analysis) -> Live:
    """About how many drawn rows one normal cloud would put past those limits."""
    per_limit = outliers.ALPHA * len(analysis.drawn.values)
    return _by_scaling(analysis, lambda found: counted(round(per_limit * int(found.ratios.any(axis=1).sum()))))


@value
def oddest_row(analysis: Analysis, distance: str | None = None) -> Live:
    """The row with the largest "T2" or "Q", with all the features: its name, "row 12", or "none" with no limit.

    By default, the row that is the most times either limit, or "none" where no row is past one.
    """
    return _oddest(analysis, distance, lambda _, row, __: row_name(analysis, row))


@value
def oddest_ratio(analysis: Analysis, distance: str | None = None) -> Live:
    """How many times its limit that row's distance is."""

    def word(selection: Selection, row: int, by_q: bool) -> str:
        ratio = selection.distances().ratios[int(by_q), row]
        return format_number(max(ratio, 1.01) if ratio > 1 else ratio, ".2f" if ratio < 2 else ".1f")

    return _oddest(analysis, distance, word)


@value
def oddest_feature(analysis: Analysis, distance: str | None = None) -> Live:
    """That row's oddest feature: "weight (162, where its other features suggest 71)".

    For a row that is extreme and yet keeps to the pattern: "weight (162, against a mean of 100)".
    """

    def word(selection: Selection, row: int, by_q: bool) -> str:
        found = reasons(analysis, selection, np.array([row]), np.array([by_q]))
        name = mention(analysis, found.features[0, 0])
        own, expected = shown_reason(analysis, found, 0)
        if found.from_mean[0] and logarithm_of(analysis.dataset):
            # The mean of logarithms, once undone, is not the values' mean.
            return gettext("{feature} ({value}, where {usual} is typical)", feature=name, value=own, usual=expected)
        if found.from_mean[0]:
            return gettext("{feature} ({value}, against a mean of {mean})", feature=name, value=own, mean=expected)
        return gettext(
            "{feature} ({value}, where its other features suggest {expected})",
            feature=name, value=own, expected=expected,
        )  # fmt: skip

    return _oddest(analysis, distance, word)
