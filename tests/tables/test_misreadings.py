"""Tables that invite a wrong reading with no error."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits

from site_builder.errors import InputError
from site_builder.files import read_text
from site_builder.tables import ReadOptions, load
from tests.tables.saving import KINDS, NAMES, VALUES, assert_is_the_table, measured, published, read, rows_of, save

RANDOM = np.random.default_rng(2)
COUNTS = RANDOM.choice(9000, 24, replace=False) + 100
PEOPLE = [f"{first} {last}" for first in ("Ann", "José", "Tuppence") for last in "ABCDEFGH"]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("col", ["Quill", "José", "Tuppence"]),
        ("group", ["Quill", "PRIYA", "Jonas"]),
        ("TA", ["Quill", "Wick", "Tuppence"]),
        ("Course instructor", ["Quill", "Wick", "Tuppence"]),
    ],
)
def test_first_names_are_not_the_label_unasked(tmp_path, name, cells):
    dataset = read(tmp_path, measured(**{name: cells * 8}))
    assert "Quill" not in published(dataset)
    assert "--label" in dataset.left_out[name].english


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("cut", ["Ideal", "Good", "Fair"]),
        ("when", ["May", "Jun", "Jul"]),
        ("variety", ["Charlotte", "Russet", "Yukon"]),
        ("Student group", ["Red", "Blue", "Green"]),
    ],
)
def test_capitalized_groups_are_the_label(tmp_path, name, cells):
    assert read(tmp_path, measured(**{name: cells * 8})).label == name


def test_people_are_not_the_row_names_unasked(tmp_path):
    assert "Tuppence" not in published(read(tmp_path, {"": PEOPLE} | measured()))
    assert read(tmp_path, {"": PEOPLE} | measured(), row_names="#1").drawn.names == tuple(PEOPLE)


def test_an_index_named_below_two_header_rows_is_not_published(tmp_path):
    columns = pd.MultiIndex.from_product([["height", "mass"], ["mean", "sd"]])
    frame = pd.DataFrame(RANDOM.normal(size=(24, 4)), pd.Index([f"secret {n}" for n in COUNTS], name="who"), columns)
    dataset = read(tmp_path, frame.to_csv())
    assert list(dataset.left_out) == ["who"]
    assert "secret" not in published(dataset)


@pytest.mark.parametrize(("order", "label"), [([0, 1], "#65"), ([1, 0], "#1"), ([0], None)])
def test_class_codes_beside_integer_pixels_with_no_header(tmp_path, order, label):
    pieces = load_digits(return_X_y=True)
    dataset = read(tmp_path, np.column_stack([pieces[index] for index in order]).astype(int).tolist())
    assert (len(dataset.features), dataset.label) == (61, label)


def test_two_class_codes_beside_ratings_with_no_header(tmp_path):
    ratings = np.random.default_rng(0).integers(1, 11, (200, 6))
    assert read(tmp_path, ratings.tolist()).label is None
    assert read(tmp_path, np.column_stack([ratings, 2 + 2 * (ratings[:, 0] > 6)]).tolist()).label == "#7"


@pytest.mark.parametrize(
    "name", ["Week 1", "Day 7", "NO", "NO2", "S", "Sr", "Fluid", "Solid", "Steroid", "Sample 2", "Year to date"]
)
def test_measurements_whose_names_resemble_bookkeeping(tmp_path, name):
    assert read(tmp_path, measured(**{name: COUNTS})).features == (*NAMES, name)


@pytest.mark.parametrize(
    "columns",
    [
        {"Matrikelnummer": COUNTS},
        {"custid": COUNTS},
        {"Block": np.repeat([1, 2, 3], 8)},
        {"X": np.sort(COUNTS)},
        {"filter_$": COUNTS % 2},
        {"submitdate": ["2024-01-02"] * 24, "lastpage": COUNTS % 4, "startlanguage": ["en", "de"] * 12, "seed": COUNTS},
    ],
    ids=lambda columns: next(iter(columns)),
)
def test_bookkeeping_is_no_feature(tmp_path, columns):
    assert_is_the_table(read(tmp_path, columns | measured(kind=KINDS)))


def test_a_gradebook_s_full_marks_are_no_student(tmp_path):
    rows = [["Student", *NAMES], ["   Points Possible", 60, 40, 20], *zip(PEOPLE, *VALUES.T, strict=True)]
    np.testing.assert_array_equal(read(tmp_path, rows).drawn.values, VALUES)


@pytest.mark.parametrize("words", [["Class average"], [""], ["Gemiddelde"], ["M", "SD"]])
def test_a_row_of_means_is_no_sample_whatever_it_is_called(tmp_path, words):
    statistics = [VALUES.mean(axis=0).round(2), VALUES.std(axis=0, ddof=1).round(2)]
    footer = [[*values, word] for values, word in zip(statistics, words, strict=False)]
    assert_is_the_table(read(tmp_path, rows_of() + footer))


def test_a_design_keeps_its_center_point(tmp_path):
    corners = [[a, b, c] for a in (-1.5, 1.5) for b in (-1.5, 1.5) for c in (-1.5, 1.5)]
    assert read(tmp_path, [NAMES, *corners, [0, 0, 0]]).rows == 9


@pytest.mark.parametrize("code", ["999", "9999", "-99", "-99.9", "-666666666"])
def test_a_code_for_no_value_stops_the_build(tmp_path, code):
    columns = measured(age=[*VALUES[1:, 0], code])
    with pytest.raises(InputError, match=f'line 25.*"age".*--na {code}'):
        read(tmp_path, columns)
    assert read(tmp_path, columns, na=(code,)).rows_dropped == 1


def test_999_among_hundreds_is_a_number(tmp_path):
    assert read(tmp_path, measured(price=[999, *VALUES[1:, 0] * 5])).maximum[3] == 999


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ([" $ (1,200.50)", " $ -   ", " $ 35.00 "], [-1200.5, 0, 35]),
        (["12.50-", "3.25", "7.00-"], [-12.5, 3.25, -7]),
        (["12/20", "7.5/20", "19/20"], [12, 7.5, 19]),
        (["1.5 ± 0.2", "2.25±0.1", "-3 ± 1"], [1.5, 2.25, -3]),
    ],
)
def test_decorated_numbers_are_not_left_out_as_text(tmp_path, cells, values):
    assert read(tmp_path, measured(amount=cells * 8)).drawn.values[:3, 3].tolist() == values


def test_statistical_offices_marks_for_a_gap(tmp_path):
    assert read(tmp_path, measured(rate=["..", ":", "…", *VALUES[3:, 0]])).rows_dropped == 3


def test_points_that_may_group_thousands_between_semicolons_are_asked_about(tmp_path):
    text = "people;area\n12.345;77\n950;12\n2.500;40\n"
    with pytest.raises(InputError, match=r'"12\.345".*--decimal'):
        read(tmp_path, text)
    assert read(tmp_path, text, decimal="comma").maximum[0] == 12345


PRINTED = {
    "means below": ",1,2,3\n1. A,1,,\n2. B,.45**,1,\n3. C,-.12,.30*,1\nM,3.2,4.1,2.2\nSD,0.8,0.9,1.1\n",
    "means after": "Variable,1,2,3,M,SD\n1. A,—,,,3.1,.8\n2. B,.45**,—,,2.2,.7\n3. C,-.12,.30*,—,1.5,.9\n",
    "sizes first": "Variable,n,M,SD,1,2,3\n1. A,99,3.1,.8,—\n2. B,99,2.2,.7,.45**,—\n3. C,98,1.5,.9,-.12,.30*,—\n",
    "footnote letters": ",A,B,C\nA,1,,\nB,.45a,1,\nC,-.12,.30b,1\n",
    "a spaced minus": ",A,B,C\nA,1,,\nB,.45,1,\nC,− .12,.30,1\n",
    "stata": "  |  A  B  C\n--+------\nA | 1.00\nB | 0.45  1.00\nC | -0.12  0.30  1.00\n",
}


@pytest.mark.parametrize("layout", PRINTED)
def test_printed_matrices(tmp_path, layout):
    dataset = read(tmp_path, PRINTED[layout])
    factor = dataset.summary.factor
    assert dataset.features == ("A", "B", "C")
    np.testing.assert_allclose(factor.T @ factor / 3, [[1, 0.45, -0.12], [0.45, 1, 0.3], [-0.12, 0.3, 1]])


def test_a_matrix_never_loses_a_mistyped_row(tmp_path):
    with pytest.raises(InputError, match=r'"\.3O"'):
        read(tmp_path, ",A,B,C\nA,1,,\nB,.45,1,\nC,-.12,.3O,1\n")


def test_two_samples_in_one_matrix_are_refused(tmp_path):
    with pytest.raises(InputError, match="keep only one triangle"):
        read(tmp_path, ",A,B,C\nA,—,.3,.2\nB,.4,—,.5\nC,.1,.45,—\n")


def test_bins_are_named_as_pandas_prints_them():
    frame = pd.DataFrame(measured(band=pd.cut(VALUES[:, 0], [0, 50, 100])))
    assert load(frame, ReadOptions()).groups == ("(0, 50]", "(50, 100]")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["€\n", '# "Größe"\n', "price\n" + "€5,€7\n" * 200])
def test_text_that_is_not_prose_keeps_its_letters(tmp_path, encoding, text):
    assert read_text(save(tmp_path, text.encode(encoding))) == text
