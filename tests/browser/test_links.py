"""An address holds the whole state, and gives that state whatever came before."""

import random

import pytest

from site_builder.resources import CONTENT
from tests.making import each_view, in_chart, outside_frame, screen_point, settle, write_lesson, write_table

SLIDES = """
## Free {#free figure="projection loadings | rows features | leaders whatif | biplot scree" controls="open"}
Text.

## Pinned {#pinned figure="projection loadings" features="trait 1, trait 2" controls="open"}
[On](#free), or [afresh](#free?).

## Other {#other figure="projection" data="other" controls="open"}
Text.
"""
KEYS = 'supplementary = ["site", "dose"]\nlabel = "kind"\ndata.main = "table.csv"\ndata.other = "other.csv"'
# All that a reader can see or a chart holds, but for where the pointer is.
SCREEN = """async () => {
  await explainer.ready;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const short = (key, value) => (typeof value === "number" ? Number(value.toPrecision(3)) : value);
  return {
    text: all(".slide.current, .figures, .legend-place, .selection-summary").map((each) => each.innerText),
    controls: all("main :is(input:not([type=search]), select, [aria-pressed], [aria-sort])").map(
      (each) => [each.value, each.checked, each.ariaPressed, each.ariaSort].join()),
    charts: all(".chart").map(({ chart: { params } }) =>
      JSON.stringify(Object.entries({ ...params, width: 0, height: 0 }).sort(), short)),
  };
}"""
CONTROLS = (
    ":is(.tabs, .legend-place, .controls, .figures) :is(button, select, input:not([type=search])):enabled:visible"
    ':not([data-action="save"], [data-action="brush"], [data-action="reset"], .menu *)'
)
USE = """(control, share) => {
  if (control.type === "range") control.value = Number(control.min) + share * (control.max - control.min);
  else if (control.options) control.selectedIndex = Math.floor(share * control.length);
  else return control.click();
  for (const name of ["input", "change"]) control.dispatchEvent(new Event(name, { bubbles: true }));
}"""


@pytest.fixture(scope="module")
def lesson(tmp_path_factory, built):
    folder = write_lesson(tmp_path_factory.mktemp("lesson"), SLIDES, frame=outside_frame(features=18))
    (folder / "lesson.toml").write_text(KEYS)
    write_table(folder / "other.csv")
    return built(folder)


def address(page):
    """As it is when the reader goes to copy it."""
    settle(page)
    return page.evaluate("() => { dispatchEvent(new Event('blur')); return location.hash; }")


def go(page, fragment):
    page.evaluate(
        "(hash) => new Promise((done) => { onhashchange = () => done(explainer.ready); location.hash = hash; })",
        fragment if fragment != address(page) else fragment + ("&" if "?" in fragment else "?"),
    )


def press(page, name):
    page.get_by_role("button", name=name).first.dispatch_event("click")
    settle(page)


def selection(page):
    found = page.evaluate("explainer.ready.then(explainer.current)")
    return len(found["features"]), found["scaling"]


def use_any(page, chance, selector=CONTROLS):
    """A random kind of control, so that a table's many buttons do not crowd the others out."""
    controls = page.locator(selector)
    kinds = controls.evaluate_all(
        "(all, kinds) => all.map((each) => each.closest(kinds)).map((group, _, groups) => groups.indexOf(group))",
        "thead, tbody, figcaption, figure, .tabs, .legend-place, .switches, .controls",
    )
    if kinds:
        kind = chance.choice(sorted(set(kinds)))
        controls.nth(chance.choice([at for at, own in enumerate(kinds) if own == kind])).evaluate(USE, chance.random())
        settle(page)


@pytest.mark.parametrize("seed", [1, 2])
def test_an_address_gives_one_state_whatever_came_before(lesson, visit, seed):
    chance, page, seen = random.Random(seed), visit(lesson, reduced_motion="reduce"), []
    opening = page.evaluate(SCREEN)
    for _ in range(10):
        if chance.random() < 0.4:
            page.locator(f'.slide-list a[href="#{chance.choice(["free", "pinned", "other"])}"]').dispatch_event("click")
            settle(page)
        for _ in range(5):
            use_any(page, chance)
        seen.append((address(page), page.evaluate(SCREEN)))
    assert len(dict(seen)) >= 8

    chance.shuffle(seen)
    for each in (page, visit(lesson, seen[0][0], reduced_motion="reduce")):
        for fragment, screen in seen:
            go(each, fragment)
            assert (address(each), each.evaluate(SCREEN)) == (fragment, screen)
            use_any(each, chance)
    go(page, "#free")
    assert page.evaluate(SCREEN) == opening


@pytest.mark.parametrize("source", ["how-pca-works", "how-pca-is-computed", "digits", "breast_cancer", "survey"])
def test_every_figures_own_choices_are_in_the_link_and_reset(built, visit, tmp_path, source):
    if source == "survey":
        site = built(write_table(tmp_path / "t.csv", outside_frame(200, 8)), "--rotation", "varimax")
    else:
        site = built(CONTENT / source)
    page = visit(site, reduced_motion="reduce")
    chance, tried = random.Random(0), set()
    own = CONTROLS.replace(".tabs, .legend-place, .controls, .figures", ".figures")
    for slide in each_view(page):
        figures = set(page.locator("[data-figure]").evaluate_all("(all) => all.map((each) => each.dataset.figure)"))
        if figures <= tried or not page.locator(own).count():
            continue
        tried |= figures
        plain, opening = address(page), page.evaluate(SCREEN)
        for _ in range(3):
            use_any(page, chance, own)
        fragment, screen = address(page), page.evaluate(SCREEN)
        go(page, plain)
        assert page.evaluate(SCREEN) == opening, slide
        go(page, fragment)
        assert page.evaluate(SCREEN) == screen, fragment
        go(page, plain)


@pytest.mark.parametrize("figure", ["line", "shadow"])
def test_what_is_turned_by_hand_is_in_the_link(tmp_path, built, visit, figure):
    site = built(write_lesson(tmp_path, f'## Turn {{#turn figure="{figure}"}}\nText.\n'))
    page = visit(site, reduced_motion="reduce")
    kept = page.locator('[data-readout="kept"]').first
    opening = kept.inner_text()
    page.locator('[data-sketch="cloud"]').press("Shift+ArrowUp")
    turned, fragment = kept.inner_text(), address(page)
    assert turned != opening
    assert visit(site, fragment).locator('[data-readout="kept"]').first.inner_text() == turned
    go(page, "#turn")
    assert kept.inner_text() == opening


def test_the_parts_have_the_names_that_the_manual_gives(lesson, visit):
    fragment = "#free?row=7&marked=2-4,9&found=trait%203&tab=2&loadings.measure=correlations&rows.sort=0"
    page = visit(lesson, fragment)
    assert address(page) == fragment
    assert page.locator('[data-figure="rows"] tbody th').all_inner_texts() == ["row 2", "row 3", "row 4", "row 9"]
    page.locator(".tabs button").first.click()
    settle(page)
    signals = "['measure', 'examinedFeature'].map((name) => view.signal(name))"
    assert in_chart(page, "loadings", signals) == ["correlations", 2]
    assert page.evaluate("explainer.reconstruction().point") == page.evaluate("explainer.current().scores[6]")
    press(page, "Reset")
    assert address(page) == "#free"


def test_what_an_address_gets_wrong_is_dropped(lesson, visit):
    wrong = (
        "axes=1,2,1&flip=0,x&row=999&marked=xff&found=%E0&tab=9&loadings.measure=__proto__&loadings.nameLength=1"
        "&probe=1,x&gone.a=1&own.scaling=center&own9.scaling=center"
    )
    assert address(visit(lesson, f"#free?{wrong}")) == "#free"
    wrong = "tab=3&leaders.component=-1&leaders.lines=Infinity&whatif.row=3&whatif.changes=99,5"
    assert address(visit(lesson, f"#free?{wrong}")) == "#free?tab=3"


def test_forward_does_not_undo_reset(lesson, visit):
    page = visit(lesson, "#pinned?scaling=center")
    page.get_by_role("link", name="On", exact=True).click()
    assert selection(page) == (19, "center")
    press(page, "Reset")
    page.go_back()
    page.wait_for_selector("#pinned:visible")
    assert selection(page) == (2, "center")
    page.get_by_role("link", name="afresh").click()
    assert selection(page) == (19, "standard")
    page.go_back()
    page.wait_for_selector("#pinned:visible")
    page.go_forward()
    page.wait_for_selector("#free:visible")
    assert selection(page) == (19, "standard")


def test_a_reload_keeps_the_choices_that_a_slide_sets_aside(lesson, visit):
    page = visit(lesson, "#free?features=trait%204,trait%205,trait%206")
    for _ in ("pinned", "other"):
        press(page, "Next")
        page.reload()
        page.evaluate("explainer.ready")
    assert selection(page) == (5, "standard")
    press(page, "Back")
    assert selection(page) == (2, "standard")
    press(page, "Back")
    assert page.evaluate("explainer.current().features") == ["trait 4", "trait 5", "trait 6"]


def test_a_long_drag_stays_within_what_browsers_allow(lesson, visit):
    page = visit(lesson, "#free?tab=4")
    writes = page.locator('[data-param="threshold"]').evaluate(
        """async (slider) => {
          let writes = 0;
          const write = history.replaceState.bind(history);
          history.replaceState = (...given) => { writes++; write(...given); };
          for (let step = 0; step <= 250; step++) {
            slider.value = (step % 100) / 100;
            slider.dispatchEvent(new Event("input"));
            await new Promise((done) => setTimeout(done, 1));
          }
          return writes;
        }"""
    )
    assert writes < 100
    page.wait_for_url("**scree.threshold=0.5")


def test_the_chosen_digit_is_the_one_rebuilt(built, visit):
    page = visit(built(CONTENT / "digits"), "#explore")
    tabs = {page.locator(".tabs button").nth(at).inner_text(): at for at in range(page.locator(".tabs button").count())}
    rebuild = next(at for name, at in tabs.items() if "ebuil" in name)

    def rebuilt():
        page.locator(".tabs button").nth(rebuild).click()
        settle(page)
        return page.locator(".compared .tile-caption").first.inner_text()

    def click_a_point():
        page.locator(".tabs button").first.click()
        settle(page)
        page.mouse.click(*screen_point(page, "projection", page.evaluate("explainer.current().scores[500]")))

    click_a_point()
    first = rebuilt()
    press(page, "Another image")
    assert rebuilt() != first
    click_a_point()
    assert rebuilt() == first
