"""The calls for a message, a plural and a list, and which catalog answers them."""

import pickle

import numpy as np
import pytest

from site_builder import building
from site_builder.errors import InputError
from site_builder.lessons import read_lesson
from site_builder.locales import active_catalog, deferred, gettext, in_language, listing, ngettext, pgettext
from tests.making import write_lesson

CATALOG = r"""
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=3; plural=(n == 1 ? 0 : n % 10 == 2 ? 1 : 2);\n"

msgid "{column} has {cells}."
msgstr "{cells} { in {column}."

msgid "{count} row"
msgid_plural "{count} rows"
msgstr[0] "lone line"
msgstr[1] "{count} paired lines"
msgstr[2] "{count} lines"

msgid "Change"
msgstr "Coins"

msgctxt "verb"
msgid "Change"
msgstr "Alter"

#, fuzzy
msgid "Unsure"
msgstr "Wrong"

msgid "Empty"
msgstr ""

msgctxt "between the items of a list"
msgid ", "
msgstr "、"

msgctxt "a longer list"
msgid "{others} and {last}"
msgstr "{others}和{last}"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("site_builder.locales.catalog.FOLDER", tmp_path)
    (tmp_path / "xx.po").write_text(CATALOG, encoding="utf-8")
    return tmp_path


def rows(count):
    return ngettext("{count} row", "{count} rows", count)


def test_english_needs_no_catalog():
    assert [rows(count) for count in (0, 1, np.int64(2000))] == ["0 rows", "1 row", "2,000 rows"]
    assert [listing("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [listing("abcde", most) for most in (2, 4)] == ["a, b and 3 more", "a, b, c, d and e"]
    assert listing("abc", conjunction=False) == "a, b, c"


def test_a_catalog_has_its_own_order_plurals_contexts_and_lists():
    with in_language("xx"):
        assert gettext("{column} has {cells}.", column="{cells}", cells=-1.5) == "−1.5 { in {cells}."
        assert [rows(count) for count in (1, 22, 5)] == ["lone line", "22 paired lines", "5 lines"]
        assert (gettext("Change"), pgettext("verb", "Change")) == ("Coins", "Alter")
        assert listing("abc") == "a、b和c"
    assert gettext("Change") == "Change"


def test_what_a_catalog_lacks_stays_english():
    with in_language("xx"):
        assert [gettext(text) for text in ("Unsure", "Empty", "Absent")] == ["Unsure", "Empty", "Absent"]
        assert [ngettext("{count} cat", "{count} cats", count) for count in (1, 2)] == ["1 cat", "2 cats"]
        assert active_catalog().forms(None, "cat", "cats") == ("cat", "cats", "cats")


@pytest.mark.parametrize(("tag", "word"), [("xx", "Coins"), ("XX-ca", "Coins"), ("xx-BR", "Troco"), ("yy", "Change")])
def test_a_tag_gets_the_nearest_catalog(folder, tag, word):
    (folder / "xx-BR.po").write_text(CATALOG.replace("Coins", "Troco"), encoding="utf-8")
    with in_language(tag):
        assert gettext("Change") == word


def test_a_deferred_message_is_worded_when_printed_with_its_slots():
    cells = deferred.ngettext("{count} row", "{count} rows", 5)
    note = deferred.gettext("{column} has {cells}.", column=deferred.listing("abc"), cells=cells)
    assert {pickle.loads(pickle.dumps(note))} == {note}
    with in_language("xx"):
        assert (str(note), note.english) == ("5 lines { in a、b和c.", "a, b and c has 5 rows.")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("in {column}", "in {colonne}", r"xx.po, line \d+: .* has no slot \{colonne\}"),
        ("n == 1 ?", "open(n) ?", "xx.po: this is not a gettext catalog"),
        ('msgstr "Coins"', "Coins", "xx.po: this is not a gettext catalog"),
    ],
)
def test_a_faulty_catalog_stops_the_build(folder, old, new, complaint):
    (folder / "xx.po").write_text(CATALOG.replace(old, new), encoding="utf-8")
    with pytest.raises(InputError, match=complaint), in_language("xx"):
        gettext("Change")


def test_each_of_a_lessons_tables_is_loaded_in_its_language(folder, monkeypatch):
    heard, load = [], building.load
    monkeypatch.setattr(building, "load", lambda *given: heard.append(gettext("Change")) or load(*given))
    lesson = write_lesson(folder / "lesson", "## A")
    (lesson / "lesson.toml").write_text('language = "xx"\ndata.main = "table.csv"\ndata.other = "table.csv"')
    building.make_page(read_lesson(lesson, {}))
    assert heard == ["Coins", "Coins"]
