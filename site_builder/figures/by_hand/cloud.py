"""A few columns of a table as a cloud of points, for the figures in which a reader finds components by hand."""

from collections.abc import Callable, Sequence

import numpy as np

from site_builder.analysis import Analysis, Scaler
from site_builder.charts.contracts import Contract
from site_builder.charts.figure import Figure, FigureContent, FigureOptions, OptionsT
from site_builder.charts.sampling import even_sample
from site_builder.errors import InputError
from site_builder.locales import Message, gettext, in_language, listing, ngettext
from site_builder.pca import Array, Scaling, fit_subsets
from site_builder.text.wording import coefficient

MOST_POINTS = 600  # as many as a phone redraws within a frame


class CloudOptions(FigureOptions, frozen=True):
    columns: str = ""  # the features to draw, between commas; by default, the first that vary


class CloudFit(Contract):
    """The PCA of a cloud's k columns under one scaling, over every row of the table."""

    scale: list[float]  # (k,)
    covariance: list[list[float]]  # (k, k) of the scaled columns
    eigenvectors: list[list[float]]  # (k, k)
    eigenvalues: list[float]  # (k,)
    explained: list[float]  # (k,)


class CloudRows(Contract):
    """What cloud.js reads."""

    names: list[str]
    units: list[str]
    mean: list[float]
    rows: int  # in the table
    drawn: list[int]  # which of the table's drawn rows these are
    centered: list[list[float]]  # (drawn, k)
    groups: list[int]
    fits: list[CloudFit]  # one for each scaling


class CloudData(Contract):
    """A figure that sends more extends this."""

    cloud: CloudRows


class CloudContent(FigureContent):
    data: CloudData
    sample: int | None  # how many rows are drawn, where that is not all of them


class Cloud:
    """From `fewest` to `most` columns that vary: those that the options name, or else the first."""

    def __init__(self, analysis: Analysis, options: CloudOptions, fewest: int, most: int | None = None) -> None:
        self.analysis = analysis
        self.columns = _columns(analysis, options.columns, fewest, most or fewest)
        self.names = [analysis.names[column] for column in self.columns]
        self.units = ["" if analysis.dataset.transform else analysis.units[column] for column in self.columns]
        self.mean = analysis.dataset.summary.mean[self.columns]
        self.values = analysis.drawn.values[:, self.columns]
        self.shown = even_sample(len(self.values), MOST_POINTS)
        self.fits = {scaling.name: self._solve(scaling.name) for scaling in analysis.scalings}

    def _solve(self, scaling: Scaling) -> CloudFit:
        summary, count = self.analysis.dataset.summary, len(self.columns)
        mask = np.isin(np.arange(len(summary.mean)), self.columns)
        fits = fit_subsets(summary, mask[None], scaling, self.analysis.options.method, count)
        scale = fits.scale[self.columns]
        factor = summary.factor[:, self.columns] / scale
        covariance = factor.T @ factor / (summary.rows - 1)
        eigenvectors = fits.eigenvectors[0][:, self.columns]
        parts = (scale, covariance, eigenvectors, fits.eigenvalues[0, :count], fits.explained[0, :count])
        return CloudFit(*(part.tolist() for part in parts))

    @property
    def sample(self) -> int | None:
        return len(self.shown) if len(self.shown) < self.analysis.dataset.summary.rows else None

    def rows(self, without: int = -1) -> CloudRows:
        """For the script. `without` is a row to leave out."""
        drawn = self.shown[self.shown != without]
        return CloudRows(
            names=self.names,
            units=self.units,
            mean=self.mean.tolist(),
            rows=self.analysis.dataset.summary.rows,
            drawn=drawn.tolist(),
            centered=(self.values[drawn] - self.mean).tolist(),
            groups=self.analysis.drawn.groups[drawn].tolist(),
            fits=list(self.fits.values()),
        )

    def descriptions(self, describe: Callable[["Cloud", Scaler], str]) -> list[str]:
        """For a drawing that follows the reader's scaling."""
        return [describe(self, scaling) for scaling in self.analysis.scalings]

    def caption(self, scaling: Scaler) -> str:
        """Such as "150 rows by height and age, centered", for after "A scatter plot of"."""
        # Translators: It fills the slot {rows} in "A scatter plot of {rows}". The rows are placed by these features.
        return ngettext(
            "{count} row by {features}, {scaling}",
            "{count} rows by {features}, {scaling}",
            len(self.shown),
            features=listing(self.names),
            scaling=scaling.adjective,
        )

    def loadings_text(self, weights: Sequence[float]) -> str:
        """Such as "+0.71 for height and −0.71 for age"."""
        pairs = zip(map(coefficient, weights), self.names, strict=True)
        return listing(gettext("{weight} for {feature}", weight=weight, feature=name) for weight, name in pairs)


def cloud_figure(
    title: Message, content: Callable[[Analysis, OptionsT], CloudContent], options: type[OptionsT]
) -> Figure[OptionsT]:
    """Its columns are its own, whatever features the reader selects. `content` writes its description."""
    return Figure(title, content=content, options=options, needs=("rows",), follows_selection=False, legend="label")


def degrees(direction: Array | Sequence[float]) -> float:
    """A line's angle from the first feature's axis, from 0 up to 180."""
    return float(np.degrees(np.arctan2(direction[1], direction[0])) % 180)


def _columns(analysis: Analysis, given: str, fewest: int, most: int) -> list[int]:
    data = analysis.dataset
    varying = np.flatnonzero(data.summary.deviation > 0).tolist()
    columns = [analysis.feature(name.strip()) for name in given.split(",")] if given else varying[:most]
    if not fewest <= len(columns) <= most or len(set(columns).intersection(varying)) < len(columns):
        wanted = f"{fewest} to {most}" if fewest < most else str(most)
        with in_language(None):  # for the terminal
            found = listing([data.features[column] for column in columns])
        raise InputError(
            f"this figure needs {wanted} different features that vary, and from {data.name} it got {found}. "
            'Name them as columns="a, b".'
        )
    if len(analysis.drawn.values) <= len(columns) + 1:
        raise InputError(f"this figure needs at least {len(columns) + 2} rows. Use a longer table than {data.name}.")
    return columns
