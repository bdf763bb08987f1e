"""Every word that a reader sees goes through these calls, which look it up in the active language's gettext catalog.

    gettext("{column} was left out.", column=name)
    ngettext("{count} row was dropped.", "{count} rows were dropped.", len(gaps))
    pgettext("a line's end", "end")  # a context tells two meanings apart; npgettext is its plural
    listing(["a", "b", "c"])  # "a, b and c"

A message is one whole sentence or label, written as a literal so that it can be extracted. Its slots are filled as
plain text, and a number in one is formatted: pass `str(line)` for one that must not be grouped. A comment that starts
with "Translators:", on the line before the call, goes into the catalog.

The calls above give text at once. Those of `deferred` give a `Message`, which is worded each time that it is printed:

    MISSING = deferred.gettext("(missing)")  # a constant, made before any language is active
    note = deferred.gettext("Left out {columns}.", columns=deferred.listing(names, most=6))
    str(note)  # for the page, in the active language
    note.english  # for the terminal, a CSV or a key

`building.analyze` and everything that renders a lesson run inside `in_language(lesson's tag)`. Outside it, and on other
threads and on Dask's workers, the language is English. A `Message` can be compared, hashed and pickled, so it can be
made there and worded later.
"""

from site_builder.locales import deferred
from site_builder.locales.catalog import active_catalog, in_language
from site_builder.locales.immediate import gettext, listing, ngettext, npgettext, pgettext
from site_builder.locales.message import Message
from site_builder.locales.numbers import format_number

__all__ = [
    "Message",
    "active_catalog",
    "deferred",
    "format_number",
    "gettext",
    "in_language",
    "listing",
    "ngettext",
    "npgettext",
    "pgettext",
]
