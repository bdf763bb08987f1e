"""Values for the rotated solution. It is of all the features, standardized, so none of them follows the selection."""

from typing import SupportsIndex

from site_builder.analysis import Analysis
from site_builder.analysis.rotation import Solution, rotation_method, solution, standardized
from site_builder.errors import InputError
from site_builder.lessons.prose import Noun
from site_builder.locales import gettext, listing, ngettext, pgettext
from site_builder.text.values.naming import mention
from site_builder.text.values.registry import value
from site_builder.text.wording import counted, percent

MOST_NAMED, FEWEST_NAMED, NAME_LETTERS = 8, 2, 170  # of one component's features
MOST_COMPONENTS = 10  # in a sentence
MOST_TRIED = 20  # a rotation of more components is too slow to try on the off chance


def rotated_name(component: SupportsIndex) -> str:
    """Of one counted from 0."""
    # Translators: A rotated component's short name, as PC1 is a principal component's.
    return gettext("RC{number}", number=str(int(component) + 1))


def _index(analysis: Analysis, component: int) -> int:
    count = solution(analysis).count
    if not isinstance(component, int) or not 1 <= component <= count:
        raise InputError(f"there is no rotated component {component!r}. Use a number from 1 to {count}.")
    return component - 1


def count_advice(analysis: Analysis, found: Solution) -> str:
    """What speaks for or against rotating this many components."""
    return " ".join(filter(None, [_by_rule(analysis, found.count), _by_markers(analysis, found)]))


def _by_rule(analysis: Analysis, count: int) -> str:
    selections, index = analysis.selections, standardized(analysis).index
    if not analysis.dataset.rows:
        return ngettext(
            "{count} component has an eigenvalue above 1, a rule that often keeps too many.",
            "{count} components have an eigenvalue above 1, a rule that often keeps too many.",
            int(selections.above_one[index]),
        )
    real = int(selections.above_noise[index])
    if not real:
        return gettext("Parallel analysis finds no component above noise, so these blocks may be chance.")
    if real == 1 and count > 1:
        return gettext("Parallel analysis finds only one component above noise, so the features may measure one thing.")
    if real < count:
        return ngettext(
            "Parallel analysis finds only {count} component above noise.",
            "Parallel analysis finds only {count} components above noise.",
            real,
        )
    if real > count:
        return ngettext(
            "Parallel analysis finds {count} component above noise, so some blocks may be merged here.",
            "Parallel analysis finds {count} components above noise, so some blocks may be merged here.",
            real,
        )
    return ngettext(
        "Parallel analysis finds {count} component above noise.",
        "Parallel analysis finds {count} components above noise.",
        real,
    )


def _by_markers(analysis: Analysis, found: Solution) -> str:
    if not (thin := found.thin):
        return ""
    warning = ngettext(
        "Fewer than three features mark {components}, which is little to name it by.",
        "Fewer than three features mark each of {components}, which is little to name them by.",
        len(thin),
        components=listing([*map(rotated_name, thin)], most=MOST_NAMED),
    )
    # Dropping more components than are thin would merge sound ones.
    fewer = range(min(found.count - 1, MOST_TRIED), max(found.count - len(thin) - 1, 1), -1)
    if (clear := next((count for count in fewer if not solution(analysis, count).thin), None)) is None:
        return warning
    remedy = ngettext(
        "Try {count} component: each then has three or more.",
        "Try {count} components: each then has three or more.",
        clear,
    )
    return f"{warning} {remedy}"


@value
def has_rotation(analysis: Analysis) -> bool:
    """Whether the options ask for a rotation, as they do by default for a survey."""
    return rotation_method(analysis) is not None


@value
def rotation_name(analysis: Analysis) -> str:
    """The word "varimax" or "oblimin"."""
    return gettext("oblimin") if solution(analysis).criterion == "oblimin" else gettext("varimax")


@value
def rotated_count(analysis: Analysis, noun: Noun = "") -> int | str:
    """The number of rotated components."""
    count = solution(analysis).count
    return counted(count, noun) if noun else count


@value
def rotated_share(analysis: Analysis, component: int | None = None) -> str:
    """A rotated component's share of the variance; by default, that of all of them."""
    explained = solution(analysis).explained
    return percent(explained.sum() if component is None else explained[_index(analysis, component)])


@value
def rotated_features(analysis: Analysis, component: int) -> str:
    """The features that mark a rotated component, the strongest first: "a and b; reversed: c"."""
    found = solution(analysis)
    markers = found.markers(_index(analysis, component))
    if not markers.size:
        return gettext("no feature of its own")
    shown = min(len(markers), MOST_NAMED)
    while shown > FEWEST_NAMED and sum(len(analysis.names[feature]) for feature in markers[:shown]) > NAME_LETTERS:
        shown -= 1

    def side(positive: bool) -> str:
        own = [feature for feature in markers if (found.strengths[feature] > 0) == positive]
        # Even a weak reversed item is named, since it must be rescored before the items are summed.
        most = max(1, sum(feature in markers[:shown] for feature in own))
        return listing([mention(analysis, feature) for feature in own], most=most) if own else ""

    forward, backward = side(True), side(False)
    if not backward:
        return forward
    if not forward:
        # Translators: Features that fall as the component rises.
        return gettext("reversed: {reversed}", reversed=backward)
    return gettext("{features}; reversed: {reversed}", features=forward, reversed=backward)


@value
def rotation_summary(analysis: Analysis) -> str:
    """A sentence that names each rotated component with the features that mark it."""
    count = solution(analysis).count
    each = [
        pgettext(
            "a component and the features that mark it",
            "{component} ({features})",
            component=rotated_name(index),
            features=rotated_features(analysis, index + 1),
        )
        for index in range(count)
    ]
    return ngettext(
        "After {method} rotation, {count} component holds {share} of the variance: {components}.",
        "After {method} rotation, {count} components hold {share} of the variance: {components}.",
        count,
        method=rotation_name(analysis),
        share=rotated_share(analysis),
        components=listing(each, most=MOST_COMPONENTS),
    )


@value
def rotation_advice(analysis: Analysis) -> str:
    """Sentences on whether that is the right number of components to rotate."""
    return count_advice(analysis, solution(analysis))


@value
def rotation_in_doubt(analysis: Analysis) -> bool:
    """Whether too many components may be rotated: more than parallel analysis finds, or one that few features mark."""
    found, index = solution(analysis), standardized(analysis).index
    return bool(found.thin or (analysis.dataset.rows and analysis.selections.above_noise[index] < found.count))
