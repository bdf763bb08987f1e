"""KMO and Bartlett's test in plain words, and each feature's KMO from the lowest up."""

from msgspec import Struct

from site_builder.analysis import Analysis
from site_builder.analysis.adequacy import Adequacy, adequacy
from site_builder.analysis.ties import by_size
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.locales import deferred
from site_builder.text.values import adequacy as words

MOST_LINES = 100


class Measure(Contract):
    feature: int
    kmo: float


class Data(Contract):
    measures: list[Measure]


class Line(Struct):
    name: str
    kmo: float
    grade: str
    too_low: bool


class Reading(Struct):
    """A test's result, and what it means."""

    result: str
    meaning: str


class Content(FigureContent):
    data: Data
    found: Adequacy | None = None
    lines: tuple[Line, ...] = ()
    kmo: Reading | None = None
    bartlett: Reading | None = None


def content(analysis: Analysis, options: FigureOptions) -> Content:
    found, description = adequacy(analysis), words.adequacy_summary(analysis)
    if not found:
        return Content(data=Data([]), description=description)
    lowest = by_size(1 - found.kmo_features)[:MOST_LINES].tolist()
    measures, test = [Measure(feature, float(found.kmo_features[feature])) for feature in lowest], found.bartlett
    return Content(
        data=Data(measures),
        found=found,
        lines=tuple(
            Line(analysis.names[own.feature], own.kmo, words.kmo_grade(own.kmo), words.is_too_low(own.kmo))
            for own in measures
        ),
        kmo=Reading(words.kmo_grade(found.kmo), words.kmo_meaning(found.kmo)),
        bartlett=Reading(words.bartlett_p(test.p), words.bartlett_meaning(test.p)) if test else None,
        description=description,
    )


FIGURE = Figure(title=deferred.gettext("Adequacy"), content=content, follows_selection=False)
