"""The examples of docs/publishing.md and docs/python-api.md, and the GitHub workflows."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from site_builder.cli import _parser, main
from site_builder.resources import ROOT
from tests.making import examples, write_lesson, write_table

WORKFLOWS = {
    "content": (ROOT / ".github/workflows/pages.yml").read_text(),
    "checks": (ROOT / ".github/workflows/checks.yml").read_text(),
    "lesson": examples("publishing.md", "yaml")[0],
}


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_commands_run():
    write_table(Path("table.csv"))
    for line in "".join(examples("publishing.md", "sh")).splitlines():
        arguments = shlex.split(line)[1:]
        if arguments[0] == "serve":  # it never returns, and has tests of its own
            assert _parser().parse_args(arguments).source.is_dir()
        else:
            assert main(arguments) == 0
    assert all(Path(name).is_file() for name in ("_site/index.html", "lesson.html", "lesson.zip", "handout.html"))


def test_the_python_examples_run():
    exec("".join(examples("python-api.md", "python")), {})
    assert all(Path(name).is_file() for name in ("shells.html", "shells.zip", "shells/index.html", "handout.html"))


@pytest.mark.parametrize(("source", "folder"), [("content", "content/first"), ("lesson", "lesson")])
def test_a_workflow_builds_the_folder_that_pages_uploads(source, folder):
    write_lesson(Path(folder), "## One\nText.")
    *_, build, upload = yaml.safe_load(WORKFLOWS[source])["jobs"]["build"]["steps"]
    assert main(shlex.split(build["run"])[1:]) == 0
    assert Path(upload["with"]["path"], "index.html").is_file()


def test_the_course_is_deployed_only_after_lint_and_tests():
    jobs = yaml.safe_load(WORKFLOWS["content"])["jobs"]
    assert set(jobs["deploy"]["needs"]) == {"checks", "build"}
    checks = yaml.safe_load((ROOT / jobs["checks"]["uses"]).read_text())
    assert set(checks[True]) == {"push", "pull_request", "workflow_call"}  # YAML reads the key `on` as true
    commands = [step["run"] for step in checks["jobs"]["check"]["steps"] if "run" in step]
    assert commands[-2:] == ["make lint", "make test"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
@pytest.mark.parametrize("source", WORKFLOWS)
def test_actionlint_accepts_a_workflow(source):
    checked = subprocess.run(["actionlint", "-"], input=WORKFLOWS[source], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")
