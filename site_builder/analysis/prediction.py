"""How well the first components predict the label, on all the features under the opening scaling."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.memo import memoized
from site_builder.errors import InputError
from site_builder.pca import Array, fit_subsets, merge
from site_builder.pca.prediction import Accuracy, accuracy_by_components
from site_builder.tables.schema import MISSING_GROUP

NEAR = 0.01  # an accuracy within this of the one with all features is as good
FEWEST_ROWS = 10  # two in each fold


@dataclass(frozen=True, eq=False)
class Prediction:
    tested: Accuracy
    variance: Array  # the share kept by each of `tested.counts` components
    rows: int  # in the predicted groups, of which `tested.rows` may be a sample

    @property
    def enough(self) -> int | None:
        """The fewest components that do about as well as all the features."""
        good = self.tested.counts[self.tested.accuracy >= self.tested.all_features - NEAR - 1e-12]
        return int(good[0]) if len(good) else None

    @property
    def beats_guessing(self) -> bool:
        """By three standard errors, since this is the best of many tries."""
        tested = self.tested
        error = np.sqrt(tested.baseline * (1 - tested.baseline) / tested.rows)
        return bool(max(tested.all_features, tested.accuracy.max()) > tested.baseline + 3 * error)


def predicted_groups(analysis: Analysis) -> list[int]:
    """The compared groups, or else all of them. A gap in the label is not a group to predict."""
    data = analysis.dataset
    return list(data.compared or (group for group, name in enumerate(data.groups) if name != MISSING_GROUP))


def can_predict(analysis: Analysis) -> bool:
    """Whether enough rows are published, in two groups or more."""
    drawn, groups = analysis.dataset.drawn, predicted_groups(analysis)
    return drawn is not None and len(groups) > 1 and int(np.isin(drawn.groups, groups).sum()) >= FEWEST_ROWS


def tested_rows(analysis: Analysis) -> NDArray[np.intp]:
    """The predicted groups' drawn rows, thinned to the table's proportions, since a sample favors small groups."""
    groups = predicted_groups(analysis)
    members = [np.flatnonzero(analysis.drawn.groups == group) for group in groups]
    sizes = [analysis.dataset.group_summaries[group].rows for group in groups]
    rate = min(len(rows) / size for rows, size in zip(members, sizes, strict=True))
    random = np.random.default_rng(0)
    kept = [random.permutation(rows)[: max(1, round(rate * size))] for rows, size in zip(members, sizes, strict=True)]
    return np.sort(np.concatenate(kept))


@memoized
def prediction(analysis: Analysis) -> Prediction:
    """The cross-validated accuracy of nearest neighbors, from each count of components."""
    data, options, groups = analysis.dataset, analysis.options, predicted_groups(analysis)
    if not can_predict(analysis):
        raise InputError(
            f"prediction needs {FEWEST_ROWS} published rows in two groups or more; {data.name} lacks them."
        )
    used = tested_rows(analysis)
    tested = accuracy_by_components(analysis.drawn.values[used], analysis.drawn.groups[used], analysis.scaling)
    explained, summaries = analysis.opening.explained, [data.group_summaries[group] for group in groups]
    if len(groups) < len(data.groups):
        explained = fit_subsets(
            merge(*summaries), analysis.opening.used[None], analysis.scaling, options.method, 1
        ).explained[0]
    return Prediction(tested, explained.cumsum()[tested.counts - 1], sum(summary.rows for summary in summaries))
