"""Supplementary columns and rows, against pandas on the same rows, and against FactoMineR."""

import shlex

import numpy as np
import pandas as pd
import pytest

from site_builder.cli import main
from site_builder.errors import InputError
from site_builder.tables import ReadOptions, limits, load, scanning
from site_builder.tables.dataset import Grouping, Quantity
from site_builder.tables.read import supplementary
from site_builder.tables.sources import text
from tests.shared import reference, shared
from tests.tables.lab.examples import BESIDE, study
from tests.tables.saving import KINDS, NAMES, VALUES, assert_same, assert_summarizes, measured, published, read, save


def saved(folder, frame, name="table.csv"):
    frame.to_csv(folder / name, index=False)
    return folder / name


def assert_describes(dataset, frame):
    for column in dataset.supplementary:
        have = frame[frame[column.name].notna()]
        features, drawn = have[list(NAMES)], frame.loc[dataset.drawn.numbers - 1, column.name]
        assert_summarizes(column.features, features.to_numpy())
        assert (column.features is dataset.summary) == (len(have) == len(frame))
        if isinstance(column, Quantity):
            own = have[column.name]
            np.testing.assert_allclose([column.mean, column.deviation], [own.mean(), own.std()], rtol=1e-9)
            np.testing.assert_allclose(column.covariances, [features[name].cov(own) for name in NAMES], atol=1e-8)
            np.testing.assert_array_equal(column.drawn, drawn)
        else:
            grouped = features.groupby(have[column.name])
            np.testing.assert_allclose(column.means, grouped.mean().loc[list(column.groups)])
            assert dict(zip(column.groups, column.sizes, strict=True)) == grouped.size().to_dict()
            assert [(*column.groups, "")[at] for at in column.drawn] == drawn.fillna("").tolist()


def test_columns_are_summed_up_over_the_rows_that_have_them(tmp_path):
    frame = study()
    frame.loc[4, "depth"] = np.nan
    dataset = load(saved(tmp_path, frame), ReadOptions(supplementary=BESIDE))
    assert [(type(column), column.name) for column in dataset.supplementary] == [
        *zip([Quantity, Quantity, Grouping, Grouping], BESIDE, strict=True)
    ]
    assert (dataset.features, dataset.rows, dataset.rows_dropped, dataset.left_out) == (NAMES, 59, 1, {})
    assert dataset.supplementary[2].groups[:3] == ("site 1", "site 2", "site 3")
    assert_describes(dataset, frame.drop(4))


@pytest.mark.parametrize("by", [None, "length", "site", "dose"])
def test_a_long_table_in_any_order(tmp_path, monkeypatch, by):
    monkeypatch.setattr(text, "BLOCK_BYTES", 1)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 30)
    frame = study(7000)
    frame = frame.sort_values(by, na_position="first", ignore_index=True) if by else frame
    dataset = load(saved(tmp_path, frame), ReadOptions(supplementary=BESIDE, supplementary_rows=("2", "6990-6991")))
    assert (len(dataset.drawn.values), dataset.label) == (5000, "kind")
    assert_describes(dataset, frame.drop([1, 6989, 6990]))
    np.testing.assert_array_equal(dataset.supplementary_rows.values, frame.loc[[1, 6989, 6990], list(NAMES)])


def test_a_column_without_gaps_needs_no_summary_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(supplementary, "summarize", None)
    assert (
        len(load(saved(tmp_path, study()), ReadOptions(supplementary=("age", "site"), ignore=("dose",))).supplementary)
        == 2
    )


def test_decathlon_as_factominer_has_it():
    expected = reference("decathlon.json")
    options = ReadOptions(supplementary=("Points", "Rank", "Competition"), supplementary_rows=("38-41",), label="none")
    dataset = load(shared("tables/decathlon.csv"), options)
    assert list(dataset.features) == expected["features"]
    weights, mean = np.array(expected["eigenvectors"]) / dataset.summary.deviation, dataset.summary.mean
    spread = np.linalg.norm(dataset.summary.factor @ weights.T, axis=0) / 6
    np.testing.assert_allclose(spread**2, expected["eigenvalues"], rtol=1e-8)
    *numbers, competition = dataset.supplementary
    for column in numbers:
        found = weights @ column.covariances / spread / column.deviation
        np.testing.assert_allclose(found, expected["supplementary"][column.name]["correlations"], atol=1e-8)
    centers = expected["supplementary"]["Competition"]["centers"]
    np.testing.assert_allclose(
        (competition.means - mean) @ weights.T, [*map(centers.get, competition.groups)], atol=1e-8
    )
    rows = dataset.supplementary_rows
    placed = [expected["supplementary_rows"][str(number)] for number in rows.numbers]
    np.testing.assert_allclose((rows.values - mean) @ weights.T, placed, atol=1e-8)


@pytest.mark.parametrize(
    ("name", "cells", "options", "groups"),
    [
        ("cylinders", [4, 6, 8] * 8, {}, None),
        ("cylinders", [4, 6, 8] * 8, {"as_groups": ("cylinders",)}, ("4", "6", "8")),
        ("batch", [1, 2, 3] * 8, {}, ("1", "2", "3")),
        ("batch", [1, 2, 3] * 8, {"as_numbers": ("batch",)}, None),
        ("smoker", [0, 1] * 12, {}, ("0", "1")),
        ("run", ["2024-01-05", "2024-02-01"] * 12, {}, ("2024-01-05", "2024-02-01")),
        ("soil", ["Clay", "clay", "clay", "sand"] * 6, {}, ("clay", "sand")),
        ("price", [f"${row},200" for row in range(1, 25)], {}, None),
    ],
)
def test_numbers_or_groups(tmp_path, name, cells, options, groups):
    dataset = read(tmp_path, measured(**{name: cells}), label="none", supplementary=(name,), **options)
    assert (dataset.features, getattr(dataset.supplementary[0], "groups", None)) == (NAMES, groups)


@pytest.mark.parametrize(
    ("options", "label", "beside"),
    [
        ({"supplementary": ("species",)}, "species", []),
        ({"supplementary": ("soil", "species")}, "species", ["soil"]),
        ({"supplementary": ("soil", "species"), "label": "soil"}, "soil", ["species"]),
        ({"supplementary": ("species",), "label": "none"}, None, ["species"]),
        ({"supplementary": ("soil",), "ignore": ("soil",)}, "species", ["soil"]),
    ],
)
def test_the_label_stays_the_label(tmp_path, options, label, beside):
    dataset = read(tmp_path, measured(soil=["clay", "sand"] * 12, species=KINDS), **options)
    assert (dataset.label, [column.name for column in dataset.supplementary]) == (label, beside)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"supplementary": ("wdth",)}, 'no column "wdth" for --supplementary. Did you mean "width"'),
        ({"supplementary": ("width",), "features": NAMES}, "both --supplementary and --features"),
        ({"as_numbers": ("kind",), "label": "none"}, 'line 2.*holds words, such as "oak".*out of --supplementary'),
        ({"supplementary": ("tag",)}, "different value in every row.*--row-names tag"),
        ({"supplementary_rows": ("20-30",)}, "past the last row, 24"),
        ({"supplementary_rows": ("25",)}, 'no row "25".*from 1 to 24'),
        ({"supplementary_rows": ("0",)}, 'no row "0"'),
        ({"supplementary_rows": ("tree 7x",)}, 'no row "tree 7x".*Did you mean "tree 7"'),
        ({"supplementary_rows": ("1-22",)}, "2 analyzed rows"),
        ({"supplementary_rows": ("1",), "no_rows": True}, "--supplementary-rows draws rows"),
        ({"project": "other.csv", "no_rows": True}, "--project draws rows"),
    ],
)
def test_mistakes(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, measured(kind=KINDS, tag=[f"tree {row}" for row in range(24)]), **options)


def test_a_column_that_does_not_vary_among_the_analyzed_rows_is_left_out(tmp_path):
    table = measured(dose=[9.5] + [1.5] * 23, soil=["sand"] + ["clay"] * 23, blank=[""] * 24, kind=KINDS)
    dataset = read(tmp_path, table, supplementary=("dose", "soil", "blank"), supplementary_rows=("1",), label="kind")
    assert (dataset.supplementary, [*dataset.left_out]) == ((), ["dose", "soil", "blank"])


def test_the_suggestion_can_be_pasted_and_spares_ids_and_people(tmp_path, capsys):
    people = ["Maria Garcia", "John Smith", "Anna Meyer"] * 8
    more = {"soil type": ["clay", "sand"] * 12, "age": VALUES[::-1, 0], "-x": [*"ab"] * 12, "subject id": [*"cde"] * 8}
    table = measured(species=KINDS, **more, id=range(101, 125), phone=range(5550100, 5550124), tutor=people)
    command = ["build", str(save(tmp_path, table)), "--ignore", "age", "id", "phone", "-o", str(tmp_path / "a.html")]
    assert main(command) == 0
    assert "clay" not in (tmp_path / "a.html").read_text(encoding="utf-8")
    paste = shlex.split(
        next(line for line in capsys.readouterr().out.split("\n") if "--supp" in line).split(" add ")[1]
    )
    assert [word.partition("=")[2] for word in paste] == ["soil type", "-x", "age"]
    assert main(command + paste) == 0
    said = capsys.readouterr().out
    assert "outside the PCA: age." in said
    assert "soil type, with 2 groups (clay and sand)" in said


@pytest.mark.parametrize("missing", ["drop", "mean"])
def test_supplementary_rows_change_nothing(tmp_path, missing):
    frame = study().assign(flat=1.5)
    frame.loc[7, "width"] = np.nan
    odd = frame.iloc[:3].assign(length=[4e3, 5.5, 6.5], depth=[1, np.nan, 3], kind=["oak", "elm", "yew"], flat=2.5)
    options = {"supplementary": BESIDE, "missing": missing}
    plain = load(saved(tmp_path, frame), ReadOptions(**options))
    dataset = load(saved(tmp_path, pd.concat([frame, odd])), ReadOptions(**options, supplementary_rows=("61-63",)))
    assert_same(dataset, plain)
    assert dataset.notes == plain.notes
    np.testing.assert_allclose(dataset.supplementary[0].covariances, plain.supplementary[0].covariances)
    rows = dataset.supplementary_rows
    if missing == "drop":
        assert (rows.numbers.tolist(), rows.groups.tolist(), rows.filled) == ([61, 63], [1, -1], None)
        assert 'row 62 is not on the map, for gaps in "depth"' in str(dataset.checks[-1].text)
    else:
        assert rows.values[rows.filled] == pytest.approx([frame["depth"].mean()])
        assert dataset.drawn.values[dataset.drawn.filled] == pytest.approx([frame["width"].mean()])


def test_rows_are_picked_by_names_that_stay_unpublished(tmp_path):
    table = measured(owner=[f"Maria Garcia {letter}" for letter in "abcdefghijklmnopqrstuvwx"])
    dataset = read(tmp_path, table, supplementary_rows=("Maria Garcia c", "5"))
    assert (dataset.supplementary_rows.numbers.tolist(), dataset.supplementary_rows.names) == ([3, 5], None)
    assert "Maria" not in published(dataset)


def test_a_year_names_a_row_and_a_named_mean_is_placed(tmp_path):
    by_year = read(tmp_path, measured(year=range(2000, 2024)), row_names="year", supplementary_rows=("2019",))
    assert (by_year.supplementary_rows.numbers.tolist(), by_year.supplementary_rows.names) == ([20], ("2019",))
    rows = [["site", *NAMES], *([f"S{at}", *row] for at, row in enumerate(VALUES)), ["Mean", *VALUES.mean(axis=0)]]
    dataset = read(tmp_path, rows, supplementary_rows=("Mean",))
    assert (dataset.skipped, dataset.checks) == ((), ())
    np.testing.assert_allclose(dataset.supplementary_rows.values[0], dataset.summary.mean)
    whole = read(tmp_path, [*rows[:-1], ["World", *VALUES.sum(axis=0)]], supplementary_rows=("World",))
    assert (whole.rows, whole.supplementary_rows.names) == (24, ("World",))


def test_a_projected_file_is_read_as_the_table_is_whatever_its_layout(tmp_path):
    answers = ["Disagree", "Neutral", "Agree", "Strongly agree", "Strongly disagree", "Agree"] * 4
    table = measured(kind=KINDS, site=[f"S{row}" for row in range(24)], Q1=answers, Q2=answers[::-1])
    other = save(tmp_path, "Q2;depth;site;width;Q1;length;kind;more\nAgree;1,5;new;2;Agree;3;elm;x\n", "other.csv")
    dataset = read(tmp_path, table, project=other, supplementary_rows=("2",))
    rows = dataset.supplementary_rows
    assert rows.values[1].tolist() == [3, 2, 1.5, 4, 4]
    assert (rows.names, rows.numbers.tolist(), rows.projected.tolist()) == (("S1", "new"), [2, 1], [False, True])
    assert [dataset.groups[group] for group in rows.groups] == ["elm", "elm"]


def test_a_projected_frame_or_array_and_what_it_may_lack(tmp_path):
    frame = pd.DataFrame(measured())
    for table, other in ((frame, frame[:2]), (VALUES, VALUES[:2])):
        np.testing.assert_array_equal(load(table, ReadOptions(project=other)).supplementary_rows.values, VALUES[:2])
    with pytest.raises(InputError, match=r'lacks "width"\. It has "Width"'):
        load(frame, ReadOptions(project=frame.rename(columns={"width": "Width"})))
    with pytest.raises(InputError, match=r'other.csv, line 2.*"3 cm" is not like'):
        load(frame, ReadOptions(project=save(tmp_path, "length,width,depth\n1,2,3 cm\n1,2,4 cm\n", "other.csv")))


def test_people_in_a_projected_file_are_named_only_if_asked():
    frame = pd.DataFrame(measured(sample=[f"S{row}" for row in range(24)]))
    other = frame[:2].assign(sample=["Maria Garcia", "John Smith"])
    assert load(frame, ReadOptions(project=other)).supplementary_rows.names == ("", "")
    assert load(frame, ReadOptions(project=other, row_names="sample")).supplementary_rows.names[1] == "John Smith"


def test_the_limit_on_supplementary_rows(monkeypatch):
    monkeypatch.setattr(limits, "SUPPLEMENTARY_ROWS", 5)
    for options in ({"supplementary_rows": ("1-6",)}, {"supplementary_rows": ("1-3",), "project": VALUES[:3]}):
        with pytest.raises(InputError, match="limit of 5 rows"):
            load(VALUES, ReadOptions(**options))


HALVES = ["a"] * 30 + ["b"] * 30


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        (["c"] + ["a", "b"] * 29 + ["a"], "a group of under 5"),
        (["", ""] + ["a", "b"] * 29, "under 5 rows lack it"),
        ([None] + [row / 7 for row in range(59)], "under 5 rows lack it"),
        ([1.5, 2.5, 3.5] + [None] * 57, "rests on under 5"),
        ([7.5, 3.5] + [0] * 40 + [None] * 18, "rests on under 5"),
        (["b", *HALVES[1:]], "singles out one row"),
        ([None] * 31 + [row / 7 for row in range(29)], "singles out one row"),
        ([9.5, *study()["width"][1:]], "singles out one row"),
    ],
)
def test_no_rows_leaves_out_a_column_that_would_give_a_row_back(tmp_path, cells, reason):
    frame = study().assign(kind=HALVES, odd=cells)
    dataset = load(
        saved(tmp_path, frame), ReadOptions(supplementary=("age", "dose", "odd"), no_rows=True, label="kind")
    )
    assert [(column.name, column.drawn) for column in dataset.supplementary] == [("age", None), ("dose", None)]
    assert (reason in dataset.left_out["odd"].english, dataset.rows) == (True, 60)


def test_no_rows_reads_small_groups_as_gaps_where_they_hide_each_other(tmp_path):
    frame = study().drop(columns="dose").assign(odd=["rare"] * 3 + ["scarce"] * 3 + ["a", "b"] * 27)
    dataset = load(saved(tmp_path, frame), ReadOptions(supplementary=("odd",), no_rows=True, label="kind"))
    assert (dataset.supplementary[0].groups, dataset.supplementary[0].features.rows, dataset.rows) == (
        ("a", "b"),
        54,
        60,
    )
    assert "2 groups of under 5" in published(dataset)
    assert "scarce" not in published(dataset)
