import numpy as np
import pytest

from site_builder.errors import InputError
from tests.tables.saving import KINDS, NAMES, VALUES, assert_summarizes, measured, published, read, rows_of, text_of

ROW = np.arange(24)
SHUFFLED = np.random.default_rng(1).permutation(24)


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("n", ROW + 1, "row counter"),
        ("replicate", ROW % 12 + 1, "an ID"),
        ("PassengerId", SHUFFLED * 37 + 100, "an ID"),
        ("Sample No.", SHUFFLED * 3, "an ID"),
        ("subject", ROW // 2 + 1, "an ID"),
        ("konto", [f"{n * 2711:08}" for n in SHUFFLED], "as IDs"),
        ("when", [f"2024-03-{n + 1:02}" for n in ROW], "dates"),
        ("when", [f"{n + 1}.3.2024" for n in ROW], "dates"),
        ("when", [f"Mar {n + 1}, 2024" for n in ROW], "dates"),
        ("when", 20240301 + SHUFFLED, "long numbers"),
        ("plant", ROW * 10 + 1000, "an ID"),
        ("customer", SHUFFLED + 10_001, "an ID"),
        ("mobile", SHUFFLED * 7919 + 7_000_000_000, "an ID"),
        ("created_at", SHUFFLED * 7919 + 1_700_000_000, "long numbers"),
        ("year", 2007 + ROW % 3, "a date"),
        ("Time (s)", ROW * 0.25, "a date or time"),
        ("version", [3] * 24, "the same in every row"),
        ("blank", [""] * 24, "empty"),
        ("remark", [f"private remark {n}" for n in ROW], "text"),
        ("target", ROW % 3, "group codes"),
    ],
)
def test_what_is_no_measurement_is_left_out_with_its_reason(tmp_path, name, cells, reason):
    dataset = read(tmp_path, {name: cells} | measured(species=KINDS))
    assert (dataset.features, dataset.label) == (NAMES, "species")
    assert reason in dataset.left_out[name].english
    assert "private" not in published(dataset)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("population", SHUFFLED * 7919 + 100_000),
        ("body mass index", SHUFFLED // 2 + 18),
        ("number of rooms", ROW % 4 + 1),
        ("reaction time", SHUFFLED * 13 + 200),
        ("uric acid", SHUFFLED * 7 + 1000),
        ("age", ROW % 3 + 19),
        ("sales rank", SHUFFLED + 1),
        ("rare event", (ROW == 3) * 1),
    ],
)
def test_whole_numbers_can_be_measurements(tmp_path, name, cells):
    dataset = read(tmp_path, {name: cells} | measured())
    assert (dataset.features, dataset.label) == ((name, *NAMES), None)


def test_x_may_count_when_there_is_only_y_beside_it(tmp_path):
    assert read(tmp_path, {"x": ROW, "y": VALUES[:, 0]}).features == ("x", "y")


@pytest.mark.parametrize("name", ["class", "outcome", "quality", "digit", "origin", "Klasse", "组别"])
def test_a_few_integer_codes_are_the_label(tmp_path, name):
    dataset = read(tmp_path, measured(**{name: [f"{n % 3}.0" for n in ROW]}))
    assert (dataset.features, dataset.label, dataset.groups) == (NAMES, name, ("0", "1", "2"))


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("Name", ["Aaa", "Bbb", "Ccc"]),
        ("student", ["Aaa", "Bbb", "Ccc"]),
        ("measured by", ["Aaa", "Bbb", "Ccc"]),
        ("col", ["Aaa Xxx", "Bbb Y. Yyy", "Zzz, Ccc"]),
        ("group", ["aaa@example.org", "bbb@example.org", "ccc@example.org"]),
    ],
)
def test_people_are_never_the_label_unasked(tmp_path, name, cells):
    dataset = read(tmp_path, {name: cells * 8} | measured())
    assert dataset.label is None
    assert "aaa" not in published(dataset).lower()
    assert len(read(tmp_path, {name: cells * 8} | measured(), label=name).groups) == 3


def test_groups_ignore_case_and_spaces_and_sort_naturally(tmp_path):
    kinds = ["site 10", " Site 10 ", "site 10", "site 2", "NA", ""] * 4
    dataset = read(tmp_path, rows_of(kinds=kinds))
    assert dataset.groups == ("site 2", "site 10", "(missing)")
    assert_summarizes(dataset.group_summaries[1], VALUES[ROW % 6 < 3])


@pytest.mark.parametrize("groups", [("+", "-"), ("None", "Some"), ("1st", "2nd", "3rd"), ("1", "2", "3+")])
def test_groups_that_resemble_gaps_or_numbers(tmp_path, groups):
    dataset = read(tmp_path, measured(treatment=(groups * 12)[:24]))
    assert (dataset.features, dataset.groups) == (NAMES, groups)


def test_thirty_groups_and_one_of_a_single_row(tmp_path):
    values = np.random.default_rng(0).normal(size=(91, 3))
    dataset = read(tmp_path, rows_of(values, [f"g{n}" for n in range(30)] * 3 + ["lone"]))
    assert [summary.rows for summary in dataset.group_summaries] == [3] * 30 + [1]


def test_options_override_every_guess(tmp_path):
    columns = measured(id=ROW, kind=KINDS, half=["a", "b"] * 12)
    dataset = read(tmp_path, columns, features=("depth", "id"), label="half")
    assert (dataset.features, dataset.label) == (("depth", "id"), "half")
    assert list(dataset.left_out) == ["length", "width", "kind"]
    dataset = read(tmp_path, columns, ignore=("width",), label="none")
    assert (dataset.features, dataset.label, dataset.groups) == (("length", "depth"), None, ())


def test_compare_finds_its_groups(tmp_path):
    dataset = read(tmp_path, measured(half=["a", "b"] * 12, kind=KINDS), compare=("OAK", "ash"))
    assert [dataset.groups[index] for index in dataset.compared] == ["oak", "ash"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": "knd"}, 'no column "knd".*Did you mean "kind"'),
        ({"features": ("Lenght",)}, 'Did you mean "length"'),
        ({"ignore": ("wdth",)}, 'Did you mean "width"'),
        ({"row_names": "x"}, "--row-names"),
        ({"ignore": NAMES}, "no numeric column"),
        ({"features": ("length", "kind")}, 'line 2.*holds words, such as "oak"'),
        ({"features": ("length", "width"), "label": "width"}, "both --label and --features"),
        ({"compare": ("oak", "fir")}, 'no group "fir".*"ash", "elm", "oak" and "yew"'),
        ({"compare": ("oak", "yew")}, '"yew" has 1 row'),
        ({"compare": ("oak", "Oak")}, "twice"),
        ({"compare": ("oak", "elm"), "label": "none"}, "no label"),
        ({"image": (2, 2)}, "2 × 2"),
    ],
)
def test_a_wrong_option_is_explained(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, rows_of(kinds=[*KINDS[:-1], "yew"]), **options)


@pytest.mark.parametrize("row", [1, 7, 24])
@pytest.mark.parametrize("column", [0, 2])
@pytest.mark.parametrize("stray", ["broken", "<0.5", "12 kg", "12%", "1.2.3", "2024-05-01"])
def test_a_stray_cell_is_reported_with_its_row(tmp_path, row, column, stray):
    rows = rows_of()
    rows[row][column] = stray
    with pytest.raises(InputError, match=rf'line {row + 1} \(data row {row}\), column "{NAMES[column]}": "{stray}"'):
        read(tmp_path, rows)
    assert read(tmp_path, rows, na=(stray,)).rows_dropped == 1


def test_a_column_mostly_below_its_detection_limit_is_reported(tmp_path):
    with pytest.raises(InputError, match=r'"<LOD" is not a number'):
        read(tmp_path, measured(lead=["<LOD" if n % 3 else n * 0.7 for n in ROW]))


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["$1,200", "-$35", "($40.50)"], [1200, -35, -40.5]),
        (["1.200,5 €", "35 €", "−4,25 €"], [1200.5, 35, -4.25]),
        (["12%", "0", "-3.5 %"], [12, 0, -3.5]),
        (["1,23,456", "1'000", "1 000 000"], [123456, 1000, 1e6]),
        (["2.5K", "1.2M", "900"], [2500, 1.2e6, 900]),
        (["5 mm", "7mm", "9.5 mm"], [5, 7, 9.5]),
        (["1,5", "2.25", "3"], [1.5, 2.25, 3]),
        (["+.5", "1E-3", "3."], [0.5, 0.001, 3]),
    ],
)
def test_numbers_as_people_write_them(tmp_path, cells, values):
    assert read(tmp_path, measured(amount=cells * 8)).drawn.values[:3, 3].tolist() == values


def test_a_mark_that_could_be_either_follows_the_other_columns_or_is_asked_about(tmp_path):
    rows = [["a", "b"], ["1,234", "10"], ["2,500", "17"], ["7,125", "12"]]
    with pytest.raises(InputError, match=r'"1,234".*--decimal'):
        read(tmp_path, text_of(rows, "\t"))
    assert read(tmp_path, text_of(rows, "\t"), decimal="comma").minimum[0] == 1.234
    assert read(tmp_path, text_of(rows, "\t"), decimal="point").minimum[0] == 1234
    assert read(tmp_path, text_of([*rows, ["3,000", "1.5"]], "\t")).minimum[0] == 1234
    assert read(tmp_path, text_of([*rows, ["3,000", "1,5"]], "\t")).minimum[0] == 1.234
    assert read(tmp_path, "a;b\n1.234;1,5\n2.500;7\n950;2\n").maximum[0] == 2500


def with_gaps():
    values = VALUES.copy()
    values[[0, 5], 1], values[9, 2] = np.nan, np.inf
    return values


def test_rows_with_a_gap_are_dropped_and_keep_their_numbers(tmp_path):
    dataset = read(tmp_path, rows_of(with_gaps()))
    kept = np.setdiff1d(ROW, [0, 5, 9])
    assert (dataset.rows, dataset.rows_dropped, dataset.drawn.numbers.tolist()) == (21, 3, (kept + 1).tolist())
    assert_summarizes(dataset.summary, VALUES[kept])
    np.testing.assert_array_equal([dataset.minimum, dataset.maximum], [VALUES[kept].min(0), VALUES[kept].max(0)])


def test_gaps_can_be_filled_with_the_mean(tmp_path):
    values = np.ma.masked_invalid(with_gaps())
    filled = np.where(values.mask, values.mean(axis=0), values)
    assert_summarizes(read(tmp_path, rows_of(with_gaps()), missing="mean").summary, filled)


def test_dropping_most_rows_stops_with_both_ways_out(tmp_path):
    with pytest.raises(InputError, match=r'13 of 24.*"rare" \(13\).*--ignore rare.*--missing mean'):
        read(tmp_path, measured(rare=[""] * 13 + [n * 0.3 for n in range(11)]))


def test_minus_999_among_ordinary_numbers_stops(tmp_path):
    columns = measured(rain=[-999.0, *VALUES[1:, 0]])
    with pytest.raises(InputError, match="--na -999"):
        read(tmp_path, columns)
    assert read(tmp_path, columns, na=("-999",)).rows_dropped == 1


def test_a_feature_that_varies_only_in_dropped_rows_is_left_out(tmp_path):
    dataset = read(tmp_path, measured(a=["", *VALUES[1:, 0]], b=[2.5] + [1.5] * 23))
    assert dataset.features == (*NAMES, "a")


def test_an_image_keeps_its_constant_pixels(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 4, (30, 4)) * [0, 1, 1, 1]
    columns = {f"p{n}": column for n, column in enumerate(pixels.T)} | {"y": np.arange(30) % 3}
    dataset = read(tmp_path, columns, image=(2, 2))
    assert (dataset.features, dataset.label) == (("p0", "p1", "p2", "p3"), "y")


@pytest.mark.parametrize("form", ["{}", "{}nm", "X{}", "{}.000"])
def test_ordered_numeric_headers_form_a_curve(tmp_path, form):
    waves = range(700, 400, -10)
    values = np.random.default_rng(0).normal(size=(31, 12))
    dataset = read(tmp_path, {"yield": values[0]} | dict(zip(map(form.format, waves), values[1:], strict=True)))
    assert (dataset.positions.tolist(), dataset.rows, list(dataset.left_out)) == (list(waves), 12, ["yield"])


@pytest.mark.parametrize("form", ["{}", "Q{}", "x{}"])
def test_numbered_columns_form_no_curve(tmp_path, form):
    values = np.random.default_rng(0).normal(size=(20, 30))
    dataset = read(tmp_path, {form.format(n): column for n, column in enumerate(values, 1)})
    assert (dataset.positions, dataset.rows, len(dataset.features)) == (None, 30, 20)
