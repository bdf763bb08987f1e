"""What the figures of images share."""

from site_builder.analysis import Analysis
from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks
from site_builder.errors import InputError
from site_builder.pca import Array

MOST_CELLS = 32


def check_image(analysis: Analysis) -> None:
    """Stop the build unless the table's features are pixels."""
    if not analysis.options.image:
        raise InputError(
            f"this figure needs a table of pixels. Give the size of the images in {analysis.dataset.name} as "
            "image = [height, width] in lesson.toml."
        )


def tiles_still(plane: Plane, tiles: list[tuple[str, Array, str]]) -> list[Marks]:
    """Up to eight images, each a caption, its shades, and the class of the positive ones."""
    marks: list[str] = []
    for index, (caption, shades, positive) in enumerate(tiles):
        left, top = 14 + 76 * (index % 4), 6 + 86 * (index // 4)
        marks += svg.image(shades.reshape(plane.analysis.options.image or ()), left, top, 64, MOST_CELLS, positive)
        marks.append(svg.words(left + 32, top + 76, caption))
    return [marks]
