"""Which features these figures show, and how they name them."""

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.rotation import Solution
from site_builder.analysis.ties import by_size
from site_builder.locales import gettext, ngettext
from site_builder.pca.solvers import Indices

LONGEST_TAG = 28  # letters
CROWDED, SHORT = 300, 16  # letters of all the names, and of one that fits even then


def tags(analysis: Analysis) -> list[str] | None:
    """Numbers for the features in a plot, where their names are too long to stand beside them."""
    names = analysis.names
    longest = SHORT if sum(map(len, names)) > CROWDED else LONGEST_TAG
    return [str(number + 1) for number in range(len(names))] if max(map(len, names)) > longest else None


def listed(found: Solution, most: int) -> Indices:
    """The features in blocks. Of more than `most`, each block keeps its strongest."""
    order, homes = found.order, found.homes[found.order]
    places = np.arange(len(order)) - np.searchsorted(homes, homes)
    return np.asarray(order[np.sort(by_size(len(order) - places.astype(float))[:most])])


def rotation_scope(analysis: Analysis, most: int) -> str:
    """What a figure of the rotation is computed from, and what it leaves out."""
    scope = gettext("This figure uses all the features, standardized, whatever is ticked.")
    if len(analysis.names) <= most:
        return scope
    held = ngettext(
        "It shows the {count} that leads the blocks; results.json has every one.",
        "It shows the {count} that lead the blocks; results.json has every one.",
        most,
    )
    return f"{scope} {held}"
