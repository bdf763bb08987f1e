"""`pca-explainer new`."""

import errno
import json
import re
import tomllib

import numpy as np
import pandas as pd
import pytest

from site_builder.building import analyze, read_source
from site_builder.cli import _flags, _parser, main
from site_builder.commands import new as command
from site_builder.lessons import read_lesson
from site_builder.preview.builder import Builder
from tests.making import random_frame, write_table
from tests.tables.lab.examples import BESIDE, LINES, PIVOT, SAMPLES, SHEET, long_form, questionnaire, study
from tests.tables.saving import save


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


def assert_builds_alike(folder, table, built, *flags):
    """Returns the folder's text."""
    assert new(folder, table, *flags) == 0
    from_folder, from_table = results_of(built(folder)), results_of(built(table, *flags))
    for key in ("features", "label", "groups", "rows", "rows_dropped", "transform", "scaling"):
        assert from_folder[key] == from_table[key]
    np.testing.assert_allclose(from_folder["eigenvalues"], from_table["eigenvalues"], atol=1e-9)
    one, other = (analyze(read_source(*given)[0].tables["main"]) for given in ((folder, {}), (table, keys_of(flags))))
    assert (one.names, one.dataset.captions) == (other.names, other.dataset.captions)
    assert one.dataset.drawn is None or one.dataset.drawn.names == other.dataset.drawn.names
    for ours, theirs in zip(one.dataset.supplementary, other.dataset.supplementary, strict=True):
        assert (type(ours), ours.name, ours.features.rows) == (type(theirs), theirs.name, theirs.features.rows)
        np.testing.assert_array_equal(ours.drawn, theirs.drawn)
    if theirs := other.dataset.supplementary_rows:
        ours = one.dataset.supplementary_rows
        np.testing.assert_allclose(ours.values, theirs.values)
        assert (ours.names, *ours.groups, *ours.numbers) == (theirs.names, *theirs.groups, *theirs.numbers)
    return "".join(path.read_text(encoding="utf-8") for path in folder.iterdir())


def keys_of(flags):
    return _flags(_parser().parse_args(["build", *flags]))


def test_supplementary_columns_and_rows_are_copied_without_unpublished_names(tmp_path, built):
    frame = study().assign(wing=[4, 6, 8] * 20, owner=[f"Maria Garcia {row}" for row in range(60)])
    frame.loc[5, "width"] = np.nan
    other = write_table(tmp_path / "other.csv", frame[50:].assign(secret="hidden"))
    flags = ["--supplementary", *BESIDE, "--as-groups", "wing", "--supplementary-rows", "Maria Garcia 3", "9-10"]
    flags += ["--project", str(other), "--transform", "clr", "--top", "2", "--missing", "pca"]
    copied = assert_builds_alike(tmp_path / "lesson", write_table(tmp_path / "a.csv", frame), built, *flags)
    assert not re.search(f"Maria|hidden|{tmp_path.name}", copied)


@pytest.mark.parametrize("samples", [SAMPLES, ["Maria", "John", "Anna", "Peter", "Laura", "David"]])
def test_a_count_matrix_is_copied_with_what_it_uses_of_its_sample_sheet(tmp_path, built, samples):
    lines = [[gene, f"G{at}", f"kinase {at}", 7 * at, *rest] for at, (gene, *rest) in enumerate(LINES)]
    header = ["gene", "symbol", "description", "Length", *samples]
    table, other = save(tmp_path, [header, *lines]), save(tmp_path, [row[:6] for row in [header, *lines]], "new.csv")
    sheet = [[*SHEET[0], "donor"], *([name, *row[1:], "hidden"] for name, row in zip(samples, SHEET[1:], strict=True))]
    flags = ["--samples-in", "columns", "--sample-sheet", str(save(tmp_path, sheet, "s.csv")), "--project", str(other)]
    flags += ["--transform", "counts", "--top", "20", "--supplementary", "RIN", "--supplementary-rows", samples[5]]
    assert not re.search("Maria|David|hidden", assert_builds_alike(tmp_path / "lesson", table, built, *flags))


def test_long_form_and_labeled_files_are_copied(tmp_path, built):
    table = write_table(tmp_path / "long.csv", long_form())
    assert_builds_alike(tmp_path / "one", table, built, "--pivot", *PIVOT, "--supplementary", "age")
    table = write_table(
        tmp_path / "wide.csv", pd.DataFrame(LINES, columns=["gene", *SAMPLES]).melt("gene", var_name="site")
    )
    assert_builds_alike(tmp_path / "two", table, built, "--pivot", "site", "gene", "value", "--transform", "log1p")
    assert_builds_alike(tmp_path / "three", questionnaire(tmp_path)[0], built, "--supplementary", "v8")


def test_without_rows_the_sample_sheet_stays_outside_too(tmp_path, built, monkeypatch):
    monkeypatch.chdir(tmp_path)
    frame = study().assign(tube=[f"T{row}" for row in range(60)])
    table = save(tmp_path, frame.set_index("tube")[["length", "width", "depth"]].T.to_csv())
    write_table(tmp_path / "sheet.csv", frame[["tube", "kind", "age"]])
    flags = ("--samples-in", "columns", "--sample-sheet", "sheet.csv", "--supplementary", "age", "--no-rows")
    assert 'sample_sheet = "../sheet.csv"' in assert_builds_alike(tmp_path / "lesson", table, built, *flags)
    assert {path.name for path in (tmp_path / "lesson").iterdir()} == {"lesson.toml", "slides.md"}


def test_the_preview_follows_the_sample_sheet_and_the_projected_file(tmp_path):
    for folder in ("lesson", "sheets", "others"):
        (tmp_path / folder).mkdir()
    table = [["gene", *SAMPLES], *LINES]
    save(tmp_path / "lesson", table)
    sheet, other = save(tmp_path / "sheets", SHEET), save(tmp_path / "others", table)
    keys = 'data = "table.csv"\nsamples_in = "columns"\nsample_sheet = "../sheets/table.csv"\n'
    save(tmp_path / "lesson", keys, "lesson.toml")
    save(tmp_path / "lesson", "## Map {figure=projection}", "slides.md")
    builder = Builder(tmp_path / "lesson", {"project": str(other)})
    assert json.loads(builder.build()["results.json"])["groups"] == ["KO", "WT"]
    assert all(builder.depends_on(path) and path.parent in builder.folders() for path in (sheet, other))
    sheet.write_text(sheet.read_text().replace("KO", "mutant"))
    assert json.loads(builder.build()["results.json"])["groups"] == ["mutant", "WT"]
