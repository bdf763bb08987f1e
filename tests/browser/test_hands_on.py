"""The figures of "How PCA works", moved by mouse, finger and keyboard, against scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from site_builder.resources import CONTENT
from tests.making import random_frame, write_lesson

HOW = CONTENT / "how-pca-works"
IRIS = pd.read_csv(HOW / "iris.csv").drop(columns="species")
PETALS = (IRIS - IRIS.mean())[["petal length", "petal width"]].to_numpy()
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def slide(built, visit):
    return lambda name, **options: visit(built(HOW), f"#{name}", **{"reduced_motion": "reduce", **options})


def text(page, name):
    return page.locator(f'.figures [data-readout="{name}"]').first.text_content()


def read(page, *names):
    return [float(text(page, name).replace("−", "-").strip("%°")) for name in names]


def on_screen(page, point):
    script = """({ sketch }, point) => {
      const { left, top } = sketch.canvas.getBoundingClientRect(), [x, y] = sketch.toPixel(point);
      return [left + x, top + y];
    }"""
    return page.locator('[data-sketch="cloud"]').evaluate(script, [float(value) for value in point])


def heading(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def drag(page, points, finger=False):
    first, *rest = (on_screen(page, point) for point in points)
    if finger:
        send = page.context.new_cdp_session(page).send
        for kind, (x, y) in [("touchStart", first), *(("touchMove", place) for place in rest)]:
            send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    else:
        page.mouse.move(*first)
        page.mouse.down()
        for place in rest:
            page.mouse.move(*place)
        page.mouse.up()


def press(page, name):
    page.locator(".figures").get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("finger", [False, True])
def test_the_line_follows_and_its_two_sums_make_the_total(slide, finger):
    page = slide("best", **(PHONE if finger else {}))
    for target in (70, 160, 290):
        start = read(page, "degrees")[0] if finger else target - 40  # a finger takes hold of the line
        drag(page, [3 * heading(degrees) for degrees in (start, target - 20, target)], finger)
        degrees, along, off, total = read(page, "degrees", "along", "off", "total")
        assert degrees == pytest.approx(target % 180, abs=0.5)
        assert along == pytest.approx(((PETALS @ heading(degrees)) ** 2).sum(), abs=1)
        assert along + off == total == round((PETALS**2).sum())
    assert page.evaluate("scrollY") == 0


def test_the_keyboard_and_the_button_both_reach_pc1(slide):
    page, fit = slide("best"), PCA().fit(PETALS)
    best = round(np.degrees(np.arctan2(*fit.components_[0, ::-1])), 1)
    page.get_by_role("slider").focus()
    kept = []
    for _ in range(18):
        page.keyboard.press("Shift+ArrowLeft")
        kept.append((*read(page, "kept", "degrees"), "PC1" in text(page, "verdict")))
    assert max(kept) == (round(100 * fit.explained_variance_ratio_[0], 1), best, True)
    assert sum(found for *_, found in kept) == 1
    assert page.url.endswith("#best")
    press(page, "Show me")
    assert read(page, "degrees") == [best]


def test_the_line_glides_unless_the_reader_asks_for_less_motion(slide):
    for motion, is_there_at_once in ("reduce", True), ("no-preference", False):
        page = slide("curve", reduced_motion=motion)
        script = "(button) => (button.click(), document.querySelector('.figures .found-it').textContent)"
        assert bool(page.locator('[data-action="answer"]').evaluate(script)) == is_there_at_once
        page.get_by_text("That is PC1").wait_for()


def test_centering_moves_the_center_to_the_origin(slide):
    page = slide("center")
    is_center = """({ sketch }, point) => {
      const [x, y] = sketch.toPixel(point);
      const copy = new OffscreenCanvas(1, 1).getContext("2d");
      copy.drawImage(sketch.canvas, -Math.round(x + 3), -Math.round(y + 3));
      const hex = [...copy.getImageData(0, 0, 1, 1).data].map((c) => c.toString(16).padStart(2, 0));
      return `#${hex.join("")}` === `${sketch.colors.accent}ff`;
    }"""
    mean, cloud = IRIS.mean().iloc[2:].tolist(), page.locator('[data-sketch="cloud"]')
    press(page, "Find the mean petal length")
    assert f"{mean[0]:.2f} cm" in text(page, "story")
    press(page, "Find the mean petal width")
    press(page, "Mark the center")
    assert [cloud.evaluate(is_center, point) for point in (mean, [0, 0])] == [True, False]
    press(page, "Subtract the means")
    assert [cloud.evaluate(is_center, point) for point in (mean, [0, 0])] == [False, True]


def test_turning_the_plane_leaves_the_eigenvalues_and_no_correlation(slide):
    page = slide("axes")
    names = ("across", "up", "correlation")
    assert read(page, *names) == pytest.approx([*PETALS.var(axis=0, ddof=1), np.corrcoef(PETALS.T)[0, 1]], abs=0.005)
    drag(page, [3 * heading(degrees) for degrees in (30, 15, 0, -10)])
    assert read(page, *names) == pytest.approx([*PCA().fit(PETALS).explained_variance_, 0], abs=0.001)
    assert (
        read(slide("loadings"), "w00", "w01", "w10", "w11") == PCA().fit(PETALS).components_.round(2).ravel().tolist()
    )


@pytest.mark.parametrize("finger", [False, True])
def test_no_shadow_is_wider_than_the_plane_of_pc1_and_pc2(slide, finger):
    page = slide("three", **(PHONE if finger else {}))
    shares = 100 * PCA().fit(IRIS.iloc[:, :3]).explained_variance_ratio_
    kept = read(page, "kept")
    for end in ([2, 0], [0, -2], [-1, 2]):
        drag(page, [[0, 0], np.divide(end, 2), end], finger)
        kept += read(page, "kept")
    page.get_by_role("application").press("Shift+ArrowUp")
    kept += read(page, "kept")
    press(page, "Show me")
    assert len(set(kept)) == 5
    assert max(kept) < read(page, "kept")[0] == round(shares[:2].sum(), 1)


def test_the_shadow_widens_steadily_on_the_way_to_face_on(slide):
    page = slide("plane", reduced_motion="no-preference")
    shares = 100 * PCA().fit(IRIS.iloc[:, :3]).explained_variance_ratio_
    record = """(button) => new Promise((done) => {
      const seen = [], { sketch } = document.querySelector("[data-sketch]"), { paint } = sketch;
      sketch.paint = () => {
        paint(sketch);
        seen.push(parseFloat(document.querySelector('.figures [data-readout="kept"]').textContent));
        if (document.querySelector(".figures .found-it").textContent.startsWith("No")) done(seen);
      };
      button.click();
    })"""
    seen = page.locator('[data-action="answer"]').evaluate(record)
    assert seen == sorted(seen)
    assert seen[-1] == round(shares[:2].sum(), 1)


def test_a_mix_keeps_what_its_weights_say_and_the_best_is_pc1(slide):
    page, total = slide("mix"), IRIS.var().sum()
    page.get_by_role("radio", name="petal length").check()
    page.get_by_role("slider", name="Weight of petal width").fill("-1")
    weights = np.array([0.5, 0.5, 0, -1]) / np.sqrt(1.5)
    expected = [IRIS["petal length"].var() / total, (IRIS @ weights).var() / total]
    assert read(page, "column", "mix") == pytest.approx(100 * np.array(expected), abs=0.05)
    press(page, "Show the best mix")
    assert read(page, "mix") == [round(100 * PCA().fit(IRIS).explained_variance_ratio_[0], 1)]


def test_units_and_a_stray_row_swing_pc1(slide):
    page = slide("units")
    assert read(page, "first", "second") == pytest.approx([0, 1], abs=0.02)
    press(page, "mm")
    assert read(page, "first", "second") == pytest.approx([1, 0], abs=0.1)
    page = slide("outlier")
    assert read(page, "turn")[0] > 60
    drag(page, [[-3, 12], [-1, 4], [0, -1]])
    assert read(page, "turn") == [0]


def test_the_noise_slider_ends_where_the_answer_says(slide):
    page = slide("why")
    slider = page.get_by_role("slider")
    slider.press("End")
    answer = page.locator(".current .reveal").text_content().split("fall to ")[1].split(".")[0]
    assert slider.get_attribute("aria-valuetext") == f"200 noise columns, {answer} right"


def test_the_line_follows_the_scaling_on_any_table(tmp_path, built, visit):
    frame = random_frame(groups=0)
    lesson = write_lesson(tmp_path, '## A {#a figure="line" turn="0"}', frame=frame)
    page, pair = visit(built(lesson), "#a"), frame.iloc[:, :2]
    for scaling, table in ("center", pair), ("standard", pair / pair.std()):
        page.evaluate("(scaling) => explainer.select({ scaling })", scaling)
        assert read(page, "kept") == [round(100 * PCA().fit(table).explained_variance_ratio_[0], 1)]
