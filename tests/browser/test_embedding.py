"""The Embed button's code, pasted into a page of another site."""

import re

import pytest

from tests.making import in_chart, screen_point, settle, write_lesson

SLIDES = '## Map {#map figure="projection"}\nText.\n\n## Weights {#weights figure="projection | loadings"}\nText.\n'
STRICT = {"Content-Security-Policy": "default-src 'self'; script-src 'self'; img-src 'self' data:"}
HOST = """<!doctype html><link rel="icon" href="data:,"><input autofocus>
<div style="width: 600px; margin-block: 1200px">{}</div>"""


@pytest.fixture(scope="module")
def site(tmp_path_factory, built):
    return built(write_lesson(tmp_path_factory.mktemp("lesson"), SLIDES, 'title = "A \\"b\\" <c>"')).parent


@pytest.fixture
def address(site, host):
    """Under a sub-path, and under a policy that allows neither eval nor inline code."""
    return f"{host(site.parent, STRICT)}{site.name}/"


@pytest.fixture
def paste(tmp_path, host, visit):
    def into_another_site(code, folder=tmp_path):
        (folder / "host.html").write_text(HOST.format(code.replace('loading="lazy"', "")), encoding="utf-8")
        page = visit(host(folder) + "host.html", ready=False)
        page.frames[1].evaluate("explainer.ready")
        return page, page.frames[1]

    return into_another_site


def lesson_code(page):
    page.get_by_role("button", name="Embed").click()
    page.get_by_label("Open at this slide").check()
    return page.locator("dialog textarea").input_value()


def choose(page, entry):
    page.locator(".figure-menu summary").click()
    page.get_by_role("button", name=entry).click()


def figure_code(page):
    choose(page, "Embed this figure")
    return page.locator("dialog textarea").input_value()


def test_the_lesson_works_in_a_narrow_frame_with_downloads_and_full_screen(address, visit, paste):
    page, frame = paste(lesson_code(visit(address, "#map?scaling=center")))
    assert page.locator("iframe").get_attribute("title") == 'A "b" <c>'
    assert frame.evaluate("[innerWidth, window.origin, explainer.current().scaling]") == [600, "null", "center"]
    assert frame.evaluate("document.documentElement.scrollWidth") <= 600
    assert in_chart(frame, "projection", "view.data('scores').length") == 60
    choose(frame, "Show the data")
    with page.expect_download():
        frame.get_by_role("button", name="Download as CSV").click()
    frame.get_by_role("button", name="Close").click()
    frame.get_by_role("button", name="Present").click()
    page.wait_for_function("document.fullscreenElement")


@pytest.mark.parametrize("same_site", [False, True])
def test_the_host_keeps_its_focus_scroll_and_history(site, address, visit, paste, same_site):
    code = lesson_code(visit(address, "#weights"))
    if same_site:
        page, frame = paste(re.sub('sandbox="[^"]*"', "", code.replace(address, "index.html")), site)
    else:
        page, frame = paste(code)
    assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "INPUT"]
    page.locator("iframe").evaluate("(frame) => frame.scrollIntoView()")
    before = page.evaluate("[scrollY, history.length]")
    frame.get_by_role("button", name="Back").click()
    frame.evaluate("explainer.ready")
    assert frame.locator(".slide.current h2").inner_text() == "Map"
    assert page.evaluate("[scrollY, history.length]") == before
    page.mouse.move(300, 250)
    page.mouse.wheel(0, -300)
    page.wait_for_function("(before) => scrollY < before", arg=before[0])


def test_a_figure_comes_alone_with_its_selection_and_its_own_settings(address, visit, paste):
    source = visit(address, "#weights?features=trait%201,trait%202,trait%204&flip=1")
    source.locator(".tabs").get_by_role("button", name="Loadings").click()
    source.evaluate("explainer.ready")
    source.get_by_role("button", name="Correlations").click()
    _, frame = paste(figure_code(source))
    assert frame.evaluate("explainer.current()") == source.evaluate("explainer.current()")
    assert in_chart(frame, "loadings", "view.signal('measure')") == "correlations"
    assert (frame.locator("figure").count(), frame.locator(".slide:visible").count()) == (1, 0)
    assert frame.evaluate("document.documentElement.scrollHeight <= innerHeight")
    frame.get_by_role("button", name="Weights").press("ArrowLeft")
    assert frame.locator("figure").get_attribute("data-figure") == "loadings"


def test_a_figure_keeps_its_probe_and_marked_rows(address, visit, paste):
    source = visit(address, "#map")
    source.mouse.move(*screen_point(source, "projection", (-1, -1)))
    source.mouse.down()
    source.mouse.move(*screen_point(source, "projection", (2, 1)), steps=3)
    source.mouse.up()
    settle(source)
    marked = in_chart(source, "projection", "view.signal('brushed')")
    assert 0 < sum(marked) < 60
    source.locator(".figure-menu summary").press("Enter")
    source.get_by_role("button", name="Embed this figure").press("Enter")
    _, frame = paste(source.locator("dialog textarea").input_value())
    assert in_chart(frame, "projection", "view.signal('brushed')") == marked
    assert frame.evaluate("explainer.reconstruction().point") == pytest.approx([2, 1], abs=0.02)


@pytest.mark.parametrize("query", ["figure=gone", "figure=projection&params={&probe=x&row=999&marked=ff"])
def test_an_outdated_address_still_shows_the_figure(address, visit, query):
    assert in_chart(visit(f"{address}?{query}", "#map"), "projection", "view.signal('brushed')") is None


def test_a_code_with_its_state_before_the_hash_still_works(address, visit):
    page = visit(f'{address}?figure=loadings&params={{"measure":"correlations"}}', "#weights?flip=1")
    assert in_chart(page, "loadings", "view.signal('measure')") == "correlations"
    page = visit(f"{address}?figure=projection&probe=1.5,-2&row=4&marked={(1 << 60) + 5:x}", "#map?")
    assert in_chart(page, "projection", "view.signal('brushed')") == [0] * 57 + [1, 0, 1]
    assert page.evaluate("explainer.reconstruction().point") == [1.5, -2]
    assert page.url.endswith("#map?row=4&marked=58,60")


def test_with_only_scripts_allowed_nothing_fails_in_silence(tmp_path, address, host, browser):
    frame_code = f'<iframe src="{address}#map?" sandbox="allow-scripts" width="600" height="720"></iframe>'
    (tmp_path / "index.html").write_text(frame_code)
    # Not `visit`: the browser reports each refusal to the console.
    with browser.new_context() as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(host(tmp_path))
        frame = page.frames[1]
        frame.evaluate("explainer.select({ scaling: 'center' })")
        choose(frame, "Show the data")
        frame.get_by_role("button", name="Download as CSV").click()
        assert "blocks downloads" in frame.locator("dialog .notice").inner_text()
        frame.get_by_role("button", name="Close").click()
        frame.get_by_role("button", name="Embed").click()
        frame.get_by_role("button", name="Copy").click()
        assert "may not use the clipboard" in frame.locator("dialog .notice").inner_text()
        frame.get_by_role("button", name="Close").click()
        frame.get_by_role("button", name="Present").click()
        assert "Full screen is not allowed" in frame.locator(".notice").inner_text()
        assert not errors


def test_a_page_opened_from_a_file_asks_for_its_address_and_copies_the_code(site, visit):
    page = visit(site / "index.html", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Embed").click()
    assert "file:" not in page.locator("dialog textarea").input_value()
    page.get_by_label("address").fill("https://example.org/pca/")
    page.get_by_role("button", name="Copy").click()
    assert page.locator(".notice span").inner_text() == "Copied."
    assert page.evaluate("navigator.clipboard.readText()").startswith('<iframe src="https://example.org/pca/" ')
