"""What a column's name says about it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from site_builder.pca import Array


def _vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


CLASSES = _vocabulary(
    "label class target group cluster species variety cultivar diagnosis condition treatment outcome category "
    "digit survived groupe gruppe grupo klasse classe clase espèce especie"
)
GROUPINGS = CLASSES | _vocabulary(
    "type sex gender region région site origin batch cohort arm status state country city continent county island "
    "location tissue genotype strain breed brand team department school major segment race ethnicity season pclass "
    "course section faculty program firm company manufacturer"
)
AMOUNTS = _vocabulary(
    "n num nb number count age score rating size total hours days years times rooms bedrooms bathrooms children "
    "kids visits cylinders length width height weight mass price amount"
)
PEOPLE = _vocabulary(
    "firstname lastname surname fullname username nickname first last full user student pupil respondent "
    "participant patient subject person employee customer client author teacher instructor doctor owner player "
    "manager rater observer operator interviewer initials who by email mail address phone "
    "ta tutor grader coach advisor supervisor technician analyst lead leader partner"
)
NAMES = _vocabulary("name names nom prénom nombre nome naam vorname nachname имя фамилия 姓名 名前 氏名 이름")
IDS = _vocabulary("id uid uuid guid pid identifier zipcode postcode ssn isbn barcode fips geoid sku unnamed")
LONG_IDS = _vocabulary("zip phone telephone tel mobile acct")  # unless the numbers are small, such as hours on a phone
COUNTERS = _vocabulary(
    "index idx no nr num number code key serial seq row rows rownames obs observation object case record sample "
    "subject participant respondent patient student item entry n° candidate tract rep replicate block plot trial"
)
FREE_TEXT = _vocabulary("comment comments note notes remark remarks feedback description score")
DATES = _vocabulary("date datetime timestamp datum fecha dob")
MOMENTS = _vocabulary("time ts epoch unix at created updated")
CALENDAR = _vocabulary("year yr month day week weekday quarter hour jahr année año")
ROW_NAME_HEADERS = ("rownames", "row.names", "Row.names", "Unnamed: 0", "...1")

_SURVEY_TOOLS = _vocabulary(
    "startdate enddate status responsetype ipaddress progress durationinseconds finished recordeddate responseid "
    "recipientlastname recipientfirstname recipientemail externalreference externaldatareference locationlatitude "
    "locationlongitude distributionchannel userlanguage qrecaptchascore "
    "submitdate datesubmitted lastpage startlanguage seed token datestamp ipaddr refurl interviewtime"
)
_POSITION = re.compile(
    r"(\D{0,12}?)(-?[0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]+)?) ?(nm|µm|um|cm-1|cm⁻¹|Hz|ppm|ms|s|eV)?"
)
_POSITION_PREFIX = re.compile(r"(x|w|wl|nm|wave|wavelength|wavenumber|lambda|λ|nir|spc|abs|mz|m/z)[ ._]?", re.I)
FEWEST_POSITIONS = 8


def words(name: str) -> list[str]:
    """ "PassengerId" and "passenger_id" both give "passenger" and "id"."""
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def mentions(name: str, vocabulary: frozenset[str]) -> bool:
    """A question, unlike a short name, mentions many things in passing."""
    found = words(name)
    return len(found) <= 5 and not vocabulary.isdisjoint(found)


def only_says(name: str, vocabulary: frozenset[str]) -> bool:
    return bool(found := words(name)) and vocabulary.issuperset(found)


def is_just(name: str, vocabulary: frozenset[str]) -> bool:
    """ "Week" holds weeks, but "Week 1" holds what was measured then."""
    return only_says(name, vocabulary) and not any(map(str.isdigit, name))


def in_series(names: Iterable[str]) -> set[str]:
    """Names such as Q1, Q2 and Q3, which differ only by a number."""
    stems = {name: re.sub("[0-9]+", "0", name) for name in names if not name.startswith("#")}
    sizes = Counter(stems.values())
    return {name for name, stem in stems.items() if sizes[stem] >= 3}


def survey_tool_columns(names: Sequence[str]) -> set[str]:
    """The columns that Qualtrics, LimeSurvey and SPSS add to an export: among them each respondent's location."""
    found = {name for name in names[:30] if "".join(words(name)) in _SURVEY_TOOLS}
    return (found if len(found) >= 4 else set()) | {"filter_$"}


def curve_positions(names: Sequence[str]) -> dict[str, float]:
    """The names that are ordered numbers, such as wavelengths, if most are."""
    matches = [found for name in names if (found := _POSITION.fullmatch(name))]
    if not matches:
        return {}
    prefix = Counter(found[1] for found in matches).most_common(1)[0][0]
    positions = {found[0]: float(found[2].replace(",", ".")) for found in matches if found[1] == prefix}
    steps: Array = np.diff(list(positions.values()))
    ordered = (steps > 0).all() or (steps < 0).all()
    if not ordered or len(positions) < FEWEST_POSITIONS or 2 * len(positions) <= len(names):
        return {}
    return positions if not prefix or (_POSITION_PREFIX.fullmatch(prefix) and min(positions.values()) > 1) else {}
