"""The units in which a transformed table's values are shown: its own where the transform can be undone."""

import math
from dataclasses import dataclass

import numpy as np

from site_builder.locales import Message, deferred
from site_builder.pca import Array
from site_builder.pca.transforms import PSEUDOCOUNT
from site_builder.tables import Dataset


@dataclass(frozen=True)
class Logarithm:
    """A transform that `base ** value - offset` undoes. static/core/units.js does the same, and a test checks it."""

    base: float
    offset: float
    floored: bool = False  # nothing below zero is shown


LOGARITHMS = {
    "log": Logarithm(math.e, 0),
    "log1p": Logarithm(math.e, 1),
    "counts": Logarithm(2, PSEUDOCOUNT, floored=True),
}
NOTES = {
    "log": deferred.gettext("Values are in the table’s own units; the PCA uses their logarithms."),
    "log1p": deferred.gettext("Values are in the table’s own units; the PCA uses the logarithm of each plus 1."),
    "counts": deferred.gettext("Values are counts, normalized for each sample’s depth; the PCA uses their logarithms."),
    "clr": deferred.gettext("Values are centered log ratios, not in the table’s own units."),
    "hellinger": deferred.gettext("Values are square roots of shares of a row’s total, not in the table’s own units."),
    "snv": deferred.gettext("Values are standardized within each row, not in the table’s own units."),
}


def logarithm_of(dataset: Dataset) -> Logarithm | None:
    """None with no transform, and for one that mixes a row's values, which one value cannot undo."""
    return LOGARITHMS.get(dataset.transform or "")


def keeps_units(dataset: Dataset) -> bool:
    """Whether `shown_values` are in the table's own units."""
    return dataset.transform is None or dataset.transform in LOGARITHMS


def shown_values(dataset: Dataset, values: Array) -> Array:
    """Values as the PCA has them, of any shape, in the units that a reader is shown."""
    if not (logarithm := logarithm_of(dataset)):
        return values
    undone: Array = logarithm.base**values - logarithm.offset
    # Rounding would turn the table's zeros into 1e-15.
    undone = np.where(np.abs(undone) < 1e-9 * logarithm.offset, 0, undone)
    return undone.clip(0) if logarithm.floored else undone


def units_note(dataset: Dataset) -> Message | None:
    """A sentence for any figure that shows `shown_values`; None with no transform."""
    return NOTES[dataset.transform] if dataset.transform else None
