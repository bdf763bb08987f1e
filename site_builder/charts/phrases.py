"""The catalog's calls for a chart's text. Each gives a Vega expression, and each slot and count is one."""

import json
from collections.abc import Mapping

from site_builder.locales import active_catalog
from site_builder.locales.catalog import SLOT


def literal(text: str) -> str:
    """An expression for this text, whatever it holds."""
    return json.dumps(text)


def gettext(text: str, /, **slots: str) -> str:
    return _joined(active_catalog().pattern(None, text), slots)


def ngettext(singular: str, plural: str, count: str, /, **slots: str) -> str:
    catalog, slots = active_catalog(), {"count": f"format({count}, ',')", **slots}
    forms = ", ".join(_joined(form, slots) for form in catalog.forms(None, singular, plural))
    place = f"({count} < 100 ? {count} : 100 + {count} % 100)"
    return f"[{forms}][toNumber(substring('{catalog.plural_table()}', {place}, {place} + 1))]"


def _joined(pattern: str, slots: Mapping[str, str]) -> str:
    # It starts with text, even if empty, so that two numbers in a row are not added.
    parts = enumerate(SLOT.split(pattern))
    return f"({' + '.join(f'({slots[part]})' if at % 2 else literal(part) for at, part in parts if part or not at)})"
