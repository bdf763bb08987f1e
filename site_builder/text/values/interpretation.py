"""Values for interpreting a PCA: what the plane shows, and how many components to keep."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.analysis.ties import largest, smallest
from site_builder.lessons.prose import Noun
from site_builder.locales import format_number, gettext
from site_builder.pca import Array
from site_builder.text.live import Live, condition, lookup
from site_builder.text.values.naming import mention
from site_builder.text.values.registry import value
from site_builder.text.wording import counted, percents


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


@value
def above_one(analysis: Analysis, noun: Noun = "") -> Live:
    """The number of components with an eigenvalue above 1, once the selected features are standardized."""
    return lookup(analysis.selections.above_one, lambda count: counted(count, noun))


@value
def above_noise(analysis: Analysis, noun: Noun = "") -> Live:
    """The number of components that parallel analysis keeps, once the selected features are standardized."""
    return lookup(analysis.selections.above_noise, lambda count: counted(count, noun))


@value
def beats_noise(analysis: Analysis, count: int) -> Live:
    """Condition: parallel analysis keeps at least so many components."""
    return condition(analysis.selections.above_noise >= count)
