"""Whether cells may be people's, and whether they are known to be places."""

import gettext
import re
from collections.abc import Collection
from functools import cache
from importlib.metadata import version

from site_builder.files import cached
from site_builder.tables.cells import clean
from site_builder.tables.guess import vocabulary
from site_builder.tables.guess.vocabulary import mentions, plain

_FULL_NAME = re.compile(r"(\w[^\W\d_]*['’.-]?[^\W\d_]*\.?,? ){1,3}\w[^\W\d_]*['’.-]?[^\W\d_]*\.?")
# An email address, an IP address or a phone number.
_CONTACT = re.compile(r"\S@\S+\.\S|^[0-9]{1,3}(\.[0-9]{1,3}){3}$|^\+?\(?[0-9][0-9 ()-]{8,}$")
_PLACE_ENDING = re.compile(r" ?[\[,(].*| (sheng|shi)$|[省市州]$")


@cache
def _given_names() -> frozenset[str]:
    """Those that are also usual groups, such as May, Rose, Virginia and Jordan, are not listed."""
    return frozenset((vocabulary.FOLDER / "given_names.txt").read_text(encoding="utf-8").split())


def are_people(name: str, cells: Collection[str]) -> bool:
    """Errs on the side of not publishing: "New York" looks like a name unless the header says "city"."""
    # The last word decides: "student group" holds groups, and "course instructor" holds people.
    grouping = mentions(name, "classes", "groupings") and not mentions(vocabulary.words(name)[-1], "people")
    if any(map(_CONTACT.search, cells)) or (mentions(name, "people") and not grouping):
        return True
    first_words = (re.findall(r"(?:^|, ?)([a-z]+)\b", plain(cell)) for cell in cells)
    if sum(not _given_names().isdisjoint(words) for words in first_words) > (0.5 if grouping else 0.2) * len(cells):
        return True
    if grouping:
        return False
    parts = [text.split() for text in map(clean, cells) if _FULL_NAME.fullmatch(text)]
    full_names = [words for words in parts if words[0][0].isupper() and words[-1][0].isupper()]
    # "Iris Setosa" and "Iris Virginica" are not people.
    alike = len(full_names) > 0.6 * len(cells) and len({words[0] for words in full_names}) > 1
    return alike or (mentions(name, "names") and not vocabulary.names_things(name))


def are_places(cells: Collection[str]) -> bool:
    """Whether most are countries, states or provinces, in any of the five languages."""
    return 2 * sum(_place(cell) in _places() for cell in cells) > len(cells)


def _place(name: str) -> str:
    return _PLACE_ENDING.sub("", plain(name))


@cache
def _places() -> frozenset[str]:
    def make() -> str:
        import pycountry

        countries = [getattr(country, key, "") for country in pycountry.countries for key in ("name", "common_name")]
        names = {country.alpha_3 for country in pycountry.countries}
        for domain, own in (("iso3166-1", countries), ("iso3166-2", [part.name for part in pycountry.subdivisions])):
            for language in ("en", "fr", "es", "de", "zh_CN"):
                catalog = gettext.translation(domain, pycountry.LOCALES_DIR, [language], fallback=True)
                names.update(map(catalog.gettext, filter(None, own)))
        return "\n".join(sorted(set(map(_place, names)) - {""}))

    return frozenset(cached(f"places-{version('pycountry')}.txt", make).split("\n"))
