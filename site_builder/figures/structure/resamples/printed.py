import numpy as np

from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.structure.resampled import Kind
from site_builder.figures.structure.resamples import Content
from site_builder.figures.structure.stills import named, place
from site_builder.locales import gettext
from site_builder.text.wording import percent


def stills(content: Content, plane: Plane) -> list[Marks]:
    """The first two components' arrows, each in the cloud of its resamples."""
    names = content.data.tags or plane.analysis.names

    def clouds(kind: Kind) -> Marks:
        tips = np.array([component.loadings for component in kind.components[:2]]).T
        cloud = kind.resampled[: content.data.frames, :2].mT.reshape(-1, 2)
        yield from svg.dots(place(cloud), ['class="positive"'] * len(cloud), 0.3, 1.1)
        yield from (svg.line(place(np.zeros(2)), tip, "drop") for tip in place(tips))
        yield from named(tips, names, [component.name for component in kind.components[:2]])

    return [clouds(kind) for kind in content.kinds]


def lines(content: Content, plane: Plane) -> list[list[str]]:
    return [
        [gettext("Component"), gettext("Verdict"), gettext("Variance"), gettext("Range over resamples")],
        *(
            [own.name, own.verdict_text, percent(own.explained, short=True), own.range_text]
            for kind in content.kinds
            for own in kind.components
        ),
    ]


PRINTED = PrintedForm(stills=stills, lines=lines)
