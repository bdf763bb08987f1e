"""`pca-explainer new`."""

import errno
import json
import re
import tomllib

import pandas as pd
import pytest

from site_builder.cli import main
from site_builder.commands import new as command
from site_builder.lessons import read_lesson
from tests.making import random_frame, write_table


def new(folder, table, *flags):
    return main(["new", str(folder), "--data", str(table), *flags])


def results_of(page):
    return json.loads(page.with_name("results.json").read_text())


@pytest.fixture
def table(tmp_path):
    frame = random_frame().assign(email=[f"person{row}@example.org" for row in range(60)])
    frame.loc[3, "trait 2"] = -99
    frame.to_csv(tmp_path / "My survey.csv", index=False, sep=";", decimal=",")
    return tmp_path / "My survey.csv"


def test_the_folder_builds_what_the_table_does_and_flags_become_keys(tmp_path, table, built):
    flags = ("--ignore", "trait 5", "--na", "-99", "--scaling", "center", "--components", "2", "--title", 'A "b" \\')
    assert new(tmp_path / "lesson", table, *flags) == 0
    keys = tomllib.loads((tmp_path / "lesson/lesson.toml").read_text())
    assert (keys["scaling"], keys["components"], keys["title"]) == ("center", 2, 'A "b" \\')
    from_folder, from_table = results_of(built(tmp_path / "lesson")), results_of(built(table, *flags))
    assert from_folder["rows_dropped"] == 1
    assert from_folder | {"left_out": None} == from_table | {"left_out": None}
    assert {"encoding", "separator", "header", "decimal", "skip", "label", "row_names", "features"} <= keys.keys()


def test_only_the_used_columns_are_copied(tmp_path, table):
    new(tmp_path / "lesson", table, "--ignore", "trait 5", "--na", "-99")
    assert [*pd.read_csv(tmp_path / "lesson/My-survey.csv")] == ["trait 1", "trait 2", "trait 3", "trait 4", "kind"]
    for path in (tmp_path / "lesson").iterdir():
        assert not re.search(f"example.org|trait 5|{tmp_path.name}", path.read_text())


def test_rows_that_may_not_be_published_stay_out_of_the_folder(tmp_path, table, built):
    new(tmp_path / "lesson", table, "--no-rows", "--na", "-99")
    assert {path.name for path in (tmp_path / "lesson").iterdir()} == {"lesson.toml", "slides.md"}
    assert results_of(built(tmp_path / "lesson"))["rows"] == 59


def test_every_commented_key_works_once_uncommented(tmp_path, built):
    frame = random_frame().rename(columns={"trait 1": 'a "b".c\\ é'})
    new(tmp_path / "lesson", write_table(tmp_path / "table.csv", frame))
    settings = tmp_path / "lesson/lesson.toml"
    settings.write_text(re.sub(r"^# (?=\[|.* = )", "", settings.read_text(), flags=re.M))
    (tmp_path / "lesson/lesson.css").write_text("")
    assert read_lesson(tmp_path / "lesson", {}).settings.units == {'a "b".c\\ é': "cm"}
    assert "a clearer name" in built(tmp_path / "lesson").read_text()


@pytest.mark.parametrize("name", ["lesson.toml", "slides.md", "My-survey.csv"])
def test_nothing_is_overwritten(tmp_path, table, capsys, name):
    (tmp_path / "lesson").mkdir()
    (tmp_path / "lesson" / name).write_text("mine")
    assert new(tmp_path / "lesson", table) == 1
    assert name in capsys.readouterr().err
    assert {path.name: path.read_text() for path in (tmp_path / "lesson").iterdir()} == {name: "mine"}


def test_bad_input_leaves_no_folder(tmp_path, table):
    assert new(tmp_path / "lesson", table, "--label", "knd") == 1
    assert not (tmp_path / "lesson").exists()


def test_the_schema_of_a_table_that_stays_outside_leaves_nothing_to_guess(tmp_path, built):
    frame = random_frame().round(2)
    total = ";".join(f"{value:.2f}" for value in frame.sum(numeric_only=True))
    header, body = frame.to_csv(index=False, sep=";").split("\n", 1)
    table = tmp_path / "table.csv"
    table.write_text(f"Größe\n{header}\ncm;cm;cm;cm;cm;\n{body}{total};Total\n".replace(".", ","), encoding="cp1252")
    new(tmp_path / "lesson", table, "--no-rows")
    keys = tomllib.loads((tmp_path / "lesson/lesson.toml").read_text())
    dialect = [keys[key] for key in ("encoding", "separator", "decimal", "header", "skip")]
    assert dialect == ["cp1252", "semicolon", "comma", 2, ["1", "3"]]
    assert results_of(built(tmp_path / "lesson")) == results_of(built(table, "--no-rows"))


def test_a_full_disk_leaves_no_part_of_a_lesson(tmp_path, table, capsys, monkeypatch):
    def fill_the_disk(*given):
        given[-1].write_text("trait 1,trait 2\n1,2\n")
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(command, "copy_used_columns", fill_the_disk)
    assert new(tmp_path / "lesson", table, "--na", "-99") == 1
    assert "No space left" in capsys.readouterr().err
    assert not (tmp_path / "lesson").exists()
