"""Translations in slides, templates, scripts and charts: they stay text, and take the same plural in each."""

import pytest
from bs4 import BeautifulSoup
from markupsafe import Markup

from site_builder.building import analyze
from site_builder.charts import phrases
from site_builder.errors import InputError
from site_builder.lessons import Table, prose
from site_builder.lessons.generated import wrapped
from site_builder.locales import deferred, in_language, listing, ngettext
from site_builder.locales.markup import as_html
from site_builder.options import Options
from site_builder.publish.assets import InlineAssets
from site_builder.publish.html import page_html
from site_builder.text.render import Renderer
from tests.locales import pseudo
from tests.making import lesson_page, random_frame, write_lesson

ANALYSIS = analyze(Table(random_frame(features=4), Options()))
INSIDE = (
    'import { listing, ngettext } from "#static/core/language.js";\nObject.assign(window, { listing, ngettext });\n'
)


@pytest.fixture
def translated(tmp_path, monkeypatch):
    """translated(english, translation) gives a language with that one message."""
    monkeypatch.setattr("site_builder.locales.catalog.FOLDER", tmp_path)

    def language(english, translation):
        (tmp_path / "xx.po").write_text(f'msgid "{english}"\nmsgstr "{translation}"\n', encoding="utf-8")
        return in_language("xx")

    return language


def slide_html(text):
    return Renderer(ANALYSIS).html(text, "slides.md", 1, ANALYSIS.opening.index)


@pytest.mark.parametrize(
    ("translation", "html"),
    [
        ("{name} <b>{tag}</b>", "&lt;i&gt; <b><br></b>"),
        ("<b>open {name}", "&lt;b&gt;open &lt;i&gt;"),
        ("<i>other</i> & 'so'", "&lt;i&gt;other&lt;/i&gt; &amp; &#39;so&#39;"),
    ],
)
def test_only_whole_pairs_of_the_englishs_tags_are_html(translated, translation, html):
    with translated("<b>{name}</b>{tag}", translation):
        assert as_html(deferred.gettext("<b>{name}</b>{tag}", name="<i>", tag=Markup("<br>"))) == html


@pytest.mark.parametrize(
    "start", ["# ", "## ", "- ", "+ ", "1. ", "12) ", "> ", "    ", "~~~", "{% if %}", "{#", "\\n\\n"]
)
def test_a_translation_cannot_start_a_block_in_a_slide(translated, start):
    with translated("<next>On</next>", f"{start}Go!<next>on</next>"):
        soup = BeautifulSoup(slide_html(prose.gettext("<next>On</next>")), "html.parser")
    assert [(tag.name, tag.get("href")) for tag in soup.find_all()] == [("p", None), ("a", "#next")]
    assert soup.text == start.replace("\\n", "").lstrip() + "Go!on"


@pytest.mark.parametrize(
    ("noun", "one", "four"),
    [
        ('"tree"', "1 tree", "4 trees"),
        ('["axis", "axes"]', "1 axis", "4 axes"),
        ('["a lone axis", "all {count} axes"]', "a lone axis", "all 4 axes"),
        ('["{count}个"]', "1个", "4个"),
    ],
)
def test_a_noun_may_list_its_forms(noun, one, four):
    text = f'{{{{ used_count({noun}, features="trait 1") }}}}, {{{{ feature_count({noun}) }}}}'
    assert slide_html(text) == f"<p>{one}, {four}</p>"


def test_a_sentence_takes_its_plural_when_the_slide_is_rendered():
    texts = [prose.ngettext("{count} is", "{count} are", count) for count in ("rows() - 59", "rows()")]
    assert slide_html(", ".join(texts)) == "<p>1 is, 60 are</p>"
    with pytest.raises(InputError, match="does not follow the selection"):
        slide_html("{{ plural_form(used_count()) }}")


def test_wrapping_breaks_no_value_and_starts_no_list():
    line = ">" + " word - 1. {{ mean('trait 1') }}" * 20
    lines = wrapped(line).split("\n")
    assert len(lines) > 1
    assert max(map(len, lines)) <= 120
    assert slide_html("\n".join(lines)).split() == slide_html(line).split()


@pytest.mark.parametrize("tag", ["en", pseudo.TAG])
def test_scripts_and_charts_count_and_list_as_python_does(tmp_path, monkeypatch, visit, tag):
    monkeypatch.setattr("site_builder.locales.catalog.FOLDER", tmp_path)
    pseudo.write_catalog(tmp_path)
    (tmp_path / "inside.js").write_text(INSIDE)
    lesson = lesson_page(
        write_lesson(tmp_path / "lesson", '## A {#explore figure="projection"}', f'language = "{tag}"')
    )
    (tmp_path / "page.html").write_bytes(page_html(lesson, InlineAssets(), extras=[tmp_path / "inside.js"]))
    page = visit(tmp_path / "page.html")

    counts, forms = [0, 1, 2, 5, 21, 99, 100, 101, 203, 1001, 1234567], ["Clear {count} marked"] * 2
    lists = [list("abcd"[:size]) for size in range(5)]
    with in_language(tag):
        ours, listed = [ngettext(*forms, count) for count in counts], [listing(each) for each in lists]
        expression = phrases.ngettext(*forms, "datum.data")
    in_vega = """async ([values, expr]) => {
      const data = [{ name: "a", values, transform: [{ type: "formula", as: "text", expr }] }];
      const draw = (ast) => vegaEmbed(document.createElement("div"), { data }, { mode: "vega", ast });
      return [await draw(false), await draw(true)].map(({ view }) => view.data("a").map(({ text }) => text));
    }"""
    assert page.evaluate(in_vega, [counts, expression]) == [ours, ours]
    assert page.evaluate("([counts, forms]) => counts.map((n) => ngettext(...forms, n))", [counts, forms]) == ours
    assert page.evaluate("(lists) => lists.map((items) => listing(items))", lists) == listed
