"""What the bootstrap costs, and how often its intervals hold the truth. Run `python -m benchmarks.stability`."""

import time

import numpy as np
import pandas as pd

from site_builder.analysis.rotation import solution
from site_builder.analysis.stability import BORDERLINE, STABLE, stability
from site_builder.building import analyze
from site_builder.lessons import MAIN, table_lesson
from site_builder.pca import Array
from site_builder.pca.resampling import Refits, Resampled, resample_covariances
from site_builder.pca.rotation import Criterion, match, rotate

TABLES, RESAMPLES = 300, 199
SEPARATE, TIED = (6, 3), (4, 4)  # features in each block
# Blocks, rows, drawn rows, rotation, and whether the values are skewed.
CASES: list[tuple[tuple[int, ...], int, int, Criterion | None, bool]] = [
    (SEPARATE, 50, 50, None, False),
    (SEPARATE, 200, 200, None, False),
    (SEPARATE, 200, 200, None, True),
    (SEPARATE, 2000, 2000, None, False),
    (SEPARATE, 50_000, 5000, None, False),
    (TIED, 200, 200, None, False),
    (TIED, 50_000, 5000, None, False),
    (TIED, 200, 200, "varimax", False),
    (TIED, 200, 200, "oblimin", False),
]


def block_weights(blocks: tuple[int, ...]) -> Array:
    """(blocks, features) each feature correlates at 0.75 with its block's trait."""
    return 0.75 * np.repeat(np.eye(len(blocks)), blocks, axis=1)


def block_rows(blocks: tuple[int, ...], rows: int, random: np.random.Generator, skewed: bool = False) -> Array:
    weights = block_weights(blocks)
    draw = random.standard_exponential if skewed else random.standard_normal
    return np.asarray(draw((rows, len(blocks))) @ weights + np.sqrt(1 - 0.75**2) * draw((rows, weights.shape[1])))


def _fit(correlations: Array, count: int, criterion: Criterion | None) -> tuple[Array, Array]:
    values, vectors = np.linalg.eigh(correlations)
    values, vectors = values[::-1][:count], vectors.T[::-1][:count]
    loadings = vectors * np.sqrt(values[:, None])
    return vectors, rotate(loadings, criterion).loadings if criterion else loadings


def trial(
    blocks: tuple[int, ...], table: Array, drawn: int, criterion: Criterion | None, resamples: int = RESAMPLES
) -> tuple[float, float, Resampled]:
    """For the first component: the share of its intervals that hold the truth, and whether its range does."""
    weights, correlations = block_weights(blocks), np.corrcoef(table.T)
    population = np.maximum(weights.T @ weights, np.eye(table.shape[1]))
    (_, truth), (vectors, loadings) = (_fit(matrix, len(blocks), criterion) for matrix in (population, correlations))
    z = (table[:drawn] - table.mean(axis=0)) / table.std(axis=0, ddof=1)
    refits = Refits(resample_covariances(z, correlations, len(table), resamples), np.ones(table.shape[1]), 1)
    found = refits.rotated(loadings, criterion) if criterion else refits.matched(vectors)
    partners, signs = match(loadings @ truth.T)
    true, (low, high) = signs[0] * truth[partners[0]], found.intervals[0].T
    in_range = found.ranges[0, 0] <= (true**2).mean() <= found.ranges[0, 1]
    return float(((low <= true) & (true <= high)).mean()), float(in_range), found


def coverage() -> None:
    print("blocks, rows, drawn, rotation, skewed: intervals, range; stable, unstable")
    for case in CASES:
        (blocks, rows, drawn, criterion, skewed), random = case, np.random.default_rng(1)
        trials = [trial(blocks, block_rows(blocks, rows, random, skewed), drawn, criterion) for _ in range(TABLES)]
        covered, in_range = np.mean([each[:2] for each in trials], axis=0)
        reached = np.array([found.congruence[0] for *_, found in trials])
        stable, unstable = (reached >= STABLE).mean(), (reached < BORDERLINE).mean()
        print(f"{case}: {covered:.1%}, {in_range:.1%}; {stable:.1%}, {unstable:.1%}")


def cost() -> None:
    print("rows × features, rotation: resamples, seconds of CPU, seconds")
    for rows, blocks in ((150, (2, 2)), (2800, (5,) * 5), (5000, (10,) * 10), (200_000, (5,) * 4)):
        frame = pd.DataFrame(block_rows(blocks, rows, np.random.default_rng(0))).add_prefix("x")
        for rotation in ("none", "varimax", "oblimin"):
            times = []
            for _ in range(3):
                analysis = analyze(table_lesson(frame, {"rotation": rotation}).tables[MAIN])
                solution(analysis)
                start = np.array([time.process_time(), time.perf_counter()])
                resamples = stability(analysis).resamples
                times.append([time.process_time(), time.perf_counter()] - start)
            cpu, wall = np.median(times, axis=0)
            print(f"{rows:,} × {sum(blocks)}, {rotation}: {resamples}, {cpu:.2f}, {wall:.2f}")


if __name__ == "__main__":
    cost()
    coverage()
