"""The bootstrap as both of its figures show it."""

from dataclasses import dataclass

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.rotation import solution
from site_builder.analysis.stability import Verdict, stability, verdicts
from site_builder.charts.contracts import Contract
from site_builder.locales import deferred, gettext, ngettext
from site_builder.pca import Array
from site_builder.pca.resampling import Resampled
from site_builder.text.values.rotation import rotated_name
from site_builder.text.wording import component_name, percent

MOST_COMPONENTS = 12  # of each kind
DECIMALS = 4
VERDICTS = {
    "stable": deferred.pgettext("a component", "stable"),
    "borderline": deferred.pgettext("a component", "borderline"),
    "unstable": deferred.pgettext("a component", "unstable"),
}


class Component(Contract):
    index: int
    rotated: bool
    oblique: bool  # its loadings are pattern coefficients, and not correlations
    loadings: list[float]
    intervals: list[tuple[float, float]]
    explained: float
    range: tuple[float, float]
    congruence: float
    verdict: Verdict
    verdict_text: str
    range_text: str

    @property
    def name(self) -> str:
        return rotated_name(self.index) if self.rotated else component_name(self.index)


@dataclass(frozen=True)
class Kind:
    """The rotated components, or the unrotated ones."""

    components: list[Component]
    resampled: Array  # (B, components, P) loadings


def _kind(resampled: Resampled, loadings: Array, explained: Array, rotated: bool, oblique: bool) -> Kind:
    components = [
        Component(
            index=index,
            rotated=rotated,
            oblique=oblique,
            loadings=loadings[index].round(DECIMALS).tolist(),
            intervals=resampled.intervals[index].round(DECIMALS).tolist(),
            explained=float(explained[index]),
            range=resampled.ranges[index].tolist(),
            congruence=float(resampled.congruence[index]),
            verdict=verdict,
            verdict_text=str(VERDICTS[verdict]),
            range_text=between(*(percent(end, short=True) for end in resampled.ranges[index])),
        )
        for index, verdict in enumerate(verdicts(resampled)[:MOST_COMPONENTS])
    ]
    return Kind(components, resampled.loadings[:, :MOST_COMPONENTS])


def kinds(analysis: Analysis) -> list[Kind]:
    """The rotated components come first, since a reader who has them interprets those."""
    found, opening = stability(analysis), analysis.opening
    correlations = np.array([opening.correlations(index) for index in range(min(opening.kept, MOST_COMPONENTS))])
    unrotated = _kind(found.components, correlations, opening.explained, False, False)
    if not found.rotated:
        return [unrotated]
    own = solution(analysis)
    return [_kind(found.rotated, own.rotated.loadings, own.explained, True, own.criterion == "oblimin"), unrotated]


def between(low: str, high: str) -> str:
    # Translators: The two ends of a range of numbers.
    return gettext("{low} to {high}", low=low, high=high)


def resampling_scope(analysis: Analysis) -> str:
    """What the figures are computed from, and what they leave out."""
    found, scaling = stability(analysis), analysis.opening.scaling
    notes = [gettext("This figure uses all the features, {scaling}, whatever is ticked.", scaling=scaling.adjective)]
    if found.rotated and not scaling.standardizes:
        notes.append(gettext("The rotated components are of the standardized features."))
    if analysis.sampled:
        notes.append(
            ngettext(
                "The {count} drawn row is resampled, and the result is scaled to the whole table.",
                "The {count} drawn rows are resampled, and the result is scaled to the whole table.",
                analysis.sampled,
            )
        )
    if max(len(own.congruence) for own in (found.components, found.rotated) if own) > MOST_COMPONENTS:
        notes.append(
            ngettext(
                "It shows the first {count} component; results.json has every one.",
                "It shows the first {count} components; results.json has every one.",
                MOST_COMPONENTS,
            )
        )
    return " ".join(notes)
