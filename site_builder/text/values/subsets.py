"""Values about the subset that separates the groups best."""

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.errors import InputError
from site_builder.lessons.prose import Noun
from site_builder.locales import gettext, listing
from site_builder.pca import Array
from site_builder.text.live import Live, condition, per_scaling
from site_builder.text.values.naming import mention, quoted
from site_builder.text.values.registry import value
from site_builder.text.wording import ROUNDING, counted, percent

MOST_LISTED = 4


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


def _subset_name(analysis: Analysis, key: int) -> str:
    """By its checkboxes: those that it keeps, or where that is shorter and they are many, those that it drops."""
    kept: list[str] = []
    dropped: list[str] = []
    for index, switch in enumerate(analysis.family.switches):
        is_feature = switch.name == analysis.dataset.features[switch.features[0]]
        name = mention(analysis, switch.features[0]) if is_feature else quoted(str(switch.label or switch.name))
        (kept if key >> index & 1 else dropped).append(name)
    if len(kept) <= max(MOST_LISTED, len(dropped)):
        return listing(kept)
    return gettext("all but {features}", features=listing(dropped)) if dropped else gettext("all the features")


@value
def best_subset(analysis: Analysis, size: int | None = None) -> Live:
    """The features of the computed subset that separates the groups best, among all or among those of one size."""
    return per_scaling(
        analysis, [_subset_name(analysis, int(key)) for key in analysis.family.keys[_best(analysis, size)]]
    )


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
