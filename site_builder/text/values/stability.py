"""Values for the bootstrap. It is of all the features under the opening scaling, so none follows the selection."""

from collections.abc import Callable

from site_builder.analysis import Analysis
from site_builder.analysis import stability as bootstrap
from site_builder.analysis.stability import STABLE, Verdict, stability, verdicts
from site_builder.locales import gettext, listing, ngettext
from site_builder.text.values.registry import value
from site_builder.text.values.rotation import rotated_name
from site_builder.text.wording import component_name

MOST_NAMED = 6


def _sentence(verdict: Verdict, names: list[str]) -> str:
    count, components = len(names), listing(names, most=MOST_NAMED)
    if verdict == "stable":
        return ngettext(
            "{components} holds still when the rows are resampled, and can be trusted.",
            "{components} hold still when the rows are resampled, and can be trusted.",
            count,
            components=components,
        )
    if verdict == "borderline":
        return ngettext(
            "{components} shifts somewhat between resamples: rely only on its strongest features.",
            "{components} shift somewhat between resamples: rely only on their strongest features.",
            count,
            components=components,
        )
    return ngettext(
        "{components} changes from one resample to the next: do not interpret it on its own.",
        "{components} change from one resample to the next: do not interpret them one by one.",
        count,
        components=components,
    )


def _sentences(judged: list[Verdict], name: Callable[[int], str]) -> list[str]:
    names: dict[Verdict, list[str]] = {"stable": [], "borderline": [], "unstable": []}
    for index, verdict in enumerate(judged):
        names[verdict].append(name(index))
    return [_sentence(verdict, own) for verdict, own in names.items() if own]


@value
def has_stability(analysis: Analysis) -> bool:
    """Whether the rows can be resampled, as the other values and the figures of stability need."""
    return bootstrap.has_stability(analysis)


@value
def resample_count(analysis: Analysis) -> int:
    """The number of bootstrap resamples."""
    return stability(analysis).resamples


@value
def stability_summary(analysis: Analysis) -> str:
    """Sentences on which components can be trusted: the rotated ones if there are any, and else the kept ones."""
    found = stability(analysis)
    if found.rotated:
        return " ".join(_sentences(verdicts(found.rotated), rotated_name))
    return unrotated_stability(analysis)


@value
def unrotated_stability(analysis: Analysis) -> str:
    """The same for the kept components before any rotation, and what that means for the rotated ones."""
    found = stability(analysis)
    judged = verdicts(found.components)
    shaky = [component_name(index) for index, verdict in enumerate(judged) if verdict != "stable"]
    if shaky and found.rotated and set(verdicts(found.rotated)) == {"stable"}:
        return ngettext(
            "The unrotated {components} is less firm. That casts no doubt on the rotated components.",
            "The unrotated {components} are less firm. That casts no doubt on the rotated components.",
            len(shaky),
            components=listing(shaky, most=MOST_NAMED),
        )
    sentences = _sentences(judged, component_name)
    if set(judged[:2]) != {"stable"} and found.plane and found.plane >= STABLE and analysis.opening.rank > 2:
        sentences.append(gettext("The map of PC1 and PC2 is still firm: its axes only turn within it."))
    return " ".join(sentences)
