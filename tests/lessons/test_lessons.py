import pytest

from site_builder.errors import InputError
from site_builder.lessons import read_lesson, split_slides
from tests.making import lesson_page, random_frame, write_lesson, write_table


def test_headings_start_slides_except_in_code_and_comments():
    text = (
        "# Title\n\n## One {#a figure = “variance”}\n```\n## no\n```\n<!--\n## no\n-->\n### Part\n## Two {{ rows }}\n"
    )
    slides = split_slides(text, "slides.md")
    assert [(slide.id, slide.title, slide.attributes, slide.line) for slide in slides] == [
        ("a", "One", {"figure": "variance"}, 3),
        ("two-rows", "Two {{ rows }}", {}, 11),
    ]


@pytest.mark.parametrize(
    ("heading", "message"),
    [
        ('{figure="projecton"}', 'Did you mean "projection"'),
        ('{figrue="projection"}', 'Did you mean "figure"'),
        ('{figure="loadings" measure="size"}', "weights"),
        ('{features="trait 1, triat 2"}', 'Did you mean "trait 2"'),
        ('{scaling="centered"}', "center"),
        ('{data="mian"}', 'Did you mean "main"'),
        ('{axes="1,9"}', "from 1 to 5"),
        ('{figure="variance}', "not closed"),
        ("{#first}", "taken by line 1"),
    ],
)
def test_a_mistake_in_a_heading_names_its_line(tmp_path, heading, message):
    write_lesson(tmp_path, f"## First\n\n## Second {heading}\n")
    with pytest.raises(InputError, match=rf"slides.md, line 3: .*{message}"):
        lesson_page(tmp_path)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('titel = "x"', 'line 2: .*Did you mean "title"'),
        ('\nscaling = "centre"', "line 3: .*center"),
        ("components = 0", "line 2: components cannot be 0"),
        ("title = x", "line 2"),
        ('[data.more]\nfile = "table.csv"', "data.main"),
    ],
)
def test_a_mistake_in_the_settings_names_its_line(tmp_path, keys, message):
    with pytest.raises(InputError, match=rf"lesson.toml.*{message}"):
        read_lesson(write_lesson(tmp_path, "## A", keys), {})


def test_flags_beat_keys_and_reach_further_tables(tmp_path):
    write_lesson(tmp_path, '## A\n{{ rows }}\n## B {data="short"}\n{{ rows }}')
    write_table(tmp_path / "short.csv", random_frame(rows=21))
    keys = 'scaling = "center"\nlabel = "none"\ndata.main = "table.csv"\n[data.short]\nfile = "short.csv"\n'
    (tmp_path / "lesson.toml").write_text(keys)
    assert [slide.html for slide in lesson_page(tmp_path).slides[:2]] == ["<p>60</p>", "<p>21</p>"]
    main, short = (table.options for table in read_lesson(tmp_path, {"no_rows": True, "label": "kind"}).tables.values())
    assert (main.label, main.no_rows) == ("kind", True)
    assert (short.label, short.no_rows, short.scaling) == (None, True, "center")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_slides_read_the_same_however_they_were_saved(tmp_path, encoding):
    write_lesson(tmp_path, "")
    (tmp_path / "slides.md").write_bytes("## Café\r\n\r\nÉté à Zürich, in °C.\r\n".encode(encoding))
    slide = lesson_page(tmp_path).slides[0]
    assert (slide.title, slide.html) == ("Café", "<p>Été à Zürich, in °C.</p>")


def test_every_lesson_gets_an_explore_slide(tmp_path):
    page = lesson_page(write_lesson(tmp_path, "## Only"))
    assert page.slides[-1].id == "explore"
    assert [page.views[view].name for view in page.slides[-1].tabs[0]] == [
        "projection",
        "variance",
        "loadings",
        "glyph",
    ]
