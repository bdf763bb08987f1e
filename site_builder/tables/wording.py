"""Phrases that errors and notes share. Errors are in English."""

import re
import shlex
from collections.abc import Iterable, Sequence
from itertools import groupby

from site_builder.locales import deferred, in_language
from site_builder.tables.cells import clean

LONGEST_PASTED = 1000  # characters. A group of proteins has a long name


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(text: str) -> str:
    shown = clean(text)
    return f'"{shown}"' if len(shown) <= 80 else f'"{shown[:79]}…"'


def listing(items: Sequence[str], most: int = 6) -> str:
    with in_language(None):
        return str(deferred.listing(items, most))


def names(items: Sequence[str], most: int = 6) -> str:
    return listing([quoted(item) for item in items], most)


def cited(*items: str, most: int = 3) -> object:
    """As `names`, for a slot of a message that readers see."""
    return deferred.listing(
        [deferred.pgettext("a name in quotes", '"{name}"', name=quoted(item)[1:-1]) for item in items], most
    )


def line_ranges(lines: Iterable[int]) -> list[str]:
    """1, 2, 3 and 7 become "1-3" and "7"."""
    runs = ([line for _, line in run] for _, run in groupby(enumerate(sorted(lines)), lambda pair: pair[1] - pair[0]))
    return [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def option(flag: str, *values: str) -> str:
    """An option as it can be pasted into a shell."""
    cleaned = [clean(value)[:LONGEST_PASTED] for value in values]
    if any(value.startswith("-") and not re.fullmatch(r"-[0-9.]+", value) for value in cleaned):
        return " ".join(f"--{flag}={shlex.quote(value)}" for value in cleaned)
    return f"--{flag} {shlex.join(cleaned)}"
