"""Marks glide to their new places, while the page's state, its API and its saved images never wait for them."""

import pytest

from tests.making import in_chart, random_frame, write_lesson

SLIDES = """
## Map {#map figure="projection loadings leaders" controls="open"}
Text.

## Arrows {#arrows figure="biplot" flip="1"}
Text.
"""
# Frames come only when a test asks for one, at the time that it names.
CLOCK = """() => {
  const waiting = new Map();
  let [count, now] = [0, 1000];
  window.requestAnimationFrame = (show) => { waiting.set(++count, show); return count; };
  window.cancelAnimationFrame = (request) => waiting.delete(request);
  window.frameAfter = (time) => {
    now += time;
    for (const [request, show] of [...waiting]) { waiting.delete(request); show(now); }
  };
}"""
SEEN = "[...chart.glide.snapshot().scene.get('points_marks').items.values()].map(({ x }) => x)"
DRAWN = "chart.marks('points').map(({ x }) => x)"
FLIP = '[data-flip="0"]'


@pytest.fixture(scope="module")
def lesson(tmp_path_factory, built):
    frame = random_frame(rows=20).assign(name=[f"plot {chr(65 + row)}" for row in range(20)])
    return built(write_lesson(tmp_path_factory.mktemp("lesson"), SLIDES, 'row_names = "name"', frame))


@pytest.fixture
def page(lesson, visit):
    page = visit(lesson, "#map?row=3")
    page.evaluate(CLOCK)
    return page


def click(page, selector):
    page.locator(selector).dispatch_event("click")


def halfway(page):
    page.evaluate("() => { frameAfter(0); frameAfter(150 - 1000 / 60); }")


def name_place(page):
    return page.locator(".overlay text", has_text="plot C").evaluate("(name) => name.getBoundingClientRect().x")


def test_points_and_their_names_pass_through_the_middle_and_arrive(page):
    before, name_before = in_chart(page, "projection", DRAWN), name_place(page)
    click(page, FLIP)
    after = in_chart(page, "projection", DRAWN)
    assert after != before
    assert in_chart(page, "projection", SEEN) == pytest.approx(before)
    halfway(page)
    assert in_chart(page, "projection", SEEN) == pytest.approx(
        [(a + b) / 2 for a, b in zip(before, after, strict=True)]
    )
    name_between = name_place(page)
    # They all cross on one upright line, and the canvas shows that.
    colored = """(canvas) => {
      const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const columns = [];
      for (let at = 0; at < data.length; at += 4)
        if (data[at + 3] > 150 && Math.abs(data[at] - data[at + 2]) > 60) columns.push((at / 4) % width);
      return Math.max(...columns) - Math.min(...columns);
    }"""
    assert 0 < page.locator('[data-figure="projection"] .glide').evaluate(colored) < 16
    page.evaluate("frameAfter(151)")
    assert not page.locator(".glide, .gliding").count()
    assert name_between == pytest.approx((name_before + name_place(page)) / 2, abs=1)


def test_a_bar_that_changes_sign_shrinks_to_its_axis(page):
    widths = """[...chart.glide.snapshot().scene.values()]
      .flatMap(({ type, items }) => type === "rect" ? [...items.values()] : [])
      .filter(({ datum, width }) => datum.panel === 0 && width !== 1).map(({ width }) => Math.abs(width))"""
    assert max(in_chart(page, "loadings", widths)) > 10
    click(page, FLIP)
    assert page.evaluate("document.getAnimations().length") >= 5
    halfway(page)
    assert max(in_chart(page, "loadings", widths)) < 0.01


def test_another_change_starts_from_where_the_marks_are_and_pointing_does_not_stop_them(page):
    click(page, FLIP)
    halfway(page)
    between = in_chart(page, "projection", SEEN)
    click(page, ".legend li:first-child button")
    assert in_chart(page, "projection", SEEN) == pytest.approx(between)
    click(page, '[data-scaling]:not([aria-pressed="true"])')
    assert in_chart(page, "projection", SEEN) == pytest.approx(between)


def test_the_rows_glide_into_the_next_slides_figure(page):
    left = "chart.overlay.getBoundingClientRect().x"
    before = [x + in_chart(page, "projection", left) for x in in_chart(page, "projection", DRAWN)]
    click(page, '[data-step="1"]')
    page.locator('[data-figure="biplot"] .glide').evaluate("() => {}")
    start = f"chart.glide.snapshot().scene.get('points_marks').origin[0] + {left}"
    offset = in_chart(page, "biplot", start)
    assert [x + offset for x in in_chart(page, "biplot", SEEN)] == pytest.approx(before, abs=1)


def test_scripts_never_see_or_wait_for_a_glide(page):
    still = "!document.querySelector('.gliding') && !document.getAnimations().length"
    assert page.evaluate(f"explainer.select({{ scaling: 'center' }}).then(() => {still})")
    click(page, FLIP)
    assert not page.evaluate(still)
    assert page.evaluate(f"explainer.ready.then(() => {still})")


def test_a_reader_who_asks_for_less_motion_gets_none(page):
    page.emulate_media(reduced_motion="reduce")
    click(page, FLIP)
    assert page.evaluate("!document.querySelector('.gliding') && !document.getAnimations().length")


def test_an_image_saved_halfway_is_that_of_the_end(page):
    def saved():
        click(page, '[data-figure="projection"] .figure-menu summary')
        with page.expect_download() as download:
            page.get_by_role("button", name="Chart (SVG)").dispatch_event("click")
        return download.value.path().read_text(encoding="utf-8")

    click(page, FLIP)
    halfway(page)
    early = saved()
    page.evaluate("explainer.ready")
    assert early == saved()
