"""Firefox and WebKit, on pages opened from disk."""

import re

import pytest

from site_builder.publish.scripts import page_styles
from site_builder.resources import CONTENT
from tests.layout import drivers

PAGE_DOWN = "\ue00f"
SLIDE = "document.querySelector('.slide.current').id"
# Where a chart's first point is on the screen, found from its ancestors' transforms and none of their rectangles.
FIRST_POINT = """(() => {
  const element = document.querySelector('.probed');
  const { chart } = element, mark = chart.marks('points').find(({ datum }) => datum.row === 0);
  let [x, y] = [chart.padding.left + mark.x, chart.padding.top + mark.y];
  for (let box = element; box; box = box.offsetParent) {
    const { transform, zoom } = getComputedStyle(box), scale = new DOMMatrix(transform).a;
    const [left, top] = [box.clientLeft + x, box.clientTop + y];
    [x, y] = [(box.offsetLeft + left * scale) * (zoom || 1), (box.offsetTop + top * scale) * (zoom || 1)];
  }
  return [x, y];
})()"""


@pytest.fixture(scope="module", params=[drivers.firefox, drivers.webkit], ids=["firefox", "webkit"])
def started(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("profile")) as browser:
        yield browser


@pytest.fixture
def other(started):
    started.send("SetWindowRect", {"width": 1500, "height": 950})
    return started


def click(other, selector):
    box = other.run(f"document.querySelector('{selector}').getBoundingClientRect().toJSON()")
    other.point(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, click=True)


def test_a_site_and_a_single_file_open_from_disk(other, course, built):
    for page in (course("iris"), built(CONTENT / "iris", "--format", "html", name="iris.html")):
        other.open(page.as_uri() + "#explore")
        assert other.run("document.querySelector('.probed').chart.marks('points').length") == 150
        assert min(other.run("[...document.querySelectorAll('.chart')].map((chart) => chart.clientHeight)")) > 150
        assert other.run("document.querySelector('.failure').hidden")


@pytest.mark.parametrize("presenting", [False, True])
def test_the_probe_is_under_the_pointer(other, course, presenting):
    other.open(course("iris").as_uri() + "?present" * presenting + "#recap")
    assert other.run("document.body.classList.contains('presenting')") == presenting
    other.wait("[...document.querySelectorAll('.plot')].every((at) => at.firstChild.clientWidth === at.clientWidth)")
    other.point(*other.run(FIRST_POINT))
    other.wait("window.explainer.reconstruction().point[0] !== 0")
    first = other.run("window.explainer.current().scores[0]")
    assert other.run("window.explainer.reconstruction().point") == pytest.approx(first[:2], abs=0.05)


def test_history_follows_the_slides(other, course):
    other.open(course("iris").as_uri())
    click(other, '[data-step="1"]')
    other.wait("location.hash === '#matrix'")
    other.press(PAGE_DOWN)
    other.wait("location.hash === '#selection'")
    other.send("Back", {})
    other.wait(f"{SLIDE} === 'matrix'")
    other.send("Forward", {})
    other.wait(f"{SLIDE} === 'selection'")


def test_math_is_typeset(other, course):
    other.open(course("how-pca-works").as_uri() + "#sums")
    parts = "document.querySelector('.current math[display=block] msup').children"
    base, power = other.run(f"[...{parts}].map((part) => part.getBoundingClientRect().toJSON())")
    assert power["left"] >= base["right"] - 1
    assert power["bottom"] < base["bottom"] - 3


def test_a_narrow_window_opens_each_slide_on_its_text_and_figure(other, course, measures):
    other.send("SetWindowRect", {"width": 500, "height": 800})
    other.wait("innerWidth < 540")
    for lesson, slide in (("how-pca-works", "best"), ("iris", "start"), ("wine", "whatif"), ("wine", "features")):
        other.open(f"{course(lesson).as_uri()}#{slide}")
        assert other.run(f"eval({measures!r}).opening()") == [], slide


def test_charts_have_their_height_where_the_scripting_query_is_unknown(course, visit):
    page = visit(course("iris"), "#explore")
    heights = "[...document.querySelectorAll('.chart')].map((chart) => chart.clientHeight)"
    usual = page.evaluate(heights)
    page.eval_on_selector("link[rel=stylesheet]", "(link) => link.remove()")
    names = page.eval_on_selector_all("figure", "(figures) => figures.map(({ dataset }) => dataset.figure)")
    page.add_style_tag(content=re.sub(r"\(scripting:", "(unknown:", page_styles(names)))
    assert page.evaluate(heights) == usual
