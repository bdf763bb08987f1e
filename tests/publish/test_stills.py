import re

import numpy as np
from bs4 import BeautifulSoup

from site_builder.charts.plane import Plane
from site_builder.figures import NAMES, printed_form
from site_builder.publish.formats.printed import still_html
from tests.making import lesson_page, random_frame, write_lesson

STILLS = [name for name in NAMES if printed_form(name).stills]


def stills(folder, names, keys="", frame=None):
    page = lesson_page(write_lesson(folder, f'## A {{figure="{" | ".join(names)}"}}', keys, frame))
    plane = Plane(page.main, page.main.opening)
    return [BeautifulSoup(still_html(view, plane), "html.parser") for view in page.views[: len(names)]]


def test_every_still_draws_any_table_and_keeps_its_names_as_text(tmp_path):
    frame = random_frame(features=6).rename(columns={"trait 1": "<i>"})
    for still in stills(tmp_path, STILLS, "image = [2, 3]", frame):
        assert len(still.select("circle, rect")) >= 12  # a mark for each feature, twice
        assert not still.select("i")
        assert not re.search(r"\b(nan|inf)\b", str(still))


def test_the_printed_line_is_the_long_axis_of_the_printed_points(tmp_path):
    (still,) = stills(tmp_path, ["line"], 'scaling = "center"')
    points = np.array([[float(dot["cx"]), float(dot["cy"])] for dot in still.select("circle")])
    start, end = np.reshape(re.findall(r"-?[\d.]+", still.select_one(".direction")["d"]), (2, 2)).astype(float)
    long_axis = np.linalg.eigh(np.cov(points.T)).eigenvectors[:, -1]
    assert abs(long_axis @ (end - start)) / np.linalg.norm(end - start) > 0.9999
