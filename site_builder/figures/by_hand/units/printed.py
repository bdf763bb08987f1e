import numpy as np

from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.by_hand.stills import with_pc1
from site_builder.figures.by_hand.units import Content
from site_builder.locales import gettext


def stills(content: Content, plane: Plane) -> list[Marks]:
    points = np.array(content.data.cloud.centered)
    return [
        with_pc1(
            content, plane, points * choice.stretch, np.array(choice.weights), gettext("PC1, {unit}", unit=choice.name)
        )
        for choice in content.data.choices
    ]


PRINTED = PrintedForm(stills=stills)
