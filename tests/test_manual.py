"""The manual's examples run, and it names everything that a lesson can use."""

import re
import shlex
import shutil
import subprocess
import sys
import zipfile

import pytest

from site_builder.cli import _parser
from site_builder.figures import NAMES, find_figure
from site_builder.options import Settings
from site_builder.publish.page import SlideAttributes
from site_builder.resources import CONTENT, ROOT
from site_builder.text.values import VALUES
from site_builder.text.values.registry import usage
from tests.making import each_view, examples

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LESSONS, REFERENCE = ((ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("lessons.md", "reference.md"))


def test_the_reference_has_every_figure_with_its_options_and_every_value():
    for name in NAMES:
        line = re.search(rf"^\| `{name}` \|.*", REFERENCE, re.M)
        assert line, name
        assert all(f"`{option}" in line[0] for option in find_figure(name).options.__struct_fields__), name
    assert sorted(re.findall(r"^\| `(\w+\(.*?\))` \|", REFERENCE, re.M)) == sorted(map(usage, VALUES))


def test_every_key_and_attribute_is_described():
    assert not [
        key for key in (*Settings.__struct_fields__, *SlideAttributes.__struct_fields__) if f"`{key}`" not in LESSONS
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_parse_and_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for command in re.findall(r"^pca-explainer (.*)", text, re.M):
        assert _parser().parse_args(shlex.split(command, comments=True)).run
    prose = re.sub(r"```.*?```|`[^`]*`", "", text, flags=re.S)
    assert not [link for link in re.findall(r"\]\((?!https?:|#)([^)#]+)", prose) if not (page.parent / link).exists()]


@pytest.mark.parametrize("settings", examples("lessons.md", "toml"), ids=["one table", "further tables"])
def test_the_example_lesson_its_glyph_and_the_script_work(tmp_path, built, visit, settings):
    shutil.copy(CONTENT / "iris" / "iris.csv", tmp_path)
    (tmp_path / "lesson.toml").write_text(f'glyph = "disk.js"\n{settings}', encoding="utf-8")
    (tmp_path / "slides.md").write_text(examples("lessons.md", "markdown")[0], encoding="utf-8")
    (tmp_path / "disk.js").write_text(examples("lessons.md", "js")[0], encoding="utf-8")
    page = visit(built(tmp_path))
    assert list(each_view(page))[:3] == ["variance", "sepals", "explore"]
    page.get_by_role("button", name="Overview").click()
    script = examples("javascript-api.md", "js")[0]
    assert page.evaluate(f"async () => {{ {script}; return [explained.length, scores.length, point]; }}") == [
        2,
        150,
        [0, 0],
    ]
    assert float(page.locator(".drawing circle").get_attribute("r")) == pytest.approx(3.758)


def test_a_wheel_builds_a_bundled_lesson_away_from_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path)
    command = [sys.executable, "-m", "site_builder", "build", "site_builder/content/iris", "-o", "iris.html"]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert "Reading a PCA" in (tmp_path / "iris.html").read_text(encoding="utf-8")
    assert len(list(tmp_path.glob("site_builder/content/*/lesson.toml"))) == len(list(CONTENT.glob("*/lesson.toml")))
