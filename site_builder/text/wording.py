"""How numbers and lists read in a sentence."""

from collections.abc import Sequence

import numpy as np

from site_builder.pca import Array
from site_builder.tables import wording as phrases
from site_builder.text.live import Live, lookup

ROUNDING = 1e-9


def listing(names: Sequence[str]) -> str:
    return phrases.listing(names, most=len(names))


def counted(count: int, noun: str = "") -> str:
    return phrases.count(count, noun) if noun else f"{count:,}"


def number(value: float, digits: int = 3) -> str:
    """To a few significant digits, with a real minus sign."""
    if value and not 1e-4 <= abs(value) < 1e12:
        return f"{value:.{digits - 1}e}".replace("-", "−")
    decimals = max(0, digits - 1 - int(np.floor(np.log10(abs(value))))) if value else 0
    return f"{value + 0:,.{decimals}f}".replace("-", "−")


def coefficient(value: float) -> str:
    """A loading or a correlation, whose sign matters."""
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0.00"


def percent(share: float) -> str:
    """Never rounded to all or nothing."""
    if share < ROUNDING or share > 1 - ROUNDING:
        return f"{abs(share):.0%}"
    return "over 99.9%" if share > 0.9995 else "under 0.1%" if share < 0.0005 else f"{share:.1%}"


def percents(shares: Array) -> Live:
    exact = (shares < ROUNDING) | (shares > 1 - ROUNDING)
    return lookup(np.where(exact, shares.round(), shares.round(3).clip(0.0001, 0.9999)), percent)


def numbers(values: Array, digits: int = 3) -> Live:
    step = 10.0 ** (np.floor(np.log10(np.abs(values), out=np.zeros_like(values), where=values != 0)) - digits + 1)
    step = np.minimum(step, 1) if np.abs(values).max() < 1e5 else step
    return lookup((values / step).round() * step, lambda value: number(value, digits))
