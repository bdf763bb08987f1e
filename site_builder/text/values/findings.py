"""Whole sentences on what the components show. `component` is a number, or the axis "across" or "up"."""

from site_builder.analysis import Analysis
from site_builder.analysis.supplementary import entangled, freedom
from site_builder.locales import gettext, listing
from site_builder.text.live import AXES, Sentence
from site_builder.text.values.naming import quoted
from site_builder.text.values.registry import component_index, value

ALIASED = 0.9  # the overlap from which two columns are as one
MOST_PAIRS = 3


def _about(name: str, analysis: Analysis, component: int | str) -> Sentence:
    if component not in AXES:
        component_index(analysis, component)
    return Sentence(name, str(component))


@value
def contrast(analysis: Analysis, component: int | str) -> Sentence:
    """What a component contrasts: "PC1 (68.8%) runs from high a to high b and c"."""
    return _about("contrast", analysis, component)


@value
def ends(analysis: Analysis, component: int | str) -> Sentence:
    """The named rows at its two ends; empty where rows have no names."""
    return _about("ends", analysis, component)


@value
def follows(analysis: Analysis, component: int | str) -> Sentence:
    """The outside columns that a kept component follows beyond chance; empty where the table has none."""
    return _about("follows", analysis, component)


@value
def finding(analysis: Analysis, component: int | str) -> Sentence:
    """Those three together."""
    return _about("finding", analysis, component)


@value
def findings(analysis: Analysis) -> Sentence:
    """A paragraph for each component on the axes, and a shorter one for the other kept ones, up to six in all."""
    return Sentence("findings")


@value
def plane(analysis: Analysis) -> Sentence:
    """The share of the variance that the components on the axes keep."""
    return Sentence("plane")


@value
def confounding(analysis: Analysis) -> str:
    """Which outside columns go together, or cannot be told apart at all; empty if none do."""
    aliased: list[str] = []
    others: list[str] = []
    for share, first, second in entangled(analysis)[:MOST_PAIRS]:
        pair = gettext("{first} with {second}", first=quoted(first.name), second=quoted(second.name))
        # Groups within groups can be told from them, so only columns of one size can be as one.
        (aliased if share >= ALIASED and freedom(first) == freedom(second) else others).append(pair)
    sentences = []
    if aliased:
        # Translators: The slot lists pairs of columns, such as "a with b".
        sentences.append(gettext("Columns that change as one cannot be told apart: {pairs}.", pairs=listing(aliased)))
    if others:
        sentences.append(
            gettext("Where columns go together, one’s link may be the other’s: {pairs}.", pairs=listing(others))
        )
    return " ".join(sentences)
