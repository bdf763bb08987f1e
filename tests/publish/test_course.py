import pytest
from bs4 import BeautifulSoup

from site_builder.building import build
from site_builder.errors import InputError
from tests.making import random_frame, write_lesson


def front_page(folder):
    build(folder / "course", folder / "site", {})
    return BeautifulSoup((folder / "site" / "index.html").read_text(encoding="utf-8"), "html.parser")


def test_cards_are_in_order_and_look_different_on_the_same_table(tmp_path):
    for name, order in ("a b", 3), ("c", 1), ("d", 2):
        write_lesson(tmp_path / "course" / name, "## A", f'order = {order}\nsummary = "<b>{name}</b>"')
    cards = front_page(tmp_path).select("li")
    assert [card.a["href"] for card in cards] == ["c/index.html", "d/index.html", "a%20b/index.html"]
    assert cards[0].select("p")[-1].text == "<b>c</b>"
    assert len({str(card.svg) for card in cards}) == 3


def test_a_lessons_own_picture_is_published(tmp_path):
    folder = write_lesson(tmp_path / "course" / "a", "## A", 'picture = "cover.svg"')
    with pytest.raises(InputError, match=r'picture: there is no file "cover.svg"'):
        front_page(tmp_path)
    (folder / "cover.svg").write_text("<svg/>")
    assert (tmp_path / "site" / front_page(tmp_path).img["src"]).read_text() == "<svg/>"


def test_a_card_draws_no_rows_that_the_lesson_withholds(tmp_path):
    write_lesson(tmp_path / "course" / "a", "## A", "no_rows = true")
    write_lesson(tmp_path / "course" / "b", "## A", "no_rows = true\nimage = [2, 3]", random_frame(features=6))
    page = front_page(tmp_path)
    assert all(card.select("rect") for card in page.select("li"))
    assert not page.select("circle, .ink")
