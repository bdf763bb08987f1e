"""A feature's or a row's name as part of a sentence."""

import re
from typing import SupportsIndex
from unicodedata import bidirectional

from site_builder.analysis import Analysis
from site_builder.locales import gettext, listing

SENTENCE_LIKE = re.compile(r"[.,;:?!] |\?$|(?: \S+){4}")


def mention(analysis: Analysis, feature: SupportsIndex) -> str:
    return quoted(analysis.names[feature])


def quoted(name: str) -> str:
    """In quotes where it would run into the words around it, as a survey's question does."""
    if name.isascii() and " " not in name and not name.endswith("?"):
        return name  # most names, of which a page may have thousands
    # Unless it is isolated, right-to-left text takes the numbers and names after it along.
    isolated = f"\u2068{name}\u2069" if any(bidirectional(letter) in ("R", "AL") for letter in name) else name
    conjunction = listing(["", ""])
    # Translators: The quotation marks around a feature's name.
    return gettext("“{name}”", name=isolated) if SENTENCE_LIKE.search(name) or conjunction in name else isolated


def row_name(analysis: Analysis, row: SupportsIndex) -> str:
    """A drawn row's own name, or else its number in the file: "row 12"."""
    drawn = analysis.drawn
    return (drawn.names[row] if drawn.names else "") or gettext("row {number}", number=str(drawn.numbers[row]))


def supplementary_names(analysis: Analysis) -> list[str]:
    """Each supplementary row's own name, or else its number in its file."""
    rows = analysis.dataset.supplementary_rows
    if not rows:
        return []
    names = []
    for name, number, projected in zip(
        rows.names or [""] * len(rows.numbers), rows.numbers, rows.projected, strict=True
    ):
        # Translators: A row of another file, placed on this table's map.
        unnamed = gettext("new row {number}", number=str(number)) if projected else None
        names.append(name or unnamed or gettext("row {number}", number=str(number)))
    return names
