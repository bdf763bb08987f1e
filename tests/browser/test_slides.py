"""Turning slides, the state in the URL, live text and exercises."""

import re

import pytest

from site_builder.resources import CONTENT
from tests.making import in_chart, random_frame, settle, write_lesson, write_table

SLIDES = """
## Free {#free figure="projection" controls="open"}
Uses {{ used_count("feature") }}, {{ scaling }}. {% call unless(has_component(2)) %}Only one.{% endcall %}

Is it standardized?

- [{{ is_standardized() }}] Yes

    Look at the switch.

- [ ] Bananas

Which leads?

- [ ] {{ weakest(1) }}
- [x] {{ leading(1) }}

> [!ANSWER] Tell me
> It is {{ leading(1) }}.

## Set {#set figure="projection" features="trait 1, trait 2" controls="open"}
"""
AWKWARD = ["</script><b>", "{{ 7*7 }}", "a.b[0]", "$x_1$", 'it\'s "q", & 5%+#', "__proto__", "=1+1", "花の 幅"]


@pytest.fixture(scope="module")
def lesson(tmp_path_factory, built):
    return built(write_lesson(tmp_path_factory.mktemp("lesson"), SLIDES))


def current(page):
    page.evaluate("explainer.ready")
    found = page.evaluate("explainer.current()")
    return len(found["features"]), found["scaling"]


def test_keys_buttons_the_list_and_history_all_turn_slides(built, visit):
    page = visit(built(CONTENT / "iris"))
    page.keyboard.press("ArrowRight")
    page.wait_for_url("**#matrix")
    page.get_by_role("button", name="Next").click()
    page.wait_for_url("**#selection")
    page.get_by_text("Slides", exact=True).click()
    page.get_by_role("link", name="Rebuild a flower").click()
    page.wait_for_url("**#reconstruction")
    page.go_back()
    page.wait_for_selector("#selection:visible")
    assert page.locator(".slide:visible").count() == 1


def test_a_slides_state_gives_way_to_the_readers_on_leaving(lesson, visit):
    page = visit(lesson)
    page.get_by_role("checkbox", name="trait 5").click()
    page.get_by_role("button", name="Next").click()
    assert current(page) == (2, "standard")
    page.get_by_role("button", name="Centered").click()
    page.get_by_role("button", name="Back").click()
    assert current(page) == (4, "center")
    page.get_by_role("button", name="Reset").click()
    assert current(page) == (5, "standard")
    assert page.url.endswith("#free")


def test_the_url_beats_the_slide_and_survives_nonsense(lesson, visit):
    assert current(visit(lesson, "#set?features=trait%203&scaling=center")) == (1, "center")
    assert current(visit(lesson, "#nowhere?features=%E0%A4&scaling=big&axes=7,99&flip=x")) == (5, "standard")


def test_text_and_answers_follow_the_selection(lesson, visit):
    page = visit(lesson)
    text, answer = page.locator("#free > p").first, page.get_by_role("button", name="Yes")
    assert text.inner_text().strip() == "Uses 5 features, standardized."
    assert not page.get_by_text("Look at the switch").is_visible()
    answer.click()
    assert page.get_by_text("Look at the switch").is_visible()
    assert page.locator(".picked").get_attribute("data-right") == "yes"

    page.evaluate("explainer.select({ features: ['trait 4'], scaling: 'center' })")
    assert text.inner_text() == "Uses 1 feature, centered. Only one."
    answer.click()
    assert page.locator(".picked").get_attribute("data-right") == "no"
    assert page.locator(".question").last.locator("li:visible").get_attribute("data-right") == "yes"
    page.get_by_text("Tell me").click()
    assert page.locator(".reveal p").inner_text() == "It is trait 4."


def test_a_site_works_under_a_sub_path_and_its_text_needs_no_script(lesson, visit, host):
    address = f"{host(lesson.parents[1])}{lesson.parent.name}/index.html"
    assert current(visit(address, "#explore?scaling=center")) == (5, "center")
    page = visit(address, ready=False, java_script_enabled=False)
    assert page.locator(".slide:visible").count() == 3


def test_charts_follow_the_theme(lesson, visit):
    page = visit(lesson)
    light = in_chart(page, "projection", "view.signal('ink')")
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("(light) => document.querySelector('.chart').chart.view.signal('ink') !== light", arg=light)


@pytest.mark.parametrize("name", ["site", "page.html"])
def test_awkward_names_stay_text_on_every_slide_and_in_the_url(tmp_path, built, visit, name):
    frame = random_frame(features=len(AWKWARD)).set_axis([*AWKWARD, "<i>kind</i>"], axis=1)
    frame["<i>kind</i>"] = [AWKWARD[row % 6] for row in range(60)]
    frame["who"] = [f"<img src=x onerror=alert({row})>" for row in range(60)]
    table = write_table(tmp_path / "<u>{{ 7*7 }}.csv", frame)
    page = visit(built(table, "--row-names", "who", "--label", "<i>kind</i>", name=name))
    while page.get_by_role("button", name="Next →").is_enabled():
        page.get_by_role("button", name="Next →").click()
        settle(page)
        assert not page.locator("main img, main b:not(.length b):text-is(''), i:text('kind'), h1 u").count()
    page.get_by_role("link", name="Explore", exact=True).first.click()
    settle(page)
    for feature in AWKWARD[:2]:
        page.get_by_role("checkbox", name=feature, exact=True).click()
    page.locator(".probed").press("n")
    assert page.locator(".row-tip").inner_text().startswith("<img src=x")
    assert page.evaluate("Object.keys(explainer.reconstruction().values)") == AWKWARD
    assert visit(page.url).evaluate("explainer.current().features") == AWKWARD[2:]


def test_the_text_shows_where_a_course_system_strips_the_scripts(lesson, visit):
    stripped = lesson.with_name("stripped.html")
    stripped.write_text(re.sub(r"<script.*?</script>", "", lesson.read_text(encoding="utf-8")), encoding="utf-8")
    assert visit(stripped, ready=False).locator(".slide:visible").count() == 3
