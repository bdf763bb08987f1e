import gzip
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from site_builder.errors import InputError
from site_builder.tables import ReadOptions, limits, load
from site_builder.tables.guess import lines
from site_builder.tables.sources.text import TextSheet
from tests.tables.saving import measured, read, rows_of, text_of


def test_too_many_columns(tmp_path):
    with pytest.raises(InputError, match="100,001 columns"):
        read(tmp_path, ("1," * 100_000 + "1\n") * 4)


@pytest.mark.parametrize("rows_before", [3, 1000])
def test_a_huge_cell(tmp_path, rows_before):
    rows = rows_of() + rows_of()[1:] * 50
    rows[rows_before] = [1, 2, 3, "x" * 200_000]
    with pytest.raises(InputError, match=f"line {rows_before + 1}.*limit of 131,072"):
        read(tmp_path, text_of(rows))


def test_an_endless_line(tmp_path):
    with pytest.raises(InputError, match="line is longer than the limit"):
        read(tmp_path, gzip.compress(b"1" * (20 << 20), 1))


def test_a_file_that_unpacks_beyond_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_FREE_BYTES", 1 << 20)
    with pytest.raises(InputError, match="unpacks to over 200 times"):
        read(tmp_path, gzip.compress(b"a,b\n" + b"1.5,2\n3.5,1\n" * 1_000_000))


def test_a_stray_cell_in_a_sheet_s_far_corner(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = 1, 2
    book.save(tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="1,048,576 rows and 16,384 columns"):
        load(tmp_path / "t.xlsx", ReadOptions())


@pytest.mark.parametrize(
    "rows",
    [
        '<table:table-row table:number-rows-repeated="9000">{wide}</table:table-row>',
        '<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row>'
        "<table:table-row>{wide}</table:table-row>",
    ],
)
def test_an_ods_file_that_repeats_its_cells(tmp_path, rows):
    wide = '<table:table-cell table:number-columns-repeated="9000" office:value-type="float" office:value="1"/>'
    pd.DataFrame(measured()).to_excel(tmp_path / "small.ods", engine="odf")
    with zipfile.ZipFile(tmp_path / "small.ods") as small, zipfile.ZipFile(tmp_path / "t.ods", "w") as large:
        for member in small.namelist():
            end = b"</table:table>"
            large.writestr(member, small.read(member).replace(end, rows.format(wide=wide).encode() + end))
    with pytest.raises(InputError, match=r"9,000 columns.*limit"):
        load(tmp_path / "t.ods", ReadOptions())


def test_a_workbook_that_unpacks_beyond_the_limit(tmp_path, monkeypatch):
    pd.DataFrame(measured()).to_excel(tmp_path / "t.xlsx")
    monkeypatch.setattr(limits, "WORKBOOK_BYTES", (tmp_path / "t.xlsx").stat().st_size + 1)
    with pytest.raises(InputError, match=r"unpacks to.*CSV"):
        load(tmp_path / "t.xlsx", ReadOptions())


def test_a_table_both_too_wide_and_too_long(monkeypatch):
    monkeypatch.setattr(limits, "SUMMARY_CELLS", 1000)
    with pytest.raises(InputError, match="limit of 1,000 numbers"):
        load(np.random.default_rng(0).normal(size=(30, 50)), ReadOptions())


def test_it_is_refused_before_its_cells_are_read(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "SUMMARY_CELLS", 10_000)
    monkeypatch.delattr(TextSheet, "chunks")
    with pytest.raises(InputError, match="limit of 10,000 numbers"):
        read(tmp_path, np.random.default_rng(0).normal(size=(100, 400)).round(2).tolist())


def test_too_many_subtotals(tmp_path, monkeypatch):
    monkeypatch.setattr(lines, "MOST_SUSPECTS", 20)
    pairs = np.random.default_rng(0).integers(100, 9000, (30, 2, 3))
    rows = [row for one, other in pairs for row in ([*one, "men"], [*other, "women"], [*one + other, "total"])]
    with pytest.raises(InputError, match="over 20 lines hold subtotals"):
        read(tmp_path, [["a", "b", "c", "sex"], *rows])
