"""Values for interpreting a PCA: what the plane shows, how many components, odd rows and the best subset."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis, Distances
from site_builder.analysis.ties import largest, smallest
from site_builder.errors import InputError
from site_builder.lessons.prose import Noun
from site_builder.locales import format_number, gettext, listing, pgettext
from site_builder.pca import Array, outliers
from site_builder.text.live import Live, condition, lookup, per_scaling
from site_builder.text.values.naming import mention, row_name
from site_builder.text.values.registry import value
from site_builder.text.wording import ROUNDING, counted, number, percent, percents

DISTANCES = ("T2", "Q")


def _plane(analysis: Analysis) -> Array:
    """(selections, features, 2 or 1): each feature's correlations with PC1 and PC2."""
    return np.stack(
        [analysis.selections.correlations(axis) for axis in range(min(2, analysis.selections.stored))], axis=-1
    )


def _cos2(analysis: Analysis) -> Array:
    """(selections, features)"""
    result: Array = (_plane(analysis) ** 2).sum(axis=-1)
    return result


def _worst(analysis: Analysis) -> NDArray[np.intp]:
    """A constant feature has no variance to show, so it comes after all the others that are selected."""
    cos2 = np.where(analysis.dataset.summary.deviation > 0, _cos2(analysis), 2)
    return smallest(cos2, analysis.selections.masks)


@value
def best_shown(analysis: Analysis) -> Live:
    """The selected feature that the plane of PC1 and PC2 shows best: the one with the largest cos²."""
    return lookup(largest(_cos2(analysis), analysis.selections.masks), partial(mention, analysis))


@value
def worst_shown(analysis: Analysis) -> Live:
    """The selected feature that the plane of PC1 and PC2 shows worst."""
    return lookup(_worst(analysis), partial(mention, analysis))


@value
def shown_share(analysis: Analysis, feature: str | None = None) -> Live:
    """A feature's cos² in the plane of PC1 and PC2, as a whole percentage; by default, the worst shown one's."""
    cos2 = _cos2(analysis)
    shares = cos2[np.arange(len(cos2)), _worst(analysis) if feature is None else analysis.feature(feature)]
    return percents(shares, 0)


@value
def arrow_angle(analysis: Analysis, first: str, second: str) -> Live:
    """The angle between two features' arrows in the correlation circle of PC1 and PC2."""
    a, b = _plane(analysis)[:, [analysis.feature(first), analysis.feature(second)]].transpose(1, 0, 2)
    lengths = np.linalg.norm(a, axis=1) * np.linalg.norm(b, axis=1)
    cosines = (a * b).sum(axis=1) / np.where(lengths > 0, lengths, 1)
    degrees = np.where(lengths > 0, np.degrees(np.arccos(cosines.clip(-1, 1))).round(), -1)
    return lookup(degrees, lambda angle: f"{format_number(angle, '.0f')}°" if angle >= 0 else gettext("no angle"))


def _standardized_count(analysis: Analysis, levels: Array | float) -> NDArray[np.intp]:
    """(selections,) how many standardized components beat `levels`, up to the first that does not."""
    selections = analysis.selections
    beats = selections.eigenvalues[selections.pinned(scaling="standard")] > levels + ROUNDING
    return np.asarray(beats.cumprod(axis=1).sum(axis=1))


def _above_noise(analysis: Analysis) -> NDArray[np.intp]:
    selections = analysis.selections
    if not selections.noise:
        raise InputError(f"parallel analysis needs the number of rows, and {analysis.dataset.name} is a matrix.")
    sizes = selections.masks.sum(axis=1)
    levels = np.full(selections.eigenvalues.shape, np.inf)
    for size, noise in selections.noise.items():
        levels[sizes == size, : len(noise)] = noise
    return _standardized_count(analysis, levels)


@value
def above_one(analysis: Analysis, noun: Noun = "") -> Live:
    """The number of components with an eigenvalue above 1, once the selected features are standardized."""
    return lookup(_standardized_count(analysis, 1.0), lambda count: counted(count, noun))


@value
def above_noise(analysis: Analysis, noun: Noun = "") -> Live:
    """The number of components that parallel analysis keeps, once the selected features are standardized."""
    return lookup(_above_noise(analysis), lambda count: counted(count, noun))


@value
def beats_noise(analysis: Analysis, count: int) -> Live:
    """Condition: parallel analysis keeps at least so many components."""
    return condition(_above_noise(analysis) >= count)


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


def _separations(analysis: Analysis) -> Array:
    """(scalings, subsets)"""
    return analysis.selections.by_scaling(analysis.selections.separation)


def _best(analysis: Analysis, size: int | None) -> NDArray[np.intp]:
    """(scalings,): the subset that separates the groups best, among all or among those of one size."""
    allowed = (
        np.ones(len(analysis.family.keys), dtype=bool) if size is None else analysis.family.masks.sum(axis=1) == size
    )
    if not allowed.any():
        raise InputError(f"no computed subset has {size} features. {analysis.family.rule.english}")
    return np.asarray(np.where(allowed, _separations(analysis), -1).argmax(axis=1))


@value
def best_subset(analysis: Analysis, size: int | None = None) -> Live:
    """The features of the subset that separates the groups best, among all or among those of one size."""
    masks = analysis.family.masks[_best(analysis, size)]
    names = tuple(listing([mention(analysis, feature) for feature in np.flatnonzero(mask)]) for mask in masks)
    return per_scaling(analysis, names)


@value
def best_separation(analysis: Analysis, size: int | None = None) -> Live:
    """That subset's separation. It is optimistic, since the labels chose the subset."""
    scores = np.take_along_axis(_separations(analysis), _best(analysis, size)[:, None], axis=1)[:, 0]
    return per_scaling(analysis, map(percent, scores))


def _beating(analysis: Analysis) -> NDArray[np.bool_]:
    """(scalings, subsets)"""
    scores = _separations(analysis)
    return np.asarray(scores > scores[:, :1] + ROUNDING)


@value
def beats_all(analysis: Analysis) -> Live:
    """Condition: the selection separates the groups better than all the features do, under the same scaling."""
    return condition(_beating(analysis).ravel())


@value
def beating_count(analysis: Analysis, noun: Noun = "") -> Live:
    """The number of subsets that do."""
    return per_scaling(analysis, [counted(count, noun) for count in _beating(analysis).sum(axis=1).tolist()])
