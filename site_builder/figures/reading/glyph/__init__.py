"""The observation rebuilt at the probe: a drawing, and its numbers."""

from site_builder.analysis import Analysis
from site_builder.analysis.units import logarithm_of, units_note
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.sampling import representative_features
from site_builder.lessons import prose
from site_builder.locales import deferred

MOST_LINES = 13
LINES_BESIDE_A_DRAWING = 6


class Options(FigureOptions, frozen=True):
    arithmetic: bool = False


class Data(Contract):
    glyph: str
    features: list[int]  # those whose numbers are listed
    arithmetic: bool


class Content(FigureContent):
    data: Data
    units_note: str
    is_logarithm: bool


def glyph_name(analysis: Analysis) -> str:
    """A built-in glyph, or the name of the lesson's own script."""
    if analysis.options.glyph:
        return analysis.options.glyph
    if analysis.options.image:
        return "image"
    return "curve" if analysis.dataset.positions is not None and len(analysis.names) > MOST_LINES else "profile"


def content(analysis: Analysis, options: Options) -> Content:
    glyph = glyph_name(analysis)
    features = representative_features(analysis, MOST_LINES if glyph == "profile" else LINES_BESIDE_A_DRAWING)
    return Content(
        data=Data(glyph, features, options.arithmetic),
        units_note=str(units_note(analysis.dataset) or ""),
        is_logarithm=logarithm_of(analysis.dataset) is not None,
    )


def describe(analysis: Analysis) -> str:
    if logarithm_of(analysis.dataset):
        return prose.gettext(
            "The observation rebuilt from a point in the projection. At the center its logarithms are the mean ones. "
            "A step up PC1 mainly {direction}.",
            direction="{{ direction(1) }}",
        )
    return prose.gettext(
        "The observation rebuilt from a point in the projection. At the center it is the mean. "
        "A step up PC1 mainly {direction}.",
        direction="{{ direction(1) }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Rebuilt from the pointer"),
    describe=describe,
    content=content,
    options=Options,
)
