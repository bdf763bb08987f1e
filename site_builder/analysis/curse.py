"""How well nearest neighbors predict the label as columns of noise join all the features."""

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.memo import memoized
from site_builder.analysis.prediction import FEWEST_ROWS, can_predict, tested_rows
from site_builder.errors import InputError
from site_builder.pca.prediction import Accuracy, accuracy_by_noise


@memoized
def noise_accuracy(analysis: Analysis) -> Accuracy:
    """The cross-validated accuracy for each of `NOISE_COUNTS`."""
    if not can_predict(analysis):
        name = analysis.dataset.name
        raise InputError(f"adding noise needs {FEWEST_ROWS} published rows in two groups or more; {name} lacks them.")
    used = tested_rows(analysis)
    return accuracy_by_noise(analysis.drawn.values[used], analysis.drawn.groups[used])
