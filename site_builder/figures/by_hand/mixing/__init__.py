"""Two ways down to one number a row, side by side: keep a column, or mix up to six with the reader's weights."""

from site_builder.analysis import Analysis, Scaler
from site_builder.charts.figure import Content
from site_builder.figures.by_hand.cloud import Cloud, CloudOptions, cloud_figure
from site_builder.text.wording import percent

MOST_COLUMNS = 6


def describe(cloud: Cloud, scaling: Scaler) -> str:
    best = cloud.solutions[scaling.name]
    variances = best.covariance.diagonal()
    return (
        f"Two histograms of {cloud.caption(scaling)}: one of a single column, and one of a weighted sum of them all. "
        f"No column keeps more than {percent(variances.max() / variances.sum())} of the variance. The best sum "
        f"keeps {percent(best.explained[0])}, with the weights {cloud.recipe(best.eigenvectors[0])}."
    )


def content(analysis: Analysis, options: CloudOptions) -> Content:
    cloud = Cloud(analysis, options, 2, MOST_COLUMNS)
    return cloud.content() | {
        "description": cloud.descriptions(describe),
    }


FIGURE = cloud_figure("One number for each row", content, CloudOptions)
