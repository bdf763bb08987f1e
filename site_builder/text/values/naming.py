"""A feature's or a row's name as part of a sentence."""

import re
from typing import SupportsIndex
from unicodedata import bidirectional

from site_builder.analysis import Analysis
from site_builder.locales import gettext, listing

SENTENCE_LIKE = re.compile(r"[.,;:?!] |\?$|(?: \S+){4}")


def mention(analysis: Analysis, feature: SupportsIndex) -> str:
    """In quotes where it would run into the words around it, as a survey's question does."""
    name = analysis.names[feature]
    # Unless it is isolated, right-to-left text takes the numbers and names after it along.
    isolated = f"\u2068{name}\u2069" if any(bidirectional(letter) in ("R", "AL") for letter in name) else name
    conjunction = listing(["", ""])
    # Translators: The quotation marks around a feature's name.
    return gettext("“{name}”", name=isolated) if SENTENCE_LIKE.search(name) or conjunction in name else isolated


def row_name(analysis: Analysis, row: SupportsIndex) -> str:
    """A drawn row's own name, or else its number in the file: "row 12"."""
    drawn = analysis.drawn
    return (drawn.names[row] if drawn.names else "") or gettext("row {number}", number=str(drawn.numbers[row]))
