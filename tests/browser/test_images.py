"""Tables of pixels: the glyph, the components as images, and the rebuild slider."""

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from site_builder.resources import CONTENT
from tests.making import screen_point, write_lesson

DIGITS = pd.read_csv(CONTENT / "digits" / "digits.csv").drop(columns="digit").to_numpy(float)
PAPER, INK = 255, 0x22  # their red, in the light theme


def pixels(page, figure, index):
    """(pixels, 4): red, green, blue and alpha."""
    script = """(canvas) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      return [...copy.getImageData(0, 0, canvas.width, canvas.height).data];
    }"""
    return np.reshape(page.locator(f"{figure} canvas").nth(index).evaluate(script), (-1, 4))


def ink(image):
    return 16 * (PAPER - image[:, 0]) / (PAPER - INK)


def error_at(page, position):
    """The count of components and the typical error, with the slider there."""
    slider = page.get_by_role("slider")
    slider.fill(str(position) if position >= 0 else slider.get_attribute("max"))
    words = slider.get_attribute("aria-valuetext").split()
    return int(words[0]), float(words[-1])


def expected_error(values, row, count, standardize=False):
    scale = values.std(axis=0, ddof=1) if standardize else 1
    fit = PCA(count, svd_solver="full").fit(values / scale)
    rebuilt = fit.inverse_transform(fit.transform(values[[row]] / scale))[0] * scale
    return np.sqrt(((rebuilt - values[row]) ** 2).mean())


def test_the_error_is_scikit_learns_and_falls_to_zero(built, visit):
    page = visit(built(CONTENT / "digits"), "#rebuild")
    page.get_by_role("button", name="row 4 · 3").click()
    for count in (1, 7, 30):
        assert error_at(page, count) == pytest.approx((count, expected_error(DIGITS, 3, count)), abs=0.006)
    assert error_at(page, -1) == (np.linalg.matrix_rank(DIGITS - DIGITS.mean(axis=0)), 0)
    np.testing.assert_allclose(ink(pixels(page, ".compared", 1)), DIGITS[3], atol=0.1)

    page.evaluate("explainer.select({ features: ['top left', 'top right'] })")
    assert error_at(page, 5) == pytest.approx((5, expected_error(DIGITS[:, :32], 3, 5)), abs=0.006)
    assert (pixels(page, ".compared", 1)[:, 3] == 255).tolist() == [True] * 32 + [False] * 32


def test_a_row_chosen_in_the_projection_is_the_one_rebuilt(built, visit):
    page = visit(built(CONTENT / "digits"), "#explore")
    for key in ("p", "Enter"):
        page.get_by_role("application").press(key)
    page.get_by_role("button", name="Rebuild an image", exact=True).click()
    page.get_by_text(f"original, row {len(DIGITS)}").wait_for()
    np.testing.assert_allclose(ink(pixels(page, ".compared", 0)), DIGITS[-1], atol=0.1)


def test_component_images_show_each_loadings_sign(built, visit):
    page = visit(built(CONTENT / "digits"), "#components")
    for index, weights in enumerate(PCA(3).fit(DIGITS).components_, 1):
        red, _, blue, _ = pixels(page, '[data-figure="eigenimages"]', index).T
        clear = np.abs(weights) > 0.01
        np.testing.assert_array_equal(np.sign(blue - red)[clear], np.sign(weights)[clear])


def test_the_glyph_shows_the_real_row_and_tints_what_no_row_could_be(built, visit):
    page = visit(built(CONTENT / "digits"), "#start")
    page.get_by_role("application").press("n")
    np.testing.assert_allclose(ink(pixels(page, ".drawing", 1)), DIGITS[0], atol=0.1)
    page.mouse.move(*screen_point(page, "projection", [28, -28]))
    values = np.array(list(page.evaluate("explainer.reconstruction().values").values()))
    image, within = pixels(page, ".drawing", 0), (values >= 0) & (values <= 16)
    np.testing.assert_allclose(ink(image)[within], values[within], atol=0.1)
    below = image[values < -0.3]
    assert len(below)
    assert (below[:, 0] > below[:, 2]).all()


def test_a_wide_table_of_pixels_rebuilds_to_zero_too(tmp_path, built, visit):
    random = np.random.default_rng(0)
    values = (
        random.normal(size=(70, 4)) @ random.normal(size=(4, 1200)) * 9 + random.normal(99, 5, (70, 1200))
    ).round()
    frame = pd.DataFrame(values, columns=[f"p{index}" for index in range(1200)])
    lesson = write_lesson(tmp_path, '## A {#a figure="rebuild eigenimages glyph"}', "image = [30, 40]", frame)
    page = visit(built(lesson), "#a")
    page.get_by_role("button", name="row 2", exact=True).click()
    for position, count in (3, 3), (11, 20), (12, 50):
        assert error_at(page, position) == pytest.approx((count, expected_error(values, 1, count, True)), abs=0.06)
    assert error_at(page, 13) == (69, 0)
    page.evaluate("explainer.select({ features: ['bottom right'], scaling: 'center' })")
    corner = values.reshape(70, 30, 40)[:, 15:, 20:].reshape(70, -1)
    assert error_at(page, 11) == pytest.approx((20, expected_error(corner, 1, 20)), abs=0.06)
