"""Two ways down to one number a row, side by side: keep a column, or mix up to six with the reader's weights."""

import numpy as np

from site_builder.analysis import Analysis, Scaler
from site_builder.figures.by_hand.cloud import Cloud, CloudContent, CloudData, CloudOptions, cloud_figure
from site_builder.locales import deferred, gettext
from site_builder.text.wording import percent

MOST_COLUMNS = 6


def describe(cloud: Cloud, scaling: Scaler) -> str:
    best = cloud.fits[scaling.name]
    variances = np.diagonal(best.covariance)
    return gettext(
        "Two histograms of {rows}: one of a single column, and one of a weighted sum of them all. No column keeps "
        "more than {column_share} of the variance. The best sum keeps {share}, with the weights {weights}.",
        rows=cloud.caption(scaling),
        column_share=percent(variances.max() / variances.sum()),
        share=percent(best.explained[0]),
        weights=cloud.loadings_text(best.eigenvectors[0]),
    )


def content(analysis: Analysis, options: CloudOptions) -> CloudContent:
    cloud = Cloud(analysis, options, 2, MOST_COLUMNS)
    return CloudContent(data=CloudData(cloud.rows()), sample=cloud.sample, description=cloud.descriptions(describe))


FIGURE = cloud_figure(deferred.gettext("One number for each row"), content, CloudOptions)
