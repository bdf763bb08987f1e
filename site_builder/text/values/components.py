"""Values that follow the reader's selection. Slides count components from 1."""

from collections.abc import Callable
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from site_builder import pca
from site_builder.analysis import Analysis
from site_builder.analysis.ties import by_size, smallest
from site_builder.errors import InputError
from site_builder.lessons.prose import Noun
from site_builder.locales import gettext, listing, ngettext
from site_builder.text.live import Live, condition, lookup, per_scaling, signed
from site_builder.text.values.naming import mention
from site_builder.text.values.registry import component_index, value
from site_builder.text.wording import coefficient, counted, numbers, percents

NOTABLE = 1 / 3  # of the largest weight: smaller ones go unmentioned
Mover = Callable[[str, tuple[int, ...]], str]


@value
def used_count(analysis: Analysis, noun: Noun = "") -> Live:
    """The number of selected features. With a noun: "1 feature", "2 features"."""
    return lookup(analysis.selections.masks.sum(axis=1), lambda count: counted(count, noun))


@value
def scaling(analysis: Analysis) -> Live:
    """The word "standardized", "centered" or "Pareto-scaled"."""
    return per_scaling(analysis, [str(each.adjective) for each in analysis.scalings])


@value
def scaling_step(analysis: Analysis) -> Live:
    """A sentence on what the selected scaling does to each column."""
    return per_scaling(analysis, [str(each.step) for each in analysis.scalings])


@value
def is_scaled(analysis: Analysis) -> Live:
    """Condition: the centered features are divided by something, as when standardized or Pareto-scaled."""
    return condition(np.array([each.power > 0 for each in analysis.scalings])[analysis.selections.scaling_of])


@value
def component_count(analysis: Analysis, noun: Noun = "") -> Live:
    """The number of components that have any variance."""
    return lookup(analysis.selections.ranks, lambda count: counted(count, noun))


@value
def kept(analysis: Analysis, noun: Noun = "") -> Live:
    """The number of components that the `components` option keeps."""
    return lookup(analysis.selections.kept, lambda count: counted(count, noun))


@value
def components_for(analysis: Analysis, share: float, noun: Noun = "") -> Live:
    """The fewest components that explain this share of the variance."""
    if not isinstance(share, int | float) or not 0 < share <= 1:
        raise InputError(f"components_for takes a share between 0 and 1, such as 0.95, not {share!r}.")
    return lookup(
        pca.components_for(analysis.selections.explained, min(share, 1 - 1e-9)), lambda count: counted(count, noun)
    )


@value
def explained(analysis: Analysis, component: int) -> Live:
    """A component's share of the variance."""
    return percents(analysis.selections.explained[:, component_index(analysis, component)])


@value
def cumulative(analysis: Analysis, count: int) -> Live:
    """The share of the variance in the first so many components."""
    return percents(analysis.selections.explained[:, :count].sum(axis=1))


@value
def lost(analysis: Analysis, count: int) -> Live:
    """The share of the variance that the first so many components leave out."""
    return percents(analysis.selections.explained[:, count:].sum(axis=1))


@value
def eigenvalue(analysis: Analysis, component: int) -> Live:
    """A component's variance."""
    index = component_index(analysis, component)
    return numbers(np.where(index < analysis.selections.ranks, analysis.selections.eigenvalues[:, index], 0))


@value
def separation(analysis: Analysis) -> Live:
    """The share of the spread over PC1 and PC2 that lies between the groups."""
    return percents(analysis.selections.separation)


def _weights(analysis: Analysis, component: int) -> pca.Array:
    """(selections, features); zeros where the component does not exist."""
    index = component_index(analysis, component)
    return np.where((index < analysis.selections.ranks)[:, None], analysis.selections.eigenvectors[:, index], 0)


def _named(analysis: Analysis, indices: NDArray[np.intp]) -> Live:
    return lookup(indices, lambda index: mention(analysis, index) if index >= 0 else gettext("no feature"))


@value
def leading(analysis: Analysis, component: int) -> Live:
    """The feature with the largest loading on a component, sign aside. The first wins a tie."""
    weights = _weights(analysis, component)
    return _named(analysis, np.where(weights.any(axis=1), pca.leading(weights), -1))


@value
def weakest(analysis: Analysis, component: int) -> Live:
    """The selected feature with the smallest loading on a component, sign aside."""
    size = np.abs(_weights(analysis, component))
    return _named(analysis, np.where(size.any(axis=1), smallest(size, analysis.selections.masks), -1))


@value
def widest(analysis: Analysis) -> Live:
    """The selected feature with the largest variance in its own units."""
    return _named(analysis, np.where(analysis.selections.masks, analysis.dataset.summary.deviation, -1).argmax(axis=1))


@value
def widest_share(analysis: Analysis) -> Live:
    """That feature's share of the selected features' variance, in their own units."""
    variances = analysis.selections.masks * analysis.dataset.summary.deviation**2
    return percents(variances.max(axis=1) / variances.sum(axis=1).clip(np.finfo(float).tiny))


def _entry(analysis: Analysis, table: pca.Array, component: int, feature: str | None) -> Live:
    columns = pca.leading(_weights(analysis, component)) if feature is None else analysis.feature(feature)
    return signed(table[np.arange(len(table)), columns].round(2), coefficient, component - 1)


@value
def loading(analysis: Analysis, component: int, feature: str | None = None) -> Live:
    """A feature's weight in a component; by default, the leading feature's."""
    return _entry(analysis, _weights(analysis, component), component, feature)


@value
def component_correlation(analysis: Analysis, component: int, feature: str | None = None) -> Live:
    """A selected feature's correlation with a component; by default, the leading feature's."""
    return _entry(analysis, analysis.selections.correlations(component_index(analysis, component)), component, feature)


def _notable(weights: pca.Array) -> NDArray[np.intp]:
    """Per selection, the few largest weights' signed positions from 1, padded with 0; then 1 if there are more."""
    size = np.abs(weights)
    top = by_size(size)[:, : 4 if size.shape[1] <= 4 else 3]
    top.sort(axis=1)
    chosen = np.take_along_axis(weights, top, axis=1)
    least = NOTABLE * size.max(axis=1, keepdims=True)
    more = (size > least).sum(axis=1) > top.shape[1]
    return np.column_stack([(top + 1) * np.sign(chosen) * (np.abs(chosen) > least), more]).astype(np.intp)


def _moved(name_of: Callable[[int], str], word: str, indices: tuple[int, ...]) -> str:
    """The usual words for `up` and `down` name messages. Any other is the author's own."""
    count, features = len(indices), listing(map(name_of, indices))
    match word:
        case "raises":
            # Translators: It ends "A step up PC1 mainly …". The count is that of the listed features.
            return ngettext("raises {features}", "raises {features}", count, features=features)
        case "lowers":
            return ngettext("lowers {features}", "lowers {features}", count, features=features)
        case "higher":
            # Translators: It ends "A high PC1 mainly means …". The count is that of the listed features.
            return ngettext("higher {features}", "higher {features}", count, features=features)
        case "lower":
            return ngettext("lower {features}", "lower {features}", count, features=features)
    return f"{word} {features}"


def _mover(analysis: Analysis) -> Mover:
    """`_moved` for one table. Thousands of wordings share a few hundred halves, so it keeps them."""
    return cache(partial(_moved, cache(partial(mention, analysis))))


def _movement(moved: Mover, key: list[int], up: str, down: str) -> str:
    *positions, more = key
    rising = tuple(position - 1 for position in positions if position > 0)
    falling = tuple(-position - 1 for position in positions if position < 0)
    parts = [moved(word, indices) for word, indices in ((up, rising), (down, falling)) if indices]
    if len(parts) < 2:
        movement = parts[0] if parts else gettext("changes nothing")
    elif len(rising) > 1:
        # Translators: As in "raises a and b, and lowers c", where the first part is a list itself.
        movement = gettext("{rising}, and {falling}", rising=parts[0], falling=parts[1])
    else:
        movement = gettext("{rising} and {falling}", rising=parts[0], falling=parts[1])
    # Translators: As in "raises a, b and c, among others": other features move too.
    return gettext("{movement}, among others", movement=movement) if more else movement


@value
def direction(analysis: Analysis, component: int, up: str = "raises", down: str = "lowers") -> Live:
    """What a step toward a component's positive end mainly does: "raises a and b, and lowers c"."""
    positions = _notable(_weights(analysis, component))
    return signed(positions, partial(_movement, _mover(analysis), up=up, down=down), component - 1)


@value
def slant(analysis: Analysis, group: str, up: str = "raises", down: str = "lowers") -> Live:
    """What a step along the long axis of one group's cloud, in the plane of PC1 and PC2, mainly does."""
    plane = analysis.selections.eigenvectors[:, :2]
    factor = analysis.dataset.group_summaries[analysis.group(group)].factor
    cloud = (plane / analysis.selections.scales[:, None]) @ factor.T
    long_axis = np.linalg.eigh(cloud @ cloud.transpose(0, 2, 1))[1][:, None, :, -1]
    positions = _notable(pca.orient(long_axis @ plane)[:, 0])
    return lookup(positions, partial(_movement, _mover(analysis), up=up, down=down))


@value
def has_component(analysis: Analysis, component: int) -> Live:
    """Condition: the selection has this component, with some variance."""
    return condition(analysis.selections.ranks >= component)


@value
def nearly_tied(analysis: Analysis, component: int) -> Live:
    """Condition: the next component's eigenvalue is so close that their standard errors overlap."""
    if not analysis.dataset.rows:
        raise InputError(f"nearly_tied needs the number of rows, and {analysis.dataset.name} is a matrix. Remove it.")
    index, error = component_index(analysis, component), np.sqrt(2 / analysis.dataset.rows)
    own, following = (
        analysis.selections.eigenvalues[:, index],
        analysis.selections.eigenvalues[:, index + 1 : index + 2].sum(axis=1),
    )
    return condition((analysis.selections.ranks > component) & (own * (1 - error) < following * (1 + error)))


@value
def is_standardized(analysis: Analysis) -> Live:
    """Condition: the features are standardized."""
    return condition(np.array([each.standardizes for each in analysis.scalings])[analysis.selections.scaling_of])


@value
def uses(analysis: Analysis, feature: str) -> Live:
    """Condition: this feature is selected."""
    return condition(analysis.selections.masks[:, analysis.feature(feature)])


@value
def explains_over(analysis: Analysis, count: int, share: float) -> Live:
    """Condition: the first so many components explain more than this share of the variance."""
    return condition(analysis.selections.explained[:, :count].sum(axis=1) > share)
