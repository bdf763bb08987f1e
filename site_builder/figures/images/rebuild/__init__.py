"""An image rebuilt from as many components as a slider says, between the original and the error."""

from typing import Annotated

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from site_builder.analysis import Analysis, Selection
from site_builder.charts.contracts import Contract, Packed, packed
from site_builder.charts.figure import Figure, FigureContent, FigureOptions
from site_builder.charts.sampling import example_rows
from site_builder.figures.images.pixels import check_image
from site_builder.lessons import prose
from site_builder.locales import deferred

MOST_EXAMPLES = 10
# A wide table's page has only its first components, so its examples come rebuilt at these counts, and at all.
LATER_COUNTS = (20, 50, 150)
RESIDUAL_BUDGET = 400_000  # pixels in all
LARGEST_INT16 = 32767


class Options(FigureOptions, frozen=True):
    start: Annotated[int, Meta(ge=0)] = 1  # how many components the slider starts at


class Residuals(Contract):
    """What each of several counts of components leaves out of the examples, under one selection."""

    counts: list[int]
    unit: float
    errors: list[Packed]  # for each count, (examples, selected pixels) in steps of `unit`


class Data(Contract):
    examples: list[int]  # among the drawn rows
    pixels: Packed  # (examples, pixels)
    residuals: list[Residuals] | None  # for each selection of a wide table
    start: int


class Content(FigureContent):
    data: Data


def _residuals(analysis: Analysis, selection: Selection, rows: NDArray[np.intp]) -> Residuals:
    rank, used = selection.rank, selection.used
    counts = [count for count in sorted({*LATER_COUNTS, rank}) if analysis.selections.stored < count <= rank]
    scale, z = selection.scale[used], selection.scaled(rows)[:, used]
    weights = selection.components(rank)[:, used]
    errors = np.array([(z - z @ weights[:count].T @ weights[:count]) * scale for count in counts])
    unit = np.abs(errors).max(initial=0) / LARGEST_INT16 or 1
    return Residuals(counts, float(unit), [packed((each / unit).round(), "i2") for each in errors])


def content(analysis: Analysis, options: Options) -> Content:
    check_image(analysis)
    affordable = (
        RESIDUAL_BUDGET // (int(analysis.selections.masks.sum()) * (len(LATER_COUNTS) + 1)) if analysis.wide else 0
    )
    rows = example_rows(analysis, min(MOST_EXAMPLES, affordable or MOST_EXAMPLES))
    residuals = [_residuals(analysis, selection, rows) for selection in analysis.selections] if affordable else None
    return Content(data=Data(rows.tolist(), packed(analysis.drawn.values[rows]), residuals, options.start))


def describe(analysis: Analysis) -> str:
    return prose.gettext(
        "An image, its copy rebuilt from the first components, and their difference. Over all the images, a typical "
        "pixel is off by {first_error} with one component, by {error} with ten, and by nothing with all {components}.",
        first_error="{{ rebuild_error(1) }}",
        error="{{ rebuild_error(10) }}",
        components="{{ component_count }}",
    )


FIGURE = Figure(
    title=deferred.gettext("Rebuild an image"),
    describe=describe,
    content=content,
    options=Options,
    needs=("rows",),
)
