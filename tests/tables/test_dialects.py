"""Random tables, saved in random ways, come back as they were."""

import contextlib
import csv
import gzip
import random

import numpy as np
import pytest

from site_builder.errors import InputError
from tests.tables.saving import assert_summarizes, read, rows_of, text_of

NAMES = ["mass", "Höhe (m)", "a.b[0]", "x, y", 'the "best"', "{{ 7*7 }}", "$x_1$", "__proto__", "=1+1", "a;b", "pH"]
GROUPS = ["north", "süd", "big, old", "</script>", "l'est", "two words"]


def written(value, decimals, mark, thousands, unit):
    text = f"{value:{',' if thousands else ''}.{decimals}f}".translate({ord(","): thousands, ord("."): mark})
    return unit.format(text)


@pytest.mark.parametrize("seed", range(300))
def test_a_random_table_in_a_random_dialect(tmp_path, seed):
    choose, numbers = random.Random(seed), np.random.default_rng(seed)
    height, names = choose.randint(12, 60), choose.sample(NAMES, choose.randint(2, 7))
    separator, mark = choose.choice(",;\t| "), choose.choice(".,")
    thousands = choose.choice(["", "", "'", "\u00a0", "," if mark == "." else "."]) * (separator != " ")
    decimals = [choose.choice([1, 2, 4]) for _ in names]
    units = [choose.choice(["{}", "{}", "{}", "{}%", "${}", "{}€"]) for _ in names]
    values = numbers.normal(size=(height, len(names))) * 10.0 ** numbers.integers(1, 6, len(names))
    values = np.column_stack([column.round(places) for column, places in zip(values.T, decimals, strict=True)])
    rows = [[written(v, d, mark, thousands, u) for v, d, u in zip(row, decimals, units, strict=True)] for row in values]
    holes = choose.sample(range(height), choose.randint(0, 3))
    for row in holes:
        rows[row][choose.randrange(len(names))] = choose.choice(
            ["NA", "?", "-", "NaN", "" if separator != " " else "."]
        )

    groups = choose.sample(GROUPS, choose.randint(2, 3))
    labels, place = [groups[row % len(groups)] for row in range(height)], choose.randint(0, len(names))
    rows = [[*row[:place], label, *row[place:]] for row, label in zip([names, *rows], ["kind", *labels], strict=True)]
    if choose.random() < 0.3:
        rows = [[number or "id", *row] for number, row in enumerate(rows)]
    if choose.random() < 0.3:
        rows.insert(choose.randint(1, height), [])
    if choose.random() < 0.3:
        rows = [["Field survey, second visit"], [], *rows]
    quoting, end = choose.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), choose.choice(["\n", "\r\n", "\r"])
    data = text_of(rows, separator, quoting=quoting, lineterminator=end).encode(
        choose.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    )

    dataset = read(tmp_path, gzip.compress(data) if choose.random() < 0.2 else data)

    kept = [row for row in range(height) if row not in holes]
    assert (dataset.features, dataset.label, dataset.rows_dropped) == (tuple(names), "kind", len(holes))
    assert dataset.drawn.numbers.tolist() == [row + 1 for row in kept]
    assert [dataset.groups[group] for group in dataset.drawn.groups] == [labels[row] for row in kept]
    np.testing.assert_allclose(dataset.drawn.values, values[kept], rtol=1e-12)
    assert_summarizes(dataset.summary, values[kept])


@pytest.mark.parametrize("seed", range(10))
def test_a_damaged_file_gives_finite_numbers_or_a_message(tmp_path, seed):
    choose = random.Random(seed)
    pieces = [*',;\t"\n .-%()\0é', "NA", "1e999", "Total", "\n\n", ",,,", "99", "Agree", ""]
    for _ in range(40):
        rows = [row[: choose.choice([2, 4, 4, 4])] if seed % 2 else row for row in rows_of()[: choose.randint(1, 12)]]
        text = text_of(rows[choose.randint(0, 1) :], choose.choice(",;\t "))
        for _ in range(choose.randint(0, 6)):
            at = choose.randint(0, len(text))
            text = text[:at] + choose.choice(pieces) + text[at + choose.choice([0, 1, 5]) :]
        with contextlib.suppress(InputError):
            dataset = read(tmp_path, text, missing=choose.choice(["drop", "mean"]))
            assert np.isfinite(dataset.summary.factor).all()
            assert (dataset.summary.deviation > 0).all()
