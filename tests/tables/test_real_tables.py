import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from site_builder.cli import main
from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load
from tests.shared import SHARED, shared
from tests.tables.saving import rows_of, save

AS_SAVED, AWKWARD = (
    json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    for path in (SHARED / "tables" / folder / "EXPECTED.json" for folder in ("as_saved", "awkward"))
)


@pytest.mark.parametrize("name", sorted(AS_SAVED))
def test_files_as_their_owners_saved_them(name):
    expected, path = AS_SAVED[name], shared(f"tables/as_saved/{name}")
    if expected["rows_dropped"] > expected["rows"]:
        with pytest.raises(InputError, match=f"{expected['rows_dropped']} of .*--ignore.*--missing mean"):
            load(path, ReadOptions())
        return
    dataset = load(path, ReadOptions())
    assert (dataset.rows, dataset.rows_dropped) == (expected["rows"], expected["rows_dropped"])
    assert dataset.label == expected["label"]
    assert [feature for feature in dataset.features if feature not in expected["either_way"]] == expected["features"]
    if "means" in expected:
        means = dataset.summary.mean[[dataset.features.index(feature) for feature in expected["features"]]]
        np.testing.assert_allclose(means, expected["means"], atol=1e-6)


@pytest.mark.parametrize(
    ("name", "rows", "features", "label"),
    [
        ("iris", 150, 4, "species"),
        ("wine", 178, 13, "cultivar"),
        ("breast_cancer", 569, 30, "diagnosis"),
        ("digits", 1797, 61, "digit"),
        ("penguins", 342, 4, "species"),
        ("spectra", 23, 148, None),
        ("genes", 189, 500, "y"),
        ("people", 32, 12, None),
    ],
)
def test_clean_tables(name, rows, features, label):
    dataset = load(shared(f"tables/{name}.csv"), ReadOptions())
    assert (dataset.rows, len(dataset.features), dataset.label) == (rows, features, label)


def test_a_plain_csv_needs_none_of_the_slow_imports(tmp_path):
    script = (
        "import sys, pathlib; from site_builder.tables import *; load(pathlib.Path(sys.argv[1]), ReadOptions());"
        "print(*{'pandas', 'distributed', 'python_calamine', 'tqdm', 'pycountry'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, save(tmp_path, rows_of())]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True).strip() == ""


@pytest.mark.parametrize("name", sorted(AWKWARD))
def test_awkward_tables(name, tmp_path, capsys):
    expected = AWKWARD[name]
    failed = main(["build", str(SHARED / "tables/awkward" / name), "-o", str(tmp_path), *expected.get("options", [])])
    if failed or "refuse" in expected:
        message = capsys.readouterr().err
        assert all(word in message for word in expected.get("refuse") or expected["or_refuse"])
        return
    output = "".join(path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.*"))
    assert not [text for text in expected.get("absent", []) if text in output]
    found = json.loads((tmp_path / "results.json").read_text(encoding="utf-8"))
    if "or_check" not in expected or not any(expected["or_check"] in check["text"] for check in found["checks"]):
        keys = expected.keys() & {"rows", "features", "groups", "row_names"}
        assert {key: found[key] for key in keys} == {key: expected[key] for key in keys}
        np.testing.assert_allclose(found["mean"], expected.get("means", found["mean"]))
        assert max(found["mean"]) < expected.get("below", np.inf)
