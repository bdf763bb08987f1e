"""Steps in Python and R side by side, and the templates that they become. Users' text goes only into `quoted`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from textwrap import indent
from typing import Literal, NamedTuple

from site_builder.charts.contracts import Contract

WIDTH = 88
Slot = Literal["features", "selected", "places", "count", "flips", "eigenvalues", "data"]
# "standard" is all of the features, standardized. A number is the index of a scaling.
When = Literal["always", "subset", "flipped", "tied", "standard"] | int


class Part(Contract):
    when: When
    pieces: list[str]  # text and the names of slots, by turns


class Recipe(Contract):
    first: int  # what the language counts from
    from_file: list[Part]
    with_data: list[Part] | None


class RecipePack(Contract):
    """The code that a table's figures offer. The page fills in the reader's selection."""

    python: Recipe
    r: Recipe
    escaped: dict[int, str]  # by feature: its name as a literal, where quotation marks alone do not make one


class Code(NamedTuple):
    """Whole lines, or an expression. A language that needs nothing gets an empty string."""

    python: str
    r: str
    when: When = "always"


class UnwritableError(Exception):
    """No short code would be exact. Its text is for the reader."""


BLANK = Code("\n", "\n")


def slot(name: Slot) -> str:
    return f"\0{name}\0"  # which no literal or comment can hold


def parts(steps: Iterable[Code], language: Literal["python", "r"]) -> list[Part]:
    return [
        Part(
            when,
            "".join(text.removesuffix("\n") + "\n" for step in run if (text := getattr(step, language))).split("\0"),
        )
        for when, run in groupby(steps, lambda step: step.when)
    ]


def quoted(text: str) -> str:
    """A string literal that means the same in both languages."""
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if not text.isprintable():
        text = "".join(each if each.isprintable() else f"\\U{ord(each) or 0xFFFD:08x}" for each in text)
    return f'"{text}"'


def comment(text: str, when: When = "always") -> Code:
    """On one line, whatever a translation holds."""
    line = "# " + "".join(each if each.isprintable() else " " for each in text)
    return Code(line, line, when)


def stop(message: str, condition: Code | None = None) -> Code:
    python, r = f"raise ValueError({quoted(message)})", f"stop({quoted(message)})"
    if condition is None:
        return Code(python, r)
    return Code(f"if {condition.python}:\n    {python}", f"if ({condition.r})\n  {r}", condition.when)


def block(python: str, r: str, body: Iterable[Code]) -> Iterator[Code]:
    """A loop, given its first line without the colon or the brace."""
    yield Code(f"{python}:", f"{r} {{")
    yield from (Code(indent(step.python, "    "), indent(step.r, "  ")) for step in body)
    yield Code("", "}")


def joined(items: Iterable[str]) -> str:
    lines = [""]
    for item in items:
        if lines[-1] and len(lines[-1]) + len(item) > WIDTH:
            lines.append("")
        lines[-1] += f"{item}, "
    return "\n    ".join(map(str.rstrip, lines)).removesuffix(",")


def vector(items: Iterable[str]) -> Code:
    text = joined(items)
    return Code(f"[{text}]", f"c({text})")


def numeral(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def _runs(numbers: Iterable[int]) -> Iterator[range]:
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in pairs]
        yield from [range(run[0], run[-1] + 1)] if len(run) > 2 else (range(one, one + 1) for one in run)


def integers(numbers: Sequence[int], r_adds: int = 0) -> Code:
    """With their runs as ranges."""
    runs = [*_runs(numbers)]
    python = joined(f"*range({run.start}, {run.stop})" if len(run) > 1 else str(run.start) for run in runs)
    r = joined(f"{run.start + r_adds}:{run[-1] + r_adds}" if len(run) > 1 else str(run.start + r_adds) for run in runs)
    return Code(f"[{python}]", f"c({r})")


def places(indices: Sequence[int]) -> Code:
    """Indices from 0, as each language counts them."""
    return integers(indices, r_adds=1)


def call(name: str, *arguments: str | bool | None) -> str:
    """Arguments that are no text are left out."""
    return f"{name}({', '.join(each for each in arguments if isinstance(each, str) and each)})"
