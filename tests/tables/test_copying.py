import csv

import msgspec
import numpy as np
import pytest

from site_builder.tables import ReadOptions, copy_used_columns, load, load_with_schema
from tests.tables.saving import KINDS, VALUES, assert_same, long_table, measured, rows_of, save, text_of

GAPPY = [["a", "b", "who"], ["", "NA", "secret"], *([*row[:2], f"secret {n}"] for n, row in enumerate(VALUES))]
FORMULAS = {
    "sample": [f"@row{n}" for n in range(24)],
    "=1+1": -VALUES[:, 0],
    "+b": VALUES[:, 1],
    "kind": ["=A1", "-x", ""] * 8,
}
CASES = {
    "left-out columns": (measured(id=range(24), email=["secret@example.org"] * 24, kind=KINDS), {}),
    "a row that is all gaps": (GAPPY, {}),
    "filled gaps": (GAPPY, {"missing": "mean"}),
    "no header": (rows_of()[1:], {}),
    "decimal commas": (text_of(rows_of(), ";").replace(".", ","), {"compare": ("oak", "elm")}),
    "formulas": (FORMULAS, {}),
    "answers": ({f"Q{n}": np.roll(["Agree", "Disagree", "Neutral", "?"] + ["Agree"] * 20, n) for n in range(3)}, {}),
    "a curve": ({str(400 + n): np.roll(VALUES[:, 0], n) for n in range(12)}, {}),
    "many features": ({f"g{n}": np.roll(VALUES[:, 0], n) + n for n in range(40)}, {}),
    "an image": (measured(corner=[0] * 24), {"image": (2, 2)}),
    "the label names the rows": (rows_of(), {"label": "kind", "row_names": "kind"}),
    "a kept total": ([*rows_of(), [*VALUES.sum(axis=0), "Total"]], {"keep": ("26",)}),
    "a real code and a real NA": (
        measured(price=[999, *VALUES[1:, 0]], kind=["EU", "NA", "US"] * 8),
        {"real": ("999",)},
    ),
    "spellings": (measured(kind=["oak", "Oak", "elm"] * 8), {"spellings": "keep"}),
    "a long table": (rows_of(*long_table(6000)), {}),
}


def copied(tmp_path, content, **options):
    source, options = save(tmp_path, content), ReadOptions(**options)
    dataset, sheets, schema = load_with_schema(source, options)
    keys = copy_used_columns(sheets, schema, dataset, options, tmp_path / "copy.csv")
    return dataset, load(tmp_path / "copy.csv", msgspec.convert(keys, ReadOptions))


@pytest.mark.parametrize("case", CASES)
def test_the_copy_gives_the_same_dataset_and_nothing_else(tmp_path, case):
    content, options = CASES[case]
    assert_same(*copied(tmp_path, content, **options))
    assert "secret" not in (tmp_path / "copy.csv").read_text(encoding="utf-8")


def test_no_cell_of_the_copy_is_a_formula(tmp_path):
    copied(tmp_path, FORMULAS)
    header, *rows = csv.reader((tmp_path / "copy.csv").read_text(encoding="utf-8-sig").splitlines())
    assert header[:2] == ["'=1+1", "'+b"]
    assert [row[2:] for row in rows[:2]] == [["'=A1", "'@row0"], ["'-x", "'@row1"]]
    assert float(rows[0][0]) == -VALUES[0, 0]


def test_a_matrix_is_copied_whole(tmp_path):
    original, copy = copied(tmp_path, ",a,b,c\na,1\nb,.5,1\nc,.2,.3,1\n", ignore=("b",))
    assert copy.features == original.features == ("a", "c")
    np.testing.assert_allclose(copy.summary.factor, original.summary.factor)
