"""Count matrices against DESeq2, and what supplementary columns, transforms and filled gaps add to a build."""

import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

from benchmarks.building import Cost, build, megabytes
from benchmarks.reading import repeated

COUNTS = ("--samples-in", "columns", "--transform", "counts", "--label", "treatment", "--supplementary", "line")
BESIDE = ("age", "dose", "mass", "site", "soil")
DESEQ = """
suppressMessages(library(DESeq2))
given <- commandArgs(TRUE)
counts <- read.csv(given[1], row.names = 1)
data <- DESeqDataSetFromMatrix(counts, read.csv(given[2], row.names = 1, stringsAsFactors = TRUE), ~treatment)
ggplot2::ggsave(given[3], plotPCA(vst(data), "treatment"), width = 6, height = 4)
cat(gsub("[^0-9]", "", grep("VmHWM", readLines("/proc/self/status"), value = TRUE)))
"""


def write(path, columns):
    pyarrow.csv.write_csv(pa.table(columns), path, pyarrow.csv.WriteOptions(quoting_style="none"))
    return path


def write_counts(folder, genes, samples):
    """Half of the genes are silent, as in a real matrix, and a tenth follow the treatment."""
    random = np.random.default_rng(0)
    means = random.lognormal(4, 2.5, genes) * (random.random(genes) < 0.5)
    effects = np.exp(random.normal(size=genes) * (random.random(genes) < 0.1))
    names = [f"SRR{1000 + sample}" for sample in range(samples)]
    columns = {"gene": [f"ENSG{gene:011}" for gene in range(genes)]}
    for sample, name in enumerate(names):
        columns[name] = random.poisson(
            means * effects ** (sample % 2) * random.gamma(20, random.uniform(0.03, 0.1), genes)
        )
    about = {"id": names, "treatment": ["control", "treated"] * (samples // 2)}
    sheet = write(folder / "samples.csv", about | {"line": [f"line {sample // 2 % 4}" for sample in range(samples)]})
    return write(folder / "counts.csv", columns), sheet


def deseq(*paths):
    start = time.perf_counter()
    peak = subprocess.check_output(
        ["Rscript", "-e", DESEQ.strip().replace("\n", ";"), *paths], stderr=subprocess.DEVNULL
    )
    return Cost(time.perf_counter() - start, int(peak) / 1024)


def has_deseq():
    test = "quit(status = !nzchar(system.file(package = 'DESeq2')))"
    return shutil.which("Rscript") and not subprocess.run(["Rscript", "-e", test], check=False).returncode


def by_turns(*jobs, turns=3):
    """Each job's least time and memory. Taking turns lets a busy spell of the machine slow them all."""
    return [Cost(*least) for least in np.min([[job() for job in jobs] for _ in range(turns)], axis=0).tolist()]


def count_rows(folder):
    page, (counts, sheet) = folder / "counts.html", write_counts(folder, 64_000, 8)

    def ours():
        return build(counts, page, *COUNTS, "--sample-sheet", sheet, repeats=1)

    if has_deseq():
        peer, cost = by_turns(lambda: deseq(counts, sheet, folder / "plot.pdf"), ours)
        yield "64,000 genes × 8 samples, against DESeq2's vst and plotPCA: time", peer.seconds, cost.seconds, "s", 0.25
        yield "64,000 genes × 8 samples, against DESeq2: memory", peer.memory, cost.memory, "MiB", 0.5
    ours()
    yield "64,000 genes × 8 samples, one file: size", 3, megabytes(page), "MB", 1
    write_counts(folder, 60_000, 500)
    cost = ours()
    yield "60,000 genes × 500 samples: time", 20, cost.seconds, "s", 1
    yield "60,000 genes × 500 samples: memory", 1.5e9 / 2**20, cost.memory, "MiB", 1


def write_study(path, rows, gaps=0.0):
    random = np.random.default_rng(0)
    numbers = (random.standard_normal((15, rows)) + random.standard_normal(rows) + 20).round(4)
    columns = dict(zip([*(f"x{index}" for index in range(12)), *BESIDE[:3]], numbers, strict=True))
    columns |= {
        name: random.choice([*"abcdef"][:size], rows) for name, size in (("group", 3), ("site", 6), ("soil", 2))
    }
    return write(path, columns | {name: pa.array(columns[name], mask=random.random(rows) < gaps) for name in BESIDE})


def supplementary_rows(folder):
    plain, beside = folder / "plain.html", folder / "beside.html"
    for rows, gaps in ((500, 0), (2_000_000, 0), (2_000_000, 0.05)):
        table = write_study(folder / "study.csv", rows, gaps)
        without, with_them = by_turns(
            lambda: build(table, plain, "--ignore", *BESIDE, repeats=1),  # noqa: B023 (they are called at once)
            lambda: build(table, beside, "--supplementary", *BESIDE, repeats=1),  # noqa: B023
            turns=5,
        )
        name = f"five supplementary columns{' with gaps' * bool(gaps)} on {rows:,} × 12, against ignoring them"
        yield f"{name}: time", without.seconds, with_them.seconds, "s", 1.25
        yield f"{name}: size", megabytes(plain), megabytes(beside), "MB", 1.25
    flags = ("--transform", "clr", "--supplementary", *BESIDE)
    short, long = (build(path, beside, *flags, repeats=1) for path in (table, repeated(table, 5)))
    yield (
        "the same under --transform clr, 10,000,000 rows against 2,000,000: memory",
        short.memory,
        long.memory,
        "MiB",
        1.1,
    )


def gap_rows(folder):
    random = np.random.default_rng(0)
    values = (random.normal(size=(20, 3)) @ random.normal(size=(3, 100_000)) + random.normal(size=(20, 100_000))).round(
        3
    )
    columns = {f"x{index}": pa.array(one, mask=random.random(len(one)) < 0.06) for index, one in enumerate(values)}
    table = write(folder / "gaps.csv", columns)
    mean, pca = (build(table, folder / "gaps.html", "--missing", how) for how in ("mean", "pca"))
    yield "--missing pca against mean, on 100,000 × 20 with 6% gaps", mean.seconds, pca.seconds, "s", None


def rows():
    with tempfile.TemporaryDirectory() as folder:
        for part in (count_rows, supplementary_rows, gap_rows):
            yield from part(Path(folder))
