import csv
import gzip
import io
import re

import numpy as np
import pandas as pd
import pytest

from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load
from tests.tables.saving import KINDS, NAMES, VALUES, assert_is_the_table, measured, published, read, rows_of, text_of

ROWS = rows_of()
PLAIN = text_of(ROWS)
HEADER, *BODY = PLAIN.splitlines(keepends=True)
DATA = "".join(BODY)
SUMS = ",".join(f"{total:.2f}" for total in VALUES.sum(axis=0))
FRAME = pd.DataFrame(measured(kind=KINDS))

SAVED = {
    "tabs": text_of(ROWS, "\t"),
    "pipes": text_of(ROWS, "|"),
    "decimal commas": text_of(ROWS, ";").replace(".", ","),
    "decimal commas and tabs": text_of(ROWS, "\t").replace(".", ","),
    "decimal commas and spaces": text_of(ROWS, " ").replace(".", ","),
    "quoted decimal commas": text_of([[cell.replace(".", ",") for cell in row] for row in ROWS]),
    "aligned": FRAME.to_string(index=False),
    "aligned with an index": FRAME.to_string(),
    "tabs as padding": PLAIN.replace(",", "\t").replace("1\t", "1\t\t"),
    "space after the comma": text_of(ROWS, quoting=csv.QUOTE_ALL).replace(",", ", "),
    "markdown": "".join(f"| {' | '.join(row)} |\n" for row in [ROWS[0], ["---"] * 4, *ROWS[1:]]),
    "old mac line ends": PLAIN.replace("\n", "\r"),
    "utf-16": text_of(ROWS, "\t", lineterminator="\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + PLAIN).encode("utf-16-be"),
    "byte order mark": text_of(ROWS, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "gzip": gzip.compress(PLAIN.encode()),
    "separator line": "sep=;\n" + text_of(ROWS, ";"),
    "title": "Trees, by kind\n\n" + PLAIN,
    "padded title": "Trees,,,\n,,,\n" + PLAIN,
    "title with numbers": "Plot,7,,\nYear,2024,,\n" + PLAIN,
    "long preamble": "".join(f"Setting {n},{n * 1.5}\n" for n in range(60)) + "[Data]\n" + PLAIN,
    "units row": HEADER + "cm,cm,mm,\n" + DATA,
    "units in brackets": HEADER + "[cm],[-],(1/s),\n" + DATA,
    "dashes for units": HEADER + "-,-,-,\n" + DATA,
    "group row": "Size,,,Tree\n" + PLAIN,
    "blank rows": HEADER + "\n" + "".join(BODY[:5]) + ",,,\n  \n" + "".join(BODY[5:]) + ",,,\n\n",
    "margins": "".join(f",{line},,\n" for line in PLAIN.splitlines()),
    "separator after each data row": HEADER + DATA.replace("\n", ",\n"),
    "joined files": HEADER + "".join(BODY[:9]) + HEADER + "".join(BODY[9:]),
    "statistics below": PLAIN + "\n50,30,12,Mean\n4,4,4,SD\n",
    "pandas describe below": FRAME.to_csv() + FRAME.describe().to_csv(header=False),
    "instrument footer": PLAIN + "End time:,12:00:01\n%\n%\n",
    "unnamed sums": PLAIN + SUMS + ",\n",
    "named sums": PLAIN + SUMS + ",Total\n",
    "footnotes": PLAIN + "\nSource: plots a, b, c, d, e and f\n* measured twice\n",
    "footnote under aligned text": FRAME.to_string(index=False) + "\n\n[24 rows x 4 columns]\n",
    "R write.csv": FRAME.set_axis(range(1, 25)).to_csv(quoting=csv.QUOTE_NONNUMERIC),
    "R write.csv2": FRAME.set_axis(range(1, 25)).to_csv(sep=";", decimal=","),
    "R write.table": FRAME.set_axis(range(1, 25)).to_csv(sep=" ", index_label=False, quoting=csv.QUOTE_NONNUMERIC),
    "pandas index after a filter": FRAME.set_axis(np.arange(24)[::-1] * 3).to_csv(),
    "inch marks": text_of([[*row, "x"] for row in ROWS]).replace(",x\n", ",5'11\"\n"),
    "comments over several lines": text_of([[*row, f'one, "two"\nthree {n}'] for n, row in enumerate(ROWS)]),
    "short rows": HEADER.replace("\n", ",comment\n") + DATA.replace("\n", ",fine\n", 2),
}


@pytest.mark.parametrize("way", SAVED)
def test_the_same_table_however_it_is_saved(tmp_path, way):
    assert_is_the_table(read(tmp_path, SAVED[way]))


@pytest.mark.parametrize("above", ["", "Trees\n", "Trees,,,\n\n"])
def test_columns_without_a_header_are_named_by_position(tmp_path, above):
    assert_is_the_table(read(tmp_path, above + DATA), ("#1", "#2", "#3"), "#4")


@pytest.mark.parametrize("header", ["0,1,2,3", "2019,2020,2021,kind", "450,520,700,kind", "450nm,520nm,700nm,kind"])
def test_numbers_can_be_a_header(tmp_path, header):
    *names, label = header.split(",")
    assert_is_the_table(read(tmp_path, f"{header}\n{DATA}"), tuple(names), label)


@pytest.mark.parametrize("first", [0, 1, 2015])
def test_consecutive_numbers_head_a_table_of_whole_numbers(tmp_path, first):
    values = np.random.default_rng(0).integers(first + 1, first + 6, (20, 5))
    assert read(tmp_path, [range(first, first + 5), *values]).rows == 20


def test_odd_first_and_last_rows_are_still_data(tmp_path):
    with pytest.raises(InputError, match=r'line 2.*"lost"'):
        read(tmp_path, HEADER + "lost,lost,lost,oak\n" + DATA)
    assert read(tmp_path, PLAIN + ",,,yew\n").rows_dropped == 1
    assert read(tmp_path, PLAIN + "50,30,12,Max\n").rows == 25
    assert read(tmp_path, PLAIN + "50,30,12,Average\n" * 2).rows == 26


def test_dates_with_spaces_between_tabs(tmp_path):
    rows = [["symbol", "date", "price"], *(["A", f"Jan {n + 1} 2000", price] for n, price in enumerate(VALUES[:, 0]))]
    assert read(tmp_path, text_of(rows, "\t")).features == ("price",)


def test_one_column_with_decimal_commas(tmp_path):
    assert read(tmp_path, "a\n1,5\n2,2\n3,3\n").maximum.tolist() == [3.3]


def test_an_ascending_first_row_is_data(tmp_path):
    assert read(tmp_path, "1,2,3\n4,1,7\n2,8,3\n9,5,1\n").rows == 4


def test_the_header_option_overrides_the_guess(tmp_path):
    assert read(tmp_path, "\n51,29,13,kind\n" + DATA, header=2).features == ("51", "29", "13")
    assert read(tmp_path, "2019,2020,2021,oak\n" + DATA, header=0).rows == 25


def test_duplicate_names_are_numbered_or_take_the_row_above(tmp_path):
    assert read(tmp_path, "x,x,x (2),kind\n" + DATA).features == ("x", "x (2)", "x (2) (2)")
    assert read(tmp_path, "Before,,After,\nx,y,x,kind\n" + DATA).features == ("Before x", "y", "After x")


def test_aligned_names_may_hold_spaces(tmp_path):
    frame = FRAME.rename(columns={"length": "trunk length (cm)"})
    dataset = read(tmp_path, frame.to_string(index=False, col_space=20))
    assert_is_the_table(dataset, ("trunk length (cm)", *NAMES[1:]))


def test_numpy_savetxt(tmp_path):
    text = io.StringIO()
    np.savetxt(text, VALUES, header=" ".join(NAMES))
    dataset = read(tmp_path, text.getvalue())
    assert dataset.features == NAMES
    np.testing.assert_array_equal(dataset.drawn.values, VALUES)


def test_subtotals_are_skipped_and_a_group_called_average_is_not(tmp_path):
    kinds = ["Good"] * 12 + ["Average"] * 12
    rows = rows_of(kinds=kinds)
    rows.insert(13, [*VALUES[:12].sum(axis=0), "Good Total"])
    rows += [[*VALUES[12:].sum(axis=0), "Average Total"], [*VALUES.sum(axis=0), "Grand Total"]]
    dataset = read(tmp_path, rows)
    assert (dataset.rows, dataset.groups) == (24, ("Average", "Good"))
    assert dataset.skipped == (14, 27, 28)
    assert read(tmp_path, rows_of(kinds=kinds)).rows == 24


def test_titles_and_footnotes_are_never_published(tmp_path):
    dataset = read(tmp_path, "Exported by,someone@example.org\n" + FRAME.to_csv() + "Call 555-0100\n")
    assert not re.search(f"example|555|{tmp_path.name}", published(dataset))


def test_windows_1252_is_read_unaided_and_other_encodings_by_name(tmp_path):
    dataset = read(tmp_path, PLAIN.replace("length", "Größe").encode("cp1252"))
    assert dataset.features[0] == "Größe"
    assert "--encoding" in published(dataset)
    cyrillic = PLAIN.replace("length,width,depth", "длина,ширина,глубина").encode("cp1251")
    with pytest.raises(InputError, match="--encoding"):
        read(tmp_path, cyrillic)
    assert read(tmp_path, cyrillic, encoding="cp1251").features[0] == "длина"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", {}, "is empty"),
        (HEADER, {}, "0 data rows"),
        (HEADER + "".join(BODY[:2]), {}, "2 data rows.*at least 3"),
        ("a,b\nx,y\nz,w\nu,v\nq,r\n", {}, "no numeric column"),
        (HEADER + BODY[0] + "1,2,3,4,oak\n" + DATA, {}, "line 3: the row has 5 cells"),
        (HEADER + BODY[0] + '1,2,3,"oak\n' + DATA, {}, "line 3: a quote is never closed"),
        (HEADER + '1,2,3,"oak\n' + DATA + '1,2,3,"elm"\n', {}, "line 2: a quote is never closed"),
        (PLAIN + '1,2,3,"oak\n', {}, "line 26: a quote is never closed"),
        ((HEADER + BODY[0] + "1.5,2.5,oak\n" + DATA).replace(",", " "), {}, "line 3: the row has 3 cells"),
        (PLAIN.encode() + b"1,2,3,\xe9\n", {"encoding": "utf-8"}, "line 26.*--encoding"),
        (PLAIN.encode("utf-16-le"), {}, "--encoding"),
        (PLAIN, {"encoding": "klingon"}, "not a text encoding"),
        (PLAIN, {"encoding": "utf-16"}, "--encoding"),
        (PLAIN, {"sheet": "Data"}, "only a workbook"),
        (PLAIN, {"header": 99}, "line 99"),
        (gzip.compress(PLAIN.encode())[:-20], {}, "cannot be read"),
        (b"PK\x03\x04 and no more", {}, "workbook cannot be read"),
        (bytes(range(256)) * 20, {}, "--encoding"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_bad_file_gets_its_name_and_the_cause(tmp_path, content, options, message):
    with pytest.raises(InputError, match=rf"table\.csv.*{message}"):
        read(tmp_path, content, **options)


def test_a_missing_file_gets_the_nearest_name(tmp_path):
    (tmp_path / "trees.csv").write_text(PLAIN)
    with pytest.raises(InputError, match=r'no such file.*"trees\.csv"'):
        load(tmp_path / "tres.csv", ReadOptions())
    with pytest.raises(InputError, match="no file matches"):
        load(tmp_path / "*.tsv", ReadOptions())
