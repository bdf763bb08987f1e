"""Whole builds through the command line, each in a new process."""

import os
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from sklearn.datasets import load_breast_cancer, load_wine

from benchmarks.reading import PEER, repeated, run, write_table
from site_builder.resources import CONTENT, ROOT

# Any script with the same arguments and page can stand in as the peer.
BASELINE = os.environ.get("BASELINE", ROOT / "benchmarks" / "baseline.py")
IRIS = CONTENT / "iris"


class Cost(NamedTuple):
    seconds: float
    memory: float  # MiB


def script(path, *arguments, repeats=3, before=""):
    code = f"""
import contextlib, runpy
{before}
sys.argv, start, first = {list(map(str, (path, *arguments)))!r}, time.perf_counter(), 0
with contextlib.redirect_stdout(None):
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except SystemExit as exit:
        assert not exit.code
"""
    seconds, _, memory, _ = run(code, "", repeats)
    return Cost(seconds, memory)


def build(source, output, *flags, **how):
    return script(ROOT / "build.py", source, "-o", output, *flags, **how)


def wine_table(folder, features):
    wine = load_wine(as_frame=True)
    frame = wine.data.iloc[:, :features].assign(cultivar=wine.target_names[wine.target])
    frame.to_csv(folder / f"wine{features}.csv", index=False)
    return folder / f"wine{features}.csv"


def megabytes(path):
    return path.stat().st_size / 1e6


def small_rows(folder):
    ours_page, peer_page = folder / "ours.html", folder / "peer.html"
    peer = script(BASELINE, IRIS / "iris.csv", "species", peer_page)
    yield "iris lesson", peer.seconds, build(IRIS, folder / "iris").seconds, "s", 0.5
    empty_cache = f"import os, tempfile; os.environ['PCA_EXPLAINER_CACHE'] = tempfile.mkdtemp(dir={str(folder)!r})"
    yield "iris lesson, cold cache", peer.seconds, build(IRIS, folder / "iris", before=empty_cache).seconds, "s", 1
    yield "iris as a bare table", peer.seconds, build(IRIS / "iris.csv", ours_page).seconds, "s", 0.5
    for kind, name in (("scorm", "iris.zip"), ("handout", "handout.html")):
        yield f"iris lesson, {kind}", peer.seconds, build(IRIS, folder / name, "--format", kind).seconds, "s", None

    table = wine_table(folder, 10)
    peer, ours = script(BASELINE, table, "cultivar", peer_page), build(table, ours_page)
    yield "wine-10, one file: time", peer.seconds, ours.seconds, "s", 0.25
    yield "wine-10, one file: size", megabytes(peer_page), megabytes(ours_page), "MB", 0.2
    yield "wine-10, one file: memory", peer.memory, ours.memory, "MiB", 0.5
    in_python = """
import pandas
from site_builder import explain
frame, start, first = pandas.read_csv(sys.argv[1]), time.perf_counter(), 0
explain(frame)._repr_html_()
"""
    yield "wine-10, shown in a notebook: whole process", peer.seconds, run(in_python, table)[0], "s", 0.25
    yield "wine-13, one file: time", 5, build(wine_table(folder, 13), ours_page).seconds, "s", 1
    yield "wine-13, one file: size", 10, megabytes(ours_page), "MB", 1

    cancer = load_breast_cancer(as_frame=True)
    cancer.data.assign(diagnosis=cancer.target_names[cancer.target]).to_csv(folder / "cancer.csv", index=False)
    plain = build(folder / "cancer.csv", ours_page)
    compared = build(folder / "cancer.csv", ours_page, "--compare", "benign", "malignant")
    yield "what --compare adds to breast cancer", 1.5, compared.seconds - plain.seconds, "s", 1
    yield "the whole bundled course", 10, build(CONTENT, folder / "course").seconds, "s", 1


def large_rows(folder):
    page, site = folder / "large.html", folder / "large"
    yield "100,000 × 10, one file: time", 4, build(write_table(folder / "a.csv", 100_000, 10), page).seconds, "s", 1
    yield "100,000 × 10, one file: size", 3, megabytes(page), "MB", 1

    table = write_table(folder / "long.csv", 2_000_000)
    ours = build(table, site)
    yield "2,000,000 × 12 to a site, against IncrementalPCA's fit alone", run(PEER, table)[1], ours.seconds, "s", 2
    yield "2,000,000 × 12 to a site: memory", 400, ours.memory, "MiB", 1
    longer = build(repeated(table, 10), site, repeats=1)
    yield "20,000,000 rows to a site, against 2,000,000: time", ours.seconds, longer.seconds, "s", 11
    yield "20,000,000 rows to a site: memory", 400, longer.memory, "MiB", 1

    narrower = build(write_table(folder / "b.csv", 200, 2_000), page, repeats=2)
    wide = build(write_table(folder / "c.csv", 200, 20_000), page, repeats=1)
    yield "200 × 20,000, one file: time", 30, wide.seconds, "s", 1
    yield "200 × 20,000, one file: size", 25, megabytes(page), "MB", 1
    yield "200 × 20,000 against 200 × 2,000: time", narrower.seconds, wide.seconds, "s", 11


def rows():
    if sys.flags.dont_write_bytecode:
        print("PYTHONDONTWRITEBYTECODE is set, which slows every start.", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        yield from small_rows(Path(folder))
        yield from large_rows(Path(folder))
