"""A few columns of a table as a cloud of points, for the figures in which a reader finds components by hand."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from site_builder.analysis import Analysis, Scaler
from site_builder.charts.figure import Content, Figure, FigureOptions, OptionsT
from site_builder.charts.sampling import even_sample
from site_builder.errors import InputError
from site_builder.pca import Array, Scaling, fit_subsets
from site_builder.text.wording import coefficient, counted, listing

MOST_POINTS = 600  # as many as a phone redraws within a frame


class CloudOptions(FigureOptions, frozen=True):
    columns: str = ""  # the features to draw, between commas; by default, the first that vary


@dataclass(frozen=True, eq=False)
class Solution:
    """The PCA of a cloud's k columns, over every row of the table."""

    scale: Array  # (k,)
    covariance: Array  # (k, k) of the scaled columns
    eigenvectors: Array  # (k, k)
    eigenvalues: Array  # (k,)
    explained: Array  # (k,)


class Cloud:
    def __init__(self, analysis: Analysis, options: CloudOptions, fewest: int, most: int | None = None) -> None:
        self.analysis = analysis
        self.columns = _columns(analysis, options.columns, fewest, most or fewest)
        self.names = [analysis.names[column] for column in self.columns]
        self.units = [analysis.units[column] for column in self.columns]
        self.mean = analysis.dataset.summary.mean[self.columns]
        self.values = analysis.drawn.values[:, self.columns]
        self.shown = even_sample(len(self.values), MOST_POINTS)
        self.solutions = {scaling.name: self._solve(scaling.name) for scaling in analysis.scalings}

    def _solve(self, scaling: Scaling) -> Solution:
        summary, count = self.analysis.dataset.summary, len(self.columns)
        mask = np.isin(np.arange(len(summary.mean)), self.columns)
        fits = fit_subsets(summary, mask[None], scaling, self.analysis.options.method, count)
        scale = fits.scale[self.columns]
        factor = summary.factor[:, self.columns] / scale
        covariance = factor.T @ factor / (summary.rows - 1)
        eigenvectors = fits.eigenvectors[0][:, self.columns]
        return Solution(scale, covariance, eigenvectors, fits.eigenvalues[0, :count], fits.explained[0, :count])

    def content(self) -> Content:
        """What static/sketch/cloud.js reads."""
        rows = self.analysis.dataset.summary.rows
        return {
            "names": self.names,
            "units": self.units,
            "mean": self.mean,
            "rows": rows,
            "drawn": self.shown,
            "centered": self.values[self.shown] - self.mean,
            "groups": self.analysis.drawn.groups[self.shown],
            "solutions": list(self.solutions.values()),
            "template": {"sample": len(self.shown) if len(self.shown) < rows else None},
        }

    def descriptions(self, describe: Callable[["Cloud", Scaler], str]) -> list[str]:
        """For a drawing that follows the reader's scaling."""
        return [describe(self, scaling) for scaling in self.analysis.scalings]

    def caption(self, scaling: Scaler) -> str:
        return f"{counted(len(self.shown), 'row')} by {listing(self.names)}, {scaling.adjective}"

    def recipe(self, weights: Array) -> str:
        return listing([f"{coefficient(weight)} for {name}" for weight, name in zip(weights, self.names, strict=True)])


def cloud_figure(
    title: str, content: Callable[[Analysis, OptionsT], Content], options: type[OptionsT]
) -> Figure[OptionsT]:
    """Its columns are its own, whatever features the reader selects. `content` writes its description."""
    return Figure(title, "", content=content, options=options, needs=("rows",), follows_selection=False, legend=True)


def degrees(direction: Array) -> float:
    """A line's angle from the first feature's axis, from 0 up to 180."""
    return float(np.degrees(np.arctan2(direction[1], direction[0])) % 180)


def _columns(analysis: Analysis, given: str, fewest: int, most: int) -> list[int]:
    data = analysis.dataset
    varying = np.flatnonzero(data.summary.deviation > 0).tolist()
    columns = [analysis.feature(name.strip()) for name in given.split(",")] if given else varying[:most]
    if not fewest <= len(columns) <= most or len(set(columns).intersection(varying)) < len(columns):
        wanted = f"{fewest} to {most}" if fewest < most else str(most)
        found = listing([data.features[column] for column in columns])
        raise InputError(
            f"this figure needs {wanted} different features that vary, and from {data.name} it got {found}. "
            'Name them as columns="a, b".'
        )
    if len(analysis.drawn.values) <= len(columns) + 1:
        raise InputError(f"this figure needs at least {len(columns) + 2} rows. Use a longer table than {data.name}.")
    return columns
