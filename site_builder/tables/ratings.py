"""Whether the analyzed rows are a survey's answers, and which features are not on its scale."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from site_builder.locales.deferred import ngettext
from site_builder.pca import Array
from site_builder.tables.arrays import Mask
from site_builder.tables.dataset import Rows
from site_builder.tables.guess import vocabulary
from site_builder.tables.guess.surveys import LONGEST_SCALE
from site_builder.tables.schema import Check
from site_builder.tables.wording import cited, option

FEWEST_ITEMS = 3
WHOLE = 0.95  # of an item's answers. Someone may have ticked between two boxes
# How unlikely it must be that nobody chose an end of the scale, were the feature one of the items.
CHANCE = 1e-3


def survey(
    features: Sequence[str], worded: Mask, drawn: Rows, lowest: Array, highest: Array
) -> tuple[bool, list[Check]]:
    """`worded` are the features whose answers were words. `lowest` and `highest` are of every analyzed row."""
    small = (lowest >= -5) & (highest - lowest < LONGEST_SCALE) & (highest <= 11) & (lowest % 1 + highest % 1 == 0)
    if 2 * small.sum() <= len(features):
        return False, []
    given = np.ones(drawn.values.shape, bool) if drawn.filled is None else ~drawn.filled
    small &= ((drawn.values % 1 == 0) & given).sum(axis=0) >= WHOLE * given.sum(axis=0)
    if not small.any():
        return False, []
    low, high = (Counter(ends[small].tolist()).most_common(1)[0][0] for ends in (lowest, highest))
    # Where few chose an end, most items do not reach it.
    low = min(low, 1) if (lowest[small] == 1).any() else low
    high = max([high, *(end for end, times in Counter(highest[small].tolist()).items() if 3 * times >= small.sum())])
    items = small & (lowest >= low) & (highest <= high)
    if items.sum() < FEWEST_ITEMS or 2 * items.sum() <= len(features) or high - low < 2:
        return False, []
    if 2 * worded[items].sum() <= items.sum() and not _are_ratings(drawn.values, low, high, small, items, highest):
        return False, []

    # A column about the respondent may lie within the scale by chance, as an education from 1 to 5 does.
    series = vocabulary.in_series(features)
    off = ~items
    for end, reached in ((low, lowest), (high, highest)):
        rarest = (drawn.values[:, items & (reached == end)] == end).mean(axis=0).min(initial=1)
        if (1 - rarest) ** len(drawn.values) < CHANCE and 4 * (items & (reached != end)).sum() <= items.sum():
            off |= reached != end
    odd = [
        name
        for at, name in enumerate(features)
        if off[at] and not worded[at] and not (small[at] and _is_named_as_item(name, series))
    ]
    text = ngettext(
        "{columns} is in the PCA, but is not on the items' scale from {low} to {high}. "
        "If it is no item, give {option}.",
        "{columns} are in the PCA, but are not on the items' scale from {low} to {high}. "
        "If they are no items, give {option}.",
        len(odd), columns=cited(*odd, most=6), low=int(low), high=int(high), option=option("supplementary", *odd[:12]),
    )  # fmt: skip
    return True, [Check("off_scale", text)] * bool(odd)


def _are_ratings(values: Array, low: float, high: float, small: Mask, items: Mask, highest: Array) -> bool:
    """Ratings end where the form does. Counts start at 0 and thin out, each to an end of its own."""
    if low not in (0, 1, -high):
        return False
    at_top = (highest[items] == high).mean()
    if low:
        return bool(at_top >= 0.5 and items.sum() >= 0.75 * small.sum())
    top, below = ((values[:, items] == answer).sum() for answer in (high, high - 1))
    is_used = top >= 2.5 * items.sum() and top >= below / 4
    # 0, 1 and 2 are as often copies of an allele.
    return bool(high > 2 and at_top >= 0.75 and is_used and items.sum() >= 0.9 * small.sum())


def _is_named_as_item(name: str, series: set[str]) -> bool:
    return name in series or len(vocabulary.words(name)) > 3
