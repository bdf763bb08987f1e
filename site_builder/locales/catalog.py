"""A language's translations, read from its .po file, and which language is active."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path

from site_builder.errors import InputError
from site_builder.files import digest

FOLDER = Path(__file__).parent  # of the catalogs, each named for its tag: fr.po, pt-BR.po
SLOT = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True, eq=False)
class Catalog:
    fingerprint: str  # for the names of cached results that hold its words
    translations: Mapping[tuple[str | None, str], tuple[str, ...]]  # by context and English singular: each plural form
    form_count: int
    plural_form: Callable[[int], int]  # which form a count takes, from 0

    def pattern(self, context: str | None, singular: str, plural: str | None = None, count: int = 1) -> str:
        """A message with its slots unfilled. One that has no translation stays English."""
        if forms := self.translations.get((context, singular)):
            return forms[0 if plural is None else self.plural_form(count)]
        return singular if plural is None or count == 1 else plural

    def forms(self, context: str | None, singular: str, plural: str) -> tuple[str, ...]:
        """The pattern for each `plural_form`, for a count that is not known yet."""
        one, two = self.plural_form(1), self.plural_form(2)
        english = tuple(singular if form == one != two else plural for form in range(self.form_count))
        return self.translations.get((context, singular), english)

    def plural_table(self) -> str:
        """The plural rule for scripts and charts: a digit for each count below 200. Higher ones repeat from 100."""
        return "".join(str(self.plural_form(count)) for count in range(200))


ENGLISH = Catalog("en", {}, 2, lambda count: int(count != 1))
_active = ContextVar("catalog", default=ENGLISH)


def active_catalog() -> Catalog:
    return _active.get()


@contextmanager
def in_language(tag: str | None) -> Iterator[None]:
    """Word messages in this language, such as "fr-CA". None is the source's own English, whatever catalogs exist."""
    token = _active.set(find_catalog(tag) if tag else ENGLISH)
    try:
        yield
    finally:
        _active.reset(token)


def find_catalog(tag: str) -> Catalog:
    """That of "fr-CA", or else of "fr", or else English."""
    paths = {path.stem.lower(): path for path in FOLDER.glob("*.po")}
    tag = tag.lower()
    while tag and tag not in paths:
        tag = tag.rpartition("-")[0]
    return _parse(paths[tag], paths[tag].read_bytes()) if tag else ENGLISH


@cache
def _parse(path: Path, content: bytes) -> Catalog:
    # Imported here, so that a build in English never pays for them.
    from gettext import c2py

    from babel.messages.pofile import PoFileError, read_po

    try:
        entries = read_po(BytesIO(content), abort_invalid=True)
        plural_form = c2py(entries.plural_expr)
    except (PoFileError, ValueError) as error:
        raise InputError(f"{path}: this is not a gettext catalog: {error}") from None
    translations = {}
    for entry in entries:
        english, forms = _as_tuple(entry.id), _as_tuple(entry.string or "")
        if not entry.id or entry.fuzzy or not all(forms):
            continue
        known = {*SLOT.findall(" ".join(english)), *(["count"] if entry.pluralizable else [])}
        if unknown := sorted(set(SLOT.findall(" ".join(forms))) - known):
            raise InputError(
                f'{path}, line {entry.lineno}: "{english[0]}" has no slot {{{unknown[0]}}}. Keep the English names.'
            )
        translations[entry.context, english[0]] = forms
    return Catalog(digest(content), translations, entries.num_plurals, plural_form)


def _as_tuple(texts: str | tuple[str, ...] | list[str]) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)
