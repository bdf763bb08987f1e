"""The report: its order, its numbers against scikit-learn and psych, its length in print, and its tables in Word."""

import re
import shutil
import subprocess
import zipfile
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.decomposition import PCA

from site_builder import explain
from site_builder.pca import orient
from tests.making import outside_frame, random_frame, write_lesson, write_table
from tests.shared import reference, shared

FRAME = outside_frame(50, 6).assign(name=[f"<i>plot</i> {row + 1}" for row in range(50)])
FRAME.loc[:6, "trait 6"] = np.nan
FRAME.loc[20, "trait 2"] += 40
FLAGS = ["--label", "kind", "--row-names", "name", "--supplementary", "dose", "site", "noise", "--format", "report"]


@pytest.fixture(scope="module")
def report(built, tmp_path_factory):
    table = write_table(tmp_path_factory.mktemp("table") / "plots.csv", FRAME)
    return built(table, *FLAGS, "--compare", "kind 1", "kind 2", name="report.html")


def soup_of(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def table_in(soup, section):
    header, *lines = (
        [cell.text.replace("−", "-") for cell in line.select("th, td")] for line in soup.select(f"#{section} tr")
    )
    return pd.read_csv(StringIO(pd.DataFrame(lines, columns=header).to_csv(index=False)), index_col=0)


def pages_of(visit, path):
    return len(re.findall(rb"/Type\s*/Page\b", visit(path, ready=False).pdf(format="A4")))


def test_it_has_a_results_sections_order_and_no_script(report):
    soup = soup_of(report)
    order = ["start", "variance", "loadings", "links", "outliers", "findings", "checks", "methods"]
    assert [section["id"] for section in soup.select("section")] == order
    assert not soup.select("script, button, input, select")
    assert [caption.text for caption in soup.select("p.caption > b")] == [f"Table {number}." for number in range(1, 6)]
    assert sum(text.text.startswith("<i>plot</i>") for text in soup.select("#start svg text")) > 20


def test_its_tables_and_methods_hold_the_right_numbers(report):
    soup, numbers = soup_of(report), FRAME.filter(like="trait").dropna()
    fit = PCA().fit(numbers / numbers.std())
    np.testing.assert_allclose(table_in(soup, "variance")["Eigenvalue"], fit.explained_variance_[:5], rtol=0.005)
    loadings = table_in(soup, "loadings").loc[numbers.columns]
    kept = loadings.shape[1] - 1
    expected = orient(fit.components_)[:kept].T * np.sqrt(fit.explained_variance_[:kept])
    np.testing.assert_allclose(loadings, np.column_stack([expected, (expected**2).sum(axis=1)]), atol=0.0051)
    assert table_in(soup, "outliers")["Oddest feature"]["<i>plot</i> 21"] == "trait 2"
    methods = soup.select_one("#methods p").text
    assert "run on 6 features in 43 rows. Missing values excluded 7 further rows." in methods
    assert f"kept {kept} components, with {fit.explained_variance_ratio_[:kept].sum():.1%} of the variance" in methods


def test_it_prints_on_two_to_four_pages_however_wide_the_table(report, built, visit, tmp_path):
    wide = write_table(tmp_path / "wide.csv", random_frame(60, 900))
    wide = built(wide, "--format", "report", "--compare", "kind 1", "kind 2", name="report.html")
    assert [2 <= pages_of(visit, path) <= 4 for path in (report, wide)] == [True, True]
    assert "Listed: the leading features, 24 of 900." in soup_of(wide).text


@pytest.mark.skipif(not shutil.which("pandoc"), reason="no pandoc")
def test_its_tables_become_words_tables(report, tmp_path):
    subprocess.run(["pandoc", report, "-o", tmp_path / "report.docx"], check=True, capture_output=True)
    assert zipfile.ZipFile(tmp_path / "report.docx").read("word/document.xml").count(b"<w:tbl>") == 5


@pytest.mark.parametrize(
    ("frame", "options", "said"),
    [
        (random_frame(80), {"no_rows": True}, "5 features in 80 rows"),
        (random_frame(groups=0).corr(), {"rotation": "oblimin", "components": 2}, "Correlation with RC1"),
        (random_frame(features=1), {}, "kept 1 component, with 100%"),
        (random_frame(30, 60), {"transform": "snv", "top": 20}, "largest variance among 60"),
    ],
    ids=["no rows", "a matrix", "one feature", "transformed"],
)
def test_other_kinds_of_table(tmp_path, frame, options, said):
    explain(frame, **options).save(tmp_path / "report.html", format="report")
    assert said in " ".join(soup_of(tmp_path / "report.html").text.split())


def test_a_lesson_gives_its_tables_report_and_not_its_slides(built, tmp_path):
    folder = write_lesson(tmp_path / "lesson", "## Mine\n{{ no_such_value }}", 'title = "Plots"\nformat = "report"')
    soup = soup_of(built(folder, name="out.html"))
    assert (soup.h1.text, soup.h2.text) == ("Plots", "Findings")


def test_bfi_shows_the_five_traits_as_psych_has_them(built, visit):
    path = built(shared("tables/bfi.csv"), "--ignore", "age", "education", "--format", "report", name="report.html")
    expected, loadings = reference("bfi.json"), table_in(soup_of(path), "loadings")[:25].astype(float)
    np.testing.assert_allclose(loadings.loc[expected["features"]].T[:5], expected["varimax"]["loadings"], atol=0.0051)
    assert "".join(name[0] for name in loadings.index) == "NNNNNEEEEECCCCCAAAAAOOOOO"
    assert pages_of(visit, path) == 3
