import gzip
import io
import sys

import numpy as np
import pandas as pd
import pytest

from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load, passes, scanning
from site_builder.tables.passes import online
from site_builder.tables.sources import text
from tests.tables.saving import NAMES, assert_same, assert_summarizes, long_table, read, rows_of, save, text_of

VALUES, KINDS = long_table(12_000)
ROWS = rows_of(VALUES, KINDS)


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(text, "BLOCK_BYTES", 20_000)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 1000)


def test_statistics_cover_every_row_and_a_stratified_sample_is_drawn(tmp_path):
    dataset = read(tmp_path, ROWS)
    kinds, drawn = np.array(KINDS), dataset.drawn
    assert_summarizes(dataset.summary, VALUES)
    for name, summary in zip(dataset.groups, dataset.group_summaries, strict=True):
        assert_summarizes(summary, VALUES[kinds == name])
    assert len(drawn.numbers) == 5000
    assert (np.diff(drawn.numbers) > 0).all()
    np.testing.assert_array_equal(drawn.values, VALUES[drawn.numbers - 1])
    np.testing.assert_array_equal(np.array(dataset.groups)[drawn.groups], kinds[drawn.numbers - 1])
    ash, elm, oak = np.bincount(drawn.groups)
    assert ash == KINDS.count("ash")
    assert elm / oak == pytest.approx(KINDS.count("elm") / KINDS.count("oak"), rel=0.002)
    assert np.histogram(drawn.numbers, 4)[0].min() > 1150


def test_identical_rows_are_drawn_in_proportion(tmp_path):
    values = np.where(np.arange(12_000)[:, None] % 10 < 7, 3.5, VALUES)
    drawn = read(tmp_path, rows_of(values, KINDS)).drawn
    assert (drawn.values == 3.5).all(axis=1).mean() == pytest.approx(0.7, abs=0.02)


@pytest.mark.parametrize("seed", range(3))
def test_any_split_into_files_and_blocks_gives_the_same_dataset(tmp_path, monkeypatch, seed):
    whole = load(pd.DataFrame(VALUES, columns=NAMES).assign(kind=KINDS), ReadOptions())
    random = np.random.default_rng(seed)
    monkeypatch.setattr(text, "BLOCK_BYTES", int(random.integers(9000, 90_000)))
    cuts = [0, 700, 700, 701, *sorted(random.integers(701, 12_000, 9)), 12_000]
    for number in range(len(cuts) - 1):
        order = random.permutation(4) if number else range(4)
        rows = [[row[column] for column in order] for row in [ROWS[0], *ROWS[1 + cuts[number] : 1 + cuts[number + 1]]]]
        data = text_of(rows, ",;\t"[number % 3]).encode()
        save(tmp_path, gzip.compress(data) if number % 2 else data, f"part{number}.csv")
    assert_same(load(tmp_path / "part*.csv", ReadOptions()), whole)


@pytest.mark.parametrize("lacking", ["a.csv", "b.csv"])
def test_the_file_that_lacks_a_column_is_named(tmp_path, lacking):
    for name in ("a.csv", "b.csv"):
        save(tmp_path, [row[name == lacking :] for row in ROWS[:50]], name)
    with pytest.raises(InputError, match=f'{lacking}: it lacks the column "length"'):
        load(tmp_path / "*.csv", ReadOptions())
    assert load(tmp_path / "*.csv", ReadOptions(ignore=("length",))).rows == 98


@pytest.mark.parametrize("codes", [False, True])
def test_a_table_sorted_by_its_label(tmp_path, codes):
    kinds = sorted(
        (str(len(kind) + ord(kind[0]) % 3 + (kind == "ash")) if codes else kind for kind in KINDS), reverse=True
    )
    dataset = read(tmp_path, [[*NAMES, "class"], *rows_of(VALUES, kinds)[1:]])
    assert (dataset.features, dataset.groups) == (NAMES, tuple(sorted(set(kinds))))


@pytest.mark.parametrize("start", ["0", ""])
def test_a_measurement_that_starts_late(tmp_path, start):
    rows = [[start if 0 < number <= 3000 else row[0], *row[1:]] for number, row in enumerate(ROWS)]
    dataset = read(tmp_path, rows)
    assert (dataset.features, dataset.rows_dropped) == (NAMES, 0 if start else 3000)


@pytest.mark.parametrize(("cell", "message"), [("oops", "not a number"), ("5 kg", "no unit"), ("1e200", "limit")])
def test_a_late_cell_that_breaks_the_guess_is_an_error_with_its_line(tmp_path, cell, message):
    rows = [[*row, "two\nlines"] for row in ROWS]
    rows[11_000][1] = cell
    with pytest.raises(InputError, match=rf'line 22001 \(data row 11000\), column "width".*{message}'):
        read(tmp_path, rows)


def test_a_label_that_turns_out_to_be_a_measurement_becomes_one_unless_it_was_asked_for(tmp_path):
    rows = [[*NAMES, "class"], *rows_of(VALUES, [n % 2 if n < 5000 else n for n in range(12_000)])[1:]]
    assert read(tmp_path, rows).features == (*NAMES, "class")
    with pytest.raises(InputError, match=r"line 5\d\d\d.*200 groups.*--label none"):
        read(tmp_path, rows, label="class")


def test_totals_and_gaps_at_the_end_of_a_long_file(tmp_path):
    rows = [*ROWS, ["", "1", "2", "oak"], [*(VALUES.sum(axis=0) + np.array([0, 1, 2])).round(4), "Total"]]
    filled = np.vstack([VALUES, [VALUES[:, 0].mean(), 1, 2]])
    assert_summarizes(read(tmp_path, rows, missing="mean").summary, filled)


def test_reading_stays_only_a_few_blocks_ahead(tmp_path, monkeypatch):
    waiting, parse, tally = [0], text.TextSheet._block, passes.Pass.visit
    monkeypatch.setattr(text, "BLOCK_BYTES", 1)
    monkeypatch.setattr(text.TextSheet, "_block", lambda *a, **k: waiting.append(1) or parse(*a, **k))
    monkeypatch.setattr(passes.Pass, "visit", lambda *a: waiting.append(-1) or tally(*a))
    read(tmp_path, ROWS)
    assert waiting.count(1) > 30
    assert np.cumsum(waiting).max() <= 2 * online.THREADS + 7


def test_a_terminal_shows_progress(tmp_path, monkeypatch):
    terminal = io.StringIO()
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setattr(sys, "stderr", terminal)
    monkeypatch.setattr(online, "PROGRESS_FROM_BYTES", 1000)
    read(tmp_path, ROWS)
    assert "Reading" in terminal.getvalue()


def test_more_columns_than_rows(tmp_path):
    values = np.random.default_rng(0).normal(size=(8, 600)).round(3)
    assert_summarizes(read(tmp_path, {f"g{n}": column for n, column in enumerate(values.T)}).summary, values)


def test_compared_groups_get_a_larger_floor_however_the_table_is_split(tmp_path):
    values, kinds = long_table(30_000, shares=(0.9, 0.06, 0.04))
    frame = pd.DataFrame(values, columns=NAMES).assign(kind=kinds)
    whole = load(frame, ReadOptions(compare=("OAK", "elm")))
    assert np.bincount(whole.drawn.groups)[1] == 1500
    assert len(whole.drawn.groups) == 5000
    assert '"elm" has 1,500 of its 5,000 rows' in whole.notes[-1].english
    assert_same(read(tmp_path, rows_of(values, kinds), compare=("OAK", "elm")), whole)
    assert not load(frame, ReadOptions()).notes


def test_the_method_decides_how_blocks_are_summarized():
    thin = VALUES[:, 0] + 1e-9 * VALUES[:, 1]
    frame = pd.DataFrame({"a": VALUES[:, 0], "b": thin, "c": VALUES[:, 2]})
    svd, correlation = (load(frame, ReadOptions(method=method)).summary for method in ("svd", "correlation"))
    assert_summarizes(correlation, frame.to_numpy())
    # Only the QR route keeps so thin a direction.
    least = np.linalg.svd(frame - frame.mean(), compute_uv=False)[-1]
    assert np.linalg.svd(svd.factor, compute_uv=False)[-1] == pytest.approx(least, rel=1e-3)
    assert np.linalg.svd(correlation.factor, compute_uv=False)[-1] < least / 100
