"""Headers that are ordered numbers, such as wavelengths."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from site_builder.pca import Summary

FEWEST_POSITIONS = 8
_POSITION = re.compile(
    r"(\D{0,12}?)(-?[0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]+)?) ?(nm|µm|um|cm-1|cm⁻¹|Hz|ppm|ms|s|eV)?"
)
_PREFIX = re.compile(r"(x|w|wl|nm|wave|wavelength|wavenumber|lambda|λ|nir|spc|abs|mz|m/z)[ ._]?", re.I)


def curve_positions(names: Sequence[str]) -> dict[str, float]:
    """The names that are ordered numbers, if most are."""
    matches = [found for name in names if (found := _POSITION.fullmatch(name))]
    prefix = Counter(found[1] for found in matches).most_common(1)[0][0] if matches else ""
    positions = {found[0]: float(found[2].replace(",", ".")) for found in matches if found[1] == prefix}
    steps = np.diff(list(positions.values()))
    if (
        len(positions) < FEWEST_POSITIONS
        or 2 * len(positions) <= len(names)
        or not ((steps > 0).all() or (steps < 0).all())
    ):
        return {}
    return positions if not prefix or (_PREFIX.fullmatch(prefix) and min(positions.values()) > 1) else {}


def only_count(positions: Sequence[float]) -> bool:
    """0, 1, 2 may only number the columns."""
    return set(positions) <= set(range(2 * len(positions)))


def may_be_ids(positions: Sequence[float]) -> bool:
    """Genes and taxa are often numbered, and those that a table has lie at uneven steps."""
    steps = np.abs(np.diff(positions))
    return not np.mod(positions, 1).any() and bool(len(steps) and steps.max() > 4 * np.median(steps))


def is_smooth(summary: Summary) -> bool:
    """Along a real curve, neighbors move together."""
    unit = summary.factor / np.linalg.norm(summary.factor, axis=0).clip(np.finfo(float).tiny)
    return bool(np.median((unit[:, 1:] * unit[:, :-1]).sum(axis=0)) > 0.8)
