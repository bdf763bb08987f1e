"""Long names are made shorter, and still tell the features apart."""

import numpy as np
import pytest

from site_builder.analysis.names import abridged, in_two_lines, without_shared_words
from site_builder.charts.labels.forms import LENGTHS
from tests.making import lesson_page, random_frame, write_lesson

CONTENTS = [
    f"{element} concentration in {part} tissue (mg per kg dry weight)"
    for element in ("Calcium", "Magnesium")
    for part in ("young leaf", "old leaf", "stem")
]
QUESTIONS = [
    "I feel confident when I use statistics in my own work",
    "I feel confident when I explain my results to others",
    "I feel anxious before a statistics exam",
    "The course materials were easy to follow",
    "The course materials were not well organized",
]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (CONTENTS[2:5], ["Calcium … stem", "Magnesium … young leaf", "Magnesium … old leaf"]),
        (
            [f"How much do you trust these institutions? [{each}]" for each in ("Police", "Courts", "The press")],
            ["Police", "Courts", "The press"],
        ),
        (
            [f"Q{at}_how_satisfied_are_you_with_{each}" for at, each in enumerate(("price", "speed", "staff"))],
            ["Q0 … price", "Q1 … speed", "Q2 … staff"],
        ),
        (
            [f"In the past month I was not able to {each}" for each in ("sleep", "work", "rest")],
            ["not able to sleep", "not able to work", "not able to rest"],
        ),
    ],
)
def test_words_that_all_the_names_share_are_dropped(names, expected):
    assert list(without_shared_words(names)) == expected


@pytest.mark.parametrize(
    "names",
    [
        QUESTIONS,
        ["sepal length (cm)", "sepal width (cm)", "petal length (cm)"],
        [*CONTENTS[:3], "height", "age", "mass"],  # here "concentration" does tell them from the rest
        [f"Absorbance of the filtered sample at {place}" for place in (400, 410, 420)],
    ],
)
def test_other_names_stay_whole(names):
    assert list(without_shared_words(names)) == names


def test_an_abridged_name_keeps_the_words_that_differ_and_its_negation():
    assert abridged(QUESTIONS, 30) == [
        "I…confident…use statistics in…",
        "I feel confident…explain my…",
        "I…anxious before a statistics…",
        "The course…easy to follow",
        "The course…not well organized",
    ]
    assert "not" in abridged(["My manager is certainly not a fair person", "Pay"], 20)[0]
    assert abridged(["tBodyAccelerationJerkMean1", "tBodyAccelerationJerkMean2"], 20)[1] == "tBodyAcceleration…2"


@pytest.mark.parametrize("letters", LENGTHS)
def test_no_two_abridged_names_are_alike(letters):
    random = np.random.default_rng(0)
    words = ["measurement", "measurements", "of", "the", "left", "leftmost", "12", "13", "not", "温度", "a_b", "…"]
    names = list(dict.fromkeys(" ".join(random.choice(words, random.integers(1, 12))) for _ in range(200)))
    assert len(set(abridged(names, letters))) == len(names)
    assert max(map(len, abridged([*CONTENTS, *QUESTIONS], letters))) <= letters + 2


def test_a_name_breaks_near_its_middle():
    assert in_two_lines(QUESTIONS[2]) == ["I feel anxious before", "a statistics exam"]
    assert in_two_lines("od280/od315_of_diluted_wines") == ["od280/od315_of_", "diluted_wines"]
    assert in_two_lines("proanthocyanins") == ["proanthocyanins"]


def test_an_author_s_own_name_is_kept_and_the_columns_keep_theirs(tmp_path):
    frame = random_frame(features=6, groups=0).set_axis(CONTENTS, axis=1)
    own = "Calcium concentration in sap tissue (mg per kg dry weight)"
    analysis = lesson_page(write_lesson(tmp_path, "## A", f'[names]\n"{CONTENTS[0]}" = "{own}"', frame)).main
    assert analysis.names[:2] == (own, "Calcium … old leaf")
    assert analysis.full_names[1:] == analysis.dataset.features[1:] == tuple(CONTENTS[1:])
