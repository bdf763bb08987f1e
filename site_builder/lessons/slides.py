"""`slides.md`: a `##` heading starts a slide, and its braces hold the slide's attributes."""

import re
import shlex
from dataclasses import dataclass

from site_builder.errors import InputError

FENCE = r"^(?P<fence>```+|~~~+).*?^(?P=fence)[ \t]*$"
COMMENT = r"<!--.*?-->"
HEADINGS = re.compile(rf"{FENCE}|{COMMENT}|^##(?!#)[ \t]*(?P<heading>[^\n]*)", re.M | re.S)
ATTRIBUTES = re.compile(r"(?<!\{)\{\s*((?:#|[\w-]+\s*=).*)\}$")
CURLY_QUOTES = str.maketrans("“”", '""')


@dataclass(frozen=True)
class Slide:
    id: str
    title: str
    attributes: dict[str, str]
    body: str  # starts at the end of the heading's line
    file: str
    line: int  # of the heading

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.line}"


def split_slides(text: str, file: str) -> list[Slide]:
    headings = [match for match in HEADINGS.finditer(text) if match["heading"] is not None]
    if not headings:
        raise InputError(f'{file}: it has no slides. Start each with a heading such as "## A title".')
    if re.sub(rf"{COMMENT}|^# [^\n]*", "", text[: headings[0].start()], flags=re.M | re.S).strip():
        raise InputError(f'{file}, line 1: the text before the first "##" heading is on no slide. Move it below one.')
    slides: dict[str, Slide] = {}
    for heading, end in zip(headings, [*(match.start() for match in headings[1:]), len(text)], strict=True):
        line = text.count("\n", 0, heading.start()) + 1
        title, attributes = _split_heading(heading["heading"].strip(), f"{file}, line {line}")
        name = attributes.pop("id", None)
        if name in slides:
            raise InputError(f"{file}, line {line}: #{name} is taken by line {slides[name].line}. Rename one of them.")
        if name is None:
            name = "-".join(re.findall(r"\w+", title.lower())) or "slide"
            name += f"-{len(slides) + 1}" if name in slides else ""
        slides[name] = Slide(name, title, attributes, text[heading.end() : end], file, line)
    return list(slides.values())


def _split_heading(heading: str, place: str) -> tuple[str, dict[str, str]]:
    braces = ATTRIBUTES.search(heading)
    if not braces:
        return heading, {}
    example = 'Write them as {#name figure="projection"}.'
    try:
        words = shlex.split(re.sub(r'\s*=\s*(?=")', "=", braces[1].translate(CURLY_QUOTES)))
    except ValueError:
        raise InputError(f"{place}: a quote in the heading's braces is not closed. {example}") from None
    attributes = {}
    for word in words:
        key, equals, value = ("id", "=", word[1:]) if re.fullmatch(r"#[\w-]+", word) else word.partition("=")
        if not equals:
            raise InputError(f'{place}: "{word}" in the heading\'s braces is not an attribute. {example}')
        attributes[key] = value
    return heading[: braces.start()].strip(), attributes
