"""Small screens and fingers."""

import pytest
from playwright.sync_api import expect

from site_builder.resources import CONTENT
from tests.browser.test_course import LESSONS, violations
from tests.making import each_view, settle, write_lesson

SIZES = [(390, 720), (320, 568), (720, 390)]


def phone(width=390, height=720):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


def swipe(page, start, by):
    session = page.context.new_cdp_session(page)
    for step in range(9):
        x, y = (at + far * step / 8 for at, far in zip(start, by, strict=True))
        kind = "touchMove" if step else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)


def spot(locator, across=0.5, down=0.5):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def faults_on_opening(page, measures):
    measure = page.evaluate_handle(measures)
    return [(slide, faults) for slide in each_view(page) if (faults := measure.evaluate("(m) => m.opening()"))]


@pytest.mark.parametrize(
    ("name", "size"), [*((name, SIZES[0]) for name in LESSONS), *(("iris", size) for size in SIZES[1:])]
)
def test_every_slide_opens_on_its_title_text_and_figure(course, visit, measures, name, size):
    assert not faults_on_opening(visit(course(name), **phone(*size), reduced_motion="reduce"), measures)


@pytest.mark.parametrize("size", SIZES)
def test_so_does_every_slide_of_an_explainer(built, visit, measures, size):
    page = visit(built(CONTENT / "wine" / "wine.csv"), **phone(*size), reduced_motion="reduce")
    assert not faults_on_opening(page, measures)


def test_the_figure_stays_while_the_text_scrolls_and_the_panel_is_used(course, visit, measures):
    page = visit(course("iris"), "#variance", **phone())
    measure = page.evaluate_handle(measures)
    page.locator(".slides").press("Tab")
    assert spot(page.locator(".question button:focus"), down=1)[1] < page.locator(".dock").bounding_box()["y"]
    assert page.evaluate("scrollY") > 50
    assert measure.evaluate("(m) => m.figureShows()")
    page.locator(".selection summary").tap()
    page.get_by_label("sepal width").tap()
    assert measure.evaluate("(m) => m.figureShows()")
    assert not violations(page)


def test_the_top_bar_is_one_row_and_loses_no_button(course, visit):
    page = visit(course("wine"), **phone(320, 568))
    assert page.locator(".bar").bounding_box()["height"] < 48
    page.locator(".slide-list summary").tap()
    page.get_by_role("button", name="Embed").tap()
    expect(page.locator("dialog")).to_be_visible()


def test_a_swipe_scrolls_unless_it_starts_on_the_outlier(course, visit):
    page = visit(course("how-pca-works"), "#outlier", **phone())
    sketch, slider = page.locator(".sketch"), page.locator("figure input")
    farthest = slider.input_value()
    # The outlier is the topmost solid patch of the second color.
    outlier = sketch.evaluate("""({ sketch: { canvas, context, ratio } }) => {
      const { data, width } = context.getImageData(0, 0, canvas.width, canvas.height);
      const box = canvas.getBoundingClientRect();
      const at = new Uint32Array(data.buffer).indexOf(0xff0a65a8);
      return [box.x + (at % width) / ratio, box.y + at / width / ratio + 10];
    }""")
    swipe(page, spot(sketch, 0.8, 0.8), (0, -90))
    assert page.evaluate("scrollY") > 30
    assert slider.input_value() == farthest
    page.wait_for_function("new Promise((done) => { const y = scrollY; setTimeout(() => done(scrollY === y), 200); })")
    scrolled = page.evaluate("scrollY")
    swipe(page, outlier, (5, 120))
    assert int(slider.input_value()) < int(farthest)
    assert page.evaluate("scrollY") == scrolled


def test_a_finger_drags_the_cross_taps_a_place_and_otherwise_scrolls(course, visit):
    page = visit(course("iris"), **phone())
    probe = "explainer.reconstruction().point"
    swipe(page, spot(page.locator(".probe")), (0, -40))
    assert page.evaluate(probe)[1] > 0.5
    assert page.evaluate("scrollY + document.querySelector('.figures').scrollTop") == 0
    page.touchscreen.tap(*spot(page.locator(".overlay"), 0.1))
    tapped = page.evaluate(probe)
    assert tapped[0] < -2
    swipe(page, spot(page.locator(".overlay"), 0.9, 0.9), (0, -90))
    assert page.evaluate(probe) == tapped
    assert page.evaluate("scrollY + document.querySelector('.figures').scrollTop") > 0


def test_instructions_fit_the_device(course, visit):
    assert "Press Mark rows, drag a box" in visit(course("iris"), "#matrix", **phone()).inner_text("#matrix")
    assert "Try it. Drag a box" in visit(course("iris"), "#matrix").inner_text("#matrix")


def test_a_long_formula_scrolls_and_next_stays(tmp_path, built, visit, measures):
    terms = " + ".join(f"w_{{{at}}} x_{{{at}}}" for at in range(20))
    lesson = write_lesson(tmp_path, f'## A {{figure="projection"}}\n\n$${terms}$$\n\nOr ${terms}$.\n\n- ${terms}$')
    page = visit(built(lesson), **phone())
    assert page.evaluate_handle(measures).evaluate("(m) => m.opening()") == []
    assert page.evaluate("innerWidth") == 390
    formula = page.locator('math[display="block"]')
    assert formula.locator("mi").first.bounding_box()["x"] >= 0
    formula.evaluate("(math) => math.scrollTo(5000, 0)")
    assert formula.locator("mi").last.bounding_box()["x"] < 390


def test_a_phone_sized_frame_holds_a_slide(tmp_path, course, visit, measures):
    host = tmp_path / "host.html"
    host.write_text(f'<iframe src="{course("iris").as_uri()}#loadings" width="360" height="560"></iframe>')
    frame = visit(host, ready=False).frames[1]
    frame.evaluate("explainer.ready")
    assert frame.evaluate_handle(measures).evaluate("(m) => m.opening()") == []
