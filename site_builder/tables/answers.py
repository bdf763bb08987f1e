"""Survey answers in words, and the numbers that they stand for."""

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from site_builder.tables.cells import fold

_POLES = [
    ("disagree", "agree"),
    ("dissatisfied", "satisfied"),
    ("unsatisfied", "satisfied"),
    ("unlikely", "likely"),
    ("unimportant", "important"),
    ("uncomfortable", "comfortable"),
    ("difficult", "easy"),
    ("inaccurate", "accurate"),
    ("unhappy", "happy"),
    ("negative", "positive"),
    ("bad", "good"),
]
_DEGREES = ["slightly", "a little", "somewhat", "moderately", "", "mostly", "very", "strongly", "very strongly"]
_DEGREES += ["extremely", "totally", "completely"]
_ADJECTIVES = ["important", "satisfied", "likely", "useful", "familiar", "confident", "interested", "effective"]
_LADDERS = [
    "never, rarely, sometimes, often, always",
    "never, seldom, sometimes, often, always",
    "never, rarely, sometimes, often, very often",
    "never, rarely, sometimes, usually, always",
    "never, rarely, occasionally, frequently, always",
    "never, almost never, sometimes, fairly often, very often",
    "never, sometimes, about half the time, most of the time, always",
    "not at all, several days, more than half the days, nearly every day",
    "not at all, a little, moderately, quite a bit, extremely",
    "not at all, slightly, moderately, very, extremely",
    "none at all, a little, a moderate amount, a lot, a great deal",
    "poor, fair, good, very good, excellent",
    "very poor, poor, fair, good, very good",
    "very poor, poor, fair, good, excellent",
    "very poor, poor, average, good, excellent",
    "terrible, poor, average, good, excellent",
    "very low, low, medium, high, very high",
    "very low, low, moderate, high, very high",
    "definitely not, probably not, might or might not, probably yes, definitely yes",
    *(f"not at all {a}, slightly {a}, moderately {a}, very {a}, extremely {a}" for a in _ADJECTIVES),
]
YES_NO = {"no": 0.0, "false": 0.0, "n": 0.0, "yes": 1.0, "true": 1.0, "y": 1.0}

_NUMBER_FIRST = re.compile(r"\(?(-?[0-9]{1,2}) ?([-–—=:.)]| (?=\()) ?\(?[^\W\d_]{2}\D*")
_NUMBER_LAST = re.compile(r"[^\W\d_]\D* (\()(-?[0-9]{1,2})\)")


@dataclass(frozen=True)
class Wording:
    ranks: dict[str, int]  # by folded answer; synonyms share a rank
    two_sided: bool = False  # then 0 is neutral, and a survey uses only some of the degrees

    def codes(self, seen: Set[str]) -> dict[str, float]:
        """1 for the lowest answer that the survey offered, 2 for the next, and so on."""
        offered = set(self.ranks.values())
        if self.two_sided:
            offered = {side * self.ranks[answer] for answer in seen if answer in self.ranks for side in (-1, 1)}
        code = {rank: place for place, rank in enumerate(sorted(offered), 1)}
        return {answer: code[rank] for answer, rank in self.ranks.items() if rank in code}


def ladder(answers: Sequence[str]) -> Wording:
    return Wording({fold(answer): rank for rank, answer in enumerate(answers)})


def _two_sided(low: str, high: str) -> Iterator[tuple[str, int]]:
    for strength, degree in enumerate(_DEGREES, 1):
        for side, word in ((-1, low), (1, high)):
            yield f"{degree} {word}".strip(), side * strength
            yield f"{word} {degree}".strip(), side * strength
    yield from ((middle, 0) for middle in ("neutral", "neither", "undecided"))
    for first, second in ((low, high), (high, low)):
        yield from ((f"neither {first} {nor} {second}", 0) for nor in ("nor", "or"))


WORDINGS = [Wording(dict(_two_sided(*poles)), two_sided=True) for poles in _POLES]
WORDINGS += [ladder(answers.split(", ")) for answers in _LADDERS]
KNOWN_ANSWERS = frozenset(answer for wording in WORDINGS for answer in wording.ranks)


def numbered(answer: str) -> tuple[float, str] | None:
    """The number and the punctuation in a folded answer such as "4 - agree" or "agree (4)"."""
    if found := _NUMBER_FIRST.fullmatch(answer):
        return float(found[1]), found[2]
    if found := _NUMBER_LAST.fullmatch(answer):
        return float(found[2]), found[1]
    number, _, words = answer.partition(" ")
    return (float(number), " ") if number.isdecimal() and words in KNOWN_ANSWERS else None
