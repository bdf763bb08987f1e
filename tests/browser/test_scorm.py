"""A SCORM package, played by scorm-again, an independent SCORM runtime."""

import shutil
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from site_builder.cli import main
from site_builder.resources import ROOT
from tests.making import write_lesson

RUNTIME = ROOT / "node_modules/scorm-again/dist/scorm12.js"
SLIDES = """
## One {#one}
Which?

- [x] Right one
- [ ] Wrong one

## Twö {figure="projection"}
And here?

- [x] Right two
- [ ] Wrong two

## Explore {#explore}
"""
PLAYER = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.js"></script><script>
function launch(record) {
  window.API = new Scorm12API({ logLevel: 4 });
  API.loadFromJSON(record);
  window.calls = [];
  for (const name of ["LMSInitialize", "LMSCommit", "LMSFinish"]) API.on(name, () => calls.push(name));
  const frame = Object.assign(document.createElement("iframe"), { src: "index.html", width: 1200, height: 700 });
  return new Promise((resolve) => document.body.append(Object.assign(frame, { onload: () => resolve() })));
}</script>"""


@pytest.fixture
def package(tmp_path, built):
    path = built(write_lesson(tmp_path / "lesson", SLIDES, 'title = "Q & <A>"'), name="lesson.zip")
    ZipFile(path).extractall(tmp_path / "played")
    return path


@pytest.fixture
def launch(tmp_path, package, host, visit):
    if not RUNTIME.exists():
        pytest.skip("run `npm ci` for scorm-again")
    shutil.copy(RUNTIME, tmp_path / "played")
    (tmp_path / "played/player.html").write_text(PLAYER)
    address = host(tmp_path / "played") + "player.html"

    def start(record):
        page = visit(address, ready=False)
        page.evaluate("launch", record)
        page.frames[1].evaluate("explainer.ready")
        return page, page.frames[1]

    return start


def leave(page):
    """Close the lesson, and give what a course system would restore."""
    page.evaluate("document.querySelector('iframe').remove()")
    calls = page.evaluate("calls")
    assert (calls[0], calls[-2:], calls.count("LMSFinish")) == ("LMSInitialize", ["LMSCommit", "LMSFinish"], 1)
    cmi = page.evaluate("API.renderCMIToJSONObject().cmi")
    core = {key: cmi["core"][key] for key in ("lesson_location", "lesson_status", "score")}
    return {"core": core, "suspend_data": cmi["suspend_data"]}


def step(frame, name):
    frame.get_by_role("button", name=name).click()
    frame.evaluate("explainer.ready")


def test_the_manifest_lists_every_file_and_the_package_can_be_rebuilt(tmp_path, package):
    with ZipFile(package) as files:
        manifest = ElementTree.fromstring(files.read("imsmanifest.xml"))
        assert {file.get("href") for file in manifest.iterfind(".//{*}file")} == {*files.namelist()} - {
            "imsmanifest.xml"
        }
    resource = manifest.find(".//{*}resource")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert manifest.find(".//{*}item").get("identifierref") == resource.get("identifier")
    assert [manifest.findtext(f".//{{*}}{tag}") for tag in ("schemaversion", "title")] == ["1.2", "Q & <A>"]
    assert main(["build", str(tmp_path / "lesson"), "-o", str(package)]) == 0


def test_it_reports_first_answers_resumes_and_completes(launch):
    page, frame = launch({})
    for name in ("Wrong one", "Right one", "Next"):
        step(frame, name)
    record = leave(page)
    assert (record["core"]["lesson_status"], record["core"]["score"]["raw"]) == ("incomplete", "0")

    page, frame = launch(record)
    assert frame.locator(".slide.current h2").inner_text() == "Twö"
    for name in ("Right two", "Back", "Right one", "Next", "Next"):
        step(frame, name)
    assert frame.locator(".notice").count() == 0
    record = leave(page)
    assert (record["core"]["lesson_status"], record["core"]["score"]["raw"]) == ("completed", "50")
    assert leave(launch(record)[0]) == record


def test_skipping_to_the_end_says_what_is_left(launch):
    page, frame = launch({})
    frame.locator(".bar .button").click()
    assert "also open slide 2" in frame.locator(".notice").inner_text()
    assert leave(page)["core"]["lesson_status"] == "incomplete"


def test_without_a_course_system_it_works_and_says_so(tmp_path, package, visit):
    page = visit(tmp_path / "played/index.html")
    assert "not recorded" in page.locator(".notice").inner_text()
