"""Slips of the hand and odd machines give the right page or one sentence, never a traceback."""

import json
import os
import subprocess
import sys

import dask.dataframe
import numpy as np
import pandas as pd
import polars
import pytest

from site_builder import explain
from site_builder.cli import main
from site_builder.files import cached
from site_builder.resources import ROOT
from tests.making import lesson_page, random_frame, write_lesson, write_table

FRAME = random_frame()


@pytest.mark.parametrize("damage", [lambda data: data[:-3], lambda data: b"", lambda data: data[:-3] + b"\xff\0\0"])
def test_a_damaged_cache_entry_is_made_anew(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("PCA_EXPLAINER_CACHE", str(tmp_path))
    assert [cached("entry", lambda: "first"), cached("entry", lambda: "unused")] == ["first", "first"]
    (path,) = tmp_path.rglob("entry")
    path.write_bytes(damage(path.read_bytes()))
    assert [cached("entry", lambda: "second"), cached("entry", lambda: "unused")] == ["second", "second"]


def test_a_table_after_a_list_of_columns(tmp_path, capsys):
    table = write_table(tmp_path / "table.csv")
    assert main(["build", "-o", str(tmp_path / "site"), "--ignore", "trait 1", "trait 2", str(table)]) == 0
    assert json.loads((tmp_path / "site/results.json").read_text())["features"] == ["trait 3", "trait 4", "trait 5"]
    assert main(["build", "-o", str(tmp_path / "site"), "--ignore", "trait 1", str(tmp_path / "tabel.csv")]) == 1
    assert "tabel.csv: there is no such file" in capsys.readouterr().err


@pytest.mark.parametrize(("name", "status"), [("notes.pdf", 1), ("notes.DOCX", 1), ("me.github.io", 0), ("v1.2", 0)])
def test_an_output_named_like_a_file_is_no_folder(tmp_path, name, status):
    assert main(["build", str(write_table(tmp_path / "table.csv")), "-o", str(tmp_path / name)]) == status
    assert (tmp_path / name).exists() == (status == 0)


@pytest.mark.parametrize(("components", "kept"), [("1", 1), ("1.0", 5), ("2.0", 2), (1, 1), (1.0, 5)])
def test_one_is_a_count_and_one_point_zero_is_everything(components, kept):
    assert explain(FRAME, components=components).results["outliers"]["components"] == kept


def test_names_and_codes_may_be_numbers(tmp_path):
    frame = pd.DataFrame(FRAME.iloc[:, :3].to_numpy()).assign(**{"7": np.arange(60) % 2})
    frame.iloc[4, 1] = 99
    keys = "header = 1\nna = [99]\nlabel = 7\ncompare = [0, 1]\nskip = 2"
    dataset = lesson_page(write_lesson(tmp_path, "## A", keys, frame)).main.dataset
    assert (dataset.rows, dataset.rows_dropped, dataset.compared) == (58, 1, (0, 1))
    assert "(mm)" in explain(frame, na=99, units={0: "mm"}, names={1: "width"})._repr_html_()


@pytest.mark.parametrize(
    "convert",
    [
        lambda frame: dask.dataframe.from_pandas(frame, npartitions=4),
        polars.from_pandas,
        lambda frame: polars.from_pandas(frame).cast({"kind": polars.Categorical}),
    ],
    ids=["dask", "polars", "categorical"],
)
def test_frames_of_other_libraries(convert):
    found, expected = explain(convert(FRAME)).results, explain(FRAME).results
    assert (found["rows"], found["groups"], found["outliers"]["rows"]) == (
        60,
        expected["groups"],
        expected["outliers"]["rows"],
    )
    np.testing.assert_allclose(found["eigenvectors"], expected["eigenvectors"], atol=1e-10)


def run(*arguments, **environment):
    command = [sys.executable, "-m", "site_builder", *arguments]
    return subprocess.run(command, cwd=ROOT, env=os.environ | environment, capture_output=True, check=False)


def test_a_console_that_lacks_a_column_s_letters(tmp_path):
    table = write_table(tmp_path / "table.csv", FRAME.rename(columns={"trait 1": "δ13C"}))
    done = run("build", table, "-o", tmp_path / "page.html", PYTHONIOENCODING="cp1252")
    assert (done.returncode, b"13C" in done.stdout) == (0, True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
@pytest.mark.parametrize("output", ["site", "page.html", "package.zip"])
def test_a_file_name_that_is_not_utf_8(tmp_path, output):
    folder = tmp_path / os.fsdecode(b"le\xe7on")
    table = write_table(tmp_path / os.fsdecode(b"donn\xe9es.csv"))
    assert main(["build", str(table), "-o", str(tmp_path / output)]) == 0
    assert main(["new", str(folder), "--data", str(table)]) == 0
    assert main(["build", str(folder), "-o", str(tmp_path / output)]) == 0


@pytest.mark.parametrize(
    "command",
    [
        "build loop",
        "build table.csv -o loop",
        "build table.csv -o loop/a.html",
        "new loop --data table.csv",
        "build lesson",
    ],
)
def test_a_loop_of_links(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    write_table(tmp_path / "table.csv")
    write_lesson(tmp_path / "lesson", "## A\n![](loop)")
    for link in (tmp_path / "loop", tmp_path / "lesson/loop"):
        link.symlink_to("loop")
    assert main(command.split()) == 1
    assert "loop" in capsys.readouterr().err
