import numpy as np

from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.images.pixels import tiles_still
from site_builder.figures.images.rebuild import Content
from site_builder.locales import gettext, ngettext

REBUILT_FROM = (0, 1, 2, 3, 5, 7, 10)


def stills(content: Content, plane: Plane) -> list[Marks]:
    analysis, selection, row = plane.analysis, plane.selection, content.data.examples[0]
    values, weights = analysis.drawn.values, selection.eigenvectors[: selection.available]
    steps = (weights @ selection.scaled()[row])[:, None] * weights * selection.scale
    mean = analysis.dataset.summary.mean
    counts = [count for count in REBUILT_FROM if count <= len(steps)]
    # Translators: The caption of an image rebuilt from so many components.
    names = [ngettext("from {count}", "from {count}", count) if count else gettext("mean") for count in counts]
    images = [(name, mean + steps[:count].sum(axis=0)) for name, count in zip(names, counts, strict=True)]
    images.append((gettext("original"), values[row]))
    return tiles_still(plane, [(name, (image - values.min()) / np.ptp(values), "ink") for name, image in images])


PRINTED = PrintedForm(stills=stills)
