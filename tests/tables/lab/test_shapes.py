"""Samples in columns, sample sheets and long form, in the layouts that labs' programs write."""

import shlex

import numpy as np
import openpyxl
import pandas as pd
import pytest

from site_builder.cli import main
from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load, scanning
from site_builder.tables.sources import frames, text
from tests.tables.lab.examples import COUNTS, GENES, GROUPS, LINES, PIVOT, SAMPLES, SHEET, long_form
from tests.tables.saving import KINDS, NAMES, VALUES, assert_is_the_table, published, read, save, text_of


def turned(folder, content, name="table.csv", **options):
    return read(folder, content, name, samples_in="columns", **options)


def assert_is_the_counts(dataset, label=None, genes=GENES, samples=SAMPLES):
    assert (list(dataset.features), dataset.label) == (genes, label)
    np.testing.assert_array_equal(dataset.drawn.values, COUNTS)
    assert dataset.drawn.names == (samples and tuple(samples))
    assert not label or [dataset.groups[group] for group in dataset.drawn.groups] == GROUPS


@pytest.mark.parametrize(
    ("top", "label"),
    [
        ([["gene", *SAMPLES]], None),
        ([SAMPLES], None),
        ([["", *SAMPLES], ["Genotype", *GROUPS]], "Genotype"),
        ([["Sample", *SAMPLES], ["Label", *GROUPS]], "Label"),
        ([["Counts of run 7"], [], ["strain", *GROUPS], ["gene", *SAMPLES]], "strain"),
        ([["", *GROUPS], ["", *SAMPLES]], "group"),
    ],
    ids=["plain", "R", "ClustVis", "MetaboAnalyst", "groups above", "untitled groups above"],
)
def test_the_lines_above_the_numbers(tmp_path, top, label):
    assert_is_the_counts(turned(tmp_path, top + LINES), label)


def test_numbers_above_a_row_of_words_describe_the_samples_as_in_clustvis(tmp_path):
    rows = [["", "pathway", *SAMPLES], ["ER status", "", 1, 0, 0, 1, "NA", 1], ["age", "", 61, 47, 55, 70, 39, 52]]
    rows += [["Study", "", *GROUPS], *([gene, "down", *line] for gene, *line in LINES)]
    dataset = turned(tmp_path, text_of(rows, ";", quoting=1), supplementary=("ER status",), na=("0",), missing="zero")
    assert_is_the_counts(dataset, "Study")
    assert (dataset.supplementary[0].drawn.tolist(), [*dataset.left_out]) == ([1, 0, 0, 1, -1, 1], ["pathway", "age"])
    assert dataset.advice[-1].endswith("--supplementary age")


@pytest.mark.parametrize("cells", [[0, 1] * 3, ["0h", "24h"] * 3, ["high", "low"] * 3])
def test_groups_that_look_like_numbers_or_answers(tmp_path, cells):
    dataset = turned(tmp_path, [["Sample", *SAMPLES], ["Class", *cells], *LINES])
    assert (dataset.label, dataset.groups, list(dataset.features)) == ("Class", (*map(str, cells[:2]),), GENES)


def test_merged_groups_and_a_header_of_groups(tmp_path):
    merged = turned(tmp_path, [["", "WT", "", "", "KO", "", ""], ["gene", *SAMPLES], *LINES])
    assert [merged.groups[group] for group in merged.drawn.groups] == ["WT"] * 3 + ["KO"] * 3
    headed = turned(tmp_path, [["gene", *GROUPS], *LINES])
    assert [headed.groups[group] for group in headed.drawn.groups] == GROUPS


@pytest.mark.parametrize("rows", [3, 400])
def test_a_transposed_table_with_its_label_last(tmp_path, rows):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(24, rows)).round(2)).add_prefix("x").assign(kind=KINDS)
    frame.set_axis([f"T{row}" for row in range(24)]).T.to_csv(tmp_path / "a.csv")
    for source in (tmp_path / "a.csv", frame.T):
        dataset = load(source, ReadOptions(samples_in="columns"))
        np.testing.assert_array_equal(dataset.drawn.values, frame.iloc[:, :-1])
        assert ([dataset.groups[group] for group in dataset.drawn.groups], dataset.skipped) == (KINDS, ())


def test_featurecounts(tmp_path):
    files = [f"/data/star/{sample}_Aligned.sortedByCoord.out.bam" for sample in SAMPLES]
    lines = [
        [gene, "1;1" if at % 7 else "X", 100 + at, 900 + at, "+", 801, *rest] for at, (gene, *rest) in enumerate(LINES)
    ]
    table = text_of([["Geneid", "Chr", "Start", "End", "Strand", "Length", *files], *lines], "\t")
    table = '# Program:featureCounts v2.0.3; Command:"featureCounts" "-a" "genes.gtf" "-o" "counts.txt" \n' + table
    for names in (SAMPLES, files):
        sheet = save(tmp_path, [["run", "condition"], *zip(names, GROUPS, strict=True)], "sheet.csv")
        dataset = turned(tmp_path, table, "counts.txt", sample_sheet=sheet)
        assert_is_the_counts(dataset, "condition")
        assert ([*dataset.left_out], dataset.skipped) == (["Chr", "Start", "End", "Strand", "Length"], (1,))


def test_htseqs_files_lie_side_by_side_without_their_summary_lines(tmp_path):
    for sample, column in zip(SAMPLES, COUNTS, strict=True):
        lines = [*zip(GENES, column, strict=True), ("__no_feature", column.sum() + 9), ("__ambiguous", 12)]
        save(tmp_path, text_of(lines[:: -1 if sample == "S3" else 1], "\t"), f"{sample}.htseq.counts.txt")
    dataset = load(tmp_path / "S*.txt", ReadOptions(samples_in="columns", sample_sheet=save(tmp_path, SHEET)))
    assert_is_the_counts(dataset, "condition")
    assert 'Skipped "__no_feature" and "__ambiguous"' in published(dataset)


def test_salmons_folders_and_files_that_split_the_features(tmp_path):
    for sample, column in zip(SAMPLES, COUNTS, strict=True):
        (tmp_path / sample).mkdir()
        lines = [[gene, 900, 750.5, count / 7, count] for gene, count in zip(GENES, column, strict=True)]
        save(
            tmp_path / sample,
            text_of([["Name", "Length", "EffectiveLength", "TPM", "NumReads"], *lines], "\t"),
            "quant.sf",
        )
    with pytest.raises(InputError, match=r"is also in .*S1/quant.sf.*--samples"):
        load(tmp_path / "*/quant.sf", ReadOptions(samples_in="columns", samples=("TPM", "NumReads")))
    assert_is_the_counts(load(tmp_path / "*/quant.sf", ReadOptions(samples_in="columns")))
    for part, lines in enumerate((LINES[:25], LINES[25:])):
        save(tmp_path, [["gene", *SAMPLES], ["group", *GROUPS], *lines], f"{part}.csv")
    assert_is_the_counts(load(tmp_path / "?.csv", ReadOptions(samples_in="columns")), "group")


def test_maxquant(tmp_path):
    kinds = [f"{kind} {sample}" for kind in ("Peptides", "Intensity", "LFQ intensity") for sample in SAMPLES]
    header = [
        "Protein IDs",
        "Protein names",
        "Gene names",
        "Score",
        "Intensity",
        *kinds,
        "Reverse",
        "Potential contaminant",
    ]
    lines = [
        [f"P{at}", f"Protein {at}", f"G{at // 2}" * (at > 0), 3.5, 9, *[2] * 12, *line[1:], "", ""]
        for at, line in enumerate(LINES)
    ]
    lines[10:10] = [["REV__P1", "", "", *range(20), "+", ""], ["CON__P2", "Keratin", "KRT1", *range(20), "", "+"]]
    dataset = turned(tmp_path, text_of([header, *lines], "\t"), "proteinGroups.txt")
    assert_is_the_counts(dataset, genes=[f"P{at}" for at in range(60)])
    assert [dataset.shown_names.get(name) for name in dataset.features[:3]] == [None, "G0", "G1 (P2)"]
    assert (dataset.captions["P7"], dataset.skipped) == ("Protein 7", (12, 13))


def test_an_otu_table_and_a_peak_list(tmp_path):
    lines = [[at, *line[1:], f'Root;Bacteria;"Clostridia";G{at}'] for at, line in enumerate(LINES)]
    table = "\n".join("\t".join(map(str, line)) for line in [["#OTU ID", *SAMPLES, "Consensus Lineage"], *lines])
    numbers = [*map(str, range(60))]
    dataset = turned(tmp_path, f"# Constructed from biom file\n{table}", "otu_table.txt")
    assert_is_the_counts(dataset, genes=numbers)
    assert (dataset.captions["3"][-2:], dataset.positions) == ("G3", None)
    header = ["row ID", "row m/z", "row retention time", *(f"{sample}.mzML Peak area" for sample in SAMPLES), ""]
    peaks = [[at, 100.5 + at, 2.25, *line[1:], ""] for at, line in enumerate(LINES)]
    assert_is_the_counts(turned(tmp_path, [header, *peaks]), genes=numbers)


def test_spectra_in_columns_form_a_curve(tmp_path):
    lines = [[f"{400 + 2.5 * at}".replace(".", ","), *(f"{n},5" for n in line[1:])] for at, line in enumerate(LINES)]
    dataset = turned(tmp_path, text_of([["nm", *SAMPLES], *lines], ";"))
    np.testing.assert_array_equal(dataset.positions, 400 + 2.5 * np.arange(60))
    np.testing.assert_array_equal(dataset.drawn.values, COUNTS + 0.5)


def test_an_empty_column_is_a_failed_sample_only_if_it_is_named_like_one(tmp_path):
    dataset = turned(tmp_path, [["gene", *SAMPLES, "S7", "remarks"], *([*line, "", ""] for line in LINES)])
    assert (dataset.rows, dataset.rows_dropped) == (6, 1)


def test_one_gap_need_not_cost_a_sample(tmp_path):
    table = [["gene", *SAMPLES], *LINES, ["last", 1, 2, 3, "NA", 5, 6]]
    assert turned(tmp_path, table).advice[-1].endswith("drop 1 of 61 features instead, add --missing drop-features")
    assert_is_the_counts(turned(tmp_path, table, missing="drop-features"))


def test_no_guess_looks_at_a_features_name(tmp_path):
    genes = ["ID", "MAX", "SET", "date", "index", "class", "MAX (2)", *GENES[7:]]
    lines = [[gene.removesuffix(" (2)"), *line[1:]] for gene, line in zip(genes, LINES, strict=True)]
    assert_is_the_counts(turned(tmp_path, [["symbol", *SAMPLES], *lines]), genes=genes)


def test_totals_of_either_kind_are_left_out(tmp_path):
    lines = [[*line, sum(line[1:])] for line in [*LINES, ["Total", *COUNTS.sum(axis=1)]]]
    dataset = turned(tmp_path, [["species", *SAMPLES, "Total"], *lines])
    assert_is_the_counts(dataset)
    assert ([*dataset.left_out], dataset.skipped) == (["Total"], (62,))


def test_frames_arrays_and_workbooks(tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "BLOCK_CELLS", 30)
    frame = pd.DataFrame(COUNTS.T, GENES, SAMPLES)
    frame.to_excel(tmp_path / "a.xlsx")
    sheet = pd.DataFrame({"condition": GROUPS}, SAMPLES)[::-1]
    for source in (frame, frame.reset_index(), tmp_path / "a.xlsx"):
        assert_is_the_counts(load(source, ReadOptions(samples_in="columns", sample_sheet=sheet)), "condition")
    unnamed = load(COUNTS.T, ReadOptions(samples_in="columns"))
    assert_is_the_counts(unnamed, genes=[f"#{number}" for number in range(1, 61)], samples=None)


def test_one_workbook_holds_both_tables_and_hides_some_columns(tmp_path):
    book = openpyxl.Workbook()
    counts, about = book.active, book.create_sheet("Tabelle2")
    for row in [["gene", *SAMPLES, "S7"], *([*line, 5] for line in LINES)]:
        counts.append(row)
    for row, secret in zip(SHEET, ["class", *"aaabbb"], strict=True):
        about.append([secret, *row])
    counts.column_dimensions["H"].hidden = about.column_dimensions["A"].hidden = True
    book.save(path := tmp_path / "study.xlsx")
    assert_is_the_counts(load(path, ReadOptions(samples_in="columns", sample_sheet=path)), "condition")


def test_options_name_features_samples_and_rows_of_groups(tmp_path):
    table = [["gene", "symbol", *SAMPLES], *([gene, f"G{at}", *rest] for at, (gene, *rest) in enumerate(LINES))]
    dataset = turned(tmp_path, table, ignore=("S2", "G0", GENES[1]), supplementary=("G59",), supplementary_rows=("S6",))
    np.testing.assert_array_equal(dataset.drawn.values, COUNTS[[0, 2, 3, 4], 2:59])
    np.testing.assert_array_equal(dataset.supplementary[0].drawn, COUNTS[[0, 2, 3, 4], 59])
    chosen = turned(tmp_path, table, features=("G5", "G3"), samples=("S1", "*3", "S4"), feature_names="symbol")
    assert (chosen.features, chosen.drawn.values.tolist()) == (("G5", "G3"), COUNTS[[0, 2, 3]][:, [5, 3]].tolist())
    for options, message in [
        ({"ignore": ("S11",)}, 'nothing named "S11" for --ignore. Did you mean "S1"'),
        ({"label": "dex"}, "may need --sample-sheet"),
        ({"samples": ("T*",)}, "no column fits"),
        ({"pivot": ("a", "b", "c")}, "Drop one"),
    ]:
        with pytest.raises(InputError, match=message):
            turned(tmp_path, table, **options)


@pytest.mark.parametrize(
    "names", [["Maria", "John", "Anna", "Peter", "Laura", "David"], [*"abcdef"], [*range(101, 107)]]
)
def test_headers_are_published_only_if_they_are_codes(tmp_path, names):
    table = text_of([["gene", *names], *([gene, *(f"{n},5" for n in line)] for gene, *line in LINES)], ";")
    dataset = turned(tmp_path, table, ignore=(str(names[0]),))
    assert (dataset.drawn.names, dataset.rows) == (None, 5)
    assert "commas were read as decimal marks" in published(dataset)
    assert not [name for name in names if f'"{name}"' in published(dataset) or f"'{name}'" in published(dataset)]
    assert turned(tmp_path, table, row_names="sample").drawn.names == tuple(map(str, names))


def test_thousands_of_flat_or_mostly_missing_features_are_counted_and_not_listed(tmp_path):
    more = [[f"zero{at}", *[0] * 6] for at in range(300)] + [["rare", 1, 2, "", "", "", ""]]
    dataset = turned(tmp_path, [["gene", *SAMPLES], *LINES, *more], missing="pca")
    assert_is_the_counts(dataset)
    assert [*dataset.left_out] == ["rare"]
    assert "Left out 300 features. Reason: the same in every row." in published(dataset)


def test_another_files_samples_are_projected(tmp_path):
    other = save(tmp_path, [["gene", "S7", "S8"], *([line[0], line[2], line[1]] for line in LINES[::-1])], "new.csv")
    sheet = save(tmp_path, [*SHEET, ["S7", "KO", 7]], "sheet.csv")
    dataset = turned(
        tmp_path, [["gene", *SAMPLES], *LINES], project=other, sample_sheet=sheet, transform="counts", top=9
    )
    rows = dataset.supplementary_rows
    np.testing.assert_allclose(rows.values, dataset.drawn.values[[1, 0]])
    assert (rows.names, rows.groups.tolist(), dataset.checks) == (("S7", "S8"), [0, -1], ())


@pytest.mark.parametrize(
    ("in_table", "in_sheet"),
    [("X{}.a", "{}-a"), ("{}-a", "X{}.a"), ("WT.{}", "WT {}"), ("X{}", "{}"), ("{}", "{}")],
)
def test_a_sheet_joins_by_name_in_any_order_and_as_r_spells_it(tmp_path, in_table, in_sheet):
    lines = [[in_sheet.format(number), group, number + 0.5] for number, group in enumerate(GROUPS, 1)]
    sheet = [["", "sample", "condition", "RIN"], *([at, *lines[row]] for at, row in enumerate([3, 0, 5, 1, 2, 4], 1))]
    table = [["gene", *map(in_table.format, range(1, 7))], *LINES]
    dataset = turned(
        tmp_path, table, sample_sheet=save(tmp_path, sheet, "s.csv"), supplementary=("RIN",), row_names="none"
    )
    assert_is_the_counts(dataset, "condition", samples=None)
    assert dataset.supplementary[0].drawn.tolist() == [1.5, 2.5, 3.5, 4.5, 5.5, 6.5]


@pytest.mark.parametrize(
    "sheet",
    [
        [row[:2] for row in SHEET[1:]],
        [["condition"], *(row[:2] for row in SHEET[1:])],
        [["#SampleID", "condition", "RIN"], ["#q2:types", "categorical", "numeric"], *SHEET[1:]],
        [["[Header]"], ["Date", "today"], ["[Data]"], *([*row, "a", "b"] for row in SHEET)],
    ],
    ids=["no header", "R", "QIIME", "Illumina"],
)
def test_sheets_as_programs_write_them(tmp_path, sheet):
    dataset = turned(tmp_path, [["gene", *SAMPLES], *LINES], sample_sheet=save(tmp_path, text_of(sheet, "\t"), "s.txt"))
    assert ([dataset.groups[group] for group in dataset.drawn.groups], dataset.checks) == (GROUPS, ())


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (SHEET[:-1], r'"S6" is missing from .*sheet\.csv\. Add the missing rows, or give --ignore S6'),
        ([*SHEET[:-1], ["s_6", "KO", 1]], 'the sample "S6" is missing .* It has "s_6", which the table lacks'),
        ([*SHEET[:-1], ["s6", "KO", 1]], 'the sample "S6" is missing .* It has "s6"'),
        ([*SHEET, SHEET[2]], 'the sample "S2" is on lines 3 and 8'),
        (
            [SHEET[0], *([f"{row[0]}_L1", *row[1:]] for row in SHEET[1:])],
            'has "S1", and the sheet\'s nearest is "S1_L1"',
        ),
        ([*SHEET[:-1], ["S6", "KO", "high"]], r'sheet\.csv, line 7, column "RIN": "high" is not a number'),
        (SHEET[:1], "has no rows"),
    ],
)
def test_a_sheet_that_does_not_fit_stops_the_build(tmp_path, sheet, message):
    with pytest.raises(InputError, match=message):
        turned(
            tmp_path, [["gene", *SAMPLES], *LINES], sample_sheet=save(tmp_path, sheet, "sheet.csv"), as_numbers=("RIN",)
        )


def test_a_sheets_other_samples_raise_a_check_that_names_none(tmp_path):
    sheet = save(tmp_path, [*SHEET, ["Maria", "KO", 2]], "sheet.csv")
    dataset = turned(tmp_path, [["gene", *SAMPLES], *LINES], sample_sheet=sheet, ignore=("S1",))
    assert "lists 1 sample that the table lacks" in published(dataset)
    assert "Maria" in dataset.advice[-1]
    assert "Maria" not in published(dataset)


def test_a_sheet_joins_a_long_table_with_its_samples_in_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 1)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 30)
    frame = pd.DataFrame(np.random.default_rng(0).normal(9, 1, (1500, 3)).round(2), columns=NAMES)
    frame.insert(0, "tube", np.arange(1500) * 3 + 200)
    sheet = pd.DataFrame({"tube": frame["tube"], "age": frame["length"] * 2, "kind": KINDS[:3] * 500}).sample(
        frac=1, random_state=0
    )
    total = ["Total", *frame[list(NAMES)].sum().round(2)]
    dataset = read(tmp_path, frame.to_csv(index=False) + text_of([total]), sample_sheet=sheet, supplementary=("age",))
    assert (dataset.features, dataset.skipped, dataset.groups[dataset.drawn.groups[-2]]) == (NAMES, (1502,), "elm")
    np.testing.assert_array_equal(dataset.supplementary[0].drawn, frame["length"] * 2)
    with pytest.raises(InputError, match='2 samples are named "200"'):
        read(tmp_path, pd.concat([frame, frame[:1]]).to_csv(index=False), sample_sheet=sheet)


def test_row_numbers_never_join_two_files(tmp_path):
    rows = [["", "sample", *NAMES], *([at, f"A{at}", *row] for at, row in enumerate(VALUES, 1))]
    sheet = [["", "sample", "kind"], *([at, f"B{at}", kind] for at, kind in enumerate(KINDS, 1))]
    with pytest.raises(InputError, match='The table has "A1"'):
        read(tmp_path, rows, sample_sheet=save(tmp_path, sheet, "sheet.csv"))


def test_long_form(tmp_path):
    frame = long_form()
    frame.loc[24:, "kind"] = None
    dataset = read(tmp_path, frame.to_csv(index=False), pivot=PIVOT)
    assert_is_the_table(dataset)
    assert (dataset.drawn.names[:2], [*dataset.left_out]) == (("S0", "S1"), ["note", "age"])
    assert dataset.advice[-1].endswith("--supplementary age")
    shuffled = load(frame.sample(frac=1, random_state=0), ReadOptions(pivot=PIVOT, supplementary=("age", "depth")))
    order = [int(name[1:]) for name in shuffled.drawn.names]
    np.testing.assert_array_equal(shuffled.drawn.values, VALUES[order][:, [*map(NAMES.index, shuffled.features)]])
    assert [column.drawn.tolist() for column in shuffled.supplementary] == [
        [2.5 * row for row in order],
        [*VALUES[order, 2]],
    ]


def test_a_line_that_long_form_lacks_is_a_gap():
    frame = long_form().drop(25)
    assert load(frame, ReadOptions(pivot=PIVOT)).rows_dropped == 1
    assert load(frame, ReadOptions(pivot=PIVOT, ignore=("S1",))).drawn.values[1].tolist() == VALUES[2].tolist()
    assert load(frame, ReadOptions(pivot=PIVOT, missing="zero")).drawn.values[1, 1] == 0
    rows = load(frame, ReadOptions(pivot=PIVOT, missing="mean", project=frame[:2])).supplementary_rows
    assert (rows.names, rows.filled.tolist(), rows.values[1, 0]) == (
        ("S0", "S1"),
        [[False, True, True]] * 2,
        VALUES[1, 0],
    )


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"site": "S0"}, {}, r'row 26: "S0" has a second value of "width", after .*row 25\. .*site\+kind trait'),
        ({"kind": "yew"}, {"label": "kind"}, '"S1" has both "yew" and "elm" in "kind"'),
        ({"trait": ""}, {}, r'row 26: the line has no "trait".*--skip 26'),
        ({}, {"pivot": ("site", "trait", "valeu")}, 'no column "valeu" for --pivot. Did you mean "value"'),
    ],
)
def test_mistakes_in_long_form(change, options, message):
    frame = long_form()
    frame.loc[25, list(change)] = list(change.values())
    with pytest.raises(InputError, match=message):
        load(frame, ReadOptions(**{"pivot": PIVOT} | options))


@pytest.mark.parametrize(
    ("table", "flags", "likely"),
    [
        ([["gene", *SAMPLES], *LINES], [], "--samples-in columns --sample-sheet 'my samples.csv' --transform counts"),
        ([["g", *SAMPLES], *LINES], ["--sample-sheet", "my samples.csv", "--label", "condition"], "--label condition"),
        ([["gene", *SAMPLES], *LINES], ["--transform", "log1p", "--title", "A b"], "--transform log1p --title 'A b'"),
        (
            [["#OTU ID", *"abcdef"], *([f"OTU{at}", *line[1:]] for at, line in enumerate(LINES))],
            [],
            "columns --transform hellinger",
        ),
        (
            [
                ["Protein IDs", *(f"LFQ intensity {n}" for n in SAMPLES)],
                *([gene, *(n * (n % 9) * 1000 for n in line)] for gene, *line in LINES),
            ],
            [],
            "--missing pca --na 0 --samples-in columns --sample-sheet 'my samples.csv' --transform log",
        ),
        (long_form().rename(columns={"trait": "analyte"}).to_csv(index=False), [], "--pivot site analyte value"),
    ],
    ids=["counts", "a sheet alone", "other options", "taxa", "intensities", "long form"],
)
def test_the_message_gives_a_command_that_works(tmp_path, monkeypatch, capsys, table, flags, likely):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, SHEET, "my samples.csv")
    assert main(["build", save(tmp_path, table, "my table.csv").name, *flags]) == 1
    command = capsys.readouterr().err.splitlines()[-1]
    assert likely in command
    assert main([*shlex.split(command)[1:], "-o", "page.html"]) == 0


def test_a_frame_gets_a_call_in_place_of_a_command():
    with pytest.raises(InputError, match=r"explain\(data, samples_in='columns', transform='counts'\)"):
        load(pd.DataFrame(COUNTS.T, GENES, SAMPLES), ReadOptions())
