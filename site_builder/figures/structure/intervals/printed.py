from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.structure.intervals import Content
from site_builder.figures.structure.resampled import Component, between
from site_builder.locales import format_number, gettext
from site_builder.text.wording import percent

MOST_COLUMNS = 6


def lines(content: Content, plane: Plane) -> list[list[str]]:
    """The first components side by side: the rotated ones, if there are any."""
    components = content.data.components
    shown = [own for own in components if own.rotated == components[0].rotated][:MOST_COLUMNS]

    def cell(own: Component, feature: int) -> str:
        loading, *ends = (format_number(value, "z.2f") for value in (own.loadings[feature], *own.intervals[feature]))
        return f"{loading}\n({between(*ends)})"

    return [
        [gettext("Feature"), *(own.name for own in shown)],
        *([name, *(cell(own, feature) for own in shown)] for feature, name in enumerate(plane.analysis.full_names)),
        [gettext("Variance"), *(percent(own.explained, short=True) for own in shown)],
        [gettext("Range over resamples"), *(own.range_text for own in shown)],
        [gettext("Verdict"), *(own.verdict_text for own in shown)],
    ]


PRINTED = PrintedForm(lines=lines)
