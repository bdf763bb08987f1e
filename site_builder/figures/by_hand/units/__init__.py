"""PC1 of two features, as the first is written in other units, and once both are standardized."""

import re

import numpy as np

from site_builder import pca
from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.errors import InputError
from site_builder.figures.by_hand.cloud import Cloud, CloudContent, CloudData, CloudOptions, cloud_figure, degrees
from site_builder.text.wording import percent

UNIT = re.compile(r"\s*(\S.*?)\s*=\s*(\d{1,9}(?:\.\d{1,9})?)\s*")


class Options(CloudOptions, frozen=True):
    # Each unit's name, and what it multiplies the first feature by, such as "m = 1, cm = 100".
    factors: str = "÷ 10 = 0.1, as given = 1, × 10 = 10"


class Choice(Contract):
    name: str
    units: list[str]  # of the two features
    stretch: list[float]  # what each is multiplied by
    weights: list[float]  # of PC1
    angle: float
    share: str


class Params(Contract):
    choice: int


class Data(CloudData):
    choices: list[Choice]


class Content(CloudContent):
    params: Params
    data: Data


def _factors(text: str) -> dict[str, float]:
    factors = {}
    for part in text.split(","):
        match = UNIT.fullmatch(part)
        if not match or not float(match[2]):
            raise InputError(f'"{part.strip()}" is not a unit and a positive factor. Write factors="m = 1, cm = 100".')
        factors[match[1]] = float(match[2])
    return factors


def content(analysis: Analysis, options: Options) -> Content:
    cloud = Cloud(analysis, options, 2)
    given, standard = cloud.fits["center"], cloud.fits["standard"]
    stretches = [(unit, [unit, cloud.units[1]], [by, 1]) for unit, by in _factors(options.factors).items()]
    stretches.append(("standardized", ["standardized"] * 2, [1 / scale for scale in standard.scale]))
    # Four rows with the table's covariance have the same components as the table.
    root = np.sqrt(given.eigenvalues)[:, None] * given.eigenvectors
    choices, sentences = [], []
    for name, units, stretch in stretches:
        fit = pca.fit(np.vstack([root, -root]) * stretch, 1, "center")
        weights, share = fit.eigenvectors[0].tolist(), percent(fit.explained[0])
        choices.append(Choice(name, units, stretch, weights, degrees(weights), share))
        sentences.append(f"{name}: {cloud.loadings_text(weights)}, keeping {share}")
    return Content(
        params=Params(choice=0),
        data=Data(cloud.rows(), choices),
        sample=cloud.sample,
        description=(
            f"A scatter plot of {cloud.names[1]} against {cloud.names[0]}. The weights of PC1 change with the unit of "
            f"{cloud.names[0]}. {'; '.join(sentences)}."
        ),
    )


FIGURE = cloud_figure("The same rows in other units", content, Options)
