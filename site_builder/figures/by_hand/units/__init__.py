"""PC1 of two features, as the first is written in other units, and once both are standardized."""

import re

import numpy as np

from site_builder import pca
from site_builder.analysis import Analysis
from site_builder.charts.contracts import Contract
from site_builder.errors import InputError
from site_builder.figures.by_hand.cloud import Cloud, CloudContent, CloudData, CloudOptions, cloud_figure, degrees
from site_builder.locales import Message, deferred, gettext
from site_builder.text.wording import percent

UNIT = re.compile(r"\s*(\S.*?)\s*=\s*(\d{1,9}(?:\.\d{1,9})?)\s*")
# Translators: In the unit that the table has.
USUAL_FACTORS: dict[str | Message, float] = {"÷ 10": 0.1, deferred.gettext("as given"): 1, "× 10": 10}


class Options(CloudOptions, frozen=True):
    # Each unit's name, and what it multiplies the first feature by, such as "m = 1, cm = 100".
    factors: str | None = None


class Choice(Contract):
    name: str
    saved_name: str  # in English, for the CSV
    units: list[str]  # of the two features
    stretch: list[float]  # what each is multiplied by
    weights: list[float]  # of PC1
    angle: float
    share: float


class Params(Contract):
    choice: int


class Data(CloudData):
    choices: list[Choice]


class Content(CloudContent):
    params: Params
    data: Data


def _factors(text: str) -> dict[str | Message, float]:
    factors: dict[str | Message, float] = {}
    for part in text.split(","):
        match = UNIT.fullmatch(part)
        if not match or not float(match[2]):
            raise InputError(f'"{part.strip()}" is not a unit and a positive factor. Write factors="m = 1, cm = 100".')
        factors[match[1]] = float(match[2])
    return factors


def content(analysis: Analysis, options: Options) -> Content:
    cloud = Cloud(analysis, options, 2)
    given, standard = cloud.fits["center"], cloud.fits["standard"]
    factors = USUAL_FACTORS if options.factors is None else _factors(options.factors)
    stretches = [(unit, [str(unit), cloud.units[1]], [by, 1]) for unit, by in factors.items()]
    standardized = deferred.gettext("standardized")
    stretches.append((standardized, [str(standardized)] * 2, [1 / scale for scale in standard.scale]))
    # Four rows with the table's covariance have the same components as the table.
    root = np.sqrt(given.eigenvalues)[:, None] * given.eigenvectors
    x, y = cloud.names
    choices = []
    sentences = [
        gettext("A scatter plot of {y} against {x}. The weights of PC1 change with the unit of {x}.", x=x, y=y)
    ]
    for name, units, stretch in stretches:
        fit = pca.fit(np.vstack([root, -root]) * stretch, 1, "center")
        weights, share = fit.eigenvectors[0].tolist(), float(fit.explained[0])
        saved_name = name if isinstance(name, str) else name.english
        choices.append(Choice(str(name), saved_name, units, stretch, weights, degrees(weights), share))
        loadings = cloud.loadings_text(weights)
        sentences.append(
            gettext("{unit}: {weights}, keeping {share}.", unit=name, weights=loadings, share=percent(share))
        )
    return Content(
        params=Params(choice=0),
        data=Data(cloud.rows(), choices),
        sample=cloud.sample,
        description=" ".join(sentences),
    )


FIGURE = cloud_figure(deferred.gettext("The same rows in other units"), content, Options)
