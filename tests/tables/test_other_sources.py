import datetime

import numpy as np
import openpyxl
import pandas as pd
import pytest

from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load
from tests.tables.saving import KINDS, NAMES, VALUES, assert_is_the_table, assert_summarizes, measured

FRAME = pd.DataFrame(measured(kind=KINDS))


@pytest.mark.parametrize("name", ["t.xlsx", "t.ods", "t.parquet"])
def test_typed_files(tmp_path, name):
    frame = FRAME.assign(when=pd.date_range("2024-01-01", periods=24), ok=True)
    if "parquet" in name:
        frame.to_parquet(tmp_path / name)
    else:
        frame.to_excel(tmp_path / name, engine="odf" if "ods" in name else "openpyxl")
    assert_is_the_table(load(tmp_path / name, ReadOptions()))


def report(path):
    book = openpyxl.Workbook()
    book.active.title = "Read me"
    book.active.append(["Measured in", 2024])
    sheet = book.create_sheet("Trees")
    for row in (["Tree survey"], ["Date", datetime.date(2024, 3, 1)], [], [None, "kind", *NAMES]):
        sheet.append(row)
    for number, row in enumerate(VALUES.tolist()):
        sheet.append([None, {0: "oak", 12: "elm"}.get(number), *row])
    sheet.merge_cells("B5:B16")
    sheet.merge_cells("B17:B28")
    for row in ([None, "Total", *VALUES.sum(axis=0)], [None, "Average", *VALUES.mean(axis=0)], [], ["Source: own"]):
        sheet.append(row)
    book.save(path)
    return book


def test_a_report_with_a_cover_sheet_titles_merged_groups_and_totals(tmp_path):
    report(tmp_path / "t.xlsx")
    dataset = load(tmp_path / "t.xlsx", ReadOptions())
    assert (dataset.features, dataset.groups) == (NAMES, ("elm", "oak"))
    assert_summarizes(dataset.group_summaries[0], VALUES[12:])


def test_workbook_messages_name_the_sheet_and_its_row(tmp_path):
    book = report(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match='Did you mean "Trees"'):
        load(tmp_path / "t.xlsx", ReadOptions(sheet="tree"))
    book["Trees"]["D9"] = datetime.date(2024, 5, 1)
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match=r'sheet "Trees", sheet row 9 \(data row 5\), column "width"'):
        load(tmp_path / "t.xlsx", ReadOptions(sheet="Trees"))


def test_stored_numbers_are_not_reread_with_the_text_cells_decimal_mark(tmp_path):
    pd.DataFrame({"a": [1.234, 2.345, 7.891], "b": ["1,5", "2,5", "7,25"]}).to_excel(tmp_path / "t.xlsx", index=False)
    assert load(tmp_path / "t.xlsx", ReadOptions()).maximum.tolist() == [7.891, 7.25]


def test_a_frame_with_every_kind_of_column():
    frame = FRAME.astype({"kind": "category", "width": "Float64", "depth": str})
    frame = frame.assign(lists=[[n] for n in range(24)], span=pd.to_timedelta(range(24), "min"), nothing=None)
    assert_is_the_table(load(frame, ReadOptions()))


def test_an_index_names_the_rows_by_the_same_rule_as_a_column():
    names = tuple(f"plot {n}" for n in range(24))
    assert load(FRAME.set_axis(names), ReadOptions()).drawn.names is None
    assert load(FRAME.set_axis(names), ReadOptions(row_names="#1")).drawn.names == names
    assert load(FRAME.set_axis(names).rename_axis("plot"), ReadOptions()).drawn.names == names
    assert load(FRAME.iloc[::-2], ReadOptions()).drawn.names is None
    assert_is_the_table(load(FRAME.set_index("kind"), ReadOptions()))


def test_a_word_in_a_frame_is_reported():
    with pytest.raises(InputError, match='row 3, column "width": "oops"'):
        load(FRAME.assign(width=[1.5, 2.5, "oops", *VALUES[3:, 1]]), ReadOptions())


def test_an_array():
    values = VALUES.copy()
    values[4] = np.nan
    dataset = load(values, ReadOptions())
    assert (dataset.features, dataset.rows_dropped) == (("#1", "#2", "#3"), 1)
    assert_summarizes(dataset.summary, np.delete(VALUES, 4, axis=0))


@pytest.mark.parametrize("source", [np.arange(5), np.empty((0, 3)), np.empty((5, 0)), pd.DataFrame(), [[1, 2]]])
def test_what_is_no_table_is_refused(source):
    with pytest.raises(InputError):
        load(source, ReadOptions())
