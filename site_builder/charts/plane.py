"""The data sets and parameters that charts share, for a chart drawn at build time.

In the page, scripts/plane.js looks up the same ones for each selection. A browser test holds the two equal.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts.contracts import Records, records
from site_builder.charts.theme import group_styles
from site_builder.pca import Array, outliers

MOST_BARS = 16
MOST_CURVE_POINTS = 400
ELLIPSE_LEVEL = 0.95
SMALLEST_ELLIPSE = 5  # rows


class Plane:
    """One selection, seen along two components."""

    def __init__(
        self, analysis: Analysis, selection: int, axes: tuple[int, int] = (0, 1), flips: tuple[int, ...] = ()
    ) -> None:
        self.analysis, self.selection = analysis, selection
        available = min(int(analysis.ranks[selection]), analysis.eigenvectors.shape[1])
        self.axes = axes if max(axes) < available else (0, 1 if available > 1 else -1)
        self.signs = np.array([0 if axis < 0 else -1 if axis in flips else 1 for axis in self.axes])
        self.weights: Array = analysis.eigenvectors[selection, list(self.axes)] * self.signs[:, None]

    def scores(self) -> Records:
        if self.analysis.dataset.drawn is None:
            return []
        x, y = self.weights @ self.analysis.scaled(self.selection).T
        return records(row=range(len(x)), group=self.analysis.drawn.groups, x=x, y=y)

    def loadings(self) -> Records:
        analysis, used = self.analysis, self.analysis.masks[self.selection]
        shown = np.arange(len(used))
        if len(used) > MOST_BARS:
            size = np.abs(self.weights[:, used])
            strength = (size / size.max(axis=1, keepdims=True).clip(np.finfo(float).tiny)).max(axis=0)
            strongest = np.argsort(-strength, kind="stable")
            shown = np.sort(shown[used][strongest[:MOST_BARS]])
        rx, ry = (analysis.correlations(a)[self.selection] * s for a, s in zip(self.axes, self.signs, strict=True))
        wx, wy = self.weights[:, shown]
        names = [analysis.names[index] for index in shown]
        order = range(len(shown))
        return records(feature=shown, name=names, order=order, on=used[shown], wx=wx, wy=wy, rx=rx[shown], ry=ry[shown])

    def curves(self) -> Records:
        positions = self.analysis.dataset.positions
        if positions is None:
            return []
        steps = slice(None, None, -(-len(positions) // MOST_CURVE_POINTS))
        wx, wy = self.weights[:, steps]
        return records(position=positions[steps], on=self.analysis.masks[self.selection, steps], wx=wx, wy=wy)

    def variance(self) -> Records:
        analysis, selection = self.analysis, self.selection
        count = int(analysis.counts[selection])
        shares = analysis.explained[selection, :count]
        noise = (
            analysis.noise.get(int(analysis.masks[selection].sum())) if analysis.scaling_of[selection] == 0 else None
        )
        return records(
            pc=range(1, count + 1),
            eigenvalue=analysis.eigenvalues[selection, :count],
            share=shares,
            cumulative=shares.cumsum(),
            noise=[None] * count if noise is None else noise,
        )

    def distances(self) -> Records:
        t2, q = outliers.distances(*self.analysis.kept_model(self.selection))
        if np.isnan(self.analysis.limits[1][self.selection]):
            q[:] = 0
        return records(row=range(len(t2)), group=self.analysis.drawn.groups, t2=t2, q=q)

    def params(self) -> dict[str, Any]:
        analysis, selection = self.analysis, self.selection
        points = np.array([(row["x"], row["y"]) for row in self.scores()])
        if not len(points):
            reach = 3 * np.sqrt(analysis.eigenvalues[selection, list(self.axes)]) * np.abs(self.signs)
            points = np.array([-reach, reach])
        shares = analysis.explained[selection, list(self.axes)] * np.abs(self.signs)
        t2_limit, q_limit = (None if np.isnan(limit[selection]) else limit[selection] for limit in analysis.limits)
        key = int(analysis.family.keys[selection % analysis.subset_count])
        return group_styles(analysis) | {
            "xComponent": self.axes[0] + 1,
            "yComponent": self.axes[1] + 1,
            "xShare": shares[0],
            "yShare": shares[1],
            "bounds": np.column_stack([points.min(axis=0), points.max(axis=0)]).ravel().tolist(),
            "rowCount": len(analysis.dataset.drawn.values) if analysis.dataset.drawn else 0,
            "componentCount": int(analysis.counts[selection]),
            "keptCount": int(analysis.kept[selection]),
            "standardized": bool(analysis.scaling_of[selection] == 0),
            "switchesOn": [key >> index & 1 for index in range(len(analysis.family.switches))],
            "t2Limit": t2_limit,
            "qLimit": q_limit,
        }


SHARED_DATASETS: dict[str, Callable[[Plane], Records]] = {
    "scores": Plane.scores,
    "loadings": Plane.loadings,
    "curves": Plane.curves,
    "variance": Plane.variance,
    "distances": Plane.distances,
}
