import json
import re

import numpy as np
import pytest

from site_builder.errors import InputError
from tests.tables.saving import measured, published, read, text_of

CODES = np.random.default_rng(0).integers(1, 6, (40, 5))
AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly Agree"]
QUALTRICS = ["Strongly disagree", "Somewhat disagree", "Neither agree nor disagree", "Somewhat agree", "Strongly agree"]
QUESTIONS = ("I like maps", "I read at night", "My group helps me", "Class is too long", "I plan my year ahead")


def answers(words=(1, 2, 3, 4, 5), names=QUESTIONS, codes=CODES):
    return {name: [words[code - 1] for code in column] for name, column in zip(names, codes.T, strict=True)}


@pytest.mark.parametrize(
    "words",
    [
        (1, 2, 3, 4, 5),
        AGREE,
        QUALTRICS,
        [f"{code} - {word}" for code, word in enumerate(AGREE, 1)],
        [f"{word} ({code})" for code, word in enumerate(AGREE, 1)],
        [f"{code}. {word}" for code, word in enumerate(AGREE, 1)],
        ["1 = nie", "2", "3", "4", "5 = immer"],
        ["Never", "Rarely", "Sometimes", "Often", "Always"],
        ["Very dissatisfied", "Dissatisfied", "Neutral", "Satisfied", "Very satisfied"],
        ["Poor", "Fair", "Good", "Very good", "Excellent"],
    ],
    ids=lambda words: str(words[-1]),
)
@pytest.mark.parametrize("numbered", [False, True])
def test_answers_are_coded_in_order_and_are_never_the_label(tmp_path, words, numbered):
    names = tuple(f"{n}. {name}" for n, name in enumerate(QUESTIONS, 1)) if numbered else QUESTIONS
    dataset = read(tmp_path, answers(words, names))
    assert (dataset.features, dataset.label) == (names, None)
    np.testing.assert_array_equal(dataset.drawn.values, CODES)


def test_an_answer_that_nobody_gave_keeps_its_place(tmp_path):
    codes = np.maximum(CODES, 2)
    dataset = read(tmp_path, answers(AGREE, codes=codes))
    np.testing.assert_array_equal(dataset.drawn.values, codes)
    assert "disagree = 2, neutral = 3, agree = 4, strongly agree = 5" in published(dataset)


def test_other_wordings_come_from_the_lesson(tmp_path):
    words = ("nooit", "zelden", "soms", "vaak", "altijd")
    with pytest.raises(InputError, match="`answers`"):
        read(tmp_path, answers(words))
    np.testing.assert_array_equal(read(tmp_path, answers(words), answers=(words,)).drawn.values, CODES)


def test_an_answer_off_the_wording_is_reported(tmp_path):
    columns = answers(AGREE)
    columns[QUESTIONS[1]][6] = "Don't know"
    with pytest.raises(InputError, match=r"data row 7.*Don't know.*--na"):
        read(tmp_path, columns)
    assert read(tmp_path, columns, na=("don't know",)).rows_dropped == 1


@pytest.mark.parametrize("code", [99, -999, 9, -1, 55, -9, 98])
@pytest.mark.parametrize("everywhere", [False, True])
def test_a_far_off_code_stops_the_build(tmp_path, code, everywhere):
    columns = answers()
    for name in QUESTIONS if everywhere else QUESTIONS[-1:]:
        columns[name][11] = code
    with pytest.raises(InputError, match=rf"data row 12.*--na {code}"):
        read(tmp_path, columns)
    assert read(tmp_path, columns, na=(str(code),)).rows_dropped == 1


def test_counts_are_not_mistaken_for_codes(tmp_path):
    counts = np.random.default_rng(0).negative_binomial(1, 0.4, (60, 40))
    assert len(read(tmp_path, {f"taxon {n}": column for n, column in enumerate(counts.T)}).features) == 40


def test_an_item_with_few_answers_is_a_feature_and_a_coded_gender_is_the_label(tmp_path):
    codes = CODES.copy()
    codes[:, 4] = np.maximum(codes[:, 4], 4)
    dataset = read(tmp_path, {"gender": [1, 2] * 20} | answers(codes=codes))
    assert (dataset.features, dataset.label) == (QUESTIONS, "gender")


def test_one_ordered_word_column_is_a_label(tmp_path):
    assert read(tmp_path, measured(dose=["Low", "Medium", "High"] * 8)).label == "dose"


def test_one_column_of_agreement_is_an_answer(tmp_path):
    assert read(tmp_path, measured(view=AGREE[1:4] * 8)).drawn.values[:3, 3].tolist() == [1, 2, 3]


def test_a_checklist_is_coded_as_zeros_and_ones(tmp_path):
    dataset = read(tmp_path, answers(["No", "No", "No", "Yes", "Yes"]))
    np.testing.assert_array_equal(dataset.drawn.values, CODES > 3)


def test_google_forms(tmp_path):
    grid = tuple(f"How much do you agree? [{name}]" for name in QUESTIONS)
    columns = {
        "Timestamp": [f"2024/03/01 9:{n + 10}:00 AM GMT+1" for n in range(40)],
        "Email Address": [f"secret{n % 5}@example.org" for n in range(40)],
        "What is your name?": [f"Secret{n % 5}" for n in range(40)],
        "Which course are you taking?": ["Biology", "History"] * 20,
        **answers(AGREE, grid),
        "Which tools do you use?": ["secret;pen", "pen;ruler;secret"] * 20,
        "Any comments?": ["", "", "", "secret,\nover two lines"] * 10,
    }
    dataset = read(tmp_path, columns)
    assert (dataset.features, dataset.label) == (grid, "Which course are you taking?")
    assert "secret" not in published(dataset).lower()


@pytest.mark.parametrize("words", [(1, 2, 3, 4, 5), QUALTRICS], ids=["values", "text"])
@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), ("\t", "utf-16")])
def test_qualtrics(tmp_path, words, separator, encoding):
    names = tuple(f"Q1_{n}" for n in range(1, 6))
    columns = {
        "StartDate": [f"2024-03-01 09:{n + 10}:00" for n in range(40)],
        "Status": ["IP Address", "Imported"] * 20,
        "IPAddress": [f"192.0.2.{n}" for n in range(40)],
        "Progress": [100, 100, 100, 80] * 10,
        "Duration (in seconds)": [60 + n * 7 % 50 for n in range(40)],
        "Finished": ["True", "False"] * 20,
        "ResponseId": [f"R_{n}x" for n in range(40)],
        "LocationLatitude": [40.1 + n / 7 for n in range(40)],
        **answers(words, names),
    }
    text = [*(re.sub("(?<=[a-z])(?=[A-Z])", " ", name) for name in list(columns)[:8]), *QUESTIONS]
    rows = [list(columns), text, [json.dumps({"ImportId": name}) for name in columns]]
    dataset = read(tmp_path, text_of([*rows, *zip(*columns.values(), strict=True)], separator).encode(encoding))
    assert (dataset.features, dataset.label, dataset.drawn.numbers[0]) == (names, None, 1)
    np.testing.assert_array_equal(dataset.drawn.values, CODES)


def test_spss_writes_a_space_or_null_for_a_gap(tmp_path):
    columns = {"ID": range(101, 141)} | answers([f"{code},00" for code in range(1, 6)])
    columns[QUESTIONS[0]][0], columns[QUESTIONS[2]][8] = " ", "#NULL!"
    dataset = read(tmp_path, text_of([list(columns), *zip(*columns.values(), strict=True)], ";"))
    np.testing.assert_array_equal(dataset.drawn.values, np.delete(CODES, [0, 8], axis=0))


@pytest.mark.parametrize(
    "words",
    [
        "Not at all, Slightly, Somewhat, Very, Extremely",
        "Not at all worried, Slightly worried, Moderately worried, Very worried, Extremely worried",
        "Not at all useful, Not so useful, Somewhat useful, Very useful, Extremely useful",
        "Disagree, Mostly disagree, Neutral, Mostly agree, Agree",
        "Pas du tout d’accord, Plutôt pas d’accord, Neutre, Plutôt d’accord, Tout à fait d’accord",
        "Totalmente en desacuerdo, En desacuerdo, Ni de acuerdo ni en desacuerdo, De acuerdo, Totalmente de acuerdo",
        "Not important, Slightly important, Moderately important, Important, Very important",
        "非常不满意, 不太满意, 一般, 比较满意, 非常满意",
        "Nie, Selten, Manchmal, Oft, Immer",
        "非常不同意, 不同意, 一般, 同意, 非常同意",
    ],
)
def test_degrees_and_other_languages(tmp_path, words):
    np.testing.assert_array_equal(read(tmp_path, answers(words.split(", "))).drawn.values, CODES)


def test_timers_and_display_order_are_not_answers(tmp_path):
    names = ["Q7_First Click", "Q7_Page Submit", "Q7_Click Count", "Q1_DO_1", "FL_4_DO_Block2", "groupTime12"]
    assert read(tmp_path, answers() | dict.fromkeys(names, CODES[::-1, 0])).features == QUESTIONS


@pytest.mark.parametrize(("real", "trial"), [("IP Address", "Survey Preview"), ("0", "1"), ("0", "8")])
def test_previews_and_spam_are_skipped(tmp_path, real, trial):
    records = {"Status": [trial] * 3 + [real] * 37, "Progress": [100] * 40, "Finished": [1] * 40}
    columns = records | {"ResponseId": [f"R_{n}x" for n in range(40)]} | answers()
    dataset = read(tmp_path, columns)
    np.testing.assert_array_equal(dataset.drawn.values, CODES[3:])
    assert dataset.skipped == (2, 3, 4)
    assert read(tmp_path, columns, keep=("2-4",)).rows == 40


def test_an_older_qualtrics_export_names_its_records_in_the_second_row(tmp_path):
    captions = ["ResponseID", "IPAddress", "Status", "Finished", *QUESTIONS, "Timing-Page Submit", "LocationLatitude"]
    header = ["V1", "V6", "V7", "V10", *(f"Q{n}" for n in range(1, 7)), "LocationLatitude"]
    rows = [[f"R_{n}x", "", 0, n % 2, *codes, n / 3, 40 + n / 7] for n, codes in enumerate(CODES)]
    np.testing.assert_array_equal(read(tmp_path, [header, captions, *rows]).drawn.values, CODES)
