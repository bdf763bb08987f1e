"""`explain`, from a script and in an executed notebook."""

import json
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from sklearn.decomposition import PCA

from site_builder import explain
from site_builder.errors import InputError
from site_builder.resources import ROOT
from tests.making import in_chart, random_frame, write_table


def test_each_result_of_a_notebook_draws_in_a_frame_of_its_own(tmp_path, visit):
    cells = [
        "from site_builder import explain\nfrom tests.making import random_frame",
        "explain(random_frame(40), title='\"></iframe> &amp;')",
        "explain(random_frame(25, 3, groups=0).to_numpy())",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": ROOT}}).execute()
    outputs = [output["data"]["text/html"] for cell in notebook.cells for output in cell.outputs]
    (tmp_path / "notebook.html").write_text("<!doctype html><meta charset=utf-8>" + "".join(outputs), encoding="utf-8")

    page = visit(tmp_path / "notebook.html", ready=False, viewport={"width": 1000, "height": 1500})
    first, second = (element.content_frame() for element in page.query_selector_all("iframe"))
    assert first.title() == '"></iframe> &amp;'
    for frame, rows in ((first, 40), (second, 25)):
        frame.get_by_role("link", name="Explore", exact=True).first.click()
        frame.evaluate("explainer.ready")
        assert in_chart(frame, "projection", "view.data('scores').length") == rows
        assert frame.evaluate("window.origin") == "null"
    first.get_by_role("checkbox", name="trait 2").uncheck()
    assert len(first.evaluate("explainer.select({}).then(explainer.current)")["features"]) == 4
    assert len(second.evaluate("explainer.current()")["features"]) == 3


def test_results_match_scikit_learn_with_options_as_python_gives_them():
    frame = random_frame(groups=0).assign(target=np.arange(60) % 3)
    page = explain(frame, label="target", features=frame.columns[:3], compare=(0, 2), scaling="center", title=None)
    assert page.results["eigenvalues"] == pytest.approx(PCA().fit(frame.iloc[:, :3]).explained_variance_)
    assert (page.results["comparison"]["a"], page.results["comparison"]["b"]) == ("0", "2")


def test_it_saves_what_the_command_line_builds_in_every_format(tmp_path, built):
    table = write_table(tmp_path / "table.csv")
    page = explain(str(table))
    assert page.save(tmp_path / "a.html").read_bytes() == built(table, name="a.html").read_bytes()
    assert json.loads((page.save(tmp_path / "site") / "results.json").read_text()) == page.results
    assert "imsmanifest.xml" in ZipFile(page.save(tmp_path / "a.zip")).namelist()
    assert "<script" not in page.save(tmp_path / "a.html", format="handout").read_text()
    with pytest.raises(InputError, match="replace the source"):
        page.save(tmp_path)
    with pytest.raises(InputError, match=r"scorm format writes a \.zip file"):
        page.save(tmp_path / "b.html", format="scorm")
    with pytest.raises(InputError, match="Use one of: site, html, scorm, handout"):
        page.save(tmp_path / "b", format="pdf")


def test_a_mistake_names_its_fix(tmp_path):
    with pytest.raises(InputError, match='Did you mean "label"'):
        explain(random_frame(), lable="kind")
    with pytest.raises(InputError, match="list is not a table"):
        explain([[1, 2], [3, 4]])
    with pytest.raises(InputError, match=r"no lesson\.toml"):
        explain(tmp_path)


def test_the_engine_imports_without_the_page_builder():
    script = "import sys, site_builder.pca; print(sorted({'jinja2', 'pandas', 'altair'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "[]\n"
