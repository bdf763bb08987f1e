"""Tables and lessons that tests make for themselves, and ways to look into a page."""

import re

import numpy as np
import pandas as pd
import pytest

from site_builder.building import analyze, make_page
from site_builder.lessons import MAIN, read_lesson, table_lesson
from site_builder.lessons.generated import generated_slides
from site_builder.resources import ROOT


def random_frame(rows=60, features=5, groups=3, seed=0):
    """Correlated features on unlike scales, whose groups differ."""
    random = np.random.default_rng(seed)
    codes = np.arange(rows) % max(groups, 1)
    values = random.normal(size=(rows, 3)) @ random.normal(size=(3, features)) + random.normal(size=(rows, features))
    values += random.normal(size=(max(groups, 1), features))[codes] * 2
    values = values * random.uniform(0.5, 9, features) + random.uniform(20, 90, features)
    frame = pd.DataFrame(values.round(4), columns=[f"trait {index + 1}" for index in range(features)])
    return frame.assign(kind=[f"kind {code + 1}" for code in codes]) if groups else frame


def outside_frame(rows=60, features=5):
    """With columns to set aside: a number and a group that follow the features, both with gaps, and noise."""
    frame, random = random_frame(rows, features), np.random.default_rng(1)
    numbers = frame.drop(columns="kind")
    z = ((numbers - numbers.mean()) / numbers.std()).to_numpy()
    first = np.linalg.svd(z, full_matrices=False)[0][:, 0] * np.sqrt(rows)
    return frame.assign(
        # The gaps are at one end, so that the whole table's summary would give a wrong answer.
        dose=np.where(first > 1, np.nan, first + random.normal(size=rows) / 2).round(3),
        site=np.where(np.arange(rows) % 7, np.where(z[:, 1] > 0, "north", "south"), None),
        noise=random.normal(size=rows).round(3),
    )


def write_table(path, frame=None):
    (random_frame() if frame is None else frame).to_csv(path, index=False)
    return path


def write_lesson(folder, slides, keys="", frame=None):
    folder.mkdir(parents=True, exist_ok=True)
    write_table(folder / "table.csv", frame)
    (folder / "lesson.toml").write_text(f'data = "table.csv"\n{keys}\n', encoding="utf-8")
    (folder / "slides.md").write_text(slides, encoding="utf-8")
    return folder


def lesson_page(folder):
    return make_page(read_lesson(folder, {}))


def comparison_slides():
    """Those that open the explainer of two compared groups. They hold values, so they suit any such table."""
    lesson = table_lesson(random_frame(), {"compare": ["kind 1", "kind 2"]})
    return generated_slides(analyze(lesson.tables[MAIN])).partition("## The data on one map")[0]


def examples(page, language):
    """The code blocks of one page of the manual."""
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.M | re.S)


def in_chart(page, figure, expression):
    """Evaluate JavaScript in which `chart` is the figure's first Chart, and `view` its Vega view."""
    script = f"(element) => {{ const {{ chart }} = element, {{ view }} = chart; return {expression}; }}"
    return page.locator(f'[data-figure="{figure}"] .chart').first.evaluate(script)


def screen_point(page, figure, point):
    """Where a point of the chart's x and y scales is on the screen."""
    x, y = in_chart(page, figure, f"chart.toPixel({[float(value) for value in point]})")
    corner = in_chart(page, figure, "chart.overlay.getBoundingClientRect().toJSON()")
    return corner["left"] + x, corner["top"] + y


def settle(page):
    """Wait until the figures show the last interaction."""
    page.evaluate("explainer.select({})")


def each_view(page):
    """Open every tab of every slide in turn, and yield the slide's id once it is drawn."""
    for slide in page.eval_on_selector_all(".slide", "(slides) => slides.map(({ id }) => id)"):
        page.locator(f'.slide-list a[href="#{slide}"]').dispatch_event("click")
        settle(page)
        yield slide
        for tab in page.locator(".tabs button").all()[1:]:
            tab.click()
            settle(page)
            yield slide


def assert_alike(ours, theirs):
    """Every field of a record from Python is in the page's, which computes from float32."""
    for key, value in ours.items():
        is_number = np.asarray(value).dtype.kind == "f"
        assert theirs[key] == (pytest.approx(value, rel=1e-3, abs=1e-3) if is_number else value), key
