"""What reaches a page unasked."""

import numpy as np
import openpyxl
import pytest
import xlwt
from odf import opendocument, table

from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load, scanning
from site_builder.tables.sources import text
from tests.tables.saving import (
    KINDS,
    NAMES,
    VALUES,
    assert_is_the_table,
    assert_summarizes,
    long_table,
    measured,
    published,
    read,
    rows_of,
)

RANDOM = np.random.default_rng(4)
CODES = [f"Quill{letter}" for letter in "abcdefghijklmnopqrstuvwx"]


@pytest.mark.parametrize(
    "header",
    ["Country", "Product name", "Sample ID", "Sites", "Produit", "Nom du produit", "Muestra", "Probe", "样品名称"],
)
def test_a_kind_of_thing_names_the_rows(tmp_path, header):
    dataset = read(tmp_path, {header: CODES} | measured())
    assert (dataset.row_names, dataset.drawn.names) == (header, tuple(CODES))
    assert read(tmp_path, {header: CODES} | measured(), row_names="none").drawn.names is None


@pytest.mark.parametrize(
    "places",
    [
        "Chad,Georgia,Jordan,South Africa,Narnia",
        "Ohio,Texas,New York,North Dakota,Utah",
        "Allemagne,Espagne,Suède,Grèce,Italie",
        "Bayern,Hessen,Sachsen,Bremen,Berlin",
        "北京,广东,四川省,云南,日本",
    ],
)
def test_places_name_the_rows_under_any_header(tmp_path, places):
    rows = [["", *NAMES], *zip(places.split(","), *VALUES[:5].T, strict=True)]
    assert read(tmp_path, rows).drawn.names == tuple(places.split(","))


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("", CODES),
        ("Name", CODES),
        ("Site manager", CODES),
        ("Patient sample", CODES),
        ("sample", [f"{code} Wick" for code in CODES]),
        ("sample", [f"{name} {code}" for name, code in zip(["ann", "omar", "x"] * 8, CODES, strict=True)]),
        ("sample", [f"{code}_anna" for code in CODES]),
        ("样本", [surname + given for surname in "王李张刘" for given in "伟娜芳敏静磊"]),
        ("sample", [*CODES[1:], "call 555-010-4567"]),
        ("sample", [*CODES[1:], "12 Elm Street"]),
        ("sample", [*CODES[1:], "quill@example.org"]),
    ],
)
def test_other_names_are_published_only_when_asked_for(tmp_path, header, cells):
    assert cells[0] not in published(read(tmp_path, {header: cells} | measured()))
    assert read(tmp_path, {header: cells} | measured(), row_names=header or "#1").drawn.names == tuple(cells)


@pytest.mark.parametrize(
    ("header", "cells"),
    [("Patient", "Georgia,Jordan,Chad,India,Israel"), ("", "Mercedes,Santiago,Lara,Victoria,Durham")],
)
def test_people_who_are_named_like_places(tmp_path, header, cells):
    assert read(tmp_path, [[header, *NAMES], *zip(cells.split(","), *VALUES[:5].T, strict=True)]).row_names is None


@pytest.mark.parametrize("header", ["Product", "Produktname", "Lake"])
def test_things_may_have_names_of_two_capitalized_words(tmp_path, header):
    assert read(tmp_path, {header: [f"{code} Wick" for code in CODES]} | measured()).row_names == header


def test_the_author_is_shown_the_names_that_she_could_publish(tmp_path):
    (advice,) = read(tmp_path, {"": CODES} | measured()).advice
    assert advice.startswith('To publish "Quilla"')
    assert advice.endswith("--row-names '#1'")


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("", RANDOM.integers(10_000, 99_999, 24)),
        ("ref", RANDOM.integers(1_000_000, 9_999_999, 24)),
        ("ref", np.repeat(RANDOM.integers(1_000_000, 9_999_999, 12), 2)),
        ("reach", [f"+336{n}" for n in RANDOM.integers(10_000_000, 99_999_999, 24)]),
        ("reach", [f"(555) 010-{n}" for n in RANDOM.integers(1000, 9999, 24)]),
        ("reach", [f"+{n}" for n in RANDOM.integers(10**10, 10**12, 24)]),
        ("Num_dossier", RANDOM.integers(10**7, 10**8, 24)),
        ("手机", RANDOM.integers(10**6, 10**10, 24)),
    ],
)
def test_personal_numbers_are_neither_features_nor_names(tmp_path, header, cells):
    dataset = read(tmp_path, {header: cells} | measured())
    assert (dataset.features, dataset.drawn.names) == (NAMES, None)


def test_among_many_large_measurements_one_length_is_chance(tmp_path):
    areas = {name: RANDOM.integers(10**5, 3 * 10**7, 24) for name in ("alanine", "serine", "lysine")}
    assert len(read(tmp_path, areas | {"valine": RANDOM.integers(10**6, 10**7, 24)}).features) == 4


@pytest.mark.parametrize("header", ["kind", "sample"])
def test_an_address_late_in_a_long_table(tmp_path, monkeypatch, header):
    monkeypatch.setattr(text, "BLOCK_BYTES", 200_000)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 6000)
    values, kinds = long_table(20_000)
    cells = kinds if header == "kind" else [f"S{n}" for n in range(20_000)]
    rows = [[*NAMES, header], *rows_of(values, cells)[1:]]
    clean = read(tmp_path, rows)
    assert header in (clean.label, clean.row_names)
    rows[-9][-1] = "quill7@example.org"
    assert header in read(tmp_path, rows).left_out


def workbook(path, hidden_row=None):
    """The table at B2, with a hidden column of salaries."""
    rows = [[*row[:2], salary, *row[2:]] for row, salary in zip(rows_of(), ["salary", *range(900, 924)], strict=True)]
    rows = [[float(cell) if str(cell)[0].isdigit() else cell for cell in row] for row in rows]
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in [[], *rows]:
            book.active.append([None, *row])
        book.active.column_dimensions["D"].hidden = True
        book.active.row_dimensions[hidden_row or 40].hidden = True
    elif path.suffix == ".xls":
        book = xlwt.Workbook()
        sheet = book.add_sheet("Trees")
        for (line, column), cell in np.ndenumerate(np.array(rows, object)):
            sheet.write(line + 1, column + 1, cell)
        sheet.col(3).hidden = sheet.row((hidden_row or 40) - 1).hidden = True
    else:
        book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Trees")
        sheet.addElement(table.TableColumn(numbercolumnsrepeated=3))
        sheet.addElement(table.TableColumn(visibility="collapse"))
        for line, row in enumerate([[], *rows], 1):
            sheet.addElement(cells := table.TableRow(visibility="filter" if line == hidden_row else "visible"))
            cells.addElement(table.TableCell())
            for cell in row:
                typed = {"valuetype": "float", "value": cell} if isinstance(cell, float) else None
                cells.addElement(table.TableCell(**typed or {"valuetype": "string", "stringvalue": cell}))
        book.spreadsheet.addElement(sheet)
    book.save(str(path))
    return path


@pytest.mark.parametrize("name", ["t.xlsx", "t.xls", "t.ods"])
def test_hidden_columns_stay_out_and_hidden_rows_are_asked_about(tmp_path, name):
    path = workbook(tmp_path / name)
    assert_is_the_table(load(path, ReadOptions()))
    assert load(path, ReadOptions(features=("depth", "salary"))).maximum[1] == 923
    with pytest.raises(InputError, match=r"hidden or filtered out: 7\..*--hidden"):
        load(workbook(path, hidden_row=7), ReadOptions())
    assert_is_the_table(load(path, ReadOptions(hidden="keep")))
    without = load(path, ReadOptions(hidden="skip"))
    assert_summarizes(without.summary, np.delete(VALUES, 4, axis=0))
    assert without.skipped == (7,)


def test_a_damaged_xls_file(tmp_path):
    with pytest.raises(InputError, match="workbook cannot be read"):
        read(tmp_path, workbook(tmp_path / "t.xls").read_bytes()[:1500], "cut.xls")


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        ([7.5] * 23 + [9.5], {}),
        ([0] * 20 + [-2, -1, 3, 4], {}),
        ([*VALUES[1:, 0], 1e6], {}),
        ([""] * 21 + [1.5, 2.5, 4.5], {"missing": "mean"}),
    ],
)
def test_without_rows_a_feature_must_rest_on_five(tmp_path, cells, options):
    assert read(tmp_path, measured(awards=cells), **options).features == (*NAMES, "awards")
    dataset = read(tmp_path, measured(awards=cells), no_rows=True, **options)
    assert_summarizes(dataset.summary, VALUES)
    assert "under 5 rows" in dataset.left_out["awards"].english


def test_without_rows_two_features_may_not_differ_in_one_row_alone(tmp_path):
    kids = np.arange(24) % 4
    dataset = read(tmp_path, measured(kids=kids, at_home=kids - (np.arange(24) == 7)), no_rows=True)
    assert dataset.features == (*NAMES, "kids")
    assert "one row" in dataset.left_out["at_home"].english


def test_five_rows_are_enough(tmp_path):
    assert read(tmp_path, measured(awards=[0] * 19 + [1] * 5), no_rows=True).features == (*NAMES, "awards")


def test_without_rows_a_small_group_is_left_out_of_every_aggregate(tmp_path):
    dataset = read(tmp_path, rows_of(kinds=[*KINDS[:22], "yew", "Yew"]), no_rows=True)
    assert (dataset.groups, dataset.rows_dropped) == (("ash", "elm", "oak"), 0)
    assert_summarizes(dataset.summary, VALUES[:22])
    assert "yew" not in published(dataset).lower()
    assert "2 rows in groups of under 5" in published(dataset)


def test_without_rows_a_label_of_small_groups_is_left_out(tmp_path):
    dataset = read(tmp_path, rows_of(kinds=[f"g{n // 3}" for n in range(24)]), no_rows=True)
    assert (dataset.label, dataset.rows, list(dataset.left_out)) == (None, 24, ["kind"])


def test_without_rows_an_image_s_rare_pixel_is_blank(tmp_path):
    dataset = read(tmp_path, measured(corner=[0] * 23 + [9]), image=(2, 2), no_rows=True)
    assert (len(dataset.features), dataset.summary.deviation[3]) == (4, 0)


def test_a_table_too_small_to_hide_a_row(tmp_path):
    with pytest.raises(InputError, match="9 rows are too few to hide"):
        read(tmp_path, rows_of()[:10], no_rows=True)
