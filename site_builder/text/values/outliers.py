"""Values about odd rows."""

from collections.abc import Callable

from site_builder.analysis import Analysis, Distances
from site_builder.errors import InputError
from site_builder.locales import gettext, pgettext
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


def _by_scaling(analysis: Analysis, word: Callable[[Distances], str]) -> Live:
    """Word the rows' distances with all the features, under each scaling. Every subset's would take too long."""
    return per_scaling(analysis, [word(analysis.select(scaling=each.name).distances()) for each in analysis.scalings])


def _farthest(analysis: Analysis, distance: str | None, word: Callable[[int, int], str]) -> Live:
    """Word the row that is farthest for its limit, given that row and the feature with the largest part in it."""
    if distance not in (None, *DISTANCES):
        raise InputError(f'there is no distance "{distance}". Use "T2" or "Q".')

    def worded(distances: Distances) -> str:
        ratios, parts = distances.ratios, distances.parts
        which = DISTANCES.index(distance) if distance else ratios.max(axis=1).argmax()
        row = int(ratios[which].argmax())
        return word(row, int(parts[which, row].argmax())) if ratios[which].any() else pgettext("no row", "none")

    return _by_scaling(analysis, worded)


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

    By default, the row that is the most times either limit.
    """
    return _farthest(analysis, distance, lambda row, _: row_name(analysis, row))


@value
def oddest_feature(analysis: Analysis, distance: str | None = None) -> Live:
    """The feature with the largest part in that row's distance: "weight (162, against a mean of 99.7)"."""

    def word(row: int, feature: int) -> str:
        own, mean = analysis.drawn.values[row, feature], analysis.dataset.summary.mean[feature]
        name = mention(analysis, feature)
        return gettext(
            "{feature} ({value}, against a mean of {mean})", feature=name, value=number(own), mean=number(mean)
        )

    return _farthest(analysis, distance, word)
