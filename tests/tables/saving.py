"""Small tables for the tests, and ways to save them."""

import csv
import io

import numpy as np

from site_builder.tables import ReadOptions, load

NAMES = ("length", "width", "depth")
VALUES = np.random.default_rng(0).normal([50, 30, 12], 4, (24, 3)).round(2)
KINDS = ["oak", "elm", "ash"] * 8


def rows_of(values=VALUES, kinds=KINDS):
    return [[*NAMES, "kind"], *([*map(str, row), kind] for row, kind in zip(values.tolist(), kinds, strict=True))]


def text_of(rows, separator=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def save(folder, content, name="table.csv"):
    """`content` is bytes, text, a list of rows, or a dict of columns."""
    if isinstance(content, dict):
        content = [list(content), *zip(*(list(column) for column in content.values()), strict=True)]
    if isinstance(content, list):
        content = text_of(content)
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / name


def read(folder, content, name="table.csv", **options):
    return load(save(folder, content, name), ReadOptions(**options))


def measured(**more):
    return dict(zip(NAMES, VALUES.T.tolist(), strict=True)) | more


def assert_summarizes(summary, values):
    assert summary.rows == len(values)
    np.testing.assert_allclose(summary.mean, values.mean(axis=0), rtol=1e-10, atol=1e-12)
    centered = values - values.mean(axis=0)
    gram = centered.T @ centered
    np.testing.assert_allclose(summary.factor.T @ summary.factor, gram, rtol=1e-8, atol=1e-10 * gram.max())


def assert_is_the_table(dataset, names=NAMES, label="kind"):
    assert (dataset.features, dataset.label, dataset.rows_dropped) == (names, label, 0)
    np.testing.assert_array_equal(dataset.drawn.values, VALUES)
    assert dataset.drawn.numbers.tolist() == list(range(1, len(VALUES) + 1))
    assert [dataset.groups[group] for group in dataset.drawn.groups] == KINDS
    assert_summarizes(dataset.summary, VALUES)


def assert_same(one, other):
    for field in ("features", "label", "groups", "rows", "rows_dropped", "compared", "row_names"):
        assert getattr(one, field) == getattr(other, field)
    for field in ("minimum", "maximum", "positions"):
        np.testing.assert_array_equal(getattr(one, field), getattr(other, field))
    for field in ("groups", "numbers", "names"):
        np.testing.assert_array_equal(getattr(one.drawn, field), getattr(other.drawn, field))
    np.testing.assert_allclose(one.drawn.values, other.drawn.values, rtol=1e-12)
    for ours, theirs in zip((one.summary, *one.group_summaries), (other.summary, *other.group_summaries), strict=True):
        np.testing.assert_allclose(ours.mean, theirs.mean, rtol=1e-10, atol=1e-12)
        np.testing.assert_allclose(ours.factor.T @ ours.factor, theirs.factor.T @ theirs.factor, rtol=1e-8, atol=1e-8)


def published(dataset):
    """All of a Dataset's text."""
    names = dataset.drawn.names if dataset.drawn else None
    said = [
        *dataset.left_out,
        *map(str, [*dataset.left_out.values(), *dataset.notes, *(c.text for c in dataset.checks)]),
    ]
    return repr((dataset.name, dataset.features, dataset.label, dataset.groups, said, names))


def long_table(rows, seed=0, shares=(0.7, 0.298, 0.002)):
    random = np.random.default_rng(seed)
    return random.normal(size=(rows, 3)).round(4), random.choice(["oak", "elm", "ash"], rows, p=shares).tolist()
