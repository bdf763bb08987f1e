"""How numbers and lists read in a sentence."""

import math
from collections.abc import Sequence

import numpy as np

from site_builder.pca import Array
from site_builder.tables import wording as phrases
from site_builder.text.live import Live, lookup

ROUNDING = 1e-9


def listing(names: Sequence[str]) -> str:
    """Every name, as "a, b and c"."""
    return phrases.listing(names, most=len(names))


def counted(count: int, noun: str = "") -> str:
    """Such as "1 row" or "2,000 rows"; with no noun, just the number."""
    return phrases.count(count, noun) if noun else f"{count:,}"


def real_minus(text: str) -> str:
    """A number's text, with minus signs in place of hyphens."""
    return text.replace("-", "−")


def number(value: float, digits: int = 3) -> str:
    """To a few significant digits, with a real minus sign."""
    if value and not 1e-4 <= abs(value) < 1e12:
        return real_minus(f"{value:.{digits - 1}e}")
    decimals = max(0, digits - 1 - int(np.floor(np.log10(abs(value))))) if value else 0
    return real_minus(f"{value + 0:,.{decimals}f}")


def coefficient(value: float) -> str:
    """A loading or a correlation, whose sign matters."""
    return real_minus(f"{value:+.2f}") if round(value, 2) else "0.00"


def percent(share: float, decimals: int = 1, short: bool = False) -> str:
    """A share, never rounded to all or nothing: "over 99.9%", or ">99.9%" if `short`.

    `percent_text` in charts/layers.py and `formatPercent` in static/core/format.js say the same, and a test checks it.
    """
    if share < ROUNDING or share > 1 - ROUNDING:
        return f"{abs(share):.0%}"
    whole = 10 ** (decimals + 2)
    steps = math.floor(share * whole + 0.5)
    text = f"{min(max(steps, 1), whole - 1) / whole:.{decimals}%}"
    if steps == 0:
        return f"<{text}" if short else f"under {text}"
    if steps == whole:
        return f">{text}" if short else f"over {text}"
    return text


def percents(shares: Array, decimals: int = 1) -> Live:
    """`percent` of each selection's share."""
    whole, exact = 10 ** (decimals + 2), (shares < ROUNDING) | (shares > 1 - ROUNDING)
    # Rounded first, so that few are distinct, but never as far as 0 or 1.
    rounded = np.floor(shares * whole + 0.5).clip(0.25, whole - 0.25) / whole
    return lookup(np.where(exact, shares.round(2), rounded), lambda share: percent(share, decimals))


def numbers(values: Array, digits: int = 3) -> Live:
    """`number` of each selection's value."""
    step = 10.0 ** (np.floor(np.log10(np.abs(values), out=np.zeros_like(values), where=values != 0)) - digits + 1)
    step = np.minimum(step, 1) if np.abs(values).max() < 1e5 else step
    return lookup((values / step).round() * step, lambda value: number(value, digits))
