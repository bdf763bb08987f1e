"""Tables that several tests share."""

import numpy as np
import pandas as pd
import pyreadstat

from tests.tables.saving import KINDS, NAMES, measured

SAMPLES = [f"S{number}" for number in range(1, 7)]
GROUPS = ["WT", "KO"] * 3
COUNTS = np.random.default_rng(0).poisson(np.geomspace(5, 900, 60), (6, 60))
GENES = [f"ENSG{number:011}" for number in range(60)]
LINES = [[gene, *column] for gene, column in zip(GENES, COUNTS.T.tolist(), strict=True)]
SHEET = [["id", "condition", "RIN"], *zip(SAMPLES, GROUPS, [7.1, 8.2, 9.3, 6.4, 7.5, 8.6], strict=True)]
PIVOT = ("site", "trait", "value")
BESIDE = ("age", "dose", "site", "soil")
AGREE = {1: "Strongly disagree", 2: "Disagree", 3: "Neutral", 4: "Agree", 5: "Strongly agree"}


def long_form():
    frame = pd.DataFrame(measured(kind=KINDS, site=[f"S{row}" for row in range(24)], age=np.arange(24) * 2.5))
    return frame.melt(["site", "kind", "age"], var_name="trait").assign(note=lambda table: table.index % 5)


def study(rows=60, seed=0):
    """`dose` and `soil` have gaps, and only where `length` is large."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal([50, 30, 12], 4, (rows, 3)).round(2), columns=NAMES)
    frame["kind"] = random.choice(["oak", "elm"], rows)
    frame["age"] = (1e6 + frame["length"] + random.normal(size=rows)).round(2)
    frame["dose"] = (frame["width"] + random.normal(size=rows)).round(2).where(frame["length"] < 53)
    frame["site"] = [f"site {number}" for number in random.integers(1, 13, rows)]
    frame["soil"] = pd.Series(random.choice(["clay", "sand"], rows)).where(frame["length"] < 54)
    return frame


def questionnaire(folder):
    answers = np.random.default_rng(0).integers(1, 6, (60, 4)).astype(float)
    answers[0, 0], answers[1, 1] = 99, 6
    frame = pd.DataFrame(answers, columns=["calm", "glad", "tense", "tired"]).assign(v7=[1, 2] * 30, v8=[1, 2, 3] * 20)
    pyreadstat.write_sav(
        frame.assign(day=pd.date_range("2024-01-01", periods=60)),
        folder / "survey.sav",
        column_labels={"calm": "I feel calm", "glad": "Mood", "tense": "Mood"},
        variable_value_labels={
            "calm": AGREE | {99: "No idea"},
            "glad": AGREE | {6: "Don't know"},
            "tense": AGREE,
            "tired": {1: "Not at all", 5: "Exhausted"},
            "v7": {1: "Männer", 2: "Frauen"},
            "v8": {1: "North", 2: "South", 3: "East"},
        },
        missing_ranges={"calm": [{"lo": 90, "hi": 99}]},
    )
    return folder / "survey.sav", answers
