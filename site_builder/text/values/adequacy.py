"""Values for KMO and Bartlett's test. They are of all the features, so none of them follows the selection."""

import math

from site_builder.analysis import Analysis
from site_builder.analysis.adequacy import adequacy
from site_builder.analysis.ties import by_size
from site_builder.locales import deferred, format_number, gettext, listing, ngettext
from site_builder.text.values.naming import mention
from site_builder.text.values.registry import value

ALPHA, SMALLEST_P = 0.05, 0.001
LOWEST, ENOUGH = 0.5, 0.6
GRADES = (
    (0.9, deferred.pgettext("a KMO", "excellent")),
    (0.8, deferred.pgettext("a KMO", "good")),
    (0.7, deferred.pgettext("a KMO", "fair")),
    (ENOUGH, deferred.pgettext("a KMO", "mediocre")),
    (LOWEST, deferred.pgettext("a KMO", "poor")),
    (-math.inf, deferred.pgettext("a KMO", "too low")),
)
MOST_NAMED = 3


def kmo_grade(measure: float) -> str:
    """In a word. It goes by the two decimals that are shown, so that 0.80 is never called less than good."""
    return next(str(word) for floor, word in GRADES if round(float(measure), 2) >= floor)


def is_too_low(measure: float) -> bool:
    return round(float(measure), 2) < LOWEST


def kmo_meaning(measure: float) -> str:
    if round(measure, 2) >= ENOUGH:
        return gettext("The features share enough to be summed up by components.")
    return gettext("The features share little beyond pairs, so do not read the components as underlying traits.")


def bartlett_meaning(p: float) -> str:
    if p < ALPHA:
        return gettext("The correlations are more than chance would give.")
    return gettext("The correlations could be chance, and so could the components.")


def bartlett_p(p: float) -> str:
    """Such as "p = 0.012" or "p < 0.001"."""
    return f"p {'<' if p < SMALLEST_P else '='} {format_number(max(p, SMALLEST_P), '.3f')}"


def why_no_adequacy(analysis: Analysis) -> str:
    rows, features = analysis.dataset.rows, len(analysis.names)
    if features < 2:
        return gettext("KMO and Bartlett’s test need two features or more.")
    if rows and rows <= features:
        return gettext("KMO and Bartlett’s test need more rows than features.")
    if not analysis.dataset.summary.deviation.all():
        return gettext("KMO and Bartlett’s test do not exist here, because a feature never varies.")
    return gettext("KMO and Bartlett’s test do not exist here, because a feature follows exactly from the others.")


@value
def adequacy_summary(analysis: Analysis) -> str:
    """Sentences on whether the features suit a PCA, by KMO and Bartlett's test, or on why neither exists."""
    found = adequacy(analysis)
    if not found:
        return why_no_adequacy(analysis)
    kmo, grade, test = format_number(found.kmo, ".2f"), kmo_grade(found.kmo), found.bartlett
    if test:
        first = gettext(
            "KMO is {kmo} ({grade}), and Bartlett’s test gives {p}.", kmo=kmo, grade=grade, p=bartlett_p(test.p)
        )
    else:
        first = gettext("KMO is {kmo} ({grade}).", kmo=kmo, grade=grade)
    if test and test.p >= ALPHA:
        return f"{first} {bartlett_meaning(test.p)}"
    sentences = [first, kmo_meaning(found.kmo)]
    low = [feature for feature in by_size(1 - found.kmo_features) if is_too_low(found.kmo_features[feature])]
    if low and round(found.kmo, 2) >= ENOUGH:
        names = listing([mention(analysis, feature) for feature in low], most=MOST_NAMED)
        sentences.append(
            ngettext(
                "But {features} shares too little with the rest.",
                "But {features} share too little with the rest.",
                len(low),
                features=names,
            )
        )
    return " ".join(sentences)
