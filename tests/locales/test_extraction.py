"""The template holds every message, and a page gets just those that its script needs."""

import re

import pytest
from babel.messages import Catalog
from bs4 import BeautifulSoup
from jinja2 import Environment

from site_builder.figures import NAMES
from site_builder.lessons.generated import DELIMITERS
from site_builder.locales import in_language
from site_builder.publish.scripts import page_script, script_words
from site_builder.resources import PACKAGE, STATIC, TEMPLATES
from tests.locales import pseudo
from tools.messages import ExtractionError, add_messages, template

# The preview's own page speaks to the author, as the terminal does.
PAGES = [path for top in (PACKAGE, TEMPLATES) for path in top.rglob("*.html") if path.name != "waiting.html"]


def test_every_kind_of_file_gives_its_messages_with_their_notes():
    messages = template()
    for english, context, file, note in [
        ("PC{number}", None, "site_builder/text/wording.py", "A principal component's short name"),
        ("Higher in", None, "site_builder/figures/comparing/findings/template.html", "Over the name of the group"),
        ("Clear {count} marked", None, "site_builder/charts/scripts/brush.js", "A button that unmarks"),
        (
            "With all the features, <b>the oddest is {row}</b>, at {ratio} times the limit.",
            None,
            "templates/explainer/outliers.md",
            "The slot {row} is",
        ),
        ("Change", "verb", "templates/parts.html", ""),
    ]:
        message = messages.get(english, context)
        assert file in dict(message.locations)
        assert " ".join(message.auto_comments).startswith(note)


@pytest.mark.parametrize(
    ("name", "code", "complaint"),
    [
        ("a.js", 'gettext("A {b}", { b: gettext("B") });', "1 of its 2 messages"),
        ("a.py", 'gettext("Row")\nngettext("Row", "Rows", 2)', "line 2: .* has another plural"),
    ],
)
def test_a_message_that_would_be_lost_stops_the_extraction(tmp_path, name, code, complaint):
    (tmp_path / name).write_text(code)
    with pytest.raises(ExtractionError, match=complaint):
        add_messages(Catalog(), tmp_path / name, name)


def test_a_script_gets_all_of_its_own_translations_and_no_other_figures(tmp_path, monkeypatch):
    monkeypatch.setattr("site_builder.locales.catalog.FOLDER", tmp_path)
    pseudo.write_catalog(tmp_path)
    scripted = [each for each in template() if any(file.endswith(".js") for file, _ in each.locations)]
    keys = {
        "\x04".join(filter(None, [each.context, each.id[0] if each.pluralizable else each.id])) for each in scripted
    }
    assert script_words(page_script(NAMES)) is None
    with in_language(pseudo.TAG):
        assert keys <= set(script_words(page_script(NAMES, [STATIC / "page" / "scorm.js"])).messages)
        few = script_words(page_script(["variance"])).messages
    assert "Show the data" in few
    assert not {"drag me", "Variance explained", "In short"} & set(few)


def literal_text(path, *delimiters):
    return "".join(text for _, kind, text in Environment(*delimiters).lex(path.read_text("utf-8")) if kind == "data")


def test_no_branch_of_a_template_has_words_of_its_own():
    """The pseudo-language's test sees only the branches that its tables take."""
    texts = []
    for path in PAGES:
        soup = BeautifulSoup(literal_text(path), "html.parser")
        texts += [text for text in soup.strings if text.parent.name != "var"]
        texts += [element[name] for name in ("aria-label", "title", "alt") for element in soup.select(f"[{name}]")]
    for path in (TEMPLATES / "explainer").glob("*.md"):
        texts.append(re.sub(r"\{.*\}|\$\$.*\$\$|\[!ANSWER\]|</?span[^>]*>", "", literal_text(path, *DELIMITERS)))
    assert not [text for text in texts if re.search("[A-Za-z]{2}", text)]
