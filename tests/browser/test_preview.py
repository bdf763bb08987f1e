"""`pca-explainer serve`, run as a user runs it."""

import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from site_builder.cli import main
from site_builder.preview.builder import Builder
from site_builder.resources import ROOT
from tests.making import random_frame, write_lesson, write_table

SLIDES = '## One\nFirst.\n\n## Two {figure="projection"}\nOld words on {{ rows }} rows.\n'
PATIENCE = 20_000


@pytest.fixture
def serve():
    started = []

    def start(source):
        command = [sys.executable, "-m", "site_builder", "serve", str(source), "--port", "0"]
        started.append(subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True))
        address = re.search(r"http://127\.0\.0\.1:\d+/", started[-1].stdout.readline())[0]
        started[-1].stdout.readline()  # the first build's account
        return address

    yield start
    for process in started:
        process.terminate()
        process.communicate()


@pytest.fixture
def page(browser):
    """Not `visit`, since a page whose server has stopped reports that to the console."""
    with browser.new_context() as context:
        yield context.new_page()


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def test_a_save_shows_on_the_same_slide_and_selection_and_a_mistake_does_not_stop_it(tmp_path, serve, page):
    slides = write_lesson(tmp_path, SLIDES) / "slides.md"
    page.goto(serve(tmp_path) + "#two?features=trait%201,trait%203&scaling=center")
    shows(page, ".slide.current", "Old words")

    slides.write_text(SLIDES.replace("rows }}", "rowz }}"))
    shows(page, ".preview-mistake", 'slides.md, line 5: there is no value "rowz"')
    shows(page, ".slide.current", "Old words")

    # As many editors save: a new file, renamed over the old. The new title renames the slide.
    (tmp_path / "draft").write_text(SLIDES.replace("Old", "New").replace("Two", "Second"))
    (tmp_path / "draft").replace(slides)
    shows(page, ".slide.current", "New words on 60 rows")
    expect(page.locator(".preview-mistake")).to_be_hidden()
    state = page.evaluate("explainer.ready.then(explainer.current)")
    assert (state["features"], state["scaling"]) == (["trait 1", "trait 3"], "center")


def test_a_first_build_may_fail_and_a_table_may_lie_outside_the_folder(tmp_path, serve, page):
    folder = write_lesson(tmp_path / "lesson", SLIDES)
    (folder / "lesson.toml").write_text('data = "../elsewhere/table.csv"')
    page.goto(serve(folder) + "#two")
    shows(page, ".preview-mistake", "there is no such file")
    (tmp_path / "elsewhere").mkdir()
    for rows in (30, 40):
        write_table(tmp_path / "elsewhere/table.csv", random_frame(rows))
        shows(page, ".slide.current", f"{rows} rows")


def test_it_serves_only_the_output_and_only_under_its_own_name(tmp_path, serve, capsys):
    write_lesson(tmp_path / "first", SLIDES)
    port = urlsplit(serve(tmp_path)).port

    def status(path, **headers):
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert [status(path) for path in ("/", "/first/", "/first/results.json", "/first")] == [200, 200, 200, 302]
    assert {status(path) for path in ("/first/table.csv", "/first/slides.md", "/../first/lesson.toml")} == {404}
    assert [status("/", Host=name) for name in (f"localhost:{port}", "example.org", "localhost.example.org")] == [
        200,
        403,
        403,
    ]
    assert main(["serve", str(tmp_path), "--port", str(port)]) == 1
    assert f"port {port}: another program is using it" in capsys.readouterr().err


def test_a_text_edit_analyzes_nothing_anew_and_gives_the_files_of_a_fresh_build(tmp_path):
    builder = Builder(write_lesson(tmp_path, SLIDES), {})
    builder.build()
    (analysis,) = builder.analyses.values()
    (tmp_path / "slides.md").write_text(SLIDES + "PC1 explains {{ explained(1) }}.")
    assert builder.build() == Builder(tmp_path, {}).build()
    assert [*builder.analyses.values()] == [analysis]
    (tmp_path / "lesson.toml").write_text('data = "table.csv"\nscaling = "center"')
    assert b'"scaling": "center"' in builder.build()["results.json"]


def test_a_course_follows_a_new_title_into_its_neighbors(tmp_path):
    for name in "abc":
        write_lesson(tmp_path / name, SLIDES)
    builder = Builder(tmp_path, {})
    before = builder.build()
    write_lesson(tmp_path / "b", SLIDES, 'title = "Renamed"')
    after = builder.build()
    assert after == Builder(tmp_path, {}).build()
    assert b"Next lesson: Renamed" in after["a/index.html"]
    assert after["c/index.html"] is before["c/index.html"]


def test_a_missing_source_stops_at_once(tmp_path, capsys):
    assert main(["serve", str(tmp_path / "lessn"), "--port", "0"]) == 1
    assert "no such file or folder" in capsys.readouterr().err
