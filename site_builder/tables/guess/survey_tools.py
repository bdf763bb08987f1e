"""What Qualtrics, LimeSurvey and SPSS add to a survey's answers."""

import re
from collections.abc import Mapping, Sequence

from site_builder.tables.guess.vocabulary import FOLDER

_RECORDS = frozenset((FOLDER / "survey_tools.txt").read_text(encoding="utf-8").split())
# Each respondent's location, page timers, and the order in which questions were shown.
_ALWAYS = re.compile(
    r"^Location ?(Latitude|Longitude|Accuracy)$|^filter_\$$|^groupTime[0-9]+$|^DO-(Q|BL|BR)-"
    r"|^(Q|FL_|BL_)[0-9].*_DO(_|$)|_DO_[0-9]|Display.Order"
    r"|[-_ .](First.Click|Last.Click|Page.Submit|Click.Count)$"
)
# Qualtrics' status is 1 for a preview, 2 for a test and 8 for spam, or a sum of those with 4 or 16.
_TRIALS = {
    "status": frozenset(["1", "2", "8", "9", "12", "17", "survey preview", "survey test", "spam"]),
    "distributionchannel": frozenset(["preview", "test"]),
}
_TRIALS["responsetype"] = _TRIALS["status"]


def _records(names: Sequence[str], captions: Mapping[str, str]) -> dict[str, str]:
    """Older exports name them V1, V2 and so on, and say what they are in the next row."""
    keys = (
        (name, re.sub("[^a-z]", "", text.lower())) for name in names[:30] for text in (captions.get(name, ""), name)
    )
    found = {name: key for name, key in keys if key in _RECORDS}
    return found if len(found) >= 4 or not {"responseid", "durationinseconds"}.isdisjoint(found.values()) else {}


def tool_columns(names: Sequence[str], captions: Mapping[str, str]) -> set[str]:
    records = _records(names, captions)
    timers = {f"{name}Time" for name in names} if "interviewtime" in names else set()  # LimeSurvey's
    marked = {
        name for name in names if _ALWAYS.search(name) or _ALWAYS.search(captions.get(name, "")) or name in timers
    }
    return {*records, *marked, *(["interviewtime"] if timers else [])}


def trial_cells(names: Sequence[str], captions: Mapping[str, str]) -> dict[str, frozenset[str]]:
    records = _records(names, captions)
    from_qualtrics = not {"responseid", "durationinseconds", "ipaddress", "finished"}.isdisjoint(records.values())
    return {name: _TRIALS[key] for name, key in records.items() if key in _TRIALS and from_qualtrics}
