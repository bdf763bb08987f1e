"""Every line is analyzed, dropped for a gap, or listed as skipped, on evidence."""

import numpy as np
import pandas as pd
import pytest

from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load, scanning
from site_builder.tables.sources import text
from tests.tables.saving import (
    KINDS,
    NAMES,
    VALUES,
    assert_is_the_table,
    assert_summarizes,
    long_table,
    read,
    rows_of,
    save,
    text_of,
)

SUMS, MEANS = VALUES.sum(axis=0).round(2), VALUES.mean(axis=0).round(1)


def with_row(row, at):
    rows = rows_of()
    return [*rows[:at], row, *rows[at:]]


@pytest.mark.parametrize("at", [1, 9, 25])
@pytest.mark.parametrize(
    "row",
    [
        [*SUMS, "Total"],
        [*SUMS, ""],
        [*SUMS, "Yhteensä"],
        [*SUMS.round(), "Summe"],
        [*SUMS[:2], MEANS[2], "All trees"],
        [*SUMS[:2], 12.9, "合计"],
        [*MEANS, "Moyenne"],
        [*VALUES.std(axis=0, ddof=1).round(2), "Std. dev."],
    ],
    ids=lambda row: row[-1],
)
def test_arithmetic_shows_a_statistic_wherever_it_stands(tmp_path, row, at):
    dataset = read(tmp_path, with_row(row, at))
    assert_is_the_table(dataset)
    assert dataset.skipped == (at + 1,)
    assert read(tmp_path, with_row(row, at), keep=(str(at + 1),)).rows == 25


def test_a_frame_s_total_row():
    frame = pd.DataFrame(VALUES, columns=NAMES)
    frame.loc["Total"] = frame.sum()
    assert_summarizes(load(frame, ReadOptions()).summary, VALUES)


@pytest.mark.parametrize("on_top", [False, True])
def test_a_subtotal_and_a_mean_for_each_group(tmp_path, on_top):
    rows = [[*NAMES, "kind"]]
    for kind, values in zip(("oak", "elm", "ash"), np.split(VALUES, 3), strict=True):
        own, total = [[*row, kind] for row in values], [*values.sum(axis=0).round(2), f"{kind} total"]
        rows += [total, *own] if on_top else [*own, total, [*values.mean(axis=0).round(2), "Mean"]]
    assert_summarizes(read(tmp_path, [*rows, [*SUMS, "Grand total"]]).summary, VALUES)


@pytest.mark.parametrize("at", [1, 6000, 12_001])
def test_a_total_in_a_long_file(tmp_path, monkeypatch, at):
    monkeypatch.setattr(text, "BLOCK_BYTES", 20_000)
    monkeypatch.setattr(scanning, "HEAD_ROWS", 1000)
    values = long_table(12_000)[0] + 10
    rows = rows_of(values.round(4), [f"tree {n}" for n in range(12_000)])
    rows.insert(at, [*values.sum(axis=0).round(3), "Total"])
    dataset = read(tmp_path, rows)
    assert (dataset.rows, dataset.skipped) == (12_000, (at + 1,))


def test_each_file_of_a_glob_may_have_its_total(tmp_path):
    for name, values in zip("ab", np.split(VALUES, 2), strict=True):
        save(tmp_path, [*rows_of(values, KINDS[:12]), [*values.sum(axis=0), "Total"]], f"{name}.csv")
    assert_is_the_table(load(tmp_path / "*.csv", ReadOptions()))
    assert load(tmp_path / "*.csv", ReadOptions(keep=("b.csv:14",), skip=("a.csv:13-14",))).rows == 24


@pytest.mark.parametrize("name", ["Total", "Sum", "Average", "Max", "SD"])
def test_a_word_alone_skips_nothing_and_raises_a_check(tmp_path, name):
    dataset = read(tmp_path, with_row([51.3, 27.1, 14.9, name], 25))
    assert (dataset.rows, dataset.skipped) == (25, ())
    assert "--skip 26" in dataset.checks[0].text.english
    assert_is_the_table(read(tmp_path, with_row([51.3, 27.1, 14.9, name], 25), skip=("26",)))


def test_ratings_of_a_group_called_average_are_never_its_mean(tmp_path):
    random = np.random.default_rng(0)
    dataset = read(tmp_path, rows_of(random.integers(2, 5, (300, 3)), random.choice(["Good", "Average"], 300)))
    assert (dataset.rows, dataset.checks) == (300, ())


def test_rows_that_only_resemble_statistics_are_data(tmp_path):
    random = np.random.default_rng(0)
    ratings = [*random.integers(1, 6, (60, 25)).tolist(), [3] * 25]
    assert read(tmp_path, [[f"Q{n}" for n in range(25)], *ratings]).rows == 61
    for groups in (["ALL", "AML"], ["Total Corn Flakes", "All-Bran", "Oats"], ["SD", "ND", "Min", "Media"]):
        assert read(tmp_path, rows_of(random.poisson(0.7, (400, 3)), random.choice(groups, 400))).rows == 400


def test_skipping_a_first_row_leaves_its_twins(tmp_path):
    dataset = read(tmp_path, [*rows_of(), rows_of()[1]], skip=("2",))
    assert (dataset.rows, dataset.skipped) == (24, (2,))


@pytest.mark.parametrize("entry", ["5-2", "999", "other.csv:4"])
def test_a_skip_that_names_no_line(tmp_path, entry):
    with pytest.raises(InputError, match=f"--skip {entry} names no line"):
        read(tmp_path, rows_of(), skip=(entry,))


def test_a_first_row_of_different_words_raises_a_check(tmp_path):
    assert "--keep 2" in read(tmp_path, [NAMES, ["absent", "excused", "late"], *VALUES]).checks[0].text.english


def test_a_cell_of_two_lines_between_numbers_is_no_ditto_mark(tmp_path):
    rows = [["a", "note", "b"], *([a, "see\n7", b] for a, b, _ in VALUES)]
    assert read(tmp_path, rows).rows == 24


def test_a_short_line_is_no_trimmed_one_where_others_end_in_an_empty_cell(tmp_path):
    rows = [[*NAMES, "note"], *([*row, ""] for row in VALUES)]
    rows[7] = rows[7][1:]
    with pytest.raises(InputError, match="line 8"):
        read(tmp_path, rows, missing="mean")


@pytest.mark.parametrize("name", ["Total", "World"])
def test_a_total_that_does_not_add_up_is_asked_about(tmp_path, name):
    with pytest.raises(InputError, match="--skip 26 or --keep 26"):
        read(tmp_path, with_row([*SUMS * 1.1, name], 25))


@pytest.mark.parametrize("cell", ["<0.01", "< 0,01", "ND", "n.d.", "<LOD", "未检出", "lost"])
def test_first_rows_below_a_limit_are_not_titles(tmp_path, cell):
    with pytest.raises(InputError, match=f'line 2 .*"{cell}"'):
        read(tmp_path, [NAMES, [cell] * 3, [cell] * 3, *VALUES])


def test_half_of_a_limit(tmp_path):
    rows = [NAMES, ["<0.05", "< 2", "≤1"], *VALUES]
    with pytest.raises(InputError, match="--censored half"):
        read(tmp_path, rows)
    assert read(tmp_path, rows, censored="half").drawn.values[0].tolist() == [0.025, 1, 0.5]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("columns", [(3, 3), (4, 4), (3, 4)])
def test_ditto_marks_swallow_no_rows(tmp_path, separator, columns):
    rows = [[*row, f"secret {n}"] for n, row in enumerate(rows_of())]
    rows[4][columns[0]] = rows[15][columns[1]] = '"'
    with pytest.raises(InputError, match=r"line 5.*ditto") as raised:
        read(tmp_path, "".join(separator.join(row) + "\n" for row in rows))
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("mark", ['"', "〃", "idem"])
def test_a_ditto_mark_is_no_group(tmp_path, mark):
    with pytest.raises(InputError, match="ditto"):
        read(tmp_path, rows_of(kinds=["oak", mark, "elm", mark] * 6))


@pytest.mark.parametrize("last", [KINDS, range(2000, 2024), [f"note {n}" for n in range(24)]], ids=str)
def test_a_short_line_is_asked_about_whatever_the_last_column(tmp_path, last):
    rows = [[*NAMES, "year"], *rows_of(kinds=last)[1:]]
    rows[7] = rows[7][1:]
    with pytest.raises(InputError, match=r"line 8: the row has 3 cells.*--short-lines pad.*--skip 8"):
        read(tmp_path, rows, missing="mean")
    assert read(tmp_path, rows, skip=("8",)).rows == 23


def test_short_lines_can_be_padded(tmp_path):
    assert read(tmp_path, [NAMES, VALUES[0][:2], *VALUES[1:]], short_lines="pad").rows_dropped == 1


def test_titles_units_repeats_and_footnotes_are_listed(tmp_path):
    header, *body = rows_of()
    top = [["Trees"], header, ["cm", "cm", "mm", ""]]
    dataset = read(tmp_path, [*top, *body[:10], [], *top, *body[10:], [], ["Source: own"]])
    assert_is_the_table(dataset)
    assert dataset.skipped == (1, 3, 15, 16, 17, 33)
    assert "1, 3, 15-17 and 33" in dataset.notes[0].english


def test_options_settle_the_layout(tmp_path):
    header, *body = rows_of()
    content = text_of([["Trees"], header, ["odd", "odd", "odd", "odd"], *body], "|")
    assert_is_the_table(read(tmp_path, content, separator="pipe", header=2, skip=("3",)))
    with pytest.raises(InputError, match="--skip 3"):
        read(tmp_path, content)
    with pytest.raises(InputError, match=r'line 2.*"cm"'):
        read(tmp_path, [header, ["cm", "cm", "mm", ""], *body], keep=("2",))
