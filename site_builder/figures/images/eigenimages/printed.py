from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.images.eigenimages import Content
from site_builder.figures.images.pixels import tiles_still
from site_builder.locales import gettext
from site_builder.text.wording import component_name


def stills(content: Content, plane: Plane) -> list[Marks]:
    mean = plane.analysis.dataset.summary.mean
    count = min(content.data.count, plane.selection.rank, 7)
    components = enumerate(plane.selection.eigenvectors[:count])
    tiles = [(component_name(index), svg.to_unit(weights), "positive") for index, weights in components]
    return tiles_still(plane, [(gettext("mean"), svg.to_unit(mean - mean.min()), "ink"), *tiles])


PRINTED = PrintedForm(stills=stills)
