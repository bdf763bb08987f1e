"""Only evidence takes a column out of the PCA, joins two groups, or turns a table down for its shape."""

import json

import numpy as np
import pytest

from site_builder.cli import main
from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load
from tests.tables.saving import KINDS, NAMES, VALUES, measured, read, save

RANDOM = np.random.default_rng(3)
ROW = np.arange(24)


def checked(dataset):
    return " ".join(check.text.english for check in dataset.checks)


@pytest.mark.parametrize(
    ("groups", "spellings"),
    [
        (("AA", "Aa", "aa"), None),
        (("RRYY", "RrYy", "rryy"), None),
        (("AAA", "Aaa", "aaa"), None),
        (("CO", "Co", "co"), None),
        (("OAK", "Oak", "oak"), "keep"),
    ],
)
@pytest.mark.parametrize("label", [None, "kind"])
def test_case_tells_symbols_apart(tmp_path, groups, spellings, label):
    dataset = read(tmp_path, measured(kind=groups * 8), label=label, spellings=spellings, compare=groups[1:])
    assert (dataset.groups, dataset.compared) == (groups, (1, 2))


def test_short_spellings_raise_a_check_and_can_be_merged(tmp_path):
    columns = measured(sex=["F", "F", "M", "M", "M", "m"] * 4)
    assert "--spellings merge" in checked(read(tmp_path, columns))
    assert read(tmp_path, columns, spellings="merge").groups == ("F", "M")


@pytest.mark.parametrize("groups", [("APAC", "EU", "NA"), ("Ca", "K", "Na")])
def test_na_among_codes_is_a_group(tmp_path, groups):
    assert read(tmp_path, measured(kind=groups * 8)).groups == groups
    assert read(tmp_path, measured(kind=groups * 8), na=("NA",)).groups[-1] == "(missing)"


def test_a_common_gap_in_the_label_may_be_a_group(tmp_path):
    columns = measured(genotype=["het", "null", "wild"] * 8)
    assert "--real null" in checked(read(tmp_path, columns))
    assert read(tmp_path, columns, real=("null",)).groups == ("het", "null", "wild")


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("eggs", ROW % 4 + 1),
        ("elevation", RANDOM.permutation(24) + 1200),
        ("dose", ROW + 20),
        ("population", RANDOM.integers(1_000_000, 9_000_000, 24)),
        ("Einwohner", RANDOM.integers(1_000_000, 9_000_000, 24)),
        ("flow (m³)", RANDOM.integers(1_000_000, 9_000_000, 24)),
        ("sleep quality", ROW % 4 + 1),
        ("Trees", RANDOM.permutation(24) + 3),
    ],
)
def test_values_alone_leave_a_named_column_in(tmp_path, name, cells):
    assert read(tmp_path, measured(**{name: cells})).features == (*NAMES, name)


@pytest.mark.parametrize("name", ["Fall", "Art", "surface_DO", "log.NIF"])
def test_a_word_of_another_language_takes_no_measurement_out(tmp_path, name):
    assert read(tmp_path, {name: RANDOM.permutation(24) + 40} | measured()).features == (name, *NAMES)


def test_several_columns_of_ranks_are_not_counters(tmp_path):
    assert len(read(tmp_path, measured(wealth=RANDOM.permutation(24) + 1, clergy=ROW + 1)).features) == 5


@pytest.mark.parametrize(
    "columns",
    [
        {"a": ["married", "not married"] * 12, "b": ["minority"] * 12 + ["not minority"] * 12},
        {"a": ["1. White", "2. Black"] * 12, "b": ["1. North", "2. South", "3. West"] * 8},
        {"a": ["<25"] * 22 + ["≥25"] * 2},
    ],
)
def test_groups_that_resemble_answers_or_limits(tmp_path, columns):
    dataset = read(tmp_path, measured(**columns))
    assert (dataset.features, dataset.label) == (NAMES, "a")


def test_an_array_has_no_label_unasked():
    values = np.column_stack([VALUES, ROW % 3])
    assert load(values, ReadOptions()).label is None
    assert load(values, ReadOptions(label="#4")).groups == ("0", "1", "2")


def test_a_headerless_file_s_classes_are_even_and_its_counts_are_not(tmp_path):
    values = RANDOM.normal(size=(200, 3)).round(2)
    dataset = read(tmp_path, [[*row, n % 3] for n, row in enumerate(values)])
    assert (dataset.label, "--label none" in checked(dataset)) == ("#4", True)
    assert read(tmp_path, [[*row, RANDOM.poisson(2)] for row in values]).label is None


@pytest.mark.parametrize("name", ["Block", "Bloc", "Bloque", "Wiederholung", "区组", "Parcelle", "学号", "N° ligne"])
def test_codes_are_known_by_name_in_five_languages(tmp_path, name):
    assert read(tmp_path, {name: ROW % 3 + 1} | measured(kind=KINDS)).features == NAMES


@pytest.mark.parametrize(
    ("name", "cells"),
    [("Gen", ROW // 3 + 1), ("Ent", ROW % 8 * 3 + 101), ("km", (ROW * 0.7 + 0.3).round(1)), ("k", ROW % 3 * 2)],
)
def test_other_codes_raise_a_check(tmp_path, name, cells):
    assert f"--ignore {name}" in checked(read(tmp_path, {name: cells} | measured(kind=KINDS)))


def test_a_check_is_printed_and_published(tmp_path, capsys, visit):
    table = save(tmp_path, {"<b>Gen": ROW // 3 + 1} | measured())
    assert main(["build", str(table), "-o", str(tmp_path / "site")]) == 0
    check = json.loads((tmp_path / "site/results.json").read_text())["checks"][0]
    assert (check["code"], "--ignore '<b>Gen'" in check["text"]) == ("code", True)
    assert check["text"] in capsys.readouterr().out
    assert visit(tmp_path / "site/index.html", "#about").locator(".checks li").first.text_content() == check["text"]


def test_a_clean_table_raises_none(tmp_path):
    assert read(tmp_path, measured(kind=KINDS)).checks == ()


COUNTS = RANDOM.poisson(40, (240, 6)).tolist()
SAMPLES = [f"S{n}" for n in range(6)]
TURNED = {
    "a header of genes": [["Geneid", *SAMPLES], *([f"sym{n}", *row] for n, row in enumerate(COUNTS[:30]))],
    "in Chinese": [["基因", *SAMPLES], *([f"sym{n}", *row] for n, row in enumerate(COUNTS[:30]))],
    "Entrez numbers": [["gene_id", *SAMPLES], *([7 * n + 9, *row] for n, row in enumerate(COUNTS))],
    "probes": [["", *SAMPLES], *([f"{1000 + n}_s_at", *row] for n, row in enumerate(COUNTS))],
    "taxa": [["#OTU ID", *SAMPLES], *([f"OTU_{n}", *row] for n, row in enumerate(COUNTS))],
    "coded groups": [["Sample", *SAMPLES], ["Label", *"000111"], *([f"m{n}", *row] for n, row in enumerate(COUNTS))],
    "groups above": [["Group", *"AAABBB"], ["Name", *SAMPLES], *([f"m{n}", *row] for n, row in enumerate(COUNTS))],
}


@pytest.mark.parametrize("way", TURNED)
def test_samples_in_columns_are_asked_about(tmp_path, way):
    with pytest.raises(InputError, match="--samples-in rows"):
        read(tmp_path, TURNED[way])
    assert len(read(tmp_path, TURNED[way], samples_in="rows").features) == 6


@pytest.mark.parametrize("header", ["Probe", "sample", "Protein source", ""])
def test_a_long_table_of_counts_is_not_turned_for_its_shape(tmp_path, header):
    assert read(tmp_path, [[header, *SAMPLES], *([f"P{10_000 + n}", *COUNTS[n]] for n in range(150))]).rows == 150


@pytest.mark.parametrize(
    ("header", "more"),
    [(("sample", "analyte", "value"), {}), (("a", "b", "c"), {}), (("site", "Merkmal", "Wert"), {"sd": ROW % 5 / 7})],
)
def test_long_form_is_asked_about(tmp_path, header, more):
    columns = dict(zip(header, ([f"S{n // 3}" for n in ROW], NAMES * 8, VALUES[:8].ravel()), strict=True)) | more
    with pytest.raises(InputError, match=f"--pivot {' '.join(header)}"):
        read(tmp_path, columns)
    assert read(tmp_path, columns, samples_in="rows").rows == 24
