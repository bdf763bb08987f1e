"""A made-up language, generated from the extracted messages, in which whatever escaped the catalog stands out."""

import re
from string import ascii_letters

from babel.messages import Catalog
from babel.messages.pofile import write_po

from tools.messages import template

TAG = "qps"
LETTERS = "áƀçðéƒĝĥíĵķļɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĻṀÑÓÞɊŔŠŢÚṼŴẊÝŽ"
# Every translation starts with what HTML, Markdown, math, Jinja, JSON or a Vega expression would act on.
HAZARD = "⟦'\"\\<u>*$1$*</u>&lt;{{ 1 }}[1](2)`1`⟧"
# The mark of each plural form, which follows the count. Unlike English's, the rule looks at the last digit.
FORMS = "①②③"
RULE = "nplurals=3; plural=(n % 10 == 1 ? 2 : n % 10 == 0 || n % 10 > 4 ? 0 : 1);"
KEPT = re.compile(r"(\{\w+\}|</?\w+>)")


def form_of(count):
    return FORMS[2 if count % 10 == 1 else 0 if count % 10 == 0 or count % 10 > 4 else 1]


def translate(english):
    accents = str.maketrans(ascii_letters, LETTERS)
    return HAZARD + "".join(part if at % 2 else part.translate(accents) for at, part in enumerate(KEPT.split(english)))


def write_catalog(folder):
    catalog = Catalog(charset="utf-8", fuzzy=False)
    for message in template():
        if message.pluralizable:
            forms = [translate(message.id[1]).replace("{count}", "{count}" + mark) for mark in FORMS]
            catalog.add(message.id, forms, context=message.context)
        elif message.id:
            catalog.add(message.id, translate(message.id), context=message.context)
    # A header with no date keeps the catalog's fingerprint, and so the cached charts, from run to run.
    header = f'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: {RULE}\\n"\n\n'
    catalog.mime_headers = [("Plural-Forms", RULE)]  # for the number of forms to write
    with (folder / f"{TAG}.po").open("wb") as file:
        file.write(header.encode())
        write_po(file, catalog, omit_header=True)
