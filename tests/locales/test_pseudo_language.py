"""No word that a reader sees escapes the catalog.

The lessons here are built in the language of pseudo.py, and all of their own text is Greek. So a word in plain Latin
letters is one that escaped, wherever it is.
"""

import re
from pathlib import Path
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from site_builder import explain
from site_builder.building import make_page
from site_builder.commands.new import start_lesson
from site_builder.figures import NAMES
from site_builder.lessons import table_lesson
from tests.locales import pseudo
from tests.making import each_view, lesson_page, random_frame, write_lesson, write_table

READER = Path(__file__).with_name("reader.js")
LANGUAGE = f'language = "{pseudo.TAG}"\ntitle = "Τίτλος"\nlabel = "είδος"\n'
# The same in any language, as are symbols of one letter.
PROPER_NAMES = re.compile(r"\b(SVG|PNG|Vega-Lite|Python|QR|Ct|pca-explainer( scores)?)\b")
# Markdown curls the quotes. A chart cuts text that does not fit, and reader.js has it in full from the scene.
HAZARD = re.compile(re.escape(pseudo.HAZARD).replace("'", "['‘’]").replace('"', '["“”]') + "|⟦[^⟧]*…$")
EXERCISES = """
## Ασκήσεις {#questions figure="loadings"}
Ποιο; {{ direction(1) }} {{ is_standardized }} {{ groups }} {{ subset_rule }} {{ oddest_row }} {{ leading(6) }}

- [x] Ένα
- [ ] Δύο

Και αυτό;

- [{{ has_component(9) }}] Τρία

> [!ANSWER]
> Τέσσερα
"""
VARIANTS = """
## Α {#a figure="line | turning | shadow" triangle="true" panels="shadow" panel="loadings" plane="true"}
## Β {#b figure="glyph" arithmetic="true"}
"""


def greek(frame):
    names = {name: name.replace("trait ", "μ") for name in frame} | {"kind": "είδος"}
    return frame.replace("kind ", "ομάδα ", regex=True).rename(columns=names)


def awkward_frame():
    """Long enough to be sampled, with a gap, a row with no label, named rows, ratings and a column to leave out."""
    frame = greek(random_frame(5201, 4)).assign(σταθερά=1, όνομα=lambda own: "α" + own.index.astype(str))
    frame["βαθμός"] = frame.μ1.rank(pct=True).mul(4).round()
    frame.loc[3, "μ1"] = frame.loc[5, "είδος"] = None
    return frame


def spectrum():
    """Smooth, and wider than any list of features."""
    frame = greek(random_frame(42, 1002, groups=2))
    frame.iloc[:, :-1] = frame.iloc[:, :-1].cumsum(axis=1).round(2)
    return frame.set_axis([*range(1000, 2002), "είδος"], axis=1)


@pytest.fixture(scope="module", autouse=True)
def catalog(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("site_builder.locales.catalog.FOLDER", folder := tmp_path_factory.mktemp("catalogs"))
        pseudo.write_catalog(folder)
        yield


@pytest.fixture(scope="module")
def every_figure(tmp_path_factory):
    """A lesson whose table has all that any figure needs."""
    slides = "".join(f'## Σχήμα {{#{name}-slide figure="{name}"}}\n' for name in NAMES) + VARIANTS + EXERCISES
    keys = 'image = [2, 3]\ncompare = ["ομάδα 1", "ομάδα 2"]\ncomponents = 2\ncredit = "Πηγή"\ncomments = "mailto:α"'
    folder = tmp_path_factory.mktemp("course") / "σχήματα"
    return write_lesson(folder, slides, LANGUAGE + keys, greek(random_frame(63, 6)))


@pytest.fixture
def open_reader(visit):
    def open_page(path, ready=True):
        page = visit("about:blank", ready=False, reduced_motion="reduce")
        page.add_init_script(path=READER)
        page.goto(path.as_uri())
        if ready:
            page.evaluate("explainer.ready")
        return page

    return open_page


def read_lesson_page(page, path):
    """Every text of the page, and the name and text of every file that it saves."""
    for _ in each_view(page):
        page.evaluate("reader.useFigures()")
    page.locator(".bar .button").dispatch_event("click")
    page.evaluate("explainer.ready.then(reader.usePage)")
    found = page.evaluate("reader.found()")
    assert page.locator("u").count() == 0
    without_scripts = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").select("noscript")
    return found["texts"] + [text for note in without_scripts for text in note.strings], found["files"]


def read_still_page(page):
    page.evaluate("reader.read()")
    return page.evaluate("reader.found()")["texts"]


def assert_translated(texts):
    assert any(pseudo.HAZARD in text for text in texts)
    texts = {HAZARD.sub("", text) for text in texts}
    assert not {text for text in texts if re.search("[⟦⟧]", text)}, "a translation was taken for markup"
    assert not {text for text in texts if re.search("[A-Za-z]{2}", PROPER_NAMES.sub("", text))}, "words escaped"
    counts = {found for text in texts for found in re.findall(rf"(\d[\d,]*)([{pseudo.FORMS}])", text)}
    assert not {(count, form) for count, form in counts if pseudo.form_of(int(count.replace(",", ""))) != form}


def assert_english(files):
    sheets = [name + text for name, text in files if name.endswith(".csv")]
    assert sheets
    assert not [sheet[:300] for sheet in sheets if re.search(f"[⟦{pseudo.LETTERS}]", sheet)]


def test_every_figure_with_its_menus_and_downloads(every_figure, built, open_reader):
    path = built(every_figure)
    page = open_reader(path)
    texts, files = read_lesson_page(page, path)
    assert {name.rpartition(".")[2] for name, _ in files} == {"csv", "svg", "png", "json", "py", "R"}
    comments = [found for name, text in files if name.endswith((".py", ".R")) for found in re.findall("# (.*)", text)]
    pictures = [BeautifulSoup(text, "html.parser") for name, text in files if name.endswith(".svg")]
    assert_translated(texts + comments + [text.text for p in pictures for text in p.select("text")])
    assert_english(files)
    page.wait_for_url("**#explore?features=top%20left&scaling=center")


def test_a_tooltip_shows_its_translations_as_text(every_figure, built, open_reader):
    page = open_reader(built(every_figure))
    page.locator('.slide-list a[href="#variance-slide"]').dispatch_event("click")
    page.evaluate("explainer.ready")
    plot = page.locator('[data-figure="variance"] .overlay').bounding_box()
    page.mouse.move(plot["x"] + plot["width"] / 12, plot["y"] + plot["height"] - 5)
    titles = page.locator("#vg-tooltip-element .key")
    titles.first.wait_for()
    assert titles.all_text_contents() == [pseudo.translate(title) for title in ("component", "share", "cumulative")]


@pytest.mark.parametrize(
    ("make", "flags"),
    [
        (awkward_frame, {"row_names": "όνομα"}),
        (spectrum, {"compare": ["ομάδα 1", "ομάδα 2"]}),
        (lambda: greek(random_frame(groups=0)).corr(), {}),
    ],
    ids=["long", "wide and compared", "a matrix"],
)
def test_the_explainer_of_a_bare_table(tmp_path, open_reader, make, flags):
    table = write_table(tmp_path / "πίνακας.csv", make())
    path = explain(table, language=pseudo.TAG, **flags).save(tmp_path / "page.html")
    texts, files = read_lesson_page(open_reader(path), path)
    assert_translated(texts)
    assert_english(files)


def test_the_slides_that_new_writes_are_the_explainer_in_its_language(tmp_path):
    table = write_table(tmp_path / "πίνακας.csv", greek(random_frame(63, 6)))
    flags = {"language": pseudo.TAG, "image": [2, 3], "compare": ["ομάδα 1", "ομάδα 2"]}
    start_lesson(tmp_path / "lesson", table, flags)
    written, generated = (
        [" ".join((slide.title + slide.html).split()) for slide in page.slides]
        for page in (lesson_page(tmp_path / "lesson"), make_page(table_lesson(table, flags)))
    )
    assert written == generated
    assert_translated([text for slide in written for text in BeautifulSoup(slide, "html.parser").strings])


@pytest.mark.parametrize("kind", ["handout", "report"])
def test_the_printed_formats(every_figure, built, open_reader, kind):
    page = open_reader(built(every_figure, "--format", kind, name="printed.html"), ready=False)
    assert page.locator("u").count() == 0
    assert_translated(read_still_page(page))


def test_a_course_has_a_front_page_in_its_first_language_and_lessons_in_their_own(tmp_path, built, open_reader):
    frame, slides = greek(random_frame()), '## Α {#explore figure="variance"}\n{{ used_count(["α", "β", "γ"]) }}'
    write_lesson(tmp_path / "α", slides, LANGUAGE, frame)
    write_lesson(tmp_path / "β", slides, 'language = "de"', frame)
    front = built(tmp_path, "--title", "Μάθημα")
    assert_translated(read_still_page(open_reader(front, ready=False)))
    first, second = (read_still_page(open_reader(front.parent / name / "index.html")) for name in "αβ")
    assert_translated(first)
    assert {"All lessons", "PC1", "cumulative", "5 β"} <= set(second)
    assert "5 α" in first
    assert "⟦" not in (front.parent / "β" / "index.html").read_text(encoding="utf-8")


def test_scorms_notices(tmp_path, built, open_reader):
    lesson = write_lesson(tmp_path / "lesson", "## Α\n## Β\n## Γ\n## Δ {#explore}", LANGUAGE, greek(random_frame()))
    ZipFile(built(lesson, name="lesson.zip")).extractall(tmp_path / "played")
    page = open_reader(tmp_path / "played" / "index.html")
    notices = [page.locator(".notice").text_content()]
    page.add_init_script(
        """window.API = { LMSInitialize: () => "true", LMSGetValue: () => "", LMSSetValue: () => "true",
                          LMSCommit: () => "false", LMSFinish: () => "true" }"""
    )
    page.reload()
    page.evaluate("explainer.ready")
    notices.append(page.locator(".notice").text_content())
    page.locator(".bar .button").dispatch_event("click")
    page.evaluate("explainer.ready")
    notices.append(page.locator(".notice").text_content())
    assert len(set(notices)) == 3
    assert_translated(notices)


def test_results_do_not_depend_on_the_language():
    frame = greek(random_frame())
    ours, english = (explain(frame, language=tag, compare=["ομάδα 1", "ομάδα 2"]) for tag in (pseudo.TAG, "en"))
    assert "⟦" in repr(ours)
    assert ours.results == english.results


def test_notes_reasons_and_checks_are_translated_in_the_page_alone(tmp_path, open_reader):
    frame = greek(random_frame()).assign(κωδικός=[1, 2, 3] * 20, σταθερά=1, ποσό=[f"{n}%" for n in range(60)])
    table = write_table(tmp_path / "πίνακας.csv", frame)
    table.write_text("Τίτλος\n" + table.read_text(encoding="utf-8"), encoding="utf-8")
    ours, english = (explain(table, language=tag) for tag in (pseudo.TAG, "en"))
    assert ours.results == english.results
    page = open_reader(ours.save(tmp_path / "page.html"))
    page.locator('.slide-list a[href="#about"]').dispatch_event("click")
    texts = page.locator(".about .checks li, .about p").all_text_contents()
    assert len(texts) >= 4
    assert_translated([re.sub(r"--[a-z]+", "", text) for text in texts])
