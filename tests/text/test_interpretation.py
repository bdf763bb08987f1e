"""The values for interpreting a PCA, against direct computation and against R's results."""

from functools import cache
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from site_builder.building import analyze
from site_builder.errors import InputError
from site_builder.lessons import table_lesson
from site_builder.text.values import Value
from tests.making import lesson_page, random_frame, write_lesson
from tests.shared import reference, shared

FRAME = random_frame(features=6)
NAMES = list(FRAME.columns[:6])


def values_of(source, **flags):
    analysis = analyze(table_lesson(source, flags).tables["main"])

    def read(name, *given, **named):
        return Value(name, analysis)(*given, **named).at(analysis.opening.index)

    return read


@cache
def standardized(names):
    columns = FRAME[list(names)]
    return ((columns - columns.mean()) / columns.std()).to_numpy()


def test_what_the_plane_shows():
    value, z = values_of(FRAME), standardized(tuple(NAMES))
    arrows = np.corrcoef(z.T, PCA(2).fit_transform(z).T)[:6, 6:]
    cos2 = (arrows**2).sum(axis=1)
    assert (value("best_shown"), value("worst_shown")) == (NAMES[cos2.argmax()], NAMES[cos2.argmin()])
    assert (value("shown_share"), value("shown_share", NAMES[2])) == (f"{cos2.min():.0%}", f"{cos2[2]:.0%}")
    angle = abs(np.angle(complex(*arrows[0]) / complex(*arrows[3]), deg=True))
    assert value("arrow_angle", NAMES[0], NAMES[3]) == f"{angle:.0f}°"
    assert value("arrow_angle", NAMES[0], NAMES[3], features=NAMES[:2]) == "no angle"


def test_parallel_analysis_finds_the_planted_components_where_the_eigenvalue_one_rule_finds_more():
    random = np.random.default_rng(2)
    planted = np.repeat(random.normal(size=(60, 2)), 4, axis=1) + 0.3 * random.normal(size=(60, 8))
    table = np.hstack([planted, random.normal(size=(60, 16))])
    above_one = (np.linalg.eigvalsh(np.corrcoef(table.T)) > 1).sum()
    assert above_one > 2
    for scaling in ("standard", "center"):
        value = values_of(table, scaling=scaling)
        assert (value("above_noise", "component"), value("above_one")) == ("2 components", str(above_one))


def test_the_best_subset_is_the_one_that_a_search_finds():
    def separation(names):
        scores = pd.DataFrame(PCA(min(2, len(names))).fit_transform(standardized(names)))
        return scores.groupby(FRAME.kind).transform("mean").var().sum() / scores.var().sum()

    scores = {names: separation(names) for size in range(1, 7) for names in combinations(NAMES, size)}
    value, pair = values_of(FRAME), max(combinations(NAMES, 2), key=scores.get)
    assert value("best_separation") == f"{max(scores.values()):.1%}"
    assert value("best_subset", 2) == " and ".join(pair)
    assert value("beating_count") == str(sum(score > scores[tuple(NAMES)] for score in scores.values()))
    assert (value("beats_all"), value("beats_all", features=max(scores, key=scores.get))) == ("no", "yes")


def test_a_row_that_breaks_the_pattern_is_named_with_its_feature():
    frame = random_frame(rows=200, features=8, groups=0)
    frame.iloc[41, 5] += 9 * frame.iloc[:, 5].std()
    value = values_of(frame, components=3)
    assert value("oddest_row", "Q") == "row 42"
    assert value("oddest_feature", "Q").startswith("trait 6 (")
    assert (value("odd_expected"), values_of(frame, components=8)("odd_expected")) == ("20", "10")
    assert values_of(frame, components=8)("oddest_row", "Q") == "none"


def test_wine_matches_r():
    expected, value = reference("wine.json"), values_of(shared("tables/wine.csv"), components=2)
    odd, best = expected["outliers_standard"], expected["separation_standard"]
    assert value("odd_count") == str(len({*odd["t2_rows"], *odd["q_rows"]}))
    assert value("best_separation") == f"{best['best']:.1%}"
    dropped = value("best_subset").removeprefix("all but ").replace(" and ", ", ").split(", ")
    assert [name for name in pd.read_csv(shared("tables/wine.csv")).columns[:-1] if name not in dropped] == best[
        "best_features"
    ]


@pytest.mark.parametrize(
    ("slide", "message"),
    [
        ('## A\n{{ oddest_row("T") }}', 'no distance "T"'),
        ("## A\n{{ best_subset(9) }}", "no computed subset has 9 features"),
        ('## A {figure="whatif" row="99"}', "row 99 of table.csv is not drawn. The nearest is row 60"),
    ],
)
def test_mistakes_are_explained(tmp_path, slide, message):
    with pytest.raises(InputError, match=message):
        lesson_page(write_lesson(tmp_path, slide, "components = 5"))
