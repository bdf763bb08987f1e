"""Survey answers in words, and the numbers that they stand for."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from typing import Literal

from site_builder.tables.cells import fold
from site_builder.tables.guess.vocabulary import languages

_NUMBER_FIRST = re.compile(r"\(?(-?[0-9]{1,2}) ?([-–—=:.)]| (?=\()) ?\(?[^\W\d_]{2}\D*")
_NUMBER_LAST = re.compile(r"[^\W\d_]\D* (\()(-?[0-9]{1,2})\)")


@dataclass(frozen=True)
class Wording:
    ranks: Mapping[str, int]  # by folded answer; synonyms share a rank
    # Which steps a survey offered: all of them, those that someone chose, or those and their mirror images.
    steps: Literal["all", "chosen", "mirrored"] = "all"

    def codes(self, seen: Set[str]) -> dict[str, float]:
        """1 for the lowest answer that the survey offered, 2 for the next, and so on."""
        offered = {self.ranks[answer] for answer in (self.ranks if self.steps == "all" else seen & self.ranks.keys())}
        offered |= {-rank for rank in offered if self.steps == "mirrored"}
        code = {rank: place for place, rank in enumerate(sorted(offered), 1)}
        return {answer: code[rank] for answer, rank in self.ranks.items() if rank in code}


def ladder(answers: Sequence[str]) -> Wording:
    return Wording({fold(answer): rank for rank, answer in enumerate(answers)})


def _ranks(steps: str, *, centered: bool = False) -> dict[str, int]:
    lowest = -(steps.count(",") // 2) if centered else 0
    return {answer: rank for rank, step in enumerate(steps.split(", "), lowest) for answer in step.split("|")}


def _two_sided(low: str, high: str, degrees: str, middles: str) -> Iterator[tuple[str, int]]:
    for degree, strength in _ranks(degrees).items():
        for side, pole in ((-1, low), (1, high)):
            for answer in (f"{degree} {pole}", f"{pole} {degree}", degree + pole):
                yield answer.strip(), side * (strength + 1)
    yield from ((middle, 0) for middle in middles.format(low, high).split(", "))


@cache
def wordings() -> list[Wording]:
    found = []
    for words in languages():
        for poles in words.get("poles", []):
            low, high = poles.split(", ")
            found.append(Wording(dict(_two_sided(low, high, words["degrees"], words["middles"])), "mirrored"))
        found += [Wording(_ranks(steps, centered=True), "mirrored") for steps in words.get("balanced", [])]
        found += [Wording(_ranks(steps)) for steps in words["ladders"]]
        found += [Wording(_ranks(steps), "chosen") for steps in words.get("grades", [])]
    return [Wording({fold(answer): rank for answer, rank in each.ranks.items()}, each.steps) for each in found]


@cache
def _known(steps: str = "") -> frozenset[str]:
    return frozenset(answer for each in wordings() if steps in ("", each.steps) for answer in each.ranks)


def degree(answer: str) -> str:
    """ "very useful" gives "very"."""
    start = answer.rpartition(" ")[0]
    return start if start and answer not in _known("chosen") and start in _known("chosen") else answer


def is_answer(word: str) -> bool:
    return (bool(word) and word in _known()) or degree(word) != word


def by_degree(answers: Counter[str]) -> dict[str, str]:
    """Each answer without the quality that most of them end in. One that ends in another quality stays whole."""
    endings = Counter(answer.rpartition(" ")[2] for answer in sorted(answers) if degree(answer) != answer)
    quality = endings.most_common(1)[0][0] if endings else ""
    return {answer: degree(answer) if answer.endswith(f" {quality}") else answer for answer in answers} | {quality: ""}


def numbered(answer: str) -> tuple[float, str] | None:
    """The number and the punctuation in a folded answer such as "4 - agree" or "agree (4)"."""
    if found := _NUMBER_FIRST.fullmatch(answer):
        return float(found[1]), found[2]
    if found := _NUMBER_LAST.fullmatch(answer):
        return float(found[2]), found[1]
    number, _, words = answer.partition(" ")
    return (float(number), " ") if number.isdecimal() and is_answer(words) else None
