"""Long names made shorter, so that they still tell the features apart. Every figure and sentence follows this rule.

1. Words that all the long names share say nothing about any one of them, and go: `without_shared_words`.
2. Where a name still lacks room it wraps, and then it keeps the words in which it differs from the others: `abridged`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

LONG = 24  # letters
TOO_LONG = 32  # a table with no longer name keeps all its words
FEWEST_ALIKE, SHARE_ALIKE = 3, 0.8  # with fewer long names, the words that they share do tell them from the rest
SHORTEST_SHARED = 8  # letters
SHORTEST_STEM = 3
LAST_FORKS = 2  # a fork is a word at which names that began alike part ways
GAP = "…"
BREAKS = " _/."
WIDE = "\u2e80-\u9fff\uac00-\ud7af\uff00-\uffef"  # scripts that may break between any two letters
# A word, with the marks that end it. A number is one, and so is each hump of camelCase.
WORD = re.compile(rf"(?:[{WIDE}]|\d+(?:\.\d+)?|[A-Z]*[^\dA-Z{WIDE}{BREAKS}]+|[A-Z]+|(?=[{BREAKS}]))[{BREAKS}]*")
# Without it, a question would say the opposite.
NEGATION = re.compile(r"\b(?:not?|never|cannot|nicht|nie|kein\w*|pas|jamais|nunca)\b|n['’]t\b|[不没无]", re.IGNORECASE)
LOOSE_ENDS = BREAKS + ",:;-–—"


def _words(name: str) -> list[str]:
    return [word for word in WORD.findall(name) if word]


def without_shared_words(names: Sequence[str]) -> tuple[str, ...]:
    """ "Calcium content in stem tissue (mg/kg)" becomes "Calcium … stem", among its like."""
    long = [name for name in names if len(name) > LONG]
    if len(long) < max(FEWEST_ALIKE, SHARE_ALIKE * len(names)) or max(map(len, long)) <= TOO_LONG:
        return tuple(names)
    # Whole words only, or "Q12" and "Q13" would share a "Q".
    parts = {name: re.findall(r"[^ _]+[ _]*", name) for name in long}
    keys = {name: [part.rstrip(" _") for part in own] for name, own in parts.items()}
    while run := _shared_run(list(keys.values())):
        for name, own in keys.items():
            at = _find(run, own)
            own[at : at + len(run)], parts[name][at : at + len(run)] = [GAP], [f"{GAP} "]
    short = tuple(_tidied(parts[name]) if name in parts and GAP in keys[name] else name for name in names)
    is_telling = all(any(map(str.isalpha, own)) for name, own in zip(names, short, strict=True) if name != own)
    return short if is_telling and len(set(short)) == len(set(names)) else tuple(names)


def _find(run: list[str], words: list[str]) -> int:
    return next((at for at in range(len(words)) if words[at : at + len(run)] == run), -1)


def _shared_run(names: list[list[str]]) -> list[str]:
    """The longest run of words that every name has; empty where none is worth an ellipsis."""
    first = min(names, key=len)
    shared = {word for word in set(first).intersection(*names) if word != GAP and not NEGATION.search(word)}
    for size in range(len(first), 0, -1):
        for run in (first[at : at + size] for at in range(len(first) - size + 1)):
            if shared >= set(run) and len(" ".join(run)) >= SHORTEST_SHARED and all(_find(run, n) >= 0 for n in names):
                return run
    return []


def _tidied(parts: list[str]) -> str:
    pieces = [piece.rstrip(LOOSE_ENDS).lstrip(" _,:;") for piece in "".join(parts).split(GAP)]
    text = f" {GAP} ".join(filter(None, pieces))
    # Survey tools put each item in brackets after its question, and the run may have taken one of a pair.
    for opening, closing in ("[]", "()"):
        if text.count(opening) != text.count(closing) or re.fullmatch(rf"\{opening}[^\{closing}]*\{closing}", text):
            text = text.replace(opening, "").replace(closing, "")
    return text or GAP


def abridged(names: Sequence[str], letters: int) -> list[str]:
    """Each in about so many letters: "I feel confident…use statistics". One that would match another stays whole."""
    words = [_words(name) for name in names]
    following: dict[str, set[str]] = defaultdict(set)  # by the words before them
    for own in words:
        for at, word in enumerate(own):
            following["".join(own[:at])].add(word)
    short = list(names)
    # The last forks alone read best, where they are enough.
    for most in (None, LAST_FORKS):
        tried = []
        for name, own in zip(names, words, strict=True):
            forks = [at for at in range(len(own)) if len(following["".join(own[:at])]) > 1] or [0]
            if most and sum(len(own[at]) + 1 for at in forks) > letters:
                forks = forks[-most:]
            negations = {at for at, word in enumerate(own) if NEGATION.search(word)}
            tried.append(name if len(name) <= letters else _keeping(own, {*forks, *negations}, letters))
        counts = Counter(tried)
        if most and len(counts) < len(set(short)):
            break
        short = [own if counts[own] == 1 else before for before, own in zip(short, tried, strict=True)]
    return short


def _keeping(words: list[str], forks: set[int], letters: int) -> str:
    """The words at `forks`, and as many more as fit: those after the last one, and then those from the start."""
    kept = {at: words[at] for at in forks}

    def text(chosen: dict[int, str]) -> str:
        joined = "".join(chosen.get(at, GAP) for at in range(len(words)))
        return re.sub(rf"[{BREAKS}]*{GAP}[{GAP} ]*", GAP, joined)

    for stretch in (range(max(forks), len(words)), range(max(forks))):
        for at in stretch:
            if len(text(kept | {at: words[at]})) > letters:
                break
            kept[at] = words[at]
    stems = {at: word.rstrip(BREAKS) for at, word in kept.items() if not (word[0].isdigit() or NEGATION.search(word))}
    while len(text(kept)) > letters and stems:
        longest = max(sorted(stems), key=lambda at: len(stems[at]))
        if len(stems[longest]) <= SHORTEST_STEM:
            break
        stems[longest] = stems[longest][:-1]
        kept[longest] = stems[longest] + GAP
    return text(kept)


def in_two_lines(name: str) -> list[str]:
    """Broken where that makes it narrowest. One word stays on one line."""
    places = [
        found.end()
        for found in re.finditer(rf"[ _/{GAP}{WIDE}](?=[^ {GAP}])|[a-z][.-]?(?=[A-Z])|\w[.-](?=[a-z])", name)
    ]
    pairs = ([name[:at].rstrip(), name[at:]] for at in places)
    return min(pairs, key=lambda pair: max(map(len, pair)), default=[name])
