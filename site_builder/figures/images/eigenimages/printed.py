from site_builder.charts import svg
from site_builder.charts.figure import Content
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.images.pixels import tiles_still


def stills(content: Content, shown: Plane) -> list[Marks]:
    analysis, mean = shown.analysis, shown.analysis.dataset.summary.mean
    count = min(content["count"], analysis.ranks[shown.selection], 7)
    components = enumerate(analysis.eigenvectors[shown.selection, :count], 1)
    tiles = [(f"PC{number}", svg.to_unit(weights), "positive") for number, weights in components]
    return tiles_still(shown, [("mean", svg.to_unit(mean - mean.min()), "ink"), *tiles])


PRINTED = PrintedForm(stills=stills)
