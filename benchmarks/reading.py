"""Long and wide files to their PCA, against chunked pandas with IncrementalPCA, and on Dask."""

import json
import pickle
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from site_builder.tables import ReadOptions, load, load_with_schema
from site_builder.tables.passes import Pass, cluster

ROWS, FEATURES, FILES = 2_000_000, 12, 10

OURS = """
from pathlib import Path
from site_builder.tables import ReadOptions, load
start = time.perf_counter()
summary = load(Path(sys.argv[1]), ReadOptions()).summary
first = np.linalg.svd(summary.factor, compute_uv=False)[0] ** 2 / (summary.rows - 1)
"""
PEER = """
import pandas as pd
from sklearn.decomposition import IncrementalPCA
start = time.perf_counter()
pca = IncrementalPCA()
for chunk in pd.read_csv(sys.argv[1], chunksize=100_000):
    pca.partial_fit(chunk.drop(columns="group").to_numpy())
first = pca.explained_variance_[0]
"""
# ru_maxrss would inherit this process's peak, so the child asks Linux for its own.
REPORT = """
peak = next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith("VmHWM"))
print([time.perf_counter() - start, peak / 1024, float(first)])
"""


def write_table(path, rows, features=FEATURES, seed=0):
    random = np.random.default_rng(seed)
    values = (random.standard_normal((features, rows)) + random.standard_normal(rows)).round(4)
    columns = {f"x{index}": column for index, column in enumerate(values)}
    table = pa.table(columns | {"group": random.choice(["a", "b", "c"], rows)})
    pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_style="none"))
    return path


def repeated(path, times):
    header, body = path.read_bytes().split(b"\n", 1)
    with path.with_name("longer.csv").open("wb") as file:
        file.writelines([header, b"\n", *[body] * times])
    return Path(file.name)


def run(script, path, repeats=3):
    """A new process's seconds in all, its seconds after the imports, its peak MiB and the first eigenvalue."""
    command = [sys.executable, "-c", f"import sys, time, numpy as np\n{script}{REPORT}", path]
    runs = []
    for _ in range(repeats):
        start = time.perf_counter()
        report = json.loads(subprocess.check_output(command))
        runs.append([time.perf_counter() - start, *report])
    return np.min(runs, axis=0).tolist()


def file_rows(folder):
    path = write_table(folder / "long.csv", ROWS)
    # By turns, so that a busy spell of the machine slows both.
    peer, ours = np.min([[run(script, path, repeats=1) for script in (PEER, OURS)] for _ in range(7)], axis=0)
    np.testing.assert_allclose(ours[3], peer[3], rtol=1e-9)
    name = "a 2,000,000 × 12 CSV to its PCA, against chunked pandas and IncrementalPCA"
    yield f"{name}: whole process", peer[0], ours[0], "s", 0.5
    yield f"{name}: without imports", peer[1], ours[1], "s", None
    yield f"{name}: peak memory", peer[2], ours[2], "MiB", 1.0
    longer = run(OURS, repeated(path, 10), repeats=1)
    yield "20,000,000 rows against 2,000,000: time", ours[0], longer[0], "s", 11.0
    # The peak of one and the same run varies by a few percent.
    yield "20,000,000 rows against 2,000,000: peak memory", ours[2], longer[2], "MiB", 1.1
    path = write_table(folder / "wide.csv", 200, 20_000)
    peer, ours = run(PEER, path, repeats=1), run(OURS, path, repeats=1)
    yield "a 200 × 20,000 CSV to its PCA, against pandas and IncrementalPCA", peer[0], ours[0], "s", None


def seconds(pattern, scheduler=None):
    times = []
    for _ in range(2):  # the first run imports the package on the workers
        start = time.perf_counter()
        load(pattern, ReadOptions(), scheduler)
        times.append(time.perf_counter() - start)
    return min(times)


def cluster_rows(folder):
    paths = [write_table(folder / f"part{number}.csv", ROWS // FILES, seed=number) for number in range(FILES)]
    pattern = folder / "part*.csv"
    alone, (_, sheets, schema) = seconds(pattern), load_with_schema(pattern, ReadOptions())
    for workers in (1, 2):
        with cluster.local_cluster(workers) as local, local.get_client() as client:
            spread = seconds(pattern, local.scheduler_address)
            part = cluster.find_parts(client, sheets, schema.layouts)[0]
        yield f"2,000,000 × 12 in ten files, {workers} Dask worker(s) against one process", alone, spread, "s", None
    sent = len(pickle.dumps(cluster.run_part(part, Pass(schema))))
    yield "what a worker sends for one part, against the part", paths[0].stat().st_size / 1000, sent / 1000, "kB", None


def rows():
    """(name, peer, ours, unit, target), where the target is the largest allowed ours / peer, or None."""
    with tempfile.TemporaryDirectory() as folder:
        yield from file_rows(Path(folder))
        yield from cluster_rows(Path(folder))


if __name__ == "__main__":
    for row in rows():
        print(*row, sep="\t", flush=True)
