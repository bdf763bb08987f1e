"""Decimal marks, units, and numbers that may be codes."""

import numpy as np
import pytest

from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load, scanning
from site_builder.tables.sources import text
from tests.tables.saving import NAMES, VALUES, assert_summarizes, measured, read, save, text_of

THREE_DECIMALS = np.random.default_rng(0).uniform(1, 9, (24, 3)).round(3)


def written(values, separator, mark):
    return text_of([NAMES, *([f"{value:.3f}".replace(".", mark) for value in row] for row in values)], separator)


@pytest.mark.parametrize("separator", [";", "\t"])
def test_a_decimal_comma_that_comes_late(tmp_path, monkeypatch, separator):
    monkeypatch.setattr(text, "BLOCK_BYTES", 2000)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 100)
    whole, late = np.random.default_rng(0).integers(1, 9, (3000, 3)), np.vstack([THREE_DECIMALS, [0.5, 0.5, 0.5]])
    content = text_of([NAMES, *whole], separator) + written(late, separator, ",").partition("\n")[2]
    assert_summarizes(read(tmp_path, content).summary, np.vstack([whole, late]))


def test_each_file_has_its_own_decimal_mark(tmp_path):
    save(tmp_path, [NAMES, *VALUES], "a.csv")
    save(tmp_path, written(THREE_DECIMALS, ";", ","), "b.csv")
    assert_summarizes(load(tmp_path / "*.csv", ReadOptions()).summary, np.vstack([VALUES, THREE_DECIMALS]))


def test_another_file_never_turns_a_comma_into_thousands(tmp_path):
    save(tmp_path, text_of([NAMES, *VALUES], "\t"), "a.csv")
    save(tmp_path, written(THREE_DECIMALS, "\t", ","), "b.csv")
    with pytest.raises(InputError, match=r"b\.csv.*--decimal"):
        load(tmp_path / "*.csv", ReadOptions())


def test_points_between_semicolons(tmp_path):
    with pytest.raises(InputError, match=rf'"{THREE_DECIMALS[0, 0]}".*--decimal'):
        read(tmp_path, written(THREE_DECIMALS, ";", "."))
    assert_summarizes(read(tmp_path, written(THREE_DECIMALS, ";", "."), decimal="point").summary, THREE_DECIMALS)
    assert_summarizes(read(tmp_path, written(THREE_DECIMALS, ";", "."), decimal="comma").summary, THREE_DECIMALS * 1000)


def test_quoted_commas_with_nothing_else_to_go_by_raise_a_check(tmp_path):
    dataset = read(tmp_path, written(THREE_DECIMALS, ",", ","))
    assert_summarizes(dataset.summary, THREE_DECIMALS * 1000)
    assert [check.code for check in dataset.checks] == ["decimal"]


@pytest.mark.parametrize("where", ["a row of units", "each cell"])
def test_files_in_other_units_are_not_pooled(tmp_path, where):
    for unit in ("mm", "cm"):
        rows = [[f"[{unit}]"] * 3, *VALUES] if where == "a row of units" else np.char.add(VALUES.astype(str), unit)
        save(tmp_path, [NAMES, *rows], f"{unit}.csv")
    with pytest.raises(InputError, match=r'mm".*"cm"|cm".*"mm"'):
        load(tmp_path / "*.csv", ReadOptions())


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["0", "0.5M", "2M"], [0, 0.5, 2]),
        (["77K", "273 K", "300K"], [77, 273, 300]),
        (["$1.5M", "$2M", "$900"], [1.5e6, 2e6, 900]),
        (["1.2万", "8000", "3万"], [12_000, 8000, 30_000]),
        (["1.0D+02", "2.5D-01", "3"], [100, 0.25, 3]),
    ],
)
def test_a_letter_multiplies_only_on_evidence(tmp_path, cells, values):
    assert read(tmp_path, measured(amount=cells * 8)).drawn.values[:3, 3].tolist() == values


def test_a_letter_beside_bare_numbers_is_asked_about(tmp_path):
    columns = measured(amount=["950", "2.5K", "3K"] * 8)
    with pytest.raises(InputError, match=r'"2\.5K".*--suffixes'):
        read(tmp_path, columns)
    assert read(tmp_path, columns, suffixes="multiply").maximum[3] == 3000
    assert read(tmp_path, columns, suffixes="drop").minimum[3] == 2.5


@pytest.mark.parametrize("cells", [[f"{n}mM" if n % 5 else f"{n}M" for n in range(1, 25)], ["1", "2", "3", "2-"] * 6])
def test_what_only_resembles_the_column_s_numbers_stops_the_build(tmp_path, cells):
    with pytest.raises(InputError, match=r'"(5M|2-)"'):
        read(tmp_path, measured(amount=cells))


def test_a_real_999(tmp_path):
    columns = measured(price=[*VALUES[1:, 0], 999])
    with pytest.raises(InputError, match=r"--na 999.*--real 999"):
        read(tmp_path, columns)
    assert read(tmp_path, columns, real=("999",)).maximum[3] == 999


def test_a_code_is_judged_against_the_whole_column(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 2000)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 100)
    values = np.random.default_rng(0).uniform(1, 9, (3000, 3)).round(2)
    values[5, 0], values[-1, 0] = 999, 700
    assert read(tmp_path, [NAMES, *values]).maximum[0] == 999
