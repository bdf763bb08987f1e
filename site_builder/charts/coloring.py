"""The colors and shapes that a reader gives the rows, and their legends. scripts/coloring.js is its twin."""

from dataclasses import dataclass

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.analysis import CELL_BUDGET
from site_builder.analysis.supplementary import Column, outside_columns
from site_builder.analysis.ties import by_size
from site_builder.analysis.units import shown_values
from site_builder.charts.datasets import Legend
from site_builder.charts.theme import GAP_COLOR, PLAIN_COLOR, RAMP, SHAPES, GroupStyles, group_styles, styles_of
from site_builder.errors import InputError, suggest
from site_builder.locales import gettext
from site_builder.pca import Array
from site_builder.pca.solvers import Indices
from site_builder.tables.dataset import Grouping

NONE = -1
STEP_SLACK = 1e-4  # a value on the edge of a step must not fall back for rounding


@dataclass(frozen=True)
class Looks:
    """How the rows are drawn."""

    color: int  # an outside column; past the last of them, a feature; or NONE
    shape: int = NONE  # an outside column of groups. With NONE, the shapes follow the colors
    centers: bool = False


def opening_color(analysis: Analysis) -> int:
    """The label, which is the first outside column."""
    return 0 if analysis.dataset.label else NONE


def coloring_features(analysis: Analysis) -> Indices:
    """The features that can color the rows: all, or as many of a wide table's leaders as the page has room for."""
    drawn = analysis.dataset.drawn
    strength = np.abs(analysis.opening.eigenvectors[: analysis.opening.kept]).max(axis=0, initial=0)
    return np.sort(by_size(strength)[: CELL_BUDGET // len(drawn.values) if drawn else 0])


def color_named(analysis: Analysis, name: str) -> int:
    """`Looks.color` for a slide's attribute."""
    columns = [column.name for column in outside_columns(analysis)]
    choices = {analysis.dataset.features[at]: len(columns) + at for at in coloring_features(analysis).tolist()}
    return _chosen(name, choices | {column: at for at, column in enumerate(columns)}, "color the rows")


def shape_named(analysis: Analysis, name: str) -> int:
    """`Looks.shape` for a slide's attribute."""
    choices = {each.name: at for at, each in enumerate(outside_columns(analysis)) if isinstance(each, Grouping)}
    return _chosen(name, choices, "give the rows their shapes")


def _chosen(name: str, choices: dict[str, int], job: str) -> int:
    choices = {"none": NONE} | choices
    if name not in choices:
        raise InputError(f'"{name}" cannot {job}. {suggest(name, choices)} Other columns go under `supplementary`.')
    return choices[name]


def column_styles(analysis: Analysis, column: Grouping) -> GroupStyles:
    """An entry for each group, and last, one for the gaps if any are drawn."""
    if column.name == analysis.dataset.label:
        return group_styles(analysis)
    styles = styles_of(column.groups, {})
    if column.drawn is None or column.drawn.min() >= 0:
        return styles
    shapes = [*styles.shapes, SHAPES[len(column.groups) % len(SHAPES)]]
    return GroupStyles([*styles.names, gettext("(missing)")], [*styles.colors, GAP_COLOR], shapes)


def style_indices(column: Grouping) -> Indices:
    """(drawn rows,) indices into its `column_styles`."""
    drawn = np.empty(0, np.intp) if column.drawn is None else column.drawn
    return np.where(drawn < 0, len(column.groups), drawn)


def ramp_steps(values: Array, low: float | Array, high: float | Array) -> Indices:
    """Indices into RAMP, in equal steps from `low` to `high`. A gap gets the index past the last."""
    steps = np.floor((values - low) / np.where(high > low, high - low, 1) * len(RAMP) + STEP_SLACK).clip(
        0, len(RAMP) - 1
    )
    return np.where(np.isnan(values), len(RAMP), steps).astype(np.intp)


class Coloring:
    """`Looks`, worked out for the drawn rows."""

    def __init__(self, analysis: Analysis, looks: Looks) -> None:
        columns, drawn = outside_columns(analysis), analysis.dataset.drawn
        by_color = columns[looks.color] if 0 <= looks.color < len(columns) else None
        by_shape = columns[looks.shape] if looks.shape not in (NONE, looks.color) else None
        count = len(drawn.values) if drawn else 0
        self.colors, self.shapes = [PLAIN_COLOR] * count, [SHAPES[0]] * count
        self.legends: list[Legend] = []
        # The groups that get centers and ellipses: those of the colors, or else of the shapes.
        self.grouping: Grouping | None = None
        self.styles = GroupStyles([], [], [])

        if isinstance(by_color, Grouping):
            self._group(by_color, column_styles(analysis, by_color), by_shape is None)
            self.colors = [self.styles.colors[at] for at in style_indices(by_color)]
            self.shapes = [self.styles.shapes[at] for at in style_indices(by_color)]
        elif looks.color != NONE and drawn:
            self._shade(analysis, by_color, looks.color - len(columns))
        if isinstance(by_shape, Grouping):
            own = column_styles(analysis, by_shape)
            self._group(by_shape, GroupStyles(own.names, [GAP_COLOR] * len(own.names), own.shapes), True)
            self.shapes = [own.shapes[at] for at in style_indices(by_shape)]

    def _group(self, column: Grouping, styles: GroupStyles, has_shapes: bool) -> None:
        shapes = styles.shapes if has_shapes else [SHAPES[0]] * len(styles.names)
        self.legends.append(Legend(column.name, styles.names, styles.colors, shapes, None))
        if self.grouping is None:
            self.grouping, self.styles = column, GroupStyles(styles.names, styles.colors, shapes)

    def _shade(self, analysis: Analysis, column: Column | None, feature: int) -> None:
        title = column.name if column else analysis.names[feature]
        values = np.asarray(column.drawn if column else analysis.drawn.values[:, feature], np.float64)
        low, high = drawn_range(values)
        self.colors = [(*RAMP, GAP_COLOR)[step] for step in ramp_steps(values, low, high)]
        if not column:
            low, high = shown_values(analysis.dataset, np.array([low, high])).tolist()
        gaps = [gettext("(missing)")] if np.isnan(values).any() else []
        colors = [*RAMP, *[GAP_COLOR] * len(gaps)]
        self.legends.append(Legend(title, [""] * len(RAMP) + gaps, colors, [SHAPES[0]] * len(colors), (low, high)))


def drawn_range(values: Array) -> tuple[float, float]:
    """The lowest and highest of a column's drawn values."""
    known = values[~np.isnan(values)]
    return (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
