"""The ways in which a long name can be set, of which a chart takes the fullest that fits. See analysis/names.py."""

from unicodedata import east_asian_width

from site_builder.analysis import Analysis
from site_builder.analysis.memo import memoized
from site_builder.analysis.names import abridged, in_two_lines
from site_builder.charts.datasets import NameForm

LENGTHS = (72, 44, 30, 20, 14)  # letters
MOST_FORMS = 2 * len(LENGTHS)
MOST_FEATURES = 300  # the forms of more would outweigh the page
NARROW, BROAD = frozenset(" ijltfrI.,:;!|'’()[]/-"), frozenset("mw%@")


def ems(text: str) -> float:
    """A guess at its width in a sans-serif font, since the reader's is not known."""

    def width(letter: str) -> float:
        if east_asian_width(letter) in "WF" or letter in "MW…":
            return 1
        return 0.33 if letter in NARROW else 0.85 if letter in BROAD else 0.72 if letter.isupper() else 0.57

    return sum(map(width, text))


@memoized
def name_forms(analysis: Analysis) -> list[list[NameForm]]:
    """For each feature, from the fullest to the narrowest. A short name has none; with no long one, it is empty."""
    names = analysis.names
    if len(names) > MOST_FEATURES or max(map(len, names)) <= LENGTHS[-1]:
        return []
    lengths = zip(*(abridged(names, letters) for letters in LENGTHS), strict=True)
    return [_forms(texts) if len(name) > LENGTHS[-1] else [] for name, texts in zip(names, lengths, strict=True)]


def _forms(texts: tuple[str, ...]) -> list[NameForm]:
    settings = dict.fromkeys(tuple(lines) for text in texts for lines in ([text], in_two_lines(text)))
    return [NameForm(list(lines), round(max(map(ems, lines)), 1)) for lines in settings]
