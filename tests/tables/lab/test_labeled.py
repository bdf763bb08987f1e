"""The files of SPSS, Stata and SAS."""

import shutil
import subprocess

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from site_builder import explain
from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load
from site_builder.tables.sources import statistical
from tests.tables.lab.examples import questionnaire
from tests.tables.saving import KINDS, NAMES, assert_is_the_table, measured, published

TREES = {1: "oak", 2: "elm", 3: "ash"}


def test_labels_and_declared_gaps(tmp_path):
    path, answers = questionnaire(tmp_path)
    dataset = load(path, ReadOptions(supplementary=("v8",)))
    assert (dataset.features, dataset.rows_dropped, dataset.is_survey) == (("calm", "glad", "tense", "tired"), 2, True)
    np.testing.assert_array_equal(dataset.drawn.values, answers[2:])
    assert (dataset.groups, dataset.supplementary[0].groups) == (("Frauen", "Männer"), ("East", "North", "South"))
    assert dataset.shown_names == {"calm": "I feel calm", "glad": "glad: Mood", "tense": "tense: Mood"}
    assert (dataset.captions["glad"], [*dataset.left_out]) == ("Mood", ["day"])
    assert "Don't know\" were read as gaps" in published(dataset).replace("\\'", "'")


def test_options_overrule_what_the_labels_suggest(tmp_path):
    path = questionnaire(tmp_path)[0]
    dataset = load(path, ReadOptions(features=("glad", "v8"), label="tense", real=("Don't know",)))
    assert (dataset.maximum.tolist(), dataset.groups[0]) == ([6, 3], "Agree")
    assert load(path, ReadOptions(label="v8", na=("East",))).groups == ("North", "South", "(missing)")


def test_the_page_shows_the_variables_labels(tmp_path):
    page = explain(questionnaire(tmp_path)[0], names={"glad": "I feel glad"})
    html = page.save(tmp_path / "a.html").read_text(encoding="utf-8")
    assert (page.results["features"][0], "I feel calm" in html, "I feel glad" in html) == ("calm", True, True)


def test_stata_as_pandas_writes_it(tmp_path):
    frame = pd.DataFrame(measured(kind=pd.Categorical(KINDS)))
    frame.to_stata(tmp_path / "a.dta", write_index=False, variable_labels={"length": "Length (cm)"})
    dataset = load(tmp_path / "a.dta", ReadOptions())
    assert_is_the_table(dataset)
    assert dataset.shown_names == {"length": "Length (cm)"}


def test_a_sas_transport_file_and_a_labeled_sample_sheet(tmp_path):
    frame = pd.DataFrame(measured(kind=KINDS, id=np.arange(24) + 101))
    pyreadstat.write_xport(frame, tmp_path / "a.xpt")
    np.testing.assert_allclose(load(tmp_path / "a.xpt", ReadOptions()).drawn.values, frame[list(NAMES)])
    pyreadstat.write_dta(
        frame[["id"]].assign(kind=[1, 2, 3] * 8)[::-1], tmp_path / "b.dta", variable_value_labels={"kind": TREES}
    )
    assert_is_the_table(load(frame.drop(columns="kind"), ReadOptions(sample_sheet=tmp_path / "b.dta")))


@pytest.mark.parametrize("suffix", ["sav", "dta", "sas7bdat"])
def test_the_examples_of_rs_haven(suffix):
    script = f'cat(system.file("examples", "iris.{suffix}", package = "haven"))'
    path = shutil.which("Rscript") and subprocess.check_output(["Rscript", "-e", script], text=True)
    if not path:
        pytest.skip("R's haven is not installed")
    results = explain(path).results
    assert (results["rows"], len(results["groups"])) == (150, 3)
    assert results["eigenvalues"][0] == pytest.approx(2.918498, rel=1e-5)


def test_files_that_are_damaged_or_too_large(tmp_path, monkeypatch):
    path = questionnaire(tmp_path)[0]
    for suffix in statistical.FORMATS:
        (tmp_path / f"bad{suffix}").write_bytes(path.read_bytes()[:300])
        with pytest.raises(InputError, match="file cannot be read"):
            load(tmp_path / f"bad{suffix}", ReadOptions())
    monkeypatch.setattr(statistical, "CELLS", 100)
    with pytest.raises(InputError, match="limit of 100 cells"):
        load(path, ReadOptions())
