import numpy as np

from site_builder.charts.figure import Content
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.images.pixels import tiles_still

REBUILT_FROM = (0, 1, 2, 3, 5, 7, 10)


def stills(content: Content, shown: Plane) -> list[Marks]:
    analysis, row = shown.analysis, content["examples"][0]
    values, scale = analysis.drawn.values, analysis.scales[analysis.scaling_of[shown.selection]]
    weights = analysis.eigenvectors[shown.selection, : analysis.ranks[shown.selection]]
    steps = (weights @ analysis.scaled(shown.selection)[row])[:, None] * weights * scale
    mean = analysis.dataset.summary.mean
    counts = [count for count in REBUILT_FROM if count <= len(steps)]
    images = {f"from {count}" if count else "mean": mean + steps[:count].sum(axis=0) for count in counts}
    images["original"] = values[row]
    return tiles_still(
        shown, [(name, (image - values.min()) / np.ptp(values), "ink") for name, image in images.items()]
    )


PRINTED = PrintedForm(stills=stills)
