"""How often the tests and limits raise an alarm with nothing to find. It prints the tables of docs/methods.md."""

from collections.abc import Callable

import numpy as np

from site_builder.pca import Array, fit, noise_eigenvalues, outliers, summarize
from site_builder.pca.compare import SMALL_GROUP, default_p
from site_builder.pca.differences import adjusted, kolmogorov_smirnov
from site_builder.pca.means import mean_tests
from site_builder.pca.noise import count_above, enough

RUNS, ROWS = 1000, 20_000
Draw = Callable[[Array], Array]  # from (rows, features) standard normal noise


def _each(low: float, high: float, noise: Array) -> Array:
    return np.geomspace(low, high, noise.shape[1])


# How each group is drawn. The first is the smaller.
KINDS: dict[str, tuple[Draw, Draw]] = {
    name: draws if isinstance(draws, tuple) else (draws, draws)
    for name, draws in {
        "normal": lambda z: z,
        "unlike units": lambda z: z * _each(1, 1000, z),
        "a tenth noisier": lambda z: z * np.where(np.arange(z.shape[1]) % 10, 1, 3),
        "first SD × 2": (lambda z: 2 * z, lambda z: z),
        "first SD × 4": (lambda z: 4 * z, lambda z: z),
        "second SD × 4": (lambda z: z, lambda z: 4 * z),
        "lognormal": np.exp,
        "0/1": lambda z: (z > _each(0.01, 1.5, z)) * 1.0,
        "1 to 5": lambda z: (z + _each(2.5, 4.5, z)).round().clip(1, 5),
    }.items()
}
STUDIES = [
    *((n, m, 20) for n, m in [(3, 3), (3, 5), (5, 5), (3, 30), (5, 100), (10, 10), (10, 100), (40, 60)]),
    *((n, m, 200) for n, m in [(3, 3), (3, 4), (5, 5), (6, 9), (20, 30), (3, 30)]),
    (3, 30, 5),
]
SHAPES = [(8, 500), (12, 200), (20, 100), (40, 200), (100, 1000), (40, 30), (100, 20), (150, 4)]


def false_alarms(kind: str, n: int, m: int, features: int, runs: int = RUNS) -> float:
    """The share of comparisons of groups with equal means in which some feature is called different."""
    random, (first, second), alarms = np.random.default_rng([n, m, features]), KINDS[kind], 0
    for _ in range(runs):
        a, b = first(random.normal(size=(n, features))), second(random.normal(size=(m, features)))
        p = mean_tests(a, b, summarize(a), summarize(b)).p
        # Groups that spread differently do differ, so there only the test of means can be wrong.
        if min(n, m) >= SMALL_GROUP and first is second:
            p = default_p(p, kolmogorov_smirnov(a, b).p, is_small=False)
        alarms += adjusted(p).min() < 0.05
    return alarms / runs


def crossings(rows: int, features: int, factors: int, total: int = ROWS) -> Array:
    """The shares of normal rows past T²'s limit, Jackson and Mudholkar's, and the matched one, under `auto`."""
    random, noise, shares = np.random.default_rng(0), noise_eigenvalues(rows, features), []
    for _ in range(total // rows):
        common = random.normal(size=(rows, factors)) @ random.normal(size=(factors, features))
        values = common + random.normal(size=(rows, features))
        pca = fit(values)
        kept = enough(count_above(pca.eigenvalues, noise), np.asarray(len(noise)))
        t2, q = outliers.distances((values - pca.mean) / pca.scale, pca.eigenvectors[:kept], pca.eigenvalues[:kept])
        t2_limit, q_limit = outliers.limits(pca.eigenvalues[None], kept[None], rows)
        shares.append([np.mean(t2 > t2_limit), np.mean(q > q_limit), np.mean(q > outliers.matched_limit(q))])
    return np.asarray(np.mean(shares, axis=0))


def _line(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    _line("rows × features", "T²", "Q, Jackson and Mudholkar", "Q, matched")
    _line(*["---"] * 4)
    for shape in SHAPES:
        both = np.array([crossings(*shape, factors) for factors in (0, 3)])
        _line(" × ".join(map(str, shape)), *(f"{100 * none:.1f}, {100 * three:.1f}" for none, three in both.T))
    print()
    _line("rows", "features", *KINDS)
    _line(*["---"] * (len(KINDS) + 2))
    for n, m, features in STUDIES:
        _line(f"{n} + {m}", features, *(f"{100 * false_alarms(kind, n, m, features):.1f}" for kind in KINDS))
