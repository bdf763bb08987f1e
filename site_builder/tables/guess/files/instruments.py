"""What the programs of sequencing and mass spectrometry add to a table: to its samples' names, and to its rows."""

import os
import re
from collections.abc import Sequence
from pathlib import PurePath

# Where a program writes several columns for each sample, the first of these kinds that it has holds the amounts:
# MaxQuant's, FragPipe's and MZmine's. R's read.delim makes points of the spaces.
_KINDS = [
    (kind.replace("*", "").strip(), re.compile(kind.replace(" ", "[ .]").replace("*", "(.+)")))
    for kind in (
        "LFQ intensity *", "Reporter intensity corrected *", "* MaxLFQ Intensity", "* Peak area", "* Peak height",
        "Intensity *", "* Intensity",
    )
]  # fmt: skip
FEWEST_OF_A_KIND = 3
ESTIMATES = ("NumReads", "est_counts", "expected_count")  # in a file of one sample: Salmon's, kallisto's and RSEM's
# MaxQuant marks decoys and contaminants with a +.
FLAGS = re.compile("Reverse|(Potential.c|C)ontaminant|Only.identified.by.site")
_ALIGNED = r"([._]?(Aligned|sortedByCoord|toTranscriptome|ReadsPerGene|out|sort|sorted|markdup|dedup|filt|filtered))*"
_DATA_FILE = re.compile(rf"(.+?){_ALIGNED}\.(bam|sam|cram|mzml|mzxml|raw|wiff|cdf|cel)", re.I)
_COUNTS_FILE = re.compile(rf"{_ALIGNED}([._-](htseq|raw|genes?|counts?|results|txt|tsv|csv|tab|sf|gz))*$", re.I)
# The lines that HTSeq and STAR add for reads that they gave to no gene.
_UNCOUNTED = "no_feature ambiguous too_low_aQual not_aligned alignment_not_unique".split()  # noqa: SIM905
_SUMMARIES = frozenset(
    [*_UNCOUNTED, *(f"__{name}" for name in _UNCOUNTED), "N_unmapped", "N_multimapping", "N_noFeature", "N_ambiguous"]
)


def amounts(names: Sequence[str]) -> tuple[str | None, list[str]]:
    """The kind of column that holds the amounts, and those columns."""
    for kind, pattern in _KINDS:
        if len(found := [*filter(pattern.fullmatch, names)]) >= FEWEST_OF_A_KIND:
            return kind, found
    return next(((name, [name]) for name in ESTIMATES if name in names), (None, []))


def sample_names(headers: Sequence[str]) -> list[str]:
    """Without what a program added: "runs/A1_sorted.bam" and "LFQ intensity A1" are both A1, if that is unique."""
    inner = [next((found[1] for _, kind in _KINDS if (found := kind.fullmatch(name))), name) for name in headers]
    paths = [PurePath(name.replace("\\", "/")) if _DATA_FILE.fullmatch(name) else None for name in inner]
    for short in (lambda path: _DATA_FILE.sub(r"\1", path.name), lambda path: path.parent.name):
        names = [short(path) or name if path else name for name, path in zip(inner, paths, strict=True)]
        if len({*names}) == len({*headers}):
            return names
    return list(headers)


def file_samples(paths: Sequence[PurePath]) -> list[str]:
    """The samples of files that each hold one: by the files' names, or else their folders', as Salmon's are."""
    for names in ([_COUNTS_FILE.sub("", path.name, count=1) for path in paths], [path.parent.name for path in paths]):
        if len({"", *names}) > len(names):
            return names
    return [os.path.relpath(path, os.path.commonpath(paths)) for path in paths]


def summary_rows(features: Sequence[str]) -> list[int]:
    return [at for at, name in enumerate(features) if name in _SUMMARIES]
