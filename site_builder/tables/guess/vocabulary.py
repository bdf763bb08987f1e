"""What a header or a cell says, going by the lists in words/."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from site_builder.tables.cells import fold

FOLDER = Path(__file__).with_name("words")
LONGEST_NAME = 5  # in words. A question, unlike a name, mentions many things in passing
_ACCENTS = re.compile("[\u0300-\u036f]")
_HAN = re.compile("[\u3400-\u9fff]")
_UNIT_SIGNS = re.compile(r"^[\[(<].*[\])>]$|[%‰°/²³$€£]|^[-:= ]+$")


@cache
def languages() -> list[dict[str, Any]]:
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.toml"))]


def plain(text: str) -> str:
    """Folded, and without accents."""
    text = fold(text)
    return text if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def spelled(*lists: str) -> list[str]:
    entries = (entry for language in languages() for name in lists for entry in language.get(name, "").split())
    return [entry.replace("_", " ") for entry in entries]


@cache
def entries(*lists: str) -> frozenset[str]:
    return frozenset(plain("|".join(spelled(*lists))).split("|")) - {""}


@cache
def _chinese_words() -> re.Pattern[str]:
    lists = [
        value
        for language in languages()
        for key, value in language.items()
        if isinstance(value, str) and key != "surnames"
    ]
    known = sorted(filter(_HAN.match, " ".join(lists).split()), key=len, reverse=True)
    return re.compile(f"({'|'.join(known)})")


@lru_cache(maxsize=64)
def words(name: str) -> list[str]:
    """ "PassengerId" and "passenger_id" both give "passenger" and "id"."""
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).replace("N°", "no ").replace("n°", "no ")
    return re.findall(r"[^\W\d_]+", plain(_chinese_words().sub(r" \1 ", name) if _HAN.search(name) else name))


def mentions(name: str, *lists: str) -> bool:
    return len(words(name)) <= LONGEST_NAME and not entries(*lists).isdisjoint(words(name))


def is_just(name: str, *lists: str) -> bool:
    """ "Week" holds weeks, but "Week 1" holds what was measured then."""
    only = entries(*lists, "fillers").issuperset(words(name)) and mentions(name, *lists)
    return only and not any(map(str.isdigit, name))


def is_cell(text: str, *lists: str) -> bool:
    return plain(text) in entries(*lists)


def is_unit(text: str) -> bool:
    return is_cell(text, "units") or is_cell(text.rstrip("23"), "units") or bool(_UNIT_SIGNS.search(text.strip()))


def names_things(name: str) -> bool:
    """ "Country", "Product name" and "Study sites" do. "Site manager" and "Model year" do not."""
    telling = [word for word in words(name) if word not in entries("names", "ids", "fillers") | {"code", "no"}]
    known = bool(telling) and not entries("things").isdisjoint([telling[-1], re.sub("(s|n?name)$", "", telling[-1])])
    return known and len(telling) <= 2 and not mentions(name, "people")


def in_series(names: Iterable[str]) -> set[str]:
    """Names such as Q1, Q2 and Q3, which differ only by a number."""
    stems = {name: re.sub("[0-9]+", "0", name) for name in names if not name.startswith("#")}
    sizes = Counter(stems.values())
    return {name for name, stem in stems.items() if sizes[stem] >= 3}
