"""A figure is its folder, and nothing else has to know of it."""

import ast
import re
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from site_builder.figures import FOLDERS, NAMES, _discover
from site_builder.resources import CONTENT, PACKAGE, ROOT, STATIC, TEMPLATES
from tests.making import write_lesson

MOST_FILES = 20
NEW_FIGURE = {
    "__init__.py": "from site_builder.charts.figure import Figure\n"
    "from site_builder.locales import deferred\n"
    'FIGURE = Figure(deferred.gettext("Dots"), charts=("main",))\n',
    "chart.py": "from site_builder.charts.layers import named_data, themed_spec\n"
    'def main(): return themed_spec(named_data("variance").mark_point(size=123).encode(x="share:Q"))\n',
    "template.html": '{% extends "charts/figure.html" %}{% block note %}Its own note.{% endblock %}',
    "script.js": 'import { defineFigure } from "#charts/scripts/figure.js";\n'
    'defineFigure("dots", ({ element }) => element.classList.add("started"));\n',
    "style.css": ".started { opacity: 0.5; }",
}


def test_no_folder_in_the_package_holds_over_20_files():
    files = [path for top in (PACKAGE, STATIC, TEMPLATES, CONTENT) for path in top.rglob("*") if path.is_file()]
    sizes = Counter(path.parent for path in files if path.parent.name != "__pycache__")
    assert not {folder: size for folder, size in sizes.items() if size > MOST_FILES}


def test_a_new_folder_is_a_figure_and_an_edit_to_its_chart_gets_past_the_cache(tmp_path, visit, monkeypatch):
    for folder in (PACKAGE, STATIC, TEMPLATES):
        shutil.copytree(folder, tmp_path / folder.relative_to(ROOT), ignore=shutil.ignore_patterns("__pycache__"))
    folder = tmp_path / "site_builder/figures/reading/dots"
    folder.mkdir()
    write_lesson(tmp_path / "lesson", '## Explore {#explore figure="dots"}')
    monkeypatch.setenv("PCA_EXPLAINER_CACHE", str(tmp_path / "cache"))
    for size in (123, 45):
        for name, text in NEW_FIGURE.items():
            (folder / name).write_text(text.replace("123", str(size)))
        subprocess.run([sys.executable, "-m", "site_builder", "build", "lesson"], cwd=tmp_path, check=True)
        figure = visit(tmp_path / "_site/index.html").locator('[data-figure="dots"]')
        assert "Its own note." in figure.inner_text()
        assert figure.evaluate("(element) => getComputedStyle(element).opacity") == "0.5"
        marks = "({ chart }) => chart.view.scenegraph().root.items[0].items.at(-1).items.map(({ size }) => size)"
        assert figure.locator(".chart").evaluate(marks) == [size] * 5


def test_two_figures_cannot_share_a_name(tmp_path):
    for topic in "ab":
        (tmp_path / topic / "dots").mkdir(parents=True)
        (tmp_path / topic / "dots" / "__init__.py").touch()
    with pytest.raises(RuntimeError, match="same name"):
        _discover(tmp_path)


def test_publishing_imports_no_figure_and_no_figure_imports_another():
    for path in [*PACKAGE.glob("publish/**/*.py"), *PACKAGE.glob("figures/*/*/*.py")]:
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        modules = [node.module.split(".") for node in nodes if isinstance(node, ast.ImportFrom)]
        inside = [parts[2:] for parts in modules if parts[:2] == ["site_builder", "figures"] and parts[2:]]
        if path.parent not in FOLDERS.values():
            assert not inside, path
        for topic, name, *_ in inside:
            assert topic == path.parent.parent.name, path
            assert name == path.parent.name or name not in NAMES, path


def test_a_script_defines_only_its_own_figure():
    for path in PACKAGE.glob("figures/*/*/script.js"):
        assert set(re.findall(r'define\w+\(\s*"(\w+)"', path.read_text(encoding="utf-8"))) == {path.parent.name}


def test_a_warm_build_of_every_lesson_leaves_altair_out_of_the_users_modules(tmp_path):
    code = (
        "import sys; from site_builder.cli import main;"
        f"main(['build', '-o', {str(tmp_path)!r}]);"
        "print([name for name in ('altair', 'babel', 'pandas', 'vl_convert') if name in sys.modules])"
    )
    outputs = [subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True) for _ in range(2)]
    assert outputs[1].splitlines()[-1] == "[]"
