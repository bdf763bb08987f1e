"""The catalog's calls for slide text: the generated explainer, and figures' descriptions.

Each gives Markdown. A slot holds slide text too, such as "{{ explained(1) }}", and so never a table's own text.
In a message, <b> and <i> give emphasis, and any other tag links to the slide of that name.
"""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from site_builder.locales import active_catalog
from site_builder.locales.markup import Syntax

Noun = str | Sequence[str]
COUNT = "{count}"
EMPHASIS = {"b": "**", "i": "*"}
# What Markdown, math or Jinja would act on: anywhere, at the start of a line, or before a link.
SPECIAL = re.compile(r"[\\`*_{}\[\]<&$]|^[#>+=~-]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|!$")


def _escape(text: str) -> str:
    return SPECIAL.sub(lambda found: f"&#{ord(found[0])};", re.sub(r"[ \t\r\n]+", " ", text))


def _enclose(tag: str, inside: str) -> str:
    return f"{EMPHASIS[tag]}{inside}{EMPHASIS[tag]}" if tag in EMPHASIS else f"[{inside}](#{tag})"


MARKDOWN = Syntax(_escape, _enclose)


def noun_forms(noun: Noun) -> list[str]:
    """A value's `noun` as a pattern for each plural form. A lone word is an author's shorthand for a regular one."""
    forms = [str(form) for form in noun] if isinstance(noun, list | tuple) else [str(noun), f"{noun}s"]
    return forms if any(COUNT in form for form in forms) else [f"{COUNT} {form}" for form in forms]


@dataclass(frozen=True)
class Counter:
    """A value that takes a `noun`, as the count of a plural such as "{count} features".

    A sentence cannot be worded anew for each selection, but this phrase is. Its context is the words around it, so
    that each sentence can have it in its own case.
    """

    name: str
    arguments: str = ""  # before the noun

    def phrase(self, forms: Sequence[str]) -> str:
        word = forms[0].removeprefix(f"{COUNT} ")
        noun = json.dumps(word if noun_forms(word) == list(forms) else forms, ensure_ascii=False)
        # Two braces in a row would end the value.
        noun = re.sub(r"(?<!\{count)\}", r"\\u007d", noun)
        return f"{{{{ {self.name}({', '.join(filter(None, [self.arguments, noun]))}) }}}}"


# A number that is known now, slide code for one that is known once the slide is rendered, or one that is live.
Count = int | str | Counter


def gettext(text: str, /, **slots: str) -> str:
    return MARKDOWN.write(active_catalog().pattern(None, text), text, slots)


def pgettext(context: str, text: str, /, **slots: str) -> str:
    return MARKDOWN.write(active_catalog().pattern(context, text), text, slots)


def ngettext(singular: str, plural: str, count: Count, /, **slots: str) -> str:
    """With a number for `count`, give the value that prints it as the slot `count`."""
    return _plural(None, singular, plural, count, slots)


def npgettext(context: str, singular: str, plural: str, count: Count, /, **slots: str) -> str:
    return _plural(context, singular, plural, count, slots)


def _plural(context: str | None, singular: str, plural: str, count: Count, slots: Mapping[str, str]) -> str:
    catalog = active_catalog()
    if isinstance(count, Counter):
        return count.phrase(catalog.forms(context, singular, plural))
    if not isinstance(count, str):
        return MARKDOWN.write(catalog.pattern(context, singular, plural, count), singular, slots)
    slots = {"count": f"{{{{ {count} }}}}", **slots}
    *others, last = (MARKDOWN.write(form, singular, slots) for form in catalog.forms(context, singular, plural))
    tests = [f"if plural_form({count}) == {form} %}}{text}" for form, text in enumerate(others) if text != last]
    return f"{{% {'{% el'.join(tests)}{{% else %}}{last}{{% endif %}}" if tests else last
