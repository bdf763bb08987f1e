"""What a build says must be true, and what it offers must work when it is pasted."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest

from site_builder.cli import main
from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load, scanning
from site_builder.tables.guess import bookkeeping
from site_builder.tables.sources import text
from tests.tables.lab.examples import COUNTS, GENES, LINES, PIVOT, SAMPLES, SHEET, long_form
from tests.tables.saving import KINDS, NAMES, VALUES, measured, published, read, rows_of, save, text_of

SYMBOLS = [f"Abc{number}" for number in range(60)]


def checks(dataset):
    return {code: message.english for code, message in dataset.checks}


def refusal(source, **options):
    with pytest.raises(InputError) as caught:
        load(source, ReadOptions(**options))
    return str(caught.value)


def test_a_group_that_gaps_take_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 1)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 30)
    frame = pd.DataFrame(np.random.default_rng(0).normal(9, 1, (900, 3)).round(2), columns=NAMES)
    frame["kind"] = ["oak", "elm"] * 450
    frame.loc[::100, ["kind", "depth"]] = "yew", np.nan
    frame.loc[1::100, "kind"] = "ash"
    frame.loc[[1, 101, 201, 301, 401, 2, 4], "width"] = np.nan
    table = save(tmp_path, frame.to_csv(index=False))
    said = checks(load(table, ReadOptions()))["lost_group"]
    assert said.startswith('Gaps dropped 9 of the 9 rows of "yew" and 5 of the 9 rows of "ash", so')
    assert "lost_group" not in checks(load(table, ReadOptions(missing="pca")))
    assert 'every row of "yew" has a gap' in refusal(table, compare=("oak", "yew"))
    private = load(table, ReadOptions(no_rows=True))
    assert ("yew" in published(private), "yew" in repr(private.advice)) == (False, True)


def numbered(header, rows):
    return [["", *header], *([at, *row] for at, row in enumerate(rows, 1))]


def test_files_with_no_names_join_by_their_row_numbers(tmp_path):
    table, kinds = save(tmp_path, numbered(NAMES, VALUES)), numbered(["kind"], [[kind] for kind in KINDS])
    sheet, other = save(tmp_path, kinds, "sheet.csv"), save(tmp_path, numbered(NAMES, VALUES[5:9]), "new.csv")
    dataset = load(table, ReadOptions(sample_sheet=sheet, skip=("3",), project=other))
    assert [dataset.groups[group] for group in dataset.drawn.groups] == [KINDS[0], *KINDS[2:]]
    assert "row_numbers" in checks(dataset)
    assert dataset.supplementary_rows.groups.tolist() == [-1] * 4
    # A table that was filtered has new numbers.
    assert "may do so by chance" in refusal(other, sample_sheet=sheet)


def test_a_sheet_that_does_not_fit_shows_a_name_and_offers_all_that_it_lacks(tmp_path):
    table = save(tmp_path, [["gene", "treated1", "treated2", "treated3", *SAMPLES[3:]], *LINES])
    sheet = save(tmp_path, [["file", "condition"], *([f"treated{at}fb", "treated"] for at in (1, 2, 3))], "sheet.csv")
    assert 'nearest is "treated1fb"' in refusal(table, samples_in="columns", sample_sheet=sheet)
    said = refusal(table, samples_in="columns", sample_sheet=save(tmp_path, SHEET, "sheet.csv"))
    assert said.endswith("--ignore treated1 treated2 treated3.")


def test_a_sheets_numbers_are_not_offered_as_features_of_a_turned_table(tmp_path):
    sheet = [["id", "reads", "year"], *([name, 15_000_000 + 7919 * at, 2001 + at] for at, name in enumerate(SAMPLES))]
    dataset = read(
        tmp_path, [["gene", *SAMPLES], *LINES], samples_in="columns", sample_sheet=save(tmp_path, sheet, "sheet.csv")
    )
    assert (dataset.left_out, dataset.checks) == (dict.fromkeys(["reads", "year"], bookkeeping.BESIDE), ())


def test_values_below_zero_are_offered_as_gaps_only_where_they_are_few(tmp_path):
    said = refusal(save(tmp_path, rows_of(VALUES - 14)), transform="log")
    assert f"at least {(VALUES < 14).sum() - 1} other values" in said
    assert "--na" not in said
    coded = VALUES.copy()
    coded[[0, 3, 7], 2] = -1, -2, -1
    assert "give --na -2 -1." in refusal(save(tmp_path, rows_of(coded)), transform="log")


def test_words_as_the_values_of_long_form():
    answers = np.random.default_rng(0).integers(0, 3, 72)
    frame = long_form().assign(value=np.array(["no", "perhaps", "yes"])[answers])
    np.testing.assert_array_equal(load(frame, ReadOptions(pivot=PIVOT)).drawn.values, answers.reshape(3, 24).T / 2)
    frame["value"] = np.array(["dry", "damp", "wet"])[answers]
    said = refusal(frame, pivot=PIVOT)
    assert ("`answers`" in said, re.findall("--[a-z]+", said)) == (True, ["--pivot"])
    dataset = load(frame, ReadOptions(pivot=PIVOT, answers=(("dry", "damp", "wet"),)))
    np.testing.assert_array_equal(dataset.drawn.values - dataset.drawn.values.min(), answers.reshape(3, 24).T)


def test_a_sample_may_be_named_by_several_columns(tmp_path):
    wide = pd.DataFrame(
        measured(taster=np.repeat(["Zuzu", "Quill", "Bex", "Oro"], 6), site=KINDS, run=[1, 1, 1, 2, 2, 2] * 4)
    )
    frame = wide.melt(["taster", "site", "run"], var_name="trait").rename_axis("line").reset_index()
    said = refusal(frame, pivot=("taster", "trait", "value"))
    assert said.endswith("give --pivot taster+site+run trait value.")
    options = {"pivot": ("taster+site+run", "trait", "value"), "label": "site"}
    dataset = load(frame, ReadOptions(**options, row_names="taster+site+run"))
    np.testing.assert_array_equal(dataset.drawn.values, VALUES)
    assert dataset.drawn.names[:2] == ("Zuzu oak 1", "Zuzu elm 1")
    assert [dataset.groups[group] for group in dataset.drawn.groups] == KINDS
    assert load(frame[frame["run"] == 1], ReadOptions(pivot=("taster+site", "trait", "value"))).drawn.names is None
    twice = pd.concat([frame, frame[:1].assign(line=99)])
    assert refusal(twice, **options).endswith("Keep one, or their mean.")


def test_one_value_for_each_place_and_year_is_long_form():
    places, years = [f"P{number}" for number in range(60)], range(1990, 1996)
    frame = pd.DataFrame(COUNTS.T / 7, places, years).rename_axis(index="country", columns="year").stack()
    frame = frame.rename("life").reset_index()
    assert "pivot=('country', 'year', 'life')" in refusal(frame)
    dataset = load(frame, ReadOptions(samples_in="rows"))
    assert (dataset.left_out["country"], [*checks(dataset)]) == (bookkeeping.MANY_GROUPS, ["one_feature"])
    assert not load(frame, ReadOptions(samples_in="rows", features=("life",))).checks


@pytest.mark.parametrize(
    ("names", "offset", "is_place"),
    [(("x", "y"), 180_000, True), (("Latitude", "decimalLongitude"), 0, True), (("x", "y"), 0, False)],
)
def test_coordinates_among_the_features(tmp_path, names, offset, is_place):
    dataset = read(tmp_path, measured(**dict(zip(names, VALUES[::-1, :2].T + offset, strict=True))))
    assert checks(dataset).get("coordinates", "").endswith(f"--supplementary {' '.join(names)}.") == is_place


def test_the_most_distinct_column_is_offered_as_the_rows_names(tmp_path):
    genera, beasts = [f"Genus{row % 23}" for row in range(24)], [f"beast {row}" for row in range(24)]
    assert read(tmp_path, measured(genus=genera, name=beasts)).advice[0].endswith("--row-names name")
    pupils = [f"Maria {letter}ski" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    assert read(tmp_path, measured(genus=genera, name=pupils)).advice[0].endswith("--row-names genus")


def test_a_line_is_said_to_be_skipped_for_its_own_reason(tmp_path):
    dataset = read(tmp_path, [*rows_of(), ["", "", "", "Source: our own"]], skip=("3-4",))
    assert [note.english[:36] for note in dataset.notes] == [
        "Skipped lines 3-4, as --skip asks.",
        "Skipped line 26 as a title, units, a",
    ]


def test_the_columns_offered_for_too_many_gaps_are_enough(tmp_path):
    gappy = {name: np.where(np.arange(24) % 3 == at, VALUES[:, at], np.nan) for at, name in enumerate(("tin", "zinc"))}
    assert "give --ignore tin zinc." in refusal(pd.DataFrame(measured(**gappy)))
    sparse = long_form()[lambda frame: frame.index % 5 < 2]
    assert "--ignore" not in refusal(sparse, pivot=PIVOT)


@pytest.mark.parametrize("flags", [[], ["--pivot", *PIVOT], ["--samples-in", "columns", "--sample-sheet", "sheet.csv"]])
def test_ignored_columns_can_be_pasted_as_supplementary(tmp_path, monkeypatch, capsys, flags):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, [["id", "kind", "age"], *SHEET[1:]], "sheet.csv")
    tables = {0: measured(kind=KINDS, age=VALUES[::-1, 0]), 4: long_form().to_csv(index=False)}
    table = [["gene", *SAMPLES], *LINES] if "columns" in flags else tables[len(flags)]
    command = ["build", save(tmp_path, table).name, *flags, "--ignore", "age", "-o", "page.html"]
    assert main(command) == 0
    offered = re.search("publish that, add (.*)", capsys.readouterr().out)[1]
    assert main([*command, *shlex.split(offered)]) == 0
    said = capsys.readouterr().out
    assert ("outside the PCA: age." in said, "named in --ignore" in said) == (True, False)


def test_only_new_columns_are_offered_as_supplementary_and_no_birthdays(tmp_path):
    table = measured(
        kind=KINDS, soil=["clay", "sand"] * 12, hue=["red"] * 12 + ["tan"] * 12, dob=["1990-01-02", "1991-03-04"] * 12
    )
    assert read(tmp_path, table, supplementary=("soil",)).advice[-1].endswith("add --supplementary hue")


@pytest.mark.parametrize(
    ("file", "top", "line", "likely"),
    [
        ("{}.counts.txt", [], lambda gene, n: [gene, n], "--sample-sheet samples.csv"),
        (
            "{}/abundance.tsv",
            [["target_id", "length", "eff_length", "est_counts", "tpm"]],
            lambda gene, n: [gene, 900, 750.5, n + 0.5, n / 7],
            "--sample-sheet samples.csv --transform counts --estimated-counts",
        ),
        (
            "{}_ReadsPerGene.out.tab",
            [["N_unmapped", 7, 7, 7], ["N_noFeature", 9, 70, 80]],
            lambda gene, n: [gene, n, n // 2, n - n // 2],
            "--samples '#2' --sample-sheet samples.csv --transform counts",
        ),
    ],
    ids=["HTSeq", "kallisto", "STAR"],
)
def test_a_file_for_each_sample_gets_a_command_that_works(tmp_path, monkeypatch, capsys, file, top, line, likely):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, SHEET, "samples.csv")
    for sample, column in zip(SAMPLES, COUNTS, strict=True):
        (path := tmp_path / "out" / file.format(sample)).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text_of([*top, *map(line, SYMBOLS, column)], "\t"))
    assert main(["build", f"out/{file.format('*')}"]) == 1
    assert likely in (command := capsys.readouterr().err.splitlines()[-1])
    assert main([*shlex.split(command)[1:], "-o", "page.html"]) == 0
    assert re.search("6 rows, 60 features.*Label: condition", capsys.readouterr().out, re.S)


def test_groups_of_proteins_as_pandas_saves_them(tmp_path):
    frame = pd.DataFrame(COUNTS.T * 1e3, columns=[f"LFQ intensity {sample}" for sample in SAMPLES])
    frame.insert(0, "Gene names", ["HLA-A;HLA-B", "HLA-A", "", *SYMBOLS[3:]])
    frame.insert(0, "Protein IDs", [f"P{number:05};Q{number:05}" for number in range(60)])
    table = save(tmp_path, frame.to_csv())
    assert "--samples-in columns" in refusal(table)
    dataset = load(table, ReadOptions(samples_in="columns"))
    shown = [dataset.shown_names[name] for name in dataset.features[:4]]
    assert shown == ["HLA-A (P00000)", "HLA-A (P00001)", "P00002", "Abc3"]


def test_numbered_genes_form_no_curve(tmp_path):
    def positions(names):
        lines = ([name, *line[1:]] for name, line in zip(names, LINES, strict=True))
        return read(tmp_path, [["id", *SAMPLES], *lines], samples_in="columns").positions

    assert positions(np.geomspace(100, 900_000, len(GENES)).astype(int)) is None
    assert positions(range(400, 520, 2)).tolist() == [*range(400, 520, 2)]
