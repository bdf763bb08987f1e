import numpy as np

from site_builder.analysis.supplementary import Link, is_testable, links
from site_builder.charts.plane import Plane
from site_builder.charts.printing import PrintedForm
from site_builder.figures.interpreting.links import Content
from site_builder.locales import gettext
from site_builder.tables.dataset import Grouping
from site_builder.text.wording import coefficient, component_name, percent


def _cell(link: Link) -> str:
    text = percent(link.share, 0, short=True) if isinstance(link.column, Grouping) else coefficient(link.correlation)
    return text + "*" * link.real


def lines(content: Content, plane: Plane) -> list[list[str]]:
    selection = plane.selection
    components = range(min(selection.available, int(np.clip(selection.kept, content.data.fewest, content.data.most))))
    table = [links(plane.analysis, selection, each, -1 if each in plane.flips else 1) for each in components]
    listed = [
        [f"{line[0].column.name} ({'η²' if isinstance(line[0].column, Grouping) else 'r'})", *map(_cell, line)]
        for line in zip(*table, strict=True)
        if is_testable(line[0].column)
    ]
    return [[gettext("column"), *map(component_name, components)], *listed]


PRINTED = PrintedForm(lines=lines)
