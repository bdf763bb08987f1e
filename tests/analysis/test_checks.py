import shlex

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from site_builder.analysis.checks import checks
from site_builder.analysis.results import results
from site_builder.building import analyze
from site_builder.figures.reading.options import with_options
from site_builder.lessons import MAIN, table_lesson
from site_builder.locales.deferred import gettext
from site_builder.resources import CONTENT
from tests.making import random_frame, write_table
from tests.shared import shared


def raised(source, **flags):
    return {check.code: check.text.english for check in checks(analyze(table_lesson(source, flags).tables[MAIN]))}


def plain(rows=60, features=5):
    return random_frame(rows, features, groups=0)


def counts(samples, genes, depths):
    random = np.random.default_rng(0)
    means = np.outer(np.geomspace(1, depths, samples), random.lognormal(5, 2, genes))
    return pd.DataFrame(random.poisson(means * random.lognormal(0, 0.1, means.shape))).add_prefix("g")


def wild():
    frame = plain().assign(site=[f"S{number}" for number in range(60)])
    frame.loc[16, "trait 2"] = 9999.5
    return frame


@pytest.mark.parametrize("name", ["iris/iris", "wine/wine", "breast_cancer/breast_cancer", "digits/digits"])
def test_clean_tables_raise_none(name):
    assert not raised(CONTENT / f"{name}.csv")


@pytest.mark.parametrize(
    ("name", "column"), [("decathlon.csv", "Points"), ("as_saved/AnaDo_JeuDonnees_TemperatFrance.csv", "Moye")]
)
def test_real_totals_are_named(name, column):
    found = raised(shared(f"tables/{name}"))
    assert found["sum"].startswith(f'"{column}" is')
    assert found["sum"].endswith(f"--supplementary {column}.")


def test_dropping_over_a_tenth_of_the_rows_names_the_columns():
    frame = plain()
    frame.loc[:5, "trait 4"] = np.nan
    assert not raised(frame)
    frame.loc[6, "trait 4"] = np.nan
    assert raised(frame)["dropped"].startswith("7 of 60 rows")
    assert "--supplementary 'trait 4'" in raised(frame)["dropped"]
    frame.loc[20:29, "trait 1"] = np.nan
    assert 'in "trait 1" and "trait 4"' in raised(frame)["dropped"]
    assert raised(frame)["dropped"].endswith("give --missing pca.")
    assert not raised(frame, missing="mean")


def test_a_row_that_makes_a_component_is_named_unless_rows_are_private():
    frame = plain()
    frame.loc[16] += 30 * frame.std()
    scores = np.linalg.svd((frame - frame.mean()) / frame.std())[0][:, 0]
    text = raised(frame)["dominant_row"]
    assert text.startswith(f"Row 17 holds {scores[16] ** 2:.0%} of the variance of PC1")
    assert text.endswith("--supplementary-rows 17.")
    private = raised(frame, no_rows=True)["dominant_row"]
    assert private.startswith("One row")
    assert "17" not in private


def test_the_row_is_called_by_its_name_and_with_its_feature():
    text = raised(wild(), scaling="center", row_names="site")["dominant_row"]
    assert text.startswith('"S16" holds 98% of the variance of PC1, led by its "trait 2"')


def test_a_long_tables_wild_value_is_found_outside_the_sample():
    frame = plain(60_000)
    frame.loc[16, "trait 2"] = 987654.5
    assert 'whose "trait 2" is 987,654.5' in raised(frame, scaling="center")["dominant_row"]


def test_one_of_a_few_normal_rows_is_rarely_called_dominant():
    random = np.random.default_rng(0)
    tables = (pd.DataFrame(random.normal(size=(6, 3))).add_prefix("x") for _ in range(40))
    assert sum("dominant_row" in raised(frame) for frame in tables) <= 2


def test_few_rows_are_too_few_unless_the_pattern_is_beyond_doubt():
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(200, 6))).add_prefix("x")
    assert "unrelated features" in raised(noise[:15])["small_sample"]
    assert "only 7 rows" in raised(noise[:7].add(9 * noise.x0[:7] ** 3, axis=0))["small_sample"]
    assert not raised(noise)
    assert not raised(plain(25))
    assert not raised(plain(8, 300))


@pytest.mark.parametrize("rows", [12, 60])
def test_a_total_is_named_and_not_one_of_its_parts(rows):
    frame = plain(rows, 6)
    frame.insert(0, "all of them", frame.iloc[:, 1:5].sum(axis=1).round(1))
    text = raised(frame)["sum"]
    assert [f'"trait {number}"' in text for number in range(1, 7)] == [False, True, True, True, True, False]
    assert shlex.split(text[text.index("--") : -1]) == ["--supplementary", "all of them"]


def test_a_total_of_parts_that_offset_each_other_is_still_the_total():
    first, second, other = np.random.default_rng(0).normal(size=(3, 80))
    frame = pd.DataFrame({"a": 3 * first, "b": second - 2 * first, "c": other, "both": first + second})
    assert raised(frame)["sum"].startswith('"both"')


def test_twins_shares_and_categories_are_not_sums():
    frame = plain()
    assert not raised(frame.assign(inches=(frame["trait 1"] / 2.54).round(3)))
    assert not raised(frame.div(frame.sum(axis=1), axis=0))
    turn = np.random.default_rng(0).integers(3, size=60)
    assert "sum" not in raised(frame.assign(red=(turn == 0) * 1, blue=(turn == 1) * 1, either=(turn < 2) * 1))


def test_skew_suggests_the_log_that_the_values_allow():
    frame = plain(200)
    amounts = np.exp(2 * (frame - frame.mean()) / frame.std()) * 100
    assert list(raised(amounts)) == ["skew"]
    assert raised(amounts)["skew"].endswith("--transform log.")
    assert raised(amounts - amounts.min())["skew"].endswith("--transform log1p.")
    assert "skew" not in raised(amounts - 50)
    assert not raised(np.log(amounts))


def test_counts_whose_pc1_is_their_depth():
    assert raised(counts(12, 300, depths=3))["totals"].endswith("--transform counts.")
    assert "totals" not in raised(counts(12, 300, depths=1))
    marks = plain(80, 24).add(np.linspace(0, 400, 80), axis=0).round()
    assert "totals" not in raised(marks.sample(frac=1, random_state=0))


def test_counts_with_their_samples_in_columns():
    frame = counts(6, 3000, depths=2).T.add_prefix("run ").reset_index(drop=True)
    assert "--samples-in columns" in raised(frame)["orientation"]
    assert "orientation" not in raised(frame, samples_in="rows")


def test_the_airway_counts_turned_by_hand_follow_their_totals():
    genes = pd.read_csv(shared("tables/airway_counts.csv.gz"), index_col=0, nrows=2000)
    assert list(raised(genes.T.reset_index(drop=True))) == ["totals"]


def test_options_are_set_as_code_and_names_stay_text():
    message = gettext("{name}: give {option}, or --keep 4 or --label none.", name="<b>", option="--ignore '<i> a'")
    soup = BeautifulSoup(with_options(message), "html.parser")
    assert [code.text for code in soup("code")] == ["--ignore '<i> a'", "--keep 4", "--label none"]
    assert (soup.text, soup(["b", "i"])) == (str(message), [])


def test_the_terminal_the_results_and_the_page_agree(tmp_path, built, visit, capsys):
    frame = plain().assign(both=lambda frame: frame["trait 1"] + frame["trait 2"])
    frame.loc[:9, "trait 5"] = np.nan
    table = write_table(tmp_path / "table.csv", frame)
    texts = [check["text"] for check in results(analyze(table_lesson(table, {}).tables[MAIN]))["checks"]]
    page = visit(built(table), "#checks", viewport={"width": 320, "height": 720})
    assert len(texts) == 2
    assert page.locator(".check-cards p").all_text_contents() == texts
    assert [line[9:] for line in capsys.readouterr().out.splitlines() if line.startswith("  Check: ")] == texts
    assert (
        page.eval_on_selector_all(".check-cards code span", "all => all.map(e => e.getClientRects().length)") == [1] * 3
    )
    assert not visit(built(CONTENT / "iris" / "iris.csv")).locator("#checks").count()
