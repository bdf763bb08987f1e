from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.images.eigenimages import Content
from site_builder.figures.images.pixels import tiles_still


def stills(content: Content, plane: Plane) -> list[Marks]:
    mean = plane.analysis.dataset.summary.mean
    count = min(content.data.count, plane.selection.rank, 7)
    components = enumerate(plane.selection.eigenvectors[:count], 1)
    tiles = [(f"PC{number}", svg.to_unit(weights), "positive") for number, weights in components]
    return tiles_still(plane, [("mean", svg.to_unit(mean - mean.min()), "ink"), *tiles])


PRINTED = PrintedForm(stills=stills)
