"""Lesson folders of earlier formats keep building. `new` wrote format-1/ at commit 491c0d6: never edit it."""

import json
import re
from pathlib import Path

import numpy as np
import pytest

from site_builder.errors import InputError
from tests.making import each_view, lesson_page, random_frame, write_lesson

FORMAT_1 = Path(__file__).with_name("format-1")


def test_a_folder_of_format_1_builds_whole(built, visit):
    index = built(FORMAT_1)
    results = json.loads(index.with_name("results.json").read_text())
    assert (results["rows"], results["rows_dropped"], results["row_names"]) == (23, 1, "#1")
    np.testing.assert_allclose(results["eigenvalues"], [1.4982882834748463, 1.1053062268836598, 0.3964054896414937])
    slides = re.findall(r"^## .*\{#([\w-]+)", (FORMAT_1 / "slides.md").read_text(encoding="utf-8"), re.M)
    assert list(dict.fromkeys(each_view(visit(index)))) == slides


def test_format_1_gets_a_check_where_a_later_one_is_asked(tmp_path):
    frame = random_frame(groups=0).assign(gene=[f"g{row}" for row in range(60)]).iloc[:, ::-1]
    dataset = lesson_page(write_lesson(tmp_path, "## A", frame=frame)).main.dataset
    assert (dataset.rows, [check.code for check in dataset.checks]) == (60, ["orientation"])
    with pytest.raises(InputError, match="--samples-in"):
        lesson_page(write_lesson(tmp_path, "## A", "version = 2", frame))


@pytest.mark.parametrize(("keys", "label"), [("", "v"), ("version = 2", None)])
def test_format_1_keeps_a_label_that_was_guessed_from_its_codes(tmp_path, keys, label):
    frame = random_frame(groups=0).assign(v=np.arange(60) % 3)
    assert lesson_page(write_lesson(tmp_path, "## A", keys, frame)).main.dataset.label == label
