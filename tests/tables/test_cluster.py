"""On a real cluster of processes on this machine."""

import os
import pickle
import socket
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from site_builder.errors import InputError
from site_builder.tables import ReadOptions, load, load_with_schema
from site_builder.tables.guess.files.opening import open_sheets
from site_builder.tables.passes import Pass, cluster, online
from site_builder.tables.sources import text
from tests.tables.lab.examples import BESIDE, study
from tests.tables.saving import NAMES, assert_same, assert_summarizes, long_table, rows_of, save

distributed = pytest.importorskip("distributed")

VALUES, KINDS = long_table(30_000)
ROWS = rows_of(VALUES, KINDS)


@pytest.fixture(scope="module")
def address():
    with cluster.local_cluster(2) as local:
        yield local.scheduler_address


@pytest.fixture
def parts(tmp_path):
    for number in range(10):
        save(tmp_path, [ROWS[0], *ROWS[1 + 3000 * number : 3001 + 3000 * number]], f"part{number}.csv")
    return tmp_path / "part*.csv"


def test_many_files_give_the_batch_result(parts, address):
    dataset = load(parts, ReadOptions(), address)
    assert_summarizes(dataset.summary, VALUES)
    assert_same(dataset, load(parts, ReadOptions()))


def test_a_local_cluster_listens_only_on_this_machine(address):
    me = pytest.importorskip("psutil").Process()
    sockets = [socket for process in (me, *me.children()) for socket in process.net_connections("tcp")]
    assert {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"} == {"127.0.0.1"}


def test_local_starts_its_own_cluster(parts):
    assert_same(load(parts, ReadOptions(), "local"), load(parts, ReadOptions()))


@pytest.mark.parametrize("comment", ["one line", "several\nlines\n" * 3])
def test_one_large_file_is_cut_at_line_ends(tmp_path, monkeypatch, address, comment):
    monkeypatch.setattr(text, "PART_BYTES", 200_000)
    total = [*(VALUES.sum(axis=0) + np.array([1, 0, 3])).round(4), "Total"]
    rows = [["Title"], *([*row, comment] for row in [*ROWS, ["1", "", "3", "oak"]]), [], total]
    path, options = save(tmp_path, rows), ReadOptions(missing="mean")
    assert len(open_sheets(path, options)[0].parts()) > 4
    dataset = load(path, options, address)
    assert_same(dataset, load(path, options))
    assert dataset.skipped == (1, path.read_text().count("\n"))


def test_parquet_row_groups_and_frames(tmp_path, address):
    frame = pd.DataFrame(VALUES, columns=NAMES).assign(kind=KINDS)
    frame.to_parquet(tmp_path / "t.parquet", row_group_size=7000)
    assert_same(load(tmp_path / "t.parquet", ReadOptions(), address), load(frame, ReadOptions(), address))


@pytest.mark.parametrize("row", [["1", "oops", "3", "oak"], ["1", "2", "3", "4", "oak"]])
def test_a_worker_s_error_names_the_true_line(tmp_path, monkeypatch, address, row):
    monkeypatch.setattr(text, "PART_BYTES", 200_000)
    monkeypatch.setattr(text, "BLOCK_BYTES", 20_000)
    with pytest.raises(InputError, match=r"table\.csv, line 29001"):
        load(save(tmp_path, [*ROWS[:29_000], row, *ROWS[29_000:]]), ReadOptions(), address)


def test_a_part_sends_only_its_share_of_the_sample(parts, address):
    _, sheets, schema = load_with_schema(parts, ReadOptions())
    with distributed.Client(address) as client:
        part = cluster.find_parts(client, sheets, schema.layouts)[3]
    assert part.before == 9000
    assert len(pickle.dumps(cluster.run_part(part, Pass(schema)))) < 50 * 1100


def test_losing_a_worker_loses_nothing(parts, address, tmp_path):
    @dataclass
    class Fatal:
        """Ends its worker when it is read for the second time: after counting, while others hold tallies."""

        sheet: object
        marks: Path

        def parts(self):
            return [self]

        def chunks(self, *given):
            with self.marks.open("a") as file:
                file.write("x")
            if self.marks.read_text() == "xx":
                os._exit(1)
            return self.sheet.chunks(*given)

    _, sheets, schema = load_with_schema(parts, ReadOptions())
    expected = online.Reader(sheets, online.Head([], [], False)).run(Pass(schema)).tally
    sheets[6] = Fatal(sheets[6], tmp_path / "marks")
    with cluster.connect(address) as run:
        tally = run(sheets, Pass(schema)).tally
    assert (tmp_path / "marks").read_text().startswith("xxx")
    assert tally.pool.numbers.tolist() == expected.pool.numbers.tolist()
    assert_summarizes(tally.groups["oak"], VALUES[[kind == "oak" for kind in KINDS]])


def test_an_unreachable_scheduler(parts, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="no Dask scheduler answers"):
            load(parts, ReadOptions(), f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


def test_a_cluster_without_workers(parts, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 0.3)
    with (
        cluster.local_cluster(0) as empty,
        pytest.raises(InputError, match="no workers"),
    ):
        load(parts, ReadOptions(), empty.scheduler_address)


def test_the_missing_extra_is_named(parts, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"pca-explainer\[dask\]"):
        load(parts, ReadOptions(), "local")


@pytest.mark.parametrize("more", [{"transform": "clr", "missing": "mean"}, {"top": 2, "missing": "pca"}])
def test_supplementary_data_a_sample_sheet_and_transforms(tmp_path, address, more):
    frame = study(6000).assign(tube=[f"T{row}" for row in range(6000)])
    frame["depth"] += 20
    frame.loc[::50, "width"] = np.nan
    for number in range(3):
        frame[2000 * number :][:2000].drop(columns=["soil", "age"]).to_csv(tmp_path / f"{number}.csv", index=False)
    sheet = frame[["tube", "soil", "age"]][::-1]
    options = ReadOptions(sample_sheet=sheet, supplementary=BESIDE, supplementary_rows=("T7", "5001-5003"), **more)
    spread, alone = (load(tmp_path / "*.csv", options, scheduler) for scheduler in (address, None))
    assert_same(spread, alone)
    np.testing.assert_allclose(spread.supplementary_rows.values, alone.supplementary_rows.values)
    for one, other in zip(spread.supplementary, alone.supplementary, strict=True):
        np.testing.assert_array_equal(one.drawn, other.drawn)
        np.testing.assert_allclose(one.features.deviation, other.features.deviation)
        np.testing.assert_allclose(
            *(each.means if hasattr(each, "means") else each.covariances for each in (one, other))
        )
