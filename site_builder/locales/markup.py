"""Messages in markup. A translation is text: only pairs of the tags that its English has, such as <b>, stay tags."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from markupsafe import Markup, escape

from site_builder.locales import deferred
from site_builder.locales.catalog import SLOT
from site_builder.locales.message import Message, slot_text


@dataclass(frozen=True)
class Syntax:
    escape: Callable[[str], str]
    enclose: Callable[[str, str], str]  # given a tag's name, and what it holds

    def write(self, pattern: str, english: str, slots: Mapping[str, str]) -> str:
        """`slots` are in this syntax already."""
        tags = "|".join(re.findall(r"</(\w+)>", english))
        if tags and (pair := re.search(rf"<({tags})>(.*?)</\1>", pattern, re.S)):
            parts = pattern[: pair.start()], pair[2], pattern[pair.end() :]
            before, inside, after = (self.write(part, english, slots) for part in parts)
            return before + self.enclose(pair[1], inside) + after
        return "".join(slots[part] if at % 2 else self.escape(part) for at, part in enumerate(SLOT.split(pattern)))


HTML = Syntax(lambda text: str(escape(text)), lambda tag, inside: f"<{tag}>{inside}</{tag}>")


def as_html(message: Message) -> Markup:
    """A slot is escaped unless it is Markup."""
    slots = {name: value if isinstance(value, Markup) else escape(slot_text(value)) for name, value in message.slots}
    return Markup(HTML.write(message.pattern, message.singular, slots))


def _in_html(make: Callable[..., Message]) -> Callable[..., Markup]:
    return lambda *given, **slots: as_html(make(*given, **slots))


# For Jinja, in place of its i18n extension's own, which take a translation for trusted HTML.
HTML_CALLS = {
    call.__name__: _in_html(call)
    for call in (deferred.gettext, deferred.pgettext, deferred.ngettext, deferred.npgettext)
}
