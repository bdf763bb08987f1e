"""One selection seen along two components, as the shared data sets and parameters of datasets.py."""

from collections.abc import Container
from functools import cached_property

import numpy as np

from site_builder.analysis import Analysis, Selection
from site_builder.analysis.supplementary import links, offsets, supplementary_scores
from site_builder.analysis.ties import by_size
from site_builder.charts.coloring import Coloring, Looks, opening_color
from site_builder.charts.contracts import Contract, records
from site_builder.charts.datasets import (
    Arrow,
    CurvePoint,
    Distance,
    Landmark,
    Loading,
    Score,
    SharedDatasets,
    SharedParams,
    Variance,
)
from site_builder.charts.labels.forms import name_forms
from site_builder.charts.theme import GAP_COLOR, SHAPES, group_styles
from site_builder.pca import Array
from site_builder.tables.dataset import Quantity
from site_builder.text.values.naming import supplementary_names
from site_builder.text.wording import percent

MOST_BARS = 16
TALLEST_BAR = 48  # pixels from one to the next
MOST_CURVE_POINTS = 400


def bounds_of(points: Array) -> list[float]:
    """The left, right, bottom and top of (n, 2) points."""
    return list(np.column_stack([points.min(axis=0), points.max(axis=0)]).ravel().tolist())


def bars_height(features: int) -> int:
    """The most pixels that a bar for each feature can use."""
    return TALLEST_BAR * min(features, MOST_BARS)


def curve_step(features: int) -> int:
    """The step between the features that a curve is drawn through."""
    return -(-features // MOST_CURVE_POINTS)


class Plane:
    """One selection, seen along two components, counted from 0. Those in `flips` have their signs reversed."""

    def __init__(
        self,
        analysis: Analysis,
        selection: Selection,
        axes: tuple[int, int] = (0, 1),
        flips: tuple[int, ...] = (),
        looks: Looks | None = None,
    ) -> None:
        self.analysis, self.selection = analysis, selection
        self.looks = looks or Looks(opening_color(analysis))
        self.axes, self.flips = selection.shown(axes), flips
        self.signs = np.array([0 if axis < 0 else -1 if axis in flips else 1 for axis in self.axes])
        self.weights: Array = selection.eigenvectors[list(self.axes)] * self.signs[:, None]  # (2, features)

    @cached_property
    def points(self) -> Array:
        """(drawn rows, 2) the scores."""
        if self.analysis.dataset.drawn is None:
            return np.empty((0, 2))
        points: Array = self.selection.scaled() @ self.weights.T
        return points

    @cached_property
    def correlations(self) -> Array:
        """(2, features) each feature's correlations with the two components."""
        return np.array(
            [self.selection.correlations(max(a, 0)) * s for a, s in zip(self.axes, self.signs, strict=True)]
        )

    @cached_property
    def coloring(self) -> Coloring:
        return Coloring(self.analysis, self.looks)

    @cached_property
    def supplementary_points(self) -> Array:
        """(supplementary rows, 2) their scores."""
        return np.asarray(supplementary_scores(self.analysis, self.selection)[:, self.axes] * self.signs)

    def scores(self) -> list[Score]:
        drawn, (x, y) = self.analysis.dataset.drawn, self.points.T
        return records(Score, row=range(len(x)), group=drawn.groups if drawn else [], x=x, y=y)

    def loadings(self) -> list[Loading]:
        used = self.selection.used
        shown = np.arange(len(used))
        if len(used) > MOST_BARS:
            # Against each component's largest weight, so that both have their leaders shown.
            size = np.abs(self.weights[:, used])
            strength = (size / size.max(axis=1, keepdims=True).clip(np.finfo(float).tiny)).max(axis=0)
            shown = np.sort(shown[used][by_size(strength)[:MOST_BARS]])
        (wx, wy), (rx, ry) = self.weights[:, shown], self.correlations[:, shown]
        names = [self.analysis.names[index] for index in shown]
        return records(
            Loading, feature=shown, name=names, order=range(len(shown)), on=used[shown], wx=wx, wy=wy, rx=rx, ry=ry
        )

    def arrows(self) -> list[Arrow]:
        ends = [(each.feature, each.name, each.wx, each.wy, each.rx, each.ry) for each in self.loadings() if each.on]
        across, up = (
            links(self.analysis, self.selection, max(axis, 0), sign)
            for axis, sign in zip(self.axes, self.signs, strict=True)
        )
        for x, y in zip(across, up, strict=True):
            if isinstance(x.column, Quantity):
                ends.append((-1, x.column.name, 0.0, 0.0, x.correlation, y.correlation))
        return [Arrow(feature, name, order, *tip) for order, (feature, name, *tip) in enumerate(ends)]

    def landmarks(self) -> list[Landmark]:
        analysis, styles, grouping = self.analysis, self.coloring.styles, self.coloring.grouping
        marks = []
        if rows := analysis.dataset.supplementary_rows:
            # Of the columns that can color them, only the label is known for these rows.
            by_label = analysis.dataset.label and self.looks.color == 0
            groups = rows.groups.tolist() if by_label else [-1] * len(rows.groups)
            for name, group, point in zip(
                supplementary_names(analysis), groups, self.supplementary_points.tolist(), strict=True
            ):
                look = (styles.colors[group], styles.shapes[group]) if group >= 0 else (GAP_COLOR, SHAPES[0])
                marks.append(Landmark(name, False, *look, *point))
        if self.looks.centers and grouping:
            centers = offsets(analysis, grouping) / self.selection.scale @ self.weights.T
            for group, point in enumerate(centers.tolist()):
                marks.append(Landmark(styles.names[group], True, styles.colors[group], styles.shapes[group], *point))
        return marks

    def curves(self) -> list[CurvePoint]:
        positions = self.analysis.dataset.positions
        if positions is None:
            return []
        steps = slice(None, None, curve_step(len(positions)))
        wx, wy = self.weights[:, steps]
        return records(CurvePoint, position=positions[steps], on=self.selection.used[steps], wx=wx, wy=wy)

    def variance(self) -> list[Variance]:
        shares, noise = self.selection.explained, self.selection.noise
        return records(
            Variance,
            pc=range(1, len(shares) + 1),
            eigenvalue=self.selection.eigenvalues,
            share=shares,
            cumulative=shares.cumsum(),
            noise=[None] * len(shares) if noise is None else noise,
        )

    def distances(self) -> list[Distance]:
        found = self.selection.distances()
        t2, q = found.totals
        q = np.zeros_like(q) if np.isnan(found.limits[1]) else q
        return records(Distance, row=range(len(t2)), group=self.analysis.drawn.groups, t2=t2, q=q)

    def datasets(self, names: Container[str]) -> dict[str, list[Contract]]:
        """Those of the shared data sets that are among `names`."""
        return {name: getattr(self, name)() for name in SharedDatasets.__struct_fields__ if name in names}

    def params(self) -> SharedParams:
        analysis, selection, exists = self.analysis, self.selection, np.abs(self.signs)
        reach = 3 * np.sqrt(selection.eigenvalues[list(self.axes)]) * exists
        shares = (selection.explained[list(self.axes)] * exists).tolist()
        key = int(analysis.family.keys[selection.subset])
        styles, (t2_limit, q_limit) = group_styles(analysis), selection.limits
        coloring, points = self.coloring, np.vstack([self.points, self.supplementary_points])
        grouped = coloring.grouping.drawn if coloring.grouping else None
        return SharedParams(
            row_colors=coloring.colors,
            row_shapes=coloring.shapes,
            row_groups=[-1] * len(self.points) if grouped is None else grouped.tolist(),
            ellipse_colors=coloring.styles.colors,
            legends=coloring.legends,
            name_forms=name_forms(analysis),
            group_names=styles.names,
            group_colors=styles.colors,
            x_component=self.axes[0] + 1,
            y_component=self.axes[1] + 1,
            x_share=percent(shares[0]),
            y_share=percent(shares[1]),
            bounds=bounds_of(points if len(points) else np.array([-reach, reach])),
            row_count=len(self.points),
            component_count=len(selection.eigenvalues),
            kept_count=selection.kept,
            standardized=selection.scaling.standardizes,
            scaling=analysis.scalings.index(selection.scaling),
            switches_on=[key >> index & 1 for index in range(len(analysis.family.switches))],
            t2_limit=t2_limit,
            q_limit=q_limit,
        )
