"""Cross-validated nearest-neighbor accuracy: from a few components, and as noise columns are added."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from site_builder.errors import InputError
from site_builder.pca.solvers import Indices
from site_builder.pca.subsets import Scaling, fit_subsets, scale_of
from site_builder.pca.summary import Array, summarize

FOLDS = 5
NEIGHBORS = 5
COMPONENT_COUNTS = (*range(1, 13), 15, 20, 25, 30, 40, 50)
NOISE_COUNTS = (0, 1, 2, 3, 5, 10, 15, 20, 30, 50, 75, 100, 150, 200)
MOST_ROWS, MOST_CELLS, ALWAYS_ALLOWED_ROWS = 1500, 600_000, 200

Fold = tuple[Indices, Indices]  # the rows to train on, and the rows to test


@dataclass(frozen=True, eq=False)
class Accuracy:
    """The share of rows whose group was guessed right, for each of C counts."""

    counts: Indices  # (C,) of components, or of noise columns
    accuracy: Array  # (C,)
    all_features: float  # with every feature, and no PCA or noise
    baseline: float  # always guessing the largest group
    rows: int  # tested: a stratified sample of a large table
    folds: int
    neighbors: int


def accuracy_by_components(values: Array, groups: Indices, scaling: Scaling = "standard") -> Accuracy:
    """How well nearest neighbors predict (n,) integer `groups` from the first components of (n, P) `values`.

    The counts tried are COMPONENT_COUNTS, up to the most that the table allows. Each fold fits its own `scaling`
    and PCA, so the rows that it tests have no part in either.
    """
    folds = stratified_folds(groups, _most_rows(values))
    most = min(values.shape[1], min(len(train) for train, _ in folds) - 1, COMPONENT_COUNTS[-1])
    counts = sorted({most, *(count for count in COMPONENT_COUNTS if count < most)})
    neighbors = _neighbors(groups, folds)
    right = np.zeros(len(counts) + 1)
    for train, test in folds:
        # Distances hardly feel the smallest components, which are all that the faster method gets wrong.
        summary = summarize(values[train], "correlation")
        fits = fit_subsets(summary, np.ones((1, values.shape[1]), dtype=bool), scaling, "correlation", most)
        known, unknown = ((values[rows] - summary.mean) / fits.scale for rows in (train, test))
        axes = fits.eigenvectors[0, : fits.ranks[0]].T
        guesses = [
            *_guesses(known @ axes, unknown @ axes, groups[train], counts, neighbors),
            *_guesses(known, unknown, groups[train], [values.shape[1]], neighbors),
        ]
        right += np.equal(guesses, groups[test]).sum(axis=1)
    return _report(counts, right, groups, folds)


def accuracy_by_noise(values: Array, groups: Indices, counts: Sequence[int] = NOISE_COUNTS) -> Accuracy:
    """How well nearest neighbors predict (n,) integer `groups` from (n, P) `values` with noise columns added.

    `counts` are the numbers of seeded standard normal columns to try. Each fold standardizes every column.
    """
    folds = stratified_folds(groups, _most_rows(values))
    counts, neighbors = sorted(counts), _neighbors(groups, folds)
    widths = [values.shape[1] + count for count in (0, *counts)]
    random = np.random.default_rng(0)
    # On a small table, one draw of noise makes a jagged curve.
    repeats = 5 if len(values) <= 400 and values.size <= 40_000 else 1
    right = np.zeros(len(widths))
    for _ in range(repeats):
        noisy = np.hstack([values, random.standard_normal((len(values), counts[-1]))])
        for train, test in folds:
            summary = summarize(noisy[train], "correlation")
            known, unknown = ((noisy[rows] - summary.mean) / scale_of(summary, "standard") for rows in (train, test))
            right += np.equal(list(_guesses(known, unknown, groups[train], widths, neighbors)), groups[test]).sum(
                axis=1
            )
    return _report(counts, np.roll(right, -1) / repeats, groups, folds)


def stratified_folds(groups: Indices, most_rows: int = MOST_ROWS) -> list[Fold]:
    """Up to FOLDS seeded pairs of row indices, to train on and to test, with the (n,) `groups` in proportion.

    Past `most_rows`, the folds divide a sample of that size. Raises InputError for fewer than 3 rows.
    """
    if len(groups) < 3:
        raise InputError(f"Cross-validation needs at least 3 rows, and there are {len(groups)}.")
    order = np.lexsort((np.random.default_rng(0).random(len(groups)), groups))
    size = min(len(order), most_rows)
    order = order[np.arange(size) * len(order) // size]
    dealt = np.arange(size) % FOLDS
    return [(order[dealt != fold], order[dealt == fold]) for fold in range(min(FOLDS, size))]


def _most_rows(values: Array) -> int:
    return min(MOST_ROWS, max(ALWAYS_ALLOWED_ROWS, MOST_CELLS // values.shape[1]))


def _neighbors(groups: Indices, folds: list[Fold]) -> int:
    """No more voters than a typical group has training rows, or strangers would always outvote it."""
    sizes = np.sort(np.unique_counts(groups[folds[0][0]]).counts)
    return int(min(NEIGHBORS, sizes[len(sizes) // 2]))


def _guesses(known: Array, unknown: Array, groups: Indices, widths: Sequence[int], neighbors: int) -> Iterator[Indices]:
    """The vote of each unknown row's nearest known rows, in the first `width` columns, for each width."""
    rows = np.arange(len(unknown))
    # With these first columns, one product gives the squared distances, less each unknown row's own squared length.
    left, right = np.c_[np.ones(len(unknown)), -2 * unknown], np.vstack([np.zeros(len(known)), known.T])
    distances, nearest = np.empty((len(unknown), len(known))), np.empty((len(unknown), neighbors), dtype=np.intp)
    for width in widths:
        right[0] = np.vecdot(known[:, :width], known[:, :width])
        np.matmul(left[:, : width + 1], right[: width + 1], out=distances)
        # A few passes of argmin take a fraction of the time of one argpartition.
        for place in range(neighbors):
            nearest[:, place] = distances.argmin(axis=1)
            distances[rows, nearest[:, place]] = np.inf
        voters = groups[nearest]
        # Voters are in order of distance, so the nearest one settles a tie.
        yield voters[rows, (voters[:, :, None] == voters[:, None, :]).sum(axis=2).argmax(axis=1)]


def _report(counts: Sequence[int], right: Array, groups: Indices, folds: list[Fold]) -> Accuracy:
    """`right` has the correct guesses for each count, then those for all features."""
    tested = groups[np.concatenate(folds[0])]
    return Accuracy(
        counts=np.array(counts),
        accuracy=right[:-1] / len(tested),
        all_features=float(right[-1] / len(tested)),
        baseline=float(np.unique_counts(tested).counts.max() / len(tested)),
        rows=len(tested),
        folds=len(folds),
        neighbors=_neighbors(groups, folds),
    )
