"""Shuffling a table's rows, or splitting them into files of other dialects, changes neither schema nor result."""

import gzip
import random
from itertools import pairwise

import numpy as np
import pytest

from site_builder.tables import ReadOptions, load_with_schema, scanning
from site_builder.tables.sources import text
from tests.tables.saving import assert_summarizes, save, text_of

AGREE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def random_columns(numbers, rows):
    """Among them, every kind that a guess could mistake from its first rows. A float is written in the file's way."""

    def rare(usual, odd, times=2):
        return [odd if row < times else cell for row, cell in enumerate(usual)]

    def pick(*cells):
        return numbers.choice(cells, rows).tolist()

    return {
        "n": list(range(1, rows + 1)),
        "sample": [f"S{row}" for row in range(rows)],
        "elevation": (numbers.permutation(rows) + 700).tolist(),
        "eggs": numbers.poisson(2, rows).tolist(),
        "mostly whole": rare(pick(3, 4, 5, 6), 4.125),
        "mostly zero": rare([0] * rows, 2.5),
        "with gaps": rare(numbers.normal(size=rows).round(2).tolist(), "NA", 5),
        "price": rare(rare(pick(11, 12, 14, 19), 640, 2), 999, 1),
        "class": rare(pick(1, 2), 3, 7),
        "kind": rare(pick("oak", "elm"), "OAK"),
        "source": rare(pick("web", "store"), "a@example.org", 1),
        "region": pick("EU", "NA", "APAC"),
        "ref": numbers.integers(10**7, 10**8, rows).tolist(),
        "Q1": rare(pick(*AGREE[1:4]), AGREE[4], 1),
        "Q2": pick(*AGREE[1:4]),
    }


def saved(folder, header, pieces, choose):
    folder.mkdir()
    for index, piece in enumerate(pieces):
        separator, mark = choose.choice([",.", ";,", "\t.", "\t,", "|."])
        order = choose.sample(range(len(header)), len(header)) if index else range(len(header))
        rows = [
            [str(row[at]).replace(".", mark) if isinstance(row[at], float) else row[at] for at in order]
            for row in piece
        ]
        data = text_of([[header[at] for at in order], *rows], separator).encode(choose.choice(["utf-8", "utf-16"]))
        save(folder, gzip.compress(data) if choose.random() < 0.2 else data, f"{index}.csv")
    return folder / "*.csv"


@pytest.mark.parametrize("seed", range(25))
def test_any_order_and_any_split(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(text, "BLOCK_BYTES", 1)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 30)
    choose, numbers = random.Random(seed), np.random.default_rng(seed)
    height = choose.choice([60, 400, 1500])
    columns = random_columns(numbers, height)
    header = ["length", "width", *choose.sample(sorted(columns), 7)]
    columns |= {name: numbers.normal(50, 9, height).round(2).tolist() for name in header[:2]}
    rows = list(zip(*(columns[name] for name in header), strict=True))
    options = ReadOptions(supplementary=tuple(name for name in header[2:5] if name != "sample") * (seed % 2))
    expected, _, schema = load_with_schema(save(tmp_path, [header, *rows]), options)
    for attempt, by in enumerate([None, *choose.sample(range(2, len(header)), 2)]):
        rows = choose.sample(rows, height) if by is None else sorted(rows, key=lambda row: str(row[by]))
        cuts = [0, *sorted(choose.sample(range(5, height - 4, 5), choose.randint(0, 3))), height]
        pieces = [rows[start:end] for start, end in pairwise(cuts)]
        dataset, _, found = load_with_schema(saved(tmp_path / str(attempt), header, pieces, choose), options)
        for part in ("features", "label", "row_names", "supplementary", "left_out", "checks", "may_be_codes"):
            assert getattr(found, part) == getattr(schema, part)
        assert (dataset.groups, dataset.rows_dropped, dataset.skipped) == (expected.groups, expected.rows_dropped, ())
        assert_summarizes(dataset.summary, expected.drawn.values)
        for index, summary in enumerate(dataset.group_summaries):
            assert_summarizes(summary, expected.drawn.values[expected.drawn.groups == index])
