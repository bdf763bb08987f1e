"""The catalog's calls, for text that is worded later, or in English as well."""

from collections.abc import Iterable
from dataclasses import dataclass

from site_builder.locales.message import Message, slot_text


def gettext(text: str, /, **slots: object) -> Message:
    return Message(None, text, None, 1, tuple(slots.items()))


def pgettext(context: str, text: str, /, **slots: object) -> Message:
    return Message(context, text, None, 1, tuple(slots.items()))


def ngettext(singular: str, plural: str, count: int, /, **slots: object) -> Message:
    """`count` picks the form, and fills the slot {count}."""
    return Message(None, singular, plural, int(count), tuple({"count": count, **slots}.items()))


def npgettext(context: str, singular: str, plural: str, count: int, /, **slots: object) -> Message:
    return Message(context, singular, plural, int(count), tuple({"count": count, **slots}.items()))


@dataclass(frozen=True)
class Listing:
    items: tuple[object, ...]
    conjunction: bool

    def __str__(self) -> str:
        texts = [slot_text(item) for item in self.items]
        comma = str(pgettext("between the items of a list", ", "))
        if len(texts) < 2 or not self.conjunction:
            return comma.join(texts)
        if len(texts) == 2:
            return str(pgettext("a list of two", "{first} and {second}", first=texts[0], second=texts[1]))
        return str(pgettext("a longer list", "{others} and {last}", others=comma.join(texts[:-1]), last=texts[-1]))


def listing(items: Iterable[object], most: int | None = None, conjunction: bool = True) -> Listing:
    """Such as "a, b and c". Two or more past the first `most` become "3 more". Without `conjunction`: "a, b, c"."""
    shown = tuple(items)
    if most is not None and len(shown) > most + 1:
        # Translators: The last item of a list that is cut short: "a, b and 3 more".
        shown = (*shown[:most], ngettext("{count} more", "{count} more", len(shown) - most))
    return Listing(shown, conjunction)
