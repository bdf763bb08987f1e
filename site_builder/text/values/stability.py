"""Values for the bootstrap. It is of all the features under the opening scaling, so none follows the selection."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import get_args

from site_builder.analysis import Analysis
from site_builder.analysis import stability as bootstrap
from site_builder.analysis.stability import STABLE, Verdict, stability, verdicts
from site_builder.locales import gettext, listing, ngettext
from site_builder.text.values.registry import value
from site_builder.text.values.rotation import rotated_name
from site_builder.text.wording import component_name

MOST_NAMED = 8


def _runs(components: Sequence[int], name: Callable[[int], str]) -> list[str]:
    """The names of these components, with three or more in a row as one: "PC1 to PC5"."""
    names = []
    for _, pairs in groupby(enumerate(components), lambda pair: pair[1] - pair[0]):
        run = [name(component) for _, component in pairs]
        # Translators: A run of components, such as "PC1 to PC5".
        names += [gettext("{first} to {last}", first=run[0], last=run[-1])] if len(run) > 2 else run
    return names


def _those(judged: list[Verdict], *wanted: Verdict) -> list[int]:
    return [component for component, verdict in enumerate(judged) if verdict in wanted]


def _sentence(verdict: Verdict, count: int, components: str) -> str:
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
        "{components} changes markedly in some resamples, so take its recipe as tentative.",
        "{components} change markedly in some resamples, so take their recipes as tentative.",
        count,
        components=components,
    )


def _sentences(judged: list[Verdict], name: Callable[[int], str]) -> list[str]:
    return [
        _sentence(verdict, len(own), listing(_runs(own, name), most=MOST_NAMED))
        for verdict in get_args(Verdict)
        if (own := _those(judged, verdict))
    ]


@value
def has_stability(analysis: Analysis) -> bool:
    """Whether the rows can be resampled, as the other values and the figures of stability need."""
    return bootstrap.has_stability(analysis)


@value
def resample_count(analysis: Analysis) -> int:
    """The number of bootstrap resamples."""
    return stability(analysis).resamples


@value
def trust(analysis: Analysis) -> str:
    """One short sentence on which components are stable, rotated or not."""
    found = stability(analysis)
    count, firm, shaky = 0, [], []
    for resampled, name in ((found.rotated, rotated_name), (found.components, component_name)):
        judged = verdicts(resampled) if resampled else []
        count += judged.count("stable")
        firm += _runs(_those(judged, "stable"), name)
        shaky += _runs(_those(judged, "borderline", "unstable"), name)
    if not firm:
        return gettext("With all the features, no component holds quite still when the rows are resampled.")
    if not shaky:
        return ngettext(
            "With all the features, {components} holds still when the rows are resampled.",
            "With all the features, {components} hold still when the rows are resampled.",
            count,
            components=listing(firm, most=MOST_NAMED),
        )
    return ngettext(
        "With all the features, {components} holds still when the rows are resampled, unlike {others}.",
        "With all the features, {components} hold still when the rows are resampled, unlike {others}.",
        count,
        components=listing(firm, most=MOST_NAMED),
        others=listing(shaky, most=MOST_NAMED),
    )


@value
def stability_summary(analysis: Analysis) -> str:
    """Sentences on which components can be trusted: the rotated ones where they are judged, and else the kept ones."""
    found = stability(analysis)
    if found.rotated:
        return " ".join(_sentences(verdicts(found.rotated), rotated_name))
    return _unrotated(analysis)


@value
def unrotated_stability(analysis: Analysis) -> str:
    """The same for the unrotated components, and what it means for the rotated ones; empty if those are not judged."""
    return _unrotated(analysis) if stability(analysis).rotated else ""


def _unrotated(analysis: Analysis) -> str:
    found = stability(analysis)
    judged = verdicts(found.components)
    shaky = _those(judged, "borderline", "unstable")
    if found.rotated and set(verdicts(found.rotated)) == {"stable"}:
        if not shaky:
            return ngettext(
                "The unrotated {components} is stable too.",
                "The unrotated {components} are stable too.",
                len(judged),
                components=listing(_runs(range(len(judged)), component_name)),
            )
        return ngettext(
            "The unrotated {components} is less firm. That casts no doubt on the rotated components.",
            "The unrotated {components} are less firm. That casts no doubt on the rotated components.",
            len(shaky),
            components=listing(_runs(shaky, component_name), most=MOST_NAMED),
        )
    sentences = _sentences(judged, component_name)
    if set(judged[:2]) != {"stable"} and found.plane and found.plane >= STABLE and analysis.opening.rank > 2:
        sentences.append(gettext("The map of PC1 and PC2 is still firm: its axes only turn within it."))
    return " ".join(sentences)
