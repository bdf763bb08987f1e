import numpy as np
import pandas as pd
import pytest

from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load
from tests.tables.saving import read

NAMES = ("calm", "joy", "fear", "rage")
R = np.array([[1, 0.5, -0.3, -0.2], [0.5, 1, -0.25, -0.1], [-0.3, -0.25, 1, 0.45], [-0.2, -0.1, 0.45, 1]])
FRAME = pd.DataFrame(R, NAMES, NAMES)
LOWER, UPPER = np.tri(4, dtype=bool), np.tri(4, dtype=bool).T
APA = """Table 2. Correlations
Variable,M,SD,1,2,3,4
1. calm,3.1,0.8,—
2. joy,2.9,1.1,.50**,—
3. fear,1.7,0.6,−.30*,−.25*,—
4. rage,1.2,0.4,−.20,−.10,.45***,—
"Note. * p < .05, ** p < .01"
"""
SPSS = ",,calm,joy,fear,rage\n" + "".join(
    f"{name},Pearson Correlation,{','.join(map(str, row))}\n,Sig. (2-tailed),.1,.2,.3,.4\n,N,90,90,90,90\n"
    for name, row in zip(NAMES, R, strict=True)
)
PRINTED = {
    "full": FRAME.to_csv(),
    "no row names": FRAME.to_csv(index=False),
    "no header": FRAME.to_csv(header=False),
    "decimal commas": FRAME.to_csv(sep=";", decimal=","),
    "aligned": FRAME.to_string(),
    "lower": FRAME.where(LOWER).to_csv(),
    "upper": FRAME.where(UPPER).to_csv(),
    "lower without row names": FRAME.where(LOWER).to_csv(index=False),
    "aligned lower": FRAME.where(LOWER).to_string(na_rep=""),
    "aligned upper": FRAME.where(UPPER).to_string(na_rep=""),
    "lower without its diagonal": FRAME.where(~UPPER).to_csv(),
    "upper without its diagonal": FRAME.where(~LOWER).to_csv(),
    "without the empty row and column": FRAME.where(~UPPER).iloc[1:, :-1].to_csv(),
    "APA": APA,
    "APA without the last column": APA.replace(",3,4", ",3").replace("***,—", "***"),
    "reliabilities": APA.replace("—", "(.85)"),
    "SPSS": SPSS,
}


def covariance(dataset):
    return dataset.summary.factor.T @ dataset.summary.factor / (dataset.summary.rows - 1)


@pytest.mark.parametrize("way", PRINTED)
def test_a_matrix_as_papers_print_it(tmp_path, way):
    dataset = read(tmp_path, PRINTED[way])
    assert (dataset.features, dataset.rows, dataset.drawn) == (NAMES, None, None)
    assert "correlation matrix" in dataset.notes[0].english
    np.testing.assert_allclose(covariance(dataset), R, atol=1e-12)


def test_a_bare_triangle(tmp_path):
    dataset = read(tmp_path, "".join(" ".join(map(str, row[: n + 1])) + "\n" for n, row in enumerate(R)))
    assert dataset.features == ("#1", "#2", "#3", "#4")
    np.testing.assert_allclose(covariance(dataset), R, atol=1e-12)


@pytest.mark.parametrize("size", [2, 3, 40])
@pytest.mark.parametrize("form", ["array", "frame", "csv", "xlsx", "parquet"])
def test_a_covariance_matrix_from_any_source(tmp_path, size, form):
    expected = np.cov(np.random.default_rng(0).normal(size=(size, 30)) * np.arange(1, size + 1)[:, None])
    names = [f"v{n}" for n in range(size)]
    frame, path = pd.DataFrame(expected, names, names), tmp_path / f"matrix.{form}"
    if save := {"csv": frame.to_csv, "xlsx": frame.to_excel, "parquet": frame.to_parquet}.get(form):
        save(path)
    dataset = load({"array": expected, "frame": frame}.get(form, path), ReadOptions())
    assert "covariance matrix" in dataset.notes[0].english
    np.testing.assert_allclose(covariance(dataset), expected, atol=1e-9)


def test_features_pick_rows_and_columns(tmp_path):
    dataset = read(tmp_path, FRAME.to_csv(), ignore=("joy",))
    np.testing.assert_allclose(covariance(dataset), R[np.ix_([0, 2, 3], [0, 2, 3])], atol=1e-12)
    assert list(dataset.left_out) == ["joy"]


def test_a_singular_covariance_matrix_printed_to_four_digits(tmp_path):
    scales = 10.0 ** np.arange(-3, 4)
    exact = np.cov(np.random.default_rng(0).normal(size=(7, 4))) * np.outer(scales, scales)
    dataset = read(tmp_path, [[f"{value:.4g}" for value in row] for row in exact])
    np.testing.assert_allclose(dataset.summary.deviation**2, exact.diagonal(), rtol=1e-3)


def test_rounding_may_push_an_eigenvalue_below_zero(tmp_path):
    rounded = np.corrcoef(np.random.default_rng(0).normal(size=(8, 5))).round(2)
    assert np.linalg.eigvalsh(rounded)[0] < -0.001
    np.testing.assert_allclose(covariance(read(tmp_path, rounded.tolist())), rounded, atol=0.02)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b,c\n1,.9,-.9\n.9,1,.9\n-.9,.9,1\n", "impossible.*below zero"),
        ("a,b,c\n1,1.4,.2\n1.4,1,.1\n.2,.1,1\n", '"a" and "b" is 1.4.*impossible'),
        ("a,b,c\n1,.4,.2\n.4,-2,.1\n.2,.1,1\n", '"b" is -2'),
        (",a,b,c\na,1,.5,.2\nb,.5,1,.1\nc,.7,.1,1\n", 'not symmetric.*"a" with "c" is 0.2 above.*0.7'),
        (",a,b,c\na,0,5,7\nb,5,0,4\nc,7,4,0\n", "distances"),
        ("  a b c\nb 5\nc 7 4\nd 3 6 9\n", "distances"),
    ],
)
def test_an_impossible_matrix_is_explained(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"table\.csv.*{message}"):
        read(tmp_path, text)


@pytest.mark.parametrize("text", ["a,b,c\n1,5,2\n7,3,9\n4,8,6\n", ",x,y\np,9,2\nq,7,5\nr,3,1\ns,1,3\n"])
def test_other_small_tables_are_rows(tmp_path, text):
    assert read(tmp_path, text).rows == text.count("\n") - 1
