"""A check or a note as HTML, with the options in it ready to copy."""

import re

from markupsafe import Markup, escape

from site_builder.locales import Message

# What follows an option in a message's own words is a placeholder, a number or one of its choices.
ARGUMENT = r"[A-Z]{3,}|\d[\d-]*|none|mean|pca|merge|keep|comma|point|rows|columns"
WRITTEN_OUT = rf"(?<![\w-])--[a-z]+(?:-[a-z]+)*(?: (?:{ARGUMENT})\b)?"
FLAG = re.compile(r"(?<!\S)(--[a-z-]+)")


def _code(option: str) -> Markup:
    """Browsers break a line after any dash, so each flag is held together. Its values may wrap."""
    parts = (Markup("<span>{}</span>").format(part) if at % 2 else part for at, part in enumerate(FLAG.split(option)))
    return Markup('<code class="option" dir="ltr">{}</code>').format(Markup().join(parts))


def with_options(message: Message) -> Markup:
    """A slot that holds an option is taken whole, whatever column it names."""
    given = [value for _, value in message.slots if isinstance(value, str) and value.startswith("--")]
    pattern = "|".join([*map(re.escape, sorted(given, key=len, reverse=True)), WRITTEN_OUT])
    parts = re.split(f"({pattern})", str(message))
    return Markup().join(_code(part) if at % 2 else escape(part) for at, part in enumerate(parts))
