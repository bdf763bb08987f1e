"""The offered code, run on the original file in Python and in R, gives the page's numbers or stops."""

import gzip
import re
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyreadstat
import pytest

from site_builder.charts.contracts import to_json
from site_builder.publish.recipes import recipe_pack
from tests.making import random_frame
from tests.offered import RSCRIPT, Offer, analysis_of, in_r

BASE = random_frame(40).apply(lambda column: column if column.name == "kind" else (column + 60).round(4))
NUMBERS = BASE.drop(columns="kind")
GAPPY = BASE.mask(np.isin(np.arange(240).reshape(40, 6), [7, 20, 63, 64, 130, 222]))
ODD_NAMES = ['"); stop("x', "größe\\n\u202e", "=1+1", "a\tb  c", "{0} 'np.' `x`", "kind"]
ANSWERS = np.array(["Strongly disagree", "Disagree.", "Neither agree nor disagree", " agree", "STRONGLY  AGREE"])
RATINGS = random_frame(90, 9, 0).apply(lambda column: pd.qcut(column, 5, labels=False))
COUNTS = pd.DataFrame(
    np.random.default_rng(0).poisson(np.random.default_rng(1).lognormal(3, 1.5, (60, 1)) * np.arange(2, 14) / 4),
    pd.Index([f"ENSG{number:04}" for number in range(60)], name="gene"),
    [f"S{number}" for number in range(12)],
)
LONG = BASE.assign(sample=[f"s{40 - row}" for row in range(40)]).melt(["sample", "kind"], var_name="analyte")
PIVOT = {"pivot": ["sample", "analyte", "value"]}
TURNED = {"samples_in": "columns"}
RARE = BASE.assign(kind=["Secret"] * 3 + [*BASE.kind[3:]], id=[f"s{row}" for row in range(40)])
TOTAL = ",".join([*map(str, NUMBERS.sum().round(4)), "Total"]) + "\n"
R = NUMBERS.corr().round(3)


def csv(frame=BASE, **how):
    return frame.to_csv(**{"index": False} | how)


def dressed(*forms, frame=BASE, **how):
    """The first columns, each written by a function."""
    return csv(frame.assign(**{name: frame[name].map(form) for name, form in zip(frame, forms, strict=False)}), **how)


def inserted(text, at, *lines):
    own = text.splitlines(keepends=True)
    return "".join([*own[:at], *lines, *own[at:]])


def workbook(frame=BASE, *, top=0, left=0, hidden=(), before=(), title=None):
    def write(path):
        with pd.ExcelWriter(path, engine="odf" if path.suffix == ".ods" else "openpyxl") as writer:
            for name in before:
                pd.DataFrame({"note": ["words"]}).to_excel(writer, sheet_name=name)
            frame.to_excel(writer, sheet_name="Private", index=False, startrow=top, startcol=left)
        if hidden or title:
            book = openpyxl.load_workbook(path)
            for row in hidden:
                book["Private"].row_dimensions[row].hidden = True
            if title:
                book["Private"].cell(1, left + 1, title)
            book.save(path)

    return write


def padded_ods(path):
    """With empty cells in its blank rows, as LibreOffice writes them."""
    rows = [[""] * 7, [""] * 7, *(["", *row] for row in [GAPPY.columns, *GAPPY.to_numpy()])]
    pd.DataFrame(rows).to_excel(path, engine="odf", header=False, index=False)


def spss(path):
    frame = (RATINGS + 1.0).set_axis([f"q{number}" for number in range(9)], axis=1)
    frame.iloc[3, 0], frame.iloc[5, 1] = 8, 99
    labels = {name: {1: "Never", 3: "Sometimes", 5: "Always", 8: "Don't know"} for name in frame}
    pyreadstat.write_sav(frame, path, variable_value_labels=labels, missing_ranges={"q1": [99]})


def statistical(write):
    return lambda path: write(GAPPY.rename(columns=lambda name: name.replace(" ", "")), path)


def triangle(matrix, keep, form="{:.2f}".format):
    return matrix.map(form).where(keep, "").to_csv()


def qualtrics():
    frame = RATINGS.map(ANSWERS.__getitem__).set_axis([f"Q{number}" for number in range(9)], axis=1)
    frame.insert(0, "ResponseId", [f"R_{row}" for row in range(90)])
    frame.insert(1, "Status", ["Survey Preview"] * 2 + ["IP Address"] * 88)
    frame["Comment"] = ["Secret\nremark"] + [""] * 89
    captions = ["Response ID", "Response Type", *['"How much\ndo you agree with this?"'] * 9, "Any comments to add?"]
    imports = [f'"{{""ImportId"":""{name}""}}"' for name in frame]
    return inserted(csv(frame), 1, ",".join(captions) + "\n", ",".join(imports) + "\n")


def european(value):
    return f"{value * 100:,.2f}".translate(str.maketrans(",.", ".,"))


LOWER = np.tri(5, dtype=bool)
# Each is some files, of which the first is the table unless `source` gives a pattern, and then the options.
CASES = {
    "clean": ({"t.csv": csv()}, {}),
    "odd names": ({'it\'s "t".csv': csv(BASE.set_axis(ODD_NAMES, axis=1))}, {}),
    "repeated names": ({"t.csv": csv(BASE.set_axis(["a", "a", "", "b", "c", "kind"], axis=1))}, {}),
    "semicolons": ({"t.csv": csv(GAPPY, sep=";", decimal=",").encode("utf-8-sig")}, {}),
    "cp1252": ({"t.csv": csv(BASE.rename(columns={"trait 1": "größe"})).encode("cp1252")}, {}),
    "cp1251": ({"t.csv": csv(BASE.rename(columns={"trait 1": "длина"})).encode("cp1251")}, {"encoding": "cp1251"}),
    "utf-16": ({"t.txt": csv(sep="\t").encode("utf-16")}, {}),
    "utf-16, with a total": ({"t.txt": (csv() + TOTAL).encode("utf-16")}, {}),
    "pipes, gzip": ({"t.csv.gz": gzip.compress(csv(sep="|").encode())}, {}),
    "gzip by another name": ({"t.dat": gzip.compress((csv() + TOTAL).encode())}, {}),
    "spaces after commas": ({"t.csv": csv(GAPPY, na_rep="?").replace(",", ", ")}, {}),
    "spaces": ({"t.txt": "# a b c d e\n" + csv(NUMBERS, sep=" ", header=False)}, {}),
    "aligned": ({"t.txt": csv(sep="\t").replace("\t", "   ")}, {"separator": "spaces"}),
    "from R": ({"t.csv": csv(index=True, index_label=False)}, {}),
    "old Mac lines": ({"t.csv": ("Secret\n\n" + csv()).replace("\n", "\r")}, {}),
    "quotes after a tab": ({"t.txt": csv(NUMBERS, sep=" ", header=False).replace("\n", '\t"a b"\n')}, {}),
    "inch marks": ({"t.csv": csv(BASE.assign(height="5'11in")).replace("11in", '11"')}, {}),
    "turned, decimal commas": (
        {"t.csv": COUNTS.set_axis(np.arange(60) / 2 + 400).to_csv(sep=";", decimal=",")},
        TURNED,
    ),
    "no header": ({"t.csv": csv(header=False)}, {}),
    "title, units, total": (
        {"t.csv": 'A "Secret\n\n' + inserted(csv(), 1, "mm,mm,g,g,s,\n") + TOTAL + "Source: Secret\n"},
        {},
    ),
    "skip": ({"t.csv": csv()}, {"skip": ["2", "9-14", "39-9999"]}),
    "joined end to end": ({"t.csv": csv(BASE[:20]) + csv(BASE[20:])}, {}),
    "short lines": ({"t.csv": csv(NUMBERS).replace(f",{NUMBERS.iloc[0, 4]}\n", "\n")}, {"short_lines": "pad"}),
    "blank rows": ({"t.csv": inserted(csv(GAPPY), 5, ",,,,,\n", "\n")}, {"missing": "mean"}),
    "a row of gaps": ({"t.csv": inserted(csv(NUMBERS), 5, "NA,NA,NA,NA,NA\n")}, {"missing": "mean"}),
    "thousands": ({"t.csv": dressed(lambda x: f"{x * 100:,.1f}", lambda x: f"{x * 1e5:,.0f}".replace(",", "'"))}, {}),
    "European thousands": (
        {"t.csv": dressed(european, lambda x: f"{european(x)} €".replace(".", "\xa0"), sep=";", decimal=",")},
        {},
    ),
    "both marks": ({"t.csv": dressed(lambda x: f"{x:.2f}".replace(".", ",."[int(x) % 2]), sep=";")}, {}),
    "units": ({"t.csv": dressed("{} kg/m2".format, "{}%".format, lambda x: f"−${x:.2f}", "{} ± 0.5".format)}, {}),
    "accounts": (
        {"t.csv": dressed(lambda x: "$ -" if int(x) % 7 == 0 else f"${x:.2f}" if int(x) % 2 else f"(${x:.2f})")},
        {},
    ),
    "suffixes": ({"t.csv": dressed(lambda x: f"${x:.1f}{'KM'[int(x) % 2]}")}, {}),
    "suffixes dropped": ({"t.csv": dressed(lambda x: f"{x:.1f}{'K' * (int(x) % 2)}")}, {"suffixes": "drop"}),
    "Fortran": ({"t.csv": dressed(lambda x: f"{x:.4E}".replace("E", "D"))}, {}),
    "censored": ({"t.csv": dressed(lambda x: "<30.5" if int(x) % 9 == 0 else x)}, {"censored": "half"}),
    "limit as a gap": ({"t.csv": dressed(lambda x: "<1" if int(x) % 9 == 0 else f"{x} g")}, {"na": ["<1"]}),
    "na code": ({"t.csv": csv(GAPPY, na_rep="-999")}, {"na": ["-999"]}),
    "na word": ({"t.csv": csv(GAPPY, na_rep="n.d.")}, {"na": ["n.d."], "missing": "zero"}),
    "real code": ({"t.csv": csv(GAPPY, na_rep="-999")}, {"real": ["-999"]}),
    "formula errors": ({"t.csv": dressed(lambda x: "#DIV/0!" if int(x) % 9 == 0 else f"{x}%")}, {}),
    "infinity": ({"t.csv": csv(GAPPY, na_rep="inf")}, {}),
    "answers": ({"t.csv": qualtrics()}, {"header": 1, "skip": ["2-12"]}),
    "numbered answers": ({"t.csv": csv(RATINGS.map(["1 - Never", "2", "3", "4", "5 - Always"].__getitem__))}, {}),
    "oblimin": ({"t.csv": csv(RATINGS)}, {"rotation": "oblimin", "components": 3}),
    **{
        f"{method} of equal variances": ({"t.csv": csv(NUMBERS.iloc[:, pair])}, {"rotation": method, "components": 2})
        for method, pair in (("varimax", [0, 1]), ("oblimin", [2, 4]))
    },
    "one rotated": ({"t.csv": csv(RATINGS)}, {"rotation": "varimax", "components": 1}),
    "mean": ({"t.csv": csv(GAPPY)}, {"missing": "mean", "transform": "log", "supplementary_rows": ["2", "30-33"]}),
    "pca": ({"t.csv": csv(GAPPY)}, {"missing": "pca", "supplementary_rows": ["2", "30-33"], "scaling": "pareto"}),
    "drop-features": (
        {"t.csv": csv(BASE.mask(GAPPY.isna() & (BASE.columns == "trait 2")))},
        {"missing": "drop-features"},
    ),
    "supplementary": ({"t.csv": csv(GAPPY)}, {"supplementary_rows": ["2", "30-33"], "supplementary": ["trait 1"]}),
    **{name: ({"t.csv": csv(GAPPY)}, {"transform": name, "missing": "mean"}) for name in ("log1p", "clr", "hellinger")},
    "snv, top": ({"t.csv": csv(GAPPY)}, {"transform": "snv", "top": 4}),
    "constant pixels": ({"t.csv": csv(NUMBERS.assign(edge=0.1))}, {"image": [2, 3]}),
    "many features": ({"t.csv": csv(random_frame(20, 45))}, {}),
    "small group": ({"t.csv": csv(RARE)}, {"no_rows": True}),
    "small group in a sheet": (
        {"t.csv": csv(RARE.drop(columns="kind")), "sheet.csv": csv(RARE[["id", "kind"]][::-1])},
        {"no_rows": True, "sample_sheet": "sheet.csv", "label": "kind"},
    ),
    "small group, turned": (
        {"t.csv": RARE.set_index("id").drop(columns="kind").T.to_csv(), "sheet.csv": csv(RARE[["id", "kind"]][::-1])},
        TURNED | {"no_rows": True, "sample_sheet": "sheet.csv", "label": "kind"},
    ),
    "blanked pixel": ({"t.csv": csv(NUMBERS.assign(edge=[7] + [0] * 39))}, {"image": [2, 3], "no_rows": True}),
    "a feature on few rows": (
        {"t.csv": csv(NUMBERS.assign(Secret=[1e9] + [1] * 39))},
        {"transform": "clr", "no_rows": True, "label": "none"},
    ),
    "files": ({f"t{at}.csv": csv(BASE[at::11]) for at in range(11)}, {"source": "t*.csv", "supplementary_rows": ["9"]}),
    "a pattern of one file": ({"Secret.csv": csv()}, {"source": "*.csv"}),
    "an empty file": ({"t1.csv": csv(), "t2.csv": csv(BASE[:0])}, {"source": "t?.csv"}),
    "unlike files": (
        {"a/t.csv": csv(BASE[:20]), "b/t.csv": csv(BASE.iloc[20:, ::-1], sep=";", decimal=",")},
        {"source": "*/t.csv"},
    ),
    "xlsx": ({"t.xlsx": workbook(GAPPY)}, {}),
    "xlsx, off the corner": ({"t.xlsx": workbook(top=3, left=2, title="Secret", before=["Notes"])}, {}),
    "xlsx, hidden rows": ({"t.xlsx": workbook(hidden=[2, 9], before=["a"])}, {"hidden": "skip", "sheet": "Private"}),
    "xlsx, words and a blank": (
        {"t.xlsx": workbook(GAPPY.astype(object).fillna("n/a").reindex([*range(9), -1, *range(9, 40)]))},
        {"missing": "mean"},
    ),
    "xlsx, wavelengths": ({"t.xlsx": workbook(NUMBERS.set_axis([400.5, 410, 420, 430, 440], axis=1))}, {"header": 1}),
    "ods": ({"t.ods": workbook(GAPPY)}, {}),
    "ods, off the corner": ({"t.ods": padded_ods}, {"skip": ["7"]}),
    "parquet": ({"t.parquet": GAPPY.to_parquet}, {"skip": ["5"]}),
    "parquet with an index": (
        {"t.parquet": BASE.set_axis([f"r{row}" for row in range(40)]).add_prefix(" ").to_parquet},
        {},
    ),
    "spss": ({"t.sav": spss}, {}),
    "stata": ({"t.dta": statistical(pyreadstat.write_dta)}, {}),
    "sas": ({"t.xpt": statistical(pyreadstat.write_xport)}, {}),
    "counts": ({"t.csv": COUNTS.to_csv()}, TURNED | {"transform": "counts", "top": 35, "ignore": ["S3", "ENSG0002"]}),
    "counts, set aside": ({"t.csv": COUNTS.to_csv()}, TURNED | {"transform": "counts", "supplementary_rows": ["1"]}),
    "sparse counts": (
        {"t.csv": csv(COUNTS.T.mask(np.tile(np.eye(12, dtype=bool), 5), 0))},
        {"transform": "counts", "samples_in": "rows", "label": "none"},
    ),
    "turned, with groups": ({"t.csv": BASE.set_axis([f"S{row}" for row in range(40)]).T.to_csv()}, TURNED),
    "turned, repeated names": (
        {"t.csv": COUNTS.set_axis(["NA", "", "7", *"abc" * 19]).to_csv()},
        TURNED | {"transform": "log1p"},
    ),
    "turned, wavelengths": ({"t.xlsx": COUNTS.set_axis(np.arange(60) / 10 + 400).rename_axis("nm").to_excel}, TURNED),
    "HTSeq": (
        {f"{name}.txt": COUNTS[name].to_csv(sep="\t", header=False) + "__no_feature\t9000\n" for name in COUNTS},
        TURNED | {"source": "S*.txt", "transform": "counts", "top": 20},
    ),
    "features in two files": (
        {"t1.csv": COUNTS[:9].to_csv(), "t2.csv": COUNTS[9:].to_csv()},
        TURNED | {"source": "t?.csv"},
    ),
    "pivot": ({"t.csv": csv(LONG.drop([3, 77]).replace("trait 2", "NA"))}, PIVOT | {"ignore": ["s7"]}),
    "pivot, top": (
        {"t1.csv": csv(LONG[:90]), "t2.csv": csv(LONG[91:])},
        PIVOT | {"source": "t?.csv", "top": 3, "missing": "zero"},
    ),
    "pivot, small group": (
        {"t.csv": csv(RARE.melt(["id", "kind"]))},
        {"pivot": ["id", "variable", "value"], "no_rows": True},
    ),
    "covariances": ({"t.csv": NUMBERS.cov().to_csv()}, {"ignore": ["trait 2"], "scaling": "pareto"}),
    "correlations": ({"t.xlsx": R.to_excel}, {"rotation": "varimax"}),
    "bare matrix": ({"t.txt": csv(NUMBERS.cov(), header=False, sep=" ")}, {"scaling": "center"}),
    "paper's triangle": (
        {
            "t.csv": "Table 1\n"
            + triangle(R, LOWER, lambda r: "—" if r == 1 else f"{r:.2f}*".replace("0.", ".").replace("-", "−"))
        },
        {"ignore": ["trait 1"]},
    ),
    "upper triangle": ({"t.csv": triangle(NUMBERS.cov(), LOWER.T)}, {}),
    "rounded past zero": ({"t.csv": NUMBERS[:4].corr().round(2).to_csv()}, {}),
}


def offer_of(folder, files, flags):
    for name, content in files.items():
        (path := folder / name).parent.mkdir(exist_ok=True)
        if callable(content):
            content(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
    flags = {key: str(folder / value) if key == "sample_sheet" else value for key, value in flags.items()}
    return Offer(analysis_of(folder / flags.pop("source", next(iter(files))), **flags), folder)


@pytest.fixture(scope="module")
def offer(tmp_path_factory):
    made = {}

    def of(case):
        if case not in made:
            made[case] = offer_of(tmp_path_factory.mktemp("Secret"), *CASES[case])
        return made[case]

    return of


@pytest.fixture(scope="module")
def found_by_r(offer):
    if not RSCRIPT:
        pytest.skip("R is not installed")
    return in_r({offer(case).folder: offer(case).code("r") for case in CASES})


@pytest.fixture(scope="module")
def r_packages():
    return subprocess.check_output([RSCRIPT, "-e", "cat(.packages(TRUE))"], text=True).split()


@pytest.mark.parametrize("case", CASES)
def test_python_gives_the_pages_numbers(offer, case):
    offer(case).assert_agrees(offer(case).in_python())


@pytest.mark.parametrize("case", CASES)
def test_r_gives_the_pages_numbers(offer, found_by_r, r_packages, case):
    if lacking := {*re.findall(r"(\w+)::", offer(case).code("r"))} - {*r_packages}:
        pytest.skip(f"R lacks {lacking}")
    found = found_by_r[offer(case).folder]
    assert not isinstance(found, str), found
    offer(case).assert_agrees(found)


@pytest.mark.parametrize("case", CASES)
def test_the_code_names_no_folder_and_nothing_that_was_left_out(offer, case):
    pack = to_json(recipe_pack(offer(case).analysis))
    assert "secret" not in pack.lower()
    assert ("Private" in pack) == any("Private" in str(note) for note in offer(case).analysis.dataset.notes)
    assert not re.search(r'"(S\d+|s7|ResponseId|Comment)\\"', pack)
    if case in ("counts", "HTSeq"):
        assert {*re.findall(r"ENSG\d+", pack)} <= {*offer(case).analysis.dataset.left_out}


def test_without_rows_there_is_no_code_with_data(offer):
    assert recipe_pack(offer("small group").analysis).python.with_data is None


def test_a_clean_table_gets_short_code(offer):
    for language in ("python", "r"):
        code = offer("clean").code(language).replace(",\n", ", ")
        assert len([line for line in code.splitlines() if line[:1] not in "# "]) <= 18


def run_both(offers, with_data=False):
    """What each language found for each offer, or its error."""
    for each in offers:
        try:
            yield each, each.in_python(with_data)
        except ValueError as error:
            yield each, str(error)
    if RSCRIPT:
        found = in_r({each.folder: each.code("r", with_data) for each in offers})
        yield from ((each, found[each.folder]) for each in offers)


def test_the_readers_selection(tmp_path_factory):
    offers = []
    for case in ("clean", "odd names", "pca", "snv, top", "covariances", "constant pixels"):
        for scaling in ("standard", "center"):
            made = offer_of(tmp_path_factory.mktemp("case"), *CASES[case])
            offers.append(
                Offer(made.analysis, made.folder, min(2, len(made.analysis.family.masks) - 1), scaling, (0, 2))
            )
    for each, found in run_both(offers):
        assert not isinstance(found, str), found
        each.assert_agrees(found)


def test_code_with_data_needs_no_file(tmp_path_factory):
    cases = ("odd names", "pca", "answers", "paper's triangle")
    offers = [
        Offer(offer_of(tmp_path_factory.mktemp("case"), *CASES[case]).analysis, tmp_path_factory.mktemp("empty"))
        for case in cases
    ]
    for each, found in run_both(offers, with_data=True):
        each.assert_agrees(found)


def test_another_file_stops_the_code(tmp_path_factory):
    wide, flipped = random_frame(20, 45), np.outer(*[[1, -1, 1, 1, 1]] * 2)
    changes = [
        ("clean", csv(BASE[1:]), "rows or their means"),
        ("clean", dressed(lambda x: x + 0.1 * (x == BASE.iloc[7, 0])), "rows or their means"),
        ("clean", dressed(lambda x: -x), "rows or their means"),
        ("clean", csv(BASE.assign(**{"trait 1": BASE["trait 1"].to_numpy()[::-1]})), "eigenvalues"),
        ("no header", csv(BASE.iloc[:, [1, 0, 2, 3, 4, 5]], header=False), "rows or their means"),
        ("many features", csv(wide.rename(columns={"trait 44": "trait 45", "trait 45": "trait 44"})), "rows or their"),
        ("covariances", (NUMBERS.cov() * flipped[::-1, ::-1]).to_csv(), "matrix is not"),
    ]
    offers = [offer_of(tmp_path_factory.mktemp("case"), *CASES[case]) for case, _, _ in changes]
    for each, (_, text, _) in zip(offers, changes, strict=True):
        (each.folder / "t.csv").write_text(text)
    for each, found in run_both(offers):
        assert changes[offers.index(each)][2] in found


def test_what_cannot_be_exact_stops_and_says_why(tmp_path_factory):
    packed = "".join(" ".join(map(str, R.iloc[row, row:])) + "\n" for row in range(5))
    joined = {"t.csv": csv(RARE.iloc[:, [6, 0, 1]]), "sheet.csv": csv(RARE.iloc[:, [6, 2]])}
    refusals = [
        ({"t.txt": packed}, {}, "do not line up in columns, so this code cannot read them. “Code and data”"),
        (joined, {"sample_sheet": "sheet.csv", "features": ["trait 1", "trait 2", "trait 3"]}, "from the sample sheet"),
        (
            {"t1.csv": COUNTS[:9].to_csv(), "t2.csv": COUNTS.iloc[9:, 1:].to_csv()},
            TURNED | {"source": "t?.csv"},
            "share some",
        ),
    ]
    offers = [offer_of(tmp_path_factory.mktemp("case"), files, flags) for files, flags, _ in refusals]
    for each, found in run_both(offers):
        assert refusals[offers.index(each)][2] in found


@pytest.mark.parametrize(
    ("original", "flags"),
    [
        (GAPPY.set_axis(range(100, 140)), {"skip": ["3"]}),
        (GAPPY.set_axis([f"r{row}" for row in range(40)]).set_axis([1, 2, 3, 4, 5, "kind"], axis=1), {}),
        (NUMBERS.to_numpy(), {}),
        (pl.from_pandas(GAPPY), {"missing": "mean"}),
        (RATINGS.map(ANSWERS.__getitem__).astype("category"), {}),
        (COUNTS, TURNED | {"transform": "counts"}),
        (LONG.set_index(["sample", "analyte"]), PIVOT),
        (R, {}),
    ],
)
def test_a_frame_is_taken_from_the_session(tmp_path, original, flags):
    offer = Offer(analysis_of(original, **flags), tmp_path)
    offer.assert_agrees(offer.in_python(original=original))
    with pytest.raises(ValueError, match="a variable named original"):
        offer.in_python()


@pytest.mark.skipif(not RSCRIPT, reason="R is not installed")
def test_a_frame_in_r(tmp_path):
    offer = Offer(analysis_of(GAPPY.set_axis([f"r{row}" for row in range(40)])), tmp_path)
    GAPPY.to_csv(tmp_path / "t.csv")
    code = 'original <- read.csv("t.csv", row.names = 1, check.names = FALSE)\n' + offer.code("r")
    offer.assert_agrees(in_r({tmp_path: code})[tmp_path])
