"""Figures that read: where names stand, how long ones are set, and what the axes hold."""

import json
import math
from dataclasses import asdict, replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from vl_convert import vegalite_to_svg

from site_builder.charts.contracts import fields_of
from site_builder.charts.datasets import NameForm
from site_builder.charts.labels.placing import Scene, group_homes, measured, place_names, rows_to_name
from site_builder.publish.assets import InlineAssets
from site_builder.publish.html import page_html
from tests.analysis.test_names import CONTENTS, QUESTIONS
from tests.making import assert_alike, in_chart, lesson_page, random_frame, settle, write_lesson

BOXES = """(texts) => texts.map((text) => {
  const { left, right, top, bottom } = text.getBoundingClientRect();
  return [left, top + 3, right, bottom - 3];
})"""


def slides(*figures):
    return "\n".join(f'## {figure} {{#{figure} figure="{figure}"}}\n' for figure in figures)


def fanned_frame():
    """Half of the arrows point the same way."""
    frame = random_frame(features=16).rename(columns={"trait 1": "W" * 60, "trait 2": "a rather long name of a trait"})
    for column in frame.columns[8:16]:
        frame[column] = frame[column] / 50 + frame["trait 3"]
    return frame


def assert_apart(boxes, lines):
    for a, b in combinations(boxes, 2):
        assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1])
    along = np.vstack([np.linspace(line[:2], line[2:], 500) for line in lines])
    assert not [box for box in boxes if ((along > box[:2]) & (along < box[2:])).all(axis=1).any()]


def assert_written_apart(holder, texts, arrows):
    """`arrows` are in pixels on the screen."""
    boxes, frame = texts.evaluate_all(BOXES), holder.bounding_box()
    assert_apart(boxes, arrows)
    assert min(box[0] for box in boxes) >= frame["x"] - 1
    assert max(box[2] for box in boxes) <= frame["x"] + frame["width"] + 1


def saved_spec(page, figure, entry=0):
    card = page.locator(f'[data-figure="{figure}"]')
    card.locator(".figure-menu summary").click()
    with page.expect_download() as download:
        card.get_by_role("button", name="Vega-Lite").nth(entry).click()
    return json.loads(Path(download.value.path()).read_text(encoding="utf-8"))


@pytest.mark.parametrize("figure", ["biplot", "circle"])
def test_names_cross_no_arrow_and_no_name(built, visit, tmp_path, figure):
    page = visit(built(write_lesson(tmp_path, slides(figure), frame=fanned_frame())), reduced_motion="reduce")
    overlay = page.locator(f'[data-figure="{figure}"] .overlay')
    for width, height, scaling in ((1366, 768, "standard"), (900, 400, "center"), (320, 600, "standard")):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        page.evaluate("scaling => explainer.select({scaling})", scaling)
        corner = overlay.bounding_box()
        arrows = np.array(in_chart(page, figure, "chart.marks('shafts').map(({x, y, x2, y2}) => [x, y, x2, y2])"))
        assert_written_apart(overlay, overlay.locator("text"), arrows + [corner["x"], corner["y"]] * 2)
        named = in_chart(page, figure, "chart.savedParams.placedNames.filter(({kind}) => kind == 'feature').length")
        assert named == 16 or (width < 1366 and named >= 6)


def test_an_arrow_with_no_room_is_named_while_it_is_lit(built, visit, tmp_path):
    frame = random_frame(features=16, groups=0)
    frame = (frame / 200).add(frame["trait 1"], axis=0).add_suffix(" at the start")
    folder = write_lesson(tmp_path, slides("circle"), frame=frame)
    page = visit(built(folder), viewport={"width": 320, "height": 600}, reduced_motion="reduce")
    names = page.locator(".row-names text")
    assert "Some names lack room." in names.all_text_contents()
    placed = in_chart(page, "circle", "chart.savedParams.placedNames.map(({index}) => index)")
    missing = min(set(range(16)) - set(placed))
    page.locator(f'.switches [data-feature="{missing}"]').dispatch_event("pointerover")
    settle(page)
    assert f"trait {missing + 1} at the start" in names.all_text_contents()


def test_the_handout_s_names_cross_nothing(built, visit, tmp_path):
    folder = write_lesson(tmp_path, slides("biplot", "circle"), frame=fanned_frame())
    page = visit(built(folder, "--format", "handout", name="handout.html"), ready=False)
    on_screen = """(lines) => lines.map((line) => [[0, 0], [line.x2.baseVal.value, line.y2.baseVal.value]]
      .map(([x, y]) => new DOMPoint(x, y).matrixTransform(line.getScreenCTM())).flatMap(({x, y}) => [x, y]))"""
    for figure in ("biplot", "circle"):
        chart = page.locator(f'[data-figure="{figure}"] [data-chart] svg')
        texts = chart.locator('text[font-weight="600"]:not([stroke])')
        assert texts.count() == 16
        assert_written_apart(chart, texts, chart.locator(".shafts_marks line").evaluate_all(on_screen))


def crowded_scene(seed):
    random = np.random.default_rng(seed)
    groups = np.arange(400) % 3
    points = np.column_stack(
        [random.normal([[90, 80], [300, 90], [200, 220]], 22, (134, 3, 2)).reshape(-1, 2)[:400], groups]
    )
    angles, reach = random.normal(seed, 0.8, 14), random.uniform(30, 130, 14)
    tips = np.column_stack([200 + reach * np.cos(angles), 150 + reach * np.sin(angles)]).tolist()
    forms = [NameForm(["a long name"], 9), NameForm(["a long", "name"], 5)]
    names = [
        replace(measured("feature", "", *tip, forms=forms), toward=angle, index=at)
        for at, (tip, angle) in enumerate(zip(tips, angles.tolist(), strict=True))
    ]
    names += [
        measured("note", "lacking", 0, 300),
        measured("center", "center", 300, 90),
        measured("axis", "PC1", 340, 150),
    ]
    names += [
        replace(measured("group", "group", x, y), toward=-math.pi / 2, index=at) for at, x, y in group_homes(points)
    ]
    names += [measured("row", f"row {row}", *points[row, :2].tolist()) for row in rows_to_name(points[:, :2])]
    return names, Scene(400, 300, points, [(200, 150, *tip) for tip in tips])


def test_print_and_the_page_place_names_alike(tmp_path, visit):
    (tmp_path / "inside.js").write_text(
        'import { groupHomes, placeNames, rowsToName } from "#charts/scripts/placing.js";\n'
        "Object.assign(window, { groupHomes, placeNames, rowsToName });\n"
    )
    lesson = lesson_page(write_lesson(tmp_path / "lesson", "## A"))
    (tmp_path / "page.html").write_bytes(page_html(lesson, InlineAssets(), extras=[tmp_path / "inside.js"]))
    page = visit(tmp_path / "page.html")
    for seed in range(4):
        names, scene = crowded_scene(seed)
        points, ours = scene.points.tolist(), list(place_names(names, scene))
        assert {"feature", "group", "row"} <= {name.kind for name in ours}
        assert_apart([name.box for name in ours], scene.arrows)
        assert page.evaluate("(points) => groupHomes(points)", points) == list(map(list, group_homes(scene.points)))
        for count in (40, 400):
            found = page.evaluate("(points) => rowsToName(points.map(([x, y]) => ({ x, y })))", points[:count])
            assert found == rows_to_name(scene.points[:count, :2])
        given = [asdict(name) | {"forms": [form._asdict() for form in name.forms]} for name in names]
        theirs = page.evaluate("(both) => placeNames(...both)", [given, scene._asdict() | {"points": points}])
        for own, other in zip(ours, theirs, strict=True):
            assert_alike(fields_of(own), other)


def test_groups_are_named_beside_their_own_points_unless_they_are_mixed(built, visit, tmp_path):
    frame = random_frame(120, 4).assign(batch=["first"] * 60 + ["second"] * 60)
    frame.iloc[:, :2] += 60 * np.eye(3)[np.arange(120) % 3, :2]
    folder = write_lesson(tmp_path, slides("projection"), 'label = "kind"\nsupplementary = ["batch"]', frame)
    page = visit(built(folder), reduced_motion="reduce")
    points = np.array(in_chart(page, "projection", "chart.marks('points').map(({x, y, datum}) => [x, y, datum.row])"))
    names = in_chart(page, "projection", "chart.savedParams.placedNames")
    assert page.locator(".row-names .group").all_text_contents() == ["kind 1", "kind 2", "kind 3"]
    for name in names:
        nearest = np.hypot(*(points[:, :2] - np.reshape(name["box"], (2, 2)).mean(axis=0)).T).argmin()
        assert [frame["kind"][points[nearest, 2]]] == name["lines"]
    printed = built(folder, "--format", "handout", name="handout.html").read_text(encoding="utf-8")
    assert all(f">kind {number}</text>" in printed for number in (1, 2, 3))
    page.locator(".looks select").first.select_option(label="batch")
    settle(page)
    assert page.locator(".row-names .group").count() == 0


@pytest.mark.parametrize("figure", ["projection", "biplot"])
def test_the_axes_hold_every_ellipse(built, visit, tmp_path, figure):
    folder = write_lesson(tmp_path, slides(figure), frame=random_frame(15, 4))
    page = visit(built(folder), f"#{figure}?ellipses=true", reduced_motion="reduce")
    outlines = """view.scenegraph().root.items[0].items.filter(({marktype}) => marktype == 'group')
      .flatMap(({items}) => items.flatMap((each) => each.items)).filter(({marktype}) => marktype == 'line')
      .flatMap(({items}) => items.map(({x, y}) => [x / chart.params.width, y / chart.params.height]))"""
    for scaling in ("center", "standard", "center"):
        page.evaluate("scaling => explainer.select({scaling})", scaling)
        places = np.array(in_chart(page, figure, outlines))
        assert len(places) == 3 * 73
        assert 0 < places.min() < places.max() < 1
        assert np.ptp(places, axis=0).max() > 0.7


@pytest.mark.parametrize("names", [CONTENTS, QUESTIONS])
def test_long_names_stay_distinct_on_a_phone(built, visit, tmp_path, names):
    frame = random_frame(features=len(names), groups=0).set_axis(names, axis=1)
    figures = ("loadings", "raw_variance", "signs", "matrix")
    page = visit(built(write_lesson(tmp_path, slides(*figures), frame=frame)), viewport={"width": 390, "height": 720})
    # As Vega cuts them.
    written = """view.toSVG().then((svg) => [...new DOMParser().parseFromString(svg, 'image/svg+xml')
      .querySelectorAll('text')].map(({textContent}) => textContent))"""
    for figure in figures:
        page.goto(f"{page.url.partition('#')[0]}#{figure}")
        page.wait_for_function(f"document.querySelector('[data-figure={figure}] .chart')?.chart?.view")
        texts = in_chart(page, figure, written)
        words = ("you", "old", "stem") if names is CONTENTS else ("use", "exp", "anx", "easy", "not")
        assert all(any(word in text for text in texts) for word in words), (figure, texts)


def test_tables_spell_the_names_out(built, visit, tmp_path):
    frame = random_frame(features=6, groups=0).set_axis(CONTENTS, axis=1)
    page = visit(built(write_lesson(tmp_path, slides("loadings"), frame=frame)))
    assert page.locator(".switches span").first.text_content() == "Calcium … young leaf"
    page.locator(".figure-menu summary").click()
    page.get_by_role("button", name="Show the data").click()
    assert page.locator("dialog tbody th").all_text_contents() == CONTENTS


def test_a_few_bars_are_not_stretched(built, visit, tmp_path):
    folder = write_lesson(tmp_path, slides("loadings"), frame=random_frame(features=4))
    page = visit(built(folder), viewport={"width": 1920, "height": 1080})
    lowest = "Math.max(...view.scenegraph().root.items[0].items.map(({bounds}) => bounds.y2))"
    assert in_chart(page, "loadings", lowest) < 200


def test_a_subset_s_tooltip_names_what_is_dropped_where_that_is_shorter(built, visit, tmp_path):
    page = visit(built(write_lesson(tmp_path, slides("subsets"))))
    corner = page.locator('[data-figure="subsets"] .overlay').bounding_box()
    tips = set()
    for x, y in in_chart(page, "subsets", "chart.marks('subsets').map(({x, y}) => [x, y])"):
        page.mouse.move(corner["x"] + x, corner["y"] + y)
        tips.add(page.locator(".subset-tip").text_content().partition(": ")[2])
    assert {"all the features", "all but trait 2", "trait 2"} <= tips
    assert max(tip.count("trait") for tip in tips) <= 3


def test_exported_comparisons_have_legends_and_a_logarithm_says_so(built, visit, tmp_path):
    keys = 'compare = ["kind 1", "kind 2"]\ntransform = "log"\n[units]\n"trait 1" = "mm"'
    text = '## A {#a figure="histograms" feature="trait 1"}\n\n## B {#b figure="prediction"}\n'
    site = built(write_lesson(tmp_path, text, keys, random_frame().map(lambda x: x if isinstance(x, str) else x + 200)))
    page = visit(site, "#a")
    for entry in (0, 1):
        drawn = vegalite_to_svg(saved_spec(page, "histograms", entry))
        assert all(f">{words}</text>" in drawn for words in ("kind 1", "kind 2", "ln(trait 1 (mm))"))
    drawn = vegalite_to_svg(saved_spec(visit(site, "#b"), "prediction"))
    assert all(f">{words}" in drawn for words in ("accuracy", "variance kept", "guessing the largest group: 50"))
