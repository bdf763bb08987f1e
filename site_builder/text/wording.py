"""How numbers read in a sentence."""

import math
from typing import SupportsIndex

import numpy as np

from site_builder.lessons.prose import COUNT, Noun, noun_forms
from site_builder.locales import active_catalog, format_number, gettext
from site_builder.pca import Array
from site_builder.text.live import Live, lookup

ROUNDING = 1e-9


def counted(count: int, noun: Noun = "") -> str:
    """Such as "2,000 rows", for a noun that a slide gives; with none, just the number."""
    forms = noun_forms(noun) if noun else [COUNT]
    return forms[min(active_catalog().plural_form(count), len(forms) - 1)].replace(COUNT, format_number(count))


def component_name(component: SupportsIndex) -> str:
    """Of one counted from 0."""
    # Translators: A principal component's short name. Use the same letters wherever a message says PC1 or PC2.
    return gettext("PC{number}", number=str(int(component) + 1))


def number(value: float, digits: int = 3) -> str:
    """To a few significant digits, with a real minus sign."""
    if value and not 1e-4 <= abs(value) < 1e12:
        return format_number(value, f".{digits - 1}e")
    decimals = max(0, digits - 1 - int(np.floor(np.log10(abs(value))))) if value else 0
    return format_number(value + 0, f",.{decimals}f")


def coefficient(value: float) -> str:
    """A loading or a correlation, whose sign matters."""
    return format_number(value, "+.2f" if round(value, 2) else "z.2f")


def percent(share: float, decimals: int = 1, short: bool = False) -> str:
    """A share, never rounded to all or nothing: "over 99.9%", or ">99.9%" if `short`.

    `percent_text` in charts/layers.py and `formatPercent` in static/core/format.js say the same, and a test checks it.
    """
    if share < ROUNDING or share > 1 - ROUNDING:
        return format_number(abs(share), ".0%")
    whole = 10 ** (decimals + 2)
    steps = math.floor(share * whole + 0.5)
    text = format_number(min(max(steps, 1), whole - 1) / whole, f".{decimals}%")
    if steps == 0:
        return f"<{text}" if short else gettext("under {percent}", percent=text)
    if steps == whole:
        return f">{text}" if short else gettext("over {percent}", percent=text)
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
