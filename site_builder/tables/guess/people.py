"""Whether cells may be people's, and whether they are known to be places."""

import gettext
import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache
from importlib.metadata import version

from site_builder.files import cached
from site_builder.tables.cells import clean
from site_builder.tables.guess import vocabulary
from site_builder.tables.guess.vocabulary import entries, mentions, plain, words

_FULL_NAME = re.compile(r"(\w[^\W\d_]*['’.-]?[^\W\d_]*\.?,? ){1,3}\w[^\W\d_]*['’.-]?[^\W\d_]*\.?")
# An email address, an IP address or a phone number.
_CONTACT = re.compile(
    r"\S@\S+\.\S|^[0-9]{1,3}(\.[0-9]{1,3}){3}$|^\+?\(?[0-9][0-9 ()-]{8,}$|[0-9]{3}[-. ][0-9]{3}[-. ][0-9]{4}"
)
_PLACE_ENDING = re.compile(r" ?[\[,(].*| (sheng|shi)$|[省市州]$")


@cache
def _given_names() -> frozenset[str]:
    """Those that are also usual groups, such as May, Rose, Virginia and Jordan, are not listed."""
    return frozenset((vocabulary.FOLDER / "given_names.txt").read_text(encoding="utf-8").split())


def _is_contact(cell: str) -> bool:
    has_house_number = re.search(r"^[0-9]+,? \D|\D [0-9]+(,|$)", cell)
    return bool(
        _CONTACT.search(cell)
        or (has_house_number and len(cell.split()) > 2 and not entries("streets").isdisjoint(words(cell)))
    )


def _has_known_name(cell: str) -> bool:
    if 2 <= len(cell) <= 3 and cell[0] in entries("surnames"):
        return cell[-1] not in "省市县区镇村河湖山"
    return not _given_names().isdisjoint(re.findall(r"(?:^|, ?|[_.])([a-z]+)", plain(cell)))


def are_people(name: str, cells: Collection[str]) -> bool:
    """Errs on the side of not publishing: "New York" looks like a name unless the header says "city"."""
    # The last word decides: "student group" holds groups, and "course instructor" holds people.
    grouping = mentions(name, "classes", "groupings") and not mentions(words(name)[-1], "people")
    if any(map(_is_contact, cells)) or (mentions(name, "people") and not grouping):
        return True
    known = [cell for cell in cells if _has_known_name(cell)]
    # Chinese surnames start many ordinary words.
    if len(known) > (0.5 if grouping or min(known, default="") >= "\u3400" else 0.2) * len(cells):
        return True
    if grouping or (vocabulary.names_things(name) and not mentions(name, "sampled")):
        return False
    parts = [text.split() for text in map(clean, cells) if _FULL_NAME.fullmatch(text)]
    full_names = [part for part in parts if part[0][0].isupper() and part[-1][0].isupper()]
    # "Iris Setosa" and "Iris Virginica" are not people.
    alike = len(full_names) > 0.6 * len(cells) and len({part[0] for part in full_names}) > 1
    return alike or (mentions(name, "names") and not vocabulary.names_things(name))


def are_places(name: str, cells: Collection[str]) -> bool:
    """Whether most are countries, or one country's states or provinces. Many people's names are some province's."""
    if mentions(name, "people"):
        return False
    within = Counter(whole for cell in cells for whole in _places().get(_place(cell), ()))
    return 2 * max(within.values(), default=0) > len(cells)


def _place(name: str) -> str:
    return _PLACE_ENDING.sub("", plain(name))


@cache
def _places() -> dict[str, list[str]]:
    """Each name, in the five languages, with the countries that have such a part. A country is part of ""."""

    def make() -> str:
        import pycountry

        keys = ("name", "common_name", "alpha_3")
        countries = [(getattr(country, key, country.name), "") for country in pycountry.countries for key in keys]
        parts = [(part.name, part.country_code) for part in pycountry.subdivisions]
        found = defaultdict[str, set[str]](set)
        for domain, places in (("iso3166-1", countries), ("iso3166-2", parts)):
            for language in ("en", "fr", "es", "de", "zh_CN"):
                catalog = gettext.translation(domain, pycountry.LOCALES_DIR, [language], fallback=True)
                for name, whole in places:
                    found[_place(catalog.gettext(name))].add(whole)
        return json.dumps({name: sorted(wholes) for name, wholes in found.items() if name})

    places: dict[str, list[str]] = json.loads(cached(f"places-{version('pycountry')}.json", make))
    return places
