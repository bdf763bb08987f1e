"""What a figure's menu saves opens elsewhere, and its code gives the page's numbers."""

import json
import runpy
import shutil
import struct
import subprocess
import zlib
from xml.etree import ElementTree

import altair as alt
import numpy as np
import pandas as pd
import pytest
from vl_convert import vegalite_to_svg

from site_builder.charts.theme import light_colors
from tests.making import in_chart, random_frame, write_lesson, write_table

ODD_NAMES = {"trait 1": "=1+1", "trait 2": 'größe, "big" \\', "trait 3": "row"}
POLICY = {"Content-Security-Policy": "default-src 'self'; script-src 'self'; img-src 'self' data:"}
FIGURES = ("biplot", "circle", "scree", "raw_variance", "outliers", "whatif", "subsets")


def save(page, label, folder):
    menu = page.locator(".figure-menu").first
    menu.locator("summary").click()
    with page.expect_download() as download:
        menu.get_by_role("button", name=label).click()
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


@pytest.fixture(scope="module")
def lesson(built, tmp_path_factory):
    slides = "\n".join(f'## {name} {{#{name} figure="{name}"}}\n' for name in FIGURES)
    frame = random_frame().rename(columns=ODD_NAMES).replace("kind 1", "@kind")
    return built(write_lesson(tmp_path_factory.mktemp("lesson"), slides, frame=frame))


def test_each_chart_draws_elsewhere_as_it_is_shown(lesson, visit, host, tmp_path):
    page = visit(host(lesson.parent, POLICY), color_scheme="dark")
    page.evaluate("explainer.select({features: ['=1+1', 'trait 4', 'trait 5']})")
    specs = {}
    for name in FIGURES:
        page.evaluate(f"document.querySelector('.slide-list a[href=\"#{name}\"]').click(), explainer.ready")
        specs[name] = json.loads(save(page, "Chart (Vega-Lite)", tmp_path).read_text(encoding="utf-8"))
        svg = vegalite_to_svg(specs[name], allowed_base_urls=[])
        assert light_colors()["ink"] in svg
        assert in_chart(page, name, "chart.params.ink") not in svg
        assert ("@kind" in svg) == (name in ("biplot", "outliers", "whatif"))
        assert ("=1+1" in svg) == (name in ("biplot", "circle", "raw_variance"))
        assert "größe" not in svg
    alt.LayerChart.validate(specs["biplot"])
    assert next(param["value"] for param in specs["subsets"]["params"] if param["name"] == "ringed") > 0


def test_pictures_under_a_content_security_policy(lesson, visit, host, tmp_path):
    page = visit(host(lesson.parent, POLICY), "#biplot?axes=3,1", color_scheme="dark")
    svg = ElementTree.parse(save(page, "Chart (SVG)", tmp_path)).getroot()
    texts = list(svg.itertext())
    assert {"Biplot", "kind 2", *ODD_NAMES.values()} <= set(texts)
    assert any(text.startswith("PC3 (") for text in texts)
    png = save(page, "Chart (PNG)", tmp_path).read_bytes()
    assert png.startswith(b"\x89PNG")
    chunk, across, down, is_metric, checksum = struct.unpack(">4sIIBI", png[37:54])
    assert (chunk, across, down, is_metric, checksum) == (b"pHYs", 23622, 23622, 1, zlib.crc32(png[37:50]))
    size = [f"{1000 * pixels / across:.0f}mm" for pixels in struct.unpack(">II", png[16:24])]
    assert size == ["140mm", svg.get("height")]
    # A blank image would pack into far less.
    assert len(png) > 150_000


def test_sheets_are_safe_in_a_spreadsheet_and_hold_the_real_data(lesson, visit, tmp_path):
    page = visit(lesson, "#biplot")
    data = pd.read_csv(save(page, "Data (CSV)", tmp_path))
    assert list(data.columns[:3]) == ["'=1+1", ODD_NAMES["trait 2"], "row"]
    assert data.kind[0] == "'@kind"
    np.testing.assert_allclose(data.iloc[:, :5], random_frame().iloc[:, :5], rtol=1e-9)


def run_python(page, folder, entry):
    found = runpy.run_path(str(save(page, f"{entry} (Python)", folder)))
    return found["eigenvalues"], found["loadings"].to_numpy(), found.get("scores")


def run_r(page, folder, entry):
    path = save(page, f"{entry} (R)", folder)
    script = (
        f'source("{path.name}", encoding = "UTF-8")\n'
        'for (x in c("eigenvalues", "loadings", "scores")) if (exists(x)) write.csv(get(x), x, row.names = FALSE)'
    )
    subprocess.run(["Rscript", "-"], input=script, text=True, check=True, stdout=subprocess.DEVNULL)
    found = [
        pd.read_csv(name).to_numpy() if (folder / name).exists() else None
        for name in ("eigenvalues", "loadings", "scores")
    ]
    return found[0].ravel(), *found[1:]


needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


@pytest.mark.parametrize("run", [run_python, pytest.param(run_r, marks=needs_r)])
@pytest.mark.parametrize("case", ["all", "tied", "centered", "gaps dropped", "gaps filled", "matrix"])
def test_the_code_reproduces_the_sheets(lesson, built, visit, tmp_path, monkeypatch, run, case):
    monkeypatch.chdir(tmp_path)
    queries = {"all": "flip=1,3", "tied": "features=trait 4,trait 5", "centered": "scaling=center&flip=2"}
    if case in queries:
        page = visit(lesson, f"#scree?{queries[case]}")
    else:
        frame, path = random_frame(groups=0), tmp_path / "own.csv"
        frame.iloc[[3, 9], [0, 4]] = np.nan
        frame.cov().to_csv(path) if case == "matrix" else write_table(path, frame)
        flags = () if case == "matrix" else ("--no-rows", "--missing", "mean" if case == "gaps filled" else "drop")
        page = visit(built(path, *flags), "#explore?features=trait 2,trait 3,trait 4,trait 5&flip=2")
    eigenvalues, loadings, scores = run(page, tmp_path, "Code and data" if case in queries else "Code")
    np.testing.assert_allclose(pd.read_csv(save(page, "Variance (CSV)", tmp_path)).eigenvalue, eigenvalues, rtol=1e-5)
    np.testing.assert_allclose(pd.read_csv(save(page, "Loadings (CSV)", tmp_path)).iloc[:, 1:], loadings, atol=1e-5)
    if case in queries:
        np.testing.assert_allclose(
            pd.read_csv(save(page, "Scores (CSV)", tmp_path)).filter(like="PC"), scores, atol=1e-3
        )


def test_the_code_loads_on_demand_and_warns_of_tied_components(built, visit, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = ['a "b"', "c\\", "d\u202e"]
    pd.DataFrame(np.eye(3) / 2 + 0.5, names, names).to_csv("even.csv")
    page = visit(built(tmp_path / "even.csv"), "#explore")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    eigenvalues, *_ = run_python(page, tmp_path, "Code")
    np.testing.assert_allclose(eigenvalues, [2, 0.5, 0.5])
    assert "equal variances" in capsys.readouterr().out
    assert any("table0-code" in url for url in requests)
