"""What reaches the output, and what never does."""

import base64
import json
import re

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.decomposition import PCA

from site_builder.cli import main
from site_builder.resources import CONTENT
from tests.making import random_frame, write_lesson, write_table

PIXEL = base64.b64decode("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==")


def packs_of(page):
    found = re.findall(r'<script type="application/json" id="pca-pack-([^"]+)">(.*?)</script>', page.read_text("utf-8"))
    return {name: json.loads(text) for name, text in found}


def test_iris_embeds_every_selection_as_vega_lite_data_sets(built):
    spec = packs_of(built(CONTENT / "iris", name="iris.html"))["table0-0"]["embedded"]
    assert "vega-lite" in spec["$schema"]
    for kind in ("projection", "loadings", "eigenvectors", "means"):
        assert all(spec["datasets"][f"{kind}_{selection}"] for selection in range(30))
    scores = [list(row.values()) for row in spec["datasets"]["projection_15"]]
    np.testing.assert_allclose(scores, PCA().fit_transform(load_iris().data), atol=1e-5)


def test_left_out_columns_and_the_folder_stay_private(tmp_path, built):
    frame = random_frame().assign(email=[f"reader{row}@example.org" for row in range(60)])
    site = built(write_table(tmp_path / "table.csv", frame)).parent
    output = b"".join(path.read_bytes() for path in site.rglob("*") if path.is_file())
    assert b"email" in output
    assert b"@example.org" not in output
    assert tmp_path.name.encode() not in output


def test_no_rows_publishes_neither_rows_nor_extremes(tmp_path, built):
    frame = random_frame(groups=0)
    frame.loc[7, "trait 1"] = 987.6543
    page = built(write_table(tmp_path / "table.csv", frame), "--no-rows", name="page.html")
    packs = packs_of(page)
    assert [packs["table0"]["dataset"][key] for key in ("rows", "minimum", "maximum")] == [None] * 3
    assert not packs["table0-0"]["embedded"]["datasets"]["projection_0"]
    assert "987.65" not in page.read_text("utf-8")


def test_images_and_linked_files_travel_with_the_lesson(tmp_path, built):
    lesson = write_lesson(tmp_path, "## A\n\n![A dot](my%20dot.gif) [the data](table.csv)", 'css = "own.css"')
    (lesson / "my dot.gif").write_bytes(PIXEL)
    (lesson / "own.css").write_text('h2 { background: url("my dot.gif") }')
    page = built(lesson)
    assert (
        page.parent / re.search(r'<img alt="A dot" src="([^"]+)"', page.read_text("utf-8"))[1]
    ).read_bytes() == PIXEL
    single = built(lesson, name="page.html").read_text("utf-8")
    assert single.count("data:image/gif;base64," + base64.b64encode(PIXEL).decode()) == 2
    assert 'download="table.csv"' in single


@pytest.mark.parametrize(("address", "message"), [("../private.gif", "outside the lesson"), ("gone.gif", "no file")])
def test_an_image_must_be_the_lessons_own(tmp_path, capsys, address, message):
    (tmp_path / "private.gif").write_bytes(PIXEL)
    lesson = write_lesson(tmp_path / "lesson", f"## A\n\n![]({address})")
    assert main(["build", str(lesson), "-o", str(tmp_path / "site")]) == 1
    assert message in capsys.readouterr().err


def test_a_build_works_where_the_cache_cannot_be_written(tmp_path, monkeypatch):
    from site_builder.files import cached

    (tmp_path / "file").write_text("")
    monkeypatch.setenv("PCA_EXPLAINER_CACHE", str(tmp_path / "file" / "cache"))
    assert cached("name", lambda: "made") == "made"
