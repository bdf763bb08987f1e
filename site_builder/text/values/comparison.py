"""Values about the compared groups, and about predicting the label. They use all the features and never change."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import compared_names, comparison
from site_builder.analysis.prediction import can_predict, prediction
from site_builder.errors import InputError, suggest
from site_builder.lessons.prose import Noun
from site_builder.locales import format_number, gettext, listing
from site_builder.text.values.naming import mention
from site_builder.text.values.registry import value
from site_builder.text.wording import counted, number, percent

if TYPE_CHECKING:
    from site_builder.pca.compare import GroupPCA, Measure
    from site_builder.pca.solvers import Masks


def _place(place: int, most: int, what: str) -> int:
    if not isinstance(place, int) or not 1 <= place <= most:
        raise InputError(f"there is no {what} {place!r}. Use a number from 1 to {most}.")
    return place - 1


def _group(analysis: Analysis, side: int) -> GroupPCA:
    found = comparison(analysis)
    return (found.a, found.b)[_place(side, 2, "compared group")]


def _count(chosen: Masks, noun: Noun) -> int | str:
    """A plain number, which a condition can use, unless there is a noun."""
    return counted(int(chosen.sum()), noun) if noun else int(chosen.sum())


def _ranked_names(analysis: Analysis, chosen: Masks, most: int) -> str:
    ranked = [mention(analysis, feature) for feature in comparison(analysis).ranking if chosen[feature]]
    return listing(ranked[:most]) or gettext("no feature")


def _overlooked(analysis: Analysis) -> Masks:
    found = comparison(analysis)
    return found.different() & ~found.important()


@value
def compared(analysis: Analysis, side: int) -> str:
    """The name of compared group 1 or 2."""
    return compared_names(analysis)[_place(side, 2, "compared group")]


@value
def compared_rows(analysis: Analysis, side: int) -> int:
    """The number of rows in compared group 1 or 2."""
    return _group(analysis, side).rows


@value
def compared_kept(analysis: Analysis, side: int, noun: Noun = "") -> str:
    """The number of components kept in compared group 1 or 2."""
    return counted(_group(analysis, side).kept, noun)


@value
def compared_leading(analysis: Analysis, side: int, component: int = 1) -> str:
    """The feature that leads a component of compared group 1 or 2."""
    leaders = _group(analysis, side).leading
    index = _place(component, len(analysis.names), "component")
    return mention(analysis, int(leaders[index])) if index < len(leaders) else gettext("no feature")


@value
def most_different(analysis: Analysis, rank: int = 1) -> str:
    """The feature with the largest Kolmogorov–Smirnov gap, or the one at that rank."""
    return mention(analysis, int(comparison(analysis).ranking[_place(rank, len(analysis.names), "rank")]))


@value
def ks_gap(analysis: Analysis, feature: str | None = None) -> str:
    """A feature's Kolmogorov–Smirnov gap, D; the largest of all if none is named."""
    gaps = comparison(analysis).ks.statistic
    return format_number(gaps.max() if feature is None else gaps[analysis.feature(feature)], ".2f")


@value
def different_count(analysis: Analysis, measure: Measure = "default", noun: Noun = "") -> int | str:
    """The number of features that differ by "default", "means", "ks", "bayes" or "cosine", at its usual threshold."""
    from site_builder.pca.compare import THRESHOLDS

    if measure not in THRESHOLDS:
        raise InputError(f'there is no measure "{measure}". {suggest(str(measure), THRESHOLDS)}')
    return _count(comparison(analysis).different(measure), noun)


@value
def different_features(analysis: Analysis, most: int = 3) -> str:
    """The names of the first few features that differ, from the most different down."""
    return _ranked_names(analysis, comparison(analysis).different(), most)


@value
def detectable_difference(analysis: Analysis) -> str:
    """How many standard deviations apart one more feature's means must be, to be found about four times in five."""
    return number(comparison(analysis).detectable, 2)


@value
def untestable_count(analysis: Analysis, noun: Noun = "") -> int | str:
    """The number of features with two values, where the groups are too small for one alone ever to pass."""
    return _count(comparison(analysis).untestable, noun)


@value
def unadjusted_count(analysis: Analysis, noun: Noun = "") -> int | str:
    """The number of features whose default p is under 0.05 before it is adjusted."""
    return _count(comparison(analysis).raw_p < 0.05, noun)


@value
def important_count(analysis: Analysis, noun: Noun = "") -> int | str:
    """The number of features that are important in the comparison."""
    return _count(comparison(analysis).important(), noun)


@value
def leaders_among(analysis: Analysis, count: int) -> int:
    """How many of the so many most different features lead a kept component of either group."""
    found = comparison(analysis)
    leaders = np.concatenate([group.leading[: group.kept] for group in found.deciding])
    return int(np.isin(found.ranking[:count], leaders).sum())


@value
def critical_count(analysis: Analysis, noun: Noun = "") -> int | str:
    """The number of features that are both important and different."""
    return _count(comparison(analysis).critical(), noun)


@value
def critical_features(analysis: Analysis, most: int = 3) -> str:
    """The names of the first few critical features, from the most different down."""
    return _ranked_names(analysis, comparison(analysis).critical(), most)


@value
def overlooked_count(analysis: Analysis, noun: Noun = "") -> int | str:
    """The number of features that differ but are not important."""
    return _count(_overlooked(analysis), noun)


@value
def overlooked_features(analysis: Analysis, most: int = 3) -> str:
    """The names of the first few features that differ but are not important."""
    return _ranked_names(analysis, _overlooked(analysis), most)


@value
def prediction_possible(analysis: Analysis) -> bool:
    """Whether the table has the rows and groups that the prediction figure needs."""
    return can_predict(analysis)


def _tried(analysis: Analysis, count: int) -> int:
    counts = prediction(analysis).tested.counts.tolist()
    if count not in counts:
        raise InputError(f"prediction is not tested with {count!r} components. Use one of {counts}.")
    return int(counts.index(count))


@value
def prediction_accuracy(analysis: Analysis, count: int | None = None) -> str:
    """The cross-validated accuracy from so many components, or from all the features with no PCA."""
    tested = prediction(analysis).tested
    return percent(tested.all_features if count is None else tested.accuracy[_tried(analysis, count)])


@value
def prediction_variance(analysis: Analysis, count: int) -> str:
    """The share of the predicted groups' variance in so many components."""
    return percent(prediction(analysis).variance[_tried(analysis, count)])


@value
def prediction_baseline(analysis: Analysis) -> str:
    """The accuracy of always guessing the largest group."""
    return percent(prediction(analysis).tested.baseline)


@value
def prediction_enough(analysis: Analysis, noun: Noun = "") -> int | str:
    """The fewest components whose accuracy comes within a point of all the features'; 0 if none does."""
    enough = prediction(analysis).enough or 0
    return counted(enough, noun) if noun else enough


@value
def prediction_works(analysis: Analysis) -> bool:
    """Whether the best accuracy is clearly above that of guessing the largest group."""
    return prediction(analysis).beats_guessing
