"""Transforms, --top and filled gaps, against plain formulas and the results of DESeq2 and missMDA."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from site_builder.errors import InputError
from site_builder.pca import transforms
from site_builder.pca.imputation import fit_imputer
from site_builder.tables import ReadOptions, limits, load, load_with_schema, scanning
from site_builder.tables.sources import text
from tests.shared import reference, shared
from tests.tables.saving import NAMES, VALUES, assert_summarizes, measured, read, save


def by_deseq(counts):
    usable = counts[:, (counts > 0).all(axis=0)]
    factors = np.exp(np.median(np.log(usable / stats.gmean(usable)), axis=1, keepdims=True))
    return np.log2(counts / factors + 10)


FORMULAS = {
    "log": np.log,
    "log1p": lambda x: np.log(x + 1),
    "counts": by_deseq,
    "clr": lambda x: np.log(x / stats.gmean(x, axis=1, keepdims=True)),
    "hellinger": lambda x: np.sqrt(x / x.sum(axis=1, keepdims=True)),
    "snv": lambda x: stats.zscore(x, axis=1, ddof=1),
}


def counts(rows=30, features=12, seed=0):
    random = np.random.default_rng(seed)
    depths = random.uniform(0.5, 2, (rows, 1))
    values = 1 + random.poisson(depths * random.gamma(np.arange(1, features + 1), 40, (rows, features)))
    return pd.DataFrame(values, columns=[f"g{number}" for number in range(features)])


def gappy(rows, features, seed=0):
    random = np.random.default_rng(seed)
    values = random.normal(size=(rows, 2)) @ random.normal(size=(2, features)) + random.normal(0, 0.5, (rows, features))
    values = (values * np.arange(1, features + 1) + 10).round(2)
    return values, np.where(random.random(values.shape) < 0.06, np.nan, values)


def said(dataset):
    return " ".join(note.english for note in dataset.preparation if note in dataset.notes)


@pytest.mark.parametrize("name", FORMULAS)
@pytest.mark.parametrize("top", [None, 5])
def test_each_transform_on_a_table_of_many_blocks(tmp_path, monkeypatch, name, top):
    monkeypatch.setattr(text, "BLOCK_BYTES", 1)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 30)
    frame = counts(2000)
    frame.to_csv(tmp_path / "counts.csv", index=False)
    dataset, expected = (
        load(tmp_path / "counts.csv", ReadOptions(transform=name, top=top)),
        FORMULAS[name](frame.values),
    )
    kept = np.sort(np.argsort(-expected.var(axis=0))[:top])
    assert (dataset.transform, dataset.features, dataset.left_out) == (name, tuple(frame.columns[kept]), {})
    np.testing.assert_allclose(dataset.drawn.values, expected[:, kept], atol=1e-12)
    np.testing.assert_array_equal(dataset.drawn.totals, frame.sum(axis=1))
    assert_summarizes(dataset.summary, expected[:, kept])
    assert ("Kept the 5 features of 12" in said(dataset)) == bool(top)


def test_size_factors_are_deseq2s():
    table = np.array(
        [[10, 20, 0, 400, 55, 7], [25, 38, 3, 900, 90, 0], [4, 15, 1, 150, 31, 2], [13, 19, 8, 380, 200, 9]]
    )
    schema = load_with_schema(table, ReadOptions(transform="counts", label="none"))[2]
    # From DESeq2::estimateSizeFactorsForMatrix.
    np.testing.assert_allclose(schema.size_factors, [0.9317829777, 2.0307739185, 0.4062839778, 1.1056009059])


def test_sparse_counts_are_scaled_by_their_totals():
    values = counts(30, 40).to_numpy() * (np.arange(30)[:, None] != np.arange(40) % 30)
    values[:, 0] += 1
    dataset, _, schema = load_with_schema(values, ReadOptions(transform="counts"))
    np.testing.assert_allclose(schema.size_factors, values.sum(axis=1) / stats.gmean(values.sum(axis=1)))
    assert "a sample’s total" in said(dataset)


def test_the_airway_counts_as_deseq2_has_them():
    expected, sheet = reference("airway.json"), shared("tables/airway_samples.csv")
    options = ReadOptions(samples_in="columns", sample_sheet=sheet, transform="counts", supplementary=("celltype",))
    dataset, _, schema = load_with_schema(shared("tables/airway_counts.csv.gz"), options)
    assert (list(dataset.features), dataset.label, dataset.checks) == (expected["features"], "dex", ())
    np.testing.assert_allclose(schema.size_factors, expected["size_factors"], rtol=1e-8)
    weights, mean = np.array(expected["eigenvectors"]).T, dataset.summary.mean
    np.testing.assert_allclose(
        np.linalg.svd(dataset.summary.factor)[1][:5] ** 2 / 7, expected["eigenvalues"], rtol=1e-8
    )
    np.testing.assert_allclose((dataset.drawn.values[:3] - mean) @ weights, expected["first_scores"], atol=1e-6)
    lines, centers = dataset.supplementary[0], expected["supplementary"]["celltype"]["centers"]
    np.testing.assert_allclose((lines.means - mean) @ weights, [centers[line] for line in lines.groups], atol=1e-6)


@pytest.mark.parametrize("name", FORMULAS)
def test_other_rows_get_the_analyzed_rows_transform_and_take_no_part_in_it(name):
    frame, options = counts(), {"transform": name, "top": 6}
    odd = (frame[:2] * np.arange(1, 13) ** 2).assign(g3=1)
    plain = load(frame, ReadOptions(**options))
    both = load(pd.concat([frame, odd]), ReadOptions(**options, supplementary_rows=("31-32",), project=frame[3:4] * 1))
    assert both.features == plain.features
    np.testing.assert_allclose(both.drawn.values, plain.drawn.values, atol=1e-12)
    np.testing.assert_allclose(both.supplementary_rows.values[2], plain.drawn.values[3])


def test_a_deeper_copy_of_a_sample_lands_on_it_even_with_a_zero():
    frame = counts(30, 101)
    dataset = load(frame, ReadOptions(transform="counts", project=(frame[:1] * 7).assign(g100=0)))
    np.testing.assert_allclose(dataset.supplementary_rows.values[0, :100], dataset.drawn.values[0, :100], atol=0.02)


@pytest.mark.parametrize(
    ("name", "cell", "message"),
    [
        ("log", 0, r"cannot take 0, which has no logarithm\. --transform log1p takes zeros.*--na 0"),
        ("clr", 0, "cannot take 0.*--transform hellinger"),
        ("log1p", -2.5, r"cannot take -2\.5, which is below zero.*--transform snv"),
        ("hellinger", -1, "cannot take -1"),
        ("counts", 2.5, "no count.*--transform log1p.*--estimated-counts"),
    ],
)
def test_a_value_that_a_transform_cannot_take(tmp_path, name, cell, message):
    frame = counts().astype(float)
    frame.loc[4, "g2"] = cell
    frame.to_csv(tmp_path / "a.csv", index=False)
    frame.set_axis([f"S{row}" for row in range(30)]).T.to_csv(tmp_path / "turned.csv")
    frame.assign(id=range(101, 131)).melt("id").to_csv(tmp_path / "long.csv", index=False)
    for source, options, place in [
        (tmp_path / "a.csv", {}, r'a.csv, line 6 \(data row 5\), column "g2"'),
        (counts(), {"project": tmp_path / "a.csv"}, r'a.csv, line 6 \(data row 5\), column "g2"'),
        (tmp_path / "turned.csv", {"samples_in": "columns"}, 'line 4 .*"g2" in column "S4"'),
        (tmp_path / "long.csv", {"pivot": ("id", "variable", "value")}, 'line 66 .*"g2" of "105"'),
    ]:
        with pytest.raises(InputError, match=f"{place}: --transform {name} .*{message}"):
            load(source, ReadOptions(transform=name, **options))


def test_estimated_counts_and_a_count_of_999():
    frame = counts().assign(rare=[999] + [0, 1, 2, 3, 5] * 5 + [99] * 4)
    for table, more in ((frame, {}), (frame / 3, {"estimated_counts": True})):
        np.testing.assert_allclose(
            load(table, ReadOptions(transform="counts", **more)).drawn.values, by_deseq(table.values)
        )


@pytest.mark.parametrize(("name", "value"), [("counts", 0), ("hellinger", 0), ("snv", 5)])
def test_a_row_that_a_transform_cannot_take(name, value):
    frame = counts().set_axis([f"S{row}" for row in range(30)])
    frame.iloc[6] = value
    with pytest.raises(InputError, match=r"row 7: .*--skip 7"):
        load(frame, ReadOptions(transform=name))
    with pytest.raises(InputError, match=r'sample "S6": .*--ignore S6'):
        load(frame.T, ReadOptions(transform=name, samples_in="columns"))
    assert load(frame.T, ReadOptions(transform=name, samples_in="columns", ignore=("S6",))).rows == 29


def test_a_feature_that_is_hidden_or_flat_still_counts_in_its_rows_total():
    frame = counts().assign(rare=[900] + [0] * 29, spike=50)
    dataset = load(frame, ReadOptions(transform="hellinger", no_rows=True, features=tuple(frame)))
    assert [*dataset.left_out] == ["rare"]
    assert_summarizes(dataset.summary, np.delete(FORMULAS["hellinger"](frame.values), 12, axis=1))


@pytest.mark.parametrize("name", ["log", "clr", "counts"])
def test_gaps_are_dropped_before_a_transform_and_filled_after_it(name):
    frame = counts().astype(float)
    frame.iloc[3, 2] = np.nan
    np.testing.assert_allclose(
        load(frame, ReadOptions(transform=name)).drawn.values, FORMULAS[name](frame.dropna().values)
    )
    drawn = load(frame, ReadOptions(transform=name, missing="mean")).drawn
    assert np.argwhere(drawn.filled).tolist() == [[3, 2]]
    assert drawn.values[3, 2] == pytest.approx(np.delete(drawn.values[:, 2], 3).mean())
    without = load(frame, ReadOptions(transform=name, missing="drop-features"))
    np.testing.assert_allclose(without.drawn.values, FORMULAS[name](frame.dropna(axis=1).values))


def test_a_gap_can_mean_none(tmp_path):
    dataset = read(tmp_path, "a,b,c\n1,,3\n,2,2\n4,4,1\n2,0,0\n", missing="zero", transform="hellinger")
    np.testing.assert_allclose(dataset.drawn.values[:2] ** 2, [[0.25, 0, 0.75], [0, 0.5, 0.5]])


@pytest.mark.parametrize(("shape", "filled"), [((20, 5), [11.45761, 6.19409]), ((8, 14), [9.69056, 11.01917, 0.37667])])
def test_gaps_are_filled_as_missmda_fills_them(shape, filled):
    """The values are those of `imputePCA(x, ncp = 2, threshold = 1e-15)`, in missMDA 1.20."""
    values = gappy(*shape)[1]
    drawn = load(values, ReadOptions(missing="pca")).drawn
    np.testing.assert_array_equal(drawn.filled, np.isnan(values))
    np.testing.assert_allclose(drawn.values[drawn.filled], filled, atol=1e-5)
    np.testing.assert_array_equal(drawn.values[~drawn.filled], values[~drawn.filled])


@pytest.mark.parametrize(("rows", "features", "kept"), [(200, 30, 3), (25, 90, 4)])
def test_the_quick_iteration_ends_where_whole_svds_do(rows, features, kept):
    values = gappy(rows, features)[1]
    table = np.where(np.isnan(values), np.nanmean(values, axis=0), values)
    for _ in range(150):
        left, singular, right = np.linalg.svd(stats.zscore(table), full_matrices=False)
        squares = singular**2
        noise = rows * features / min(features, rows - 1) * squares[kept:].sum() / (rows - 1 - kept) / (features - kept)
        shrunken = (squares - min(noise, squares[kept]))[:kept] / singular[:kept]
        table = np.where(
            np.isnan(values), left[:, :kept] * shrunken @ right[:kept] * table.std(0) + table.mean(0), values
        )
    np.testing.assert_allclose(fit_imputer(values, kept).filled(values), table, atol=1e-3)


def test_a_pca_keeps_the_correlations_that_the_mean_weakens():
    whole, values = gappy(300, 20)
    with pytest.raises(InputError, match=r"too many to drop.*--missing pca"):
        load(values, ReadOptions())
    by_mean, by_pca = (load(values, ReadOptions(missing=how)) for how in ("mean", "pca"))
    first = [np.linalg.eigvalsh(np.corrcoef(one.T))[-1] for one in (whole, by_mean.drawn.values, by_pca.drawn.values)]
    assert first[1] < 0.96 * first[0]
    assert first[2] == pytest.approx(first[0], rel=0.02)
    assert f"Filled {np.isnan(values).sum()} gaps from their rows’ other features" in said(by_pca)


def test_another_rows_gap_is_filled_where_the_analyzed_rows_have_none():
    whole = gappy(300, 20)[0]
    other = np.where(np.arange(20) < 3, np.nan, whole[:40])
    rows = load(whole[40:], ReadOptions(missing="pca", project=other)).supplementary_rows
    assert np.abs(rows.values - whole[:40])[rows.filled].mean() < 0.8 * np.abs(whole[:40, :3] - 10).mean()


@pytest.mark.parametrize("features", [1, 2, 3])
def test_filling_small_and_exact_tables(features):
    values = np.outer(np.arange(1.0, 9) ** 1.5, [1.5, 2.5, -4])[:, :features]
    gaps = values.copy()
    gaps[3, 0], gaps[5] = np.nan, np.nan
    dataset = load(gaps, ReadOptions(missing="pca"))
    assert dataset.drawn.values[3, 0] == pytest.approx(values[3, 0] if features > 1 else np.nanmean(gaps), rel=0.05)
    assert "empty_rows" in [check.code for check in dataset.checks]


def test_an_option_that_needs_the_whole_table_says_when_it_is_too_large(monkeypatch):
    monkeypatch.setattr(limits, "WHOLE_CELLS", 200)
    monkeypatch.setattr(limits, "IMPUTED_CELLS", 200)
    frame = counts().astype(float)
    frame.iloc[0, 0] = np.nan
    for options in ({"transform": "counts"}, {"top": 3}, {"missing": "pca"}, {"samples_in": "columns"}):
        with pytest.raises(InputError, match=f"--{next(iter(options)).replace('_', '-')}.* needs the whole table"):
            load(frame, ReadOptions(**options))
    assert load(frame, ReadOptions(transform="clr", missing="mean")).rows == 30


def test_zeros_among_log_intensities_raise_a_check_and_true_zeros_do_not():
    random = np.random.default_rng(0)
    logs, lost = random.normal(25, 2, (20, 50)), random.random((20, 50)) < 0.1

    def codes(values, **options):
        return [check.code for check in load(values, ReadOptions(**options)).checks]

    assert codes(np.where(lost, 0, logs)) == codes(np.where(lost, 0, 2**logs), transform="log1p") == ["zeros"]
    assert codes(np.where(lost, 0, logs), na=("0",), missing="pca") == codes(logs) == []
    assert codes(np.where(lost, 0, random.gamma(2, 3, (20, 50)))) == []
    assert codes(random.negative_binomial(1, 0.01, (20, 50)) * ~lost, transform="log1p") == []


def test_options_that_cannot_apply(tmp_path):
    with pytest.raises(InputError, match="needs at least 3"):
        read(tmp_path, measured(), transform="snv", features=NAMES[:2])
    with pytest.raises(InputError, match=r"matrix.*--transform"):
        load(save(tmp_path, [NAMES, *np.corrcoef(VALUES.T).round(3)]), ReadOptions(transform="log"))


def test_a_transform_leaves_its_input_alone():
    values = counts().to_numpy(float)
    for name in FORMULAS:
        transforms.transformed(values, name)
    np.testing.assert_array_equal(values, counts())
