"""Every row's scores, from the command line and from Python."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from site_builder import explain
from site_builder.cli import main
from site_builder.errors import InputError
from tests.making import random_frame, write_table


def expected_scores(fitted, rows, power=1):
    scale = fitted.std() ** power
    vectors = PCA().fit(fitted / scale).components_
    vectors *= np.sign(vectors[range(len(vectors)), np.abs(vectors).argmax(axis=1)])[:, None]
    return ((rows - fitted.mean()) / scale).to_numpy() @ vectors.T


@pytest.mark.parametrize("rows", [40, 6000])
@pytest.mark.parametrize("missing", ["drop", "mean"])
def test_every_row_is_scored_under_its_own_number_and_name(tmp_path, rows, missing):
    frame = random_frame(rows).assign(site=[f"é, {number}" for number in range(rows)]).replace("kind 1", "=kind")
    frame.iloc[[3, 20], 1] = np.nan
    output, flags = tmp_path / "scores.csv", ["--row-names", "site", "--missing", missing, "--scaling", "pareto"]
    table = write_table(tmp_path / "table.csv", frame)
    assert main(["scores", str(table), "-o", str(output), "--supplementary-rows", "1-2", *flags]) == 0

    numbers = frame.filter(like="trait")
    fitted = numbers[2:].dropna() if missing == "drop" else numbers[2:].fillna(numbers[2:].mean())
    everything, scores = pd.concat([fitted, numbers[:2]]), pd.read_csv(output)
    assert list(scores.row) == list(everything.index + 1)
    assert list(scores.name) == list(frame.site[everything.index])
    assert list(scores.kind) == list(frame.kind[everything.index].replace("=kind", "'=kind"))
    assert list(scores.role) == ["analyzed"] * len(fitted) + ["supplementary"] * 2
    np.testing.assert_allclose(scores.filter(like="PC"), expected_scores(fitted, everything, 0.5), atol=1e-9)


def test_a_long_table_comes_in_blocks_and_a_change_to_it_is_caught(tmp_path):
    frame = random_frame(9000, 4, groups=0)
    for part in range(3):
        write_table(tmp_path / f"part{part}.csv", frame[3000 * part : 3000 * (part + 1)])
    page = explain(tmp_path / "part*.csv", components=2)
    batches = list(page.scores())
    assert max(map(len, batches)) <= 3000
    scores = pd.concat(batch.to_pandas() for batch in batches)
    assert list(scores.columns) == ["row", "PC1", "PC2"]
    np.testing.assert_allclose(scores[["PC1", "PC2"]], expected_scores(frame, frame)[:, :2], atol=1e-9)

    earlier = page.save_scores(tmp_path / "out" / "scores.csv").read_bytes()
    write_table(tmp_path / "part2.csv", frame[6000:] * 1.01)
    with pytest.raises(InputError, match="has changed"):
        page.save_scores(tmp_path / "out" / "scores.csv")
    assert [path.read_bytes() for path in (tmp_path / "out").iterdir()] == [earlier]


def test_a_frames_scores_keep_text_as_it_is_and_a_label_never_takes_a_scores_name():
    frame = random_frame(5100, 3).replace("kind 1", "-").rename(columns={"kind": "PC1"}).replace("kind 2", "=2")
    scores = explain(frame, label="PC1", real=["-"]).scores().read_pandas()
    assert list(scores.label) == list(frame.PC1)
    np.testing.assert_allclose(scores.PC1, expected_scores(frame.iloc[:, :3], frame.iloc[:, :3])[:, 0], atol=1e-9)


@pytest.mark.parametrize(
    ("source", "output", "flags", "cause"),
    [
        ("table.csv", "table.csv", [], "would replace the table"),
        ("table.csv", "matrix.csv", [], "something other than scores"),
        ("table.csv", "scores.xlsx", [], "Name a .csv file"),
        ("table.csv", "scores.csv", ["--no-rows"], "--no-rows forbids"),
        ("matrix.csv", "scores.csv", [], "no rows to score"),
        (".", "scores.csv", [], "no lesson.toml"),
    ],
)
def test_what_cannot_be_scored_or_replaced_is_refused(tmp_path, capsys, source, output, flags, cause):
    write_table(tmp_path / "table.csv")
    random_frame(groups=0).corr().to_csv(tmp_path / "matrix.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["scores", str(tmp_path / source), "-o", str(tmp_path / output), *flags]) == 1
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "options",
    [
        {"transform": "log"},
        {"transform": "counts", "top": 4},
        {"transform": "clr", "top": 3},
        {"transform": "log1p", "missing": "pca"},
        {"pivot": ["id", "species", "count"], "transform": "hellinger"},
    ],
    ids=lambda options: "-".join(options) + options["transform"],
)
def test_a_long_tables_scores_follow_its_transform_filling_and_shape(options):
    frame = (random_frame(5100, 6, groups=0).abs() + 1).round()
    if "missing" in options:
        frame.iloc[::50, 2] = np.nan
    if "pivot" in options:
        frame = frame.assign(id=[f"plot{row}" for row in range(5100)]).melt(
            "id", var_name="species", value_name="count"
        )
    page = explain(frame, **options)
    scores, results = page.scores().read_pandas().filter(like="PC"), page.results
    assert len(scores) == 5100
    np.testing.assert_allclose(scores.cov(), np.diag(results["eigenvalues"][: scores.shape[1]]), atol=1e-9)
    if options == {"transform": "log"}:
        np.testing.assert_allclose(scores, expected_scores(np.log(frame), np.log(frame)), atol=1e-9)
