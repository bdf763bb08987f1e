"""What the figures on how PCA is computed share."""

from itertools import takewhile

from site_builder.analysis import Analysis
from site_builder.analysis.computing import reference_fit
from site_builder.text.wording import counted, real_minus

Digits = tuple[str, str, str]  # see split_digits


def source_note(analysis: Analysis) -> str:
    """A note on the rows and features behind an experiment."""
    table, width = reference_fit(analysis), len(analysis.names)
    rows = ("a sample of " if analysis.sampled else "") + counted(len(table.values), "row")
    features = f"all {width:,} features" if len(table.features) == width else f"{len(table.features)} of the features"
    return f"Computed when this page was built, from {rows} and {features}."


def split_digits(value: float, reference: float, digits: int) -> Digits:
    """A number as the digits that it shares with `reference`, the other digits, and its exponent."""
    mine, theirs = (f"{each:#.{digits}g}" for each in (value, reference))
    written, e, exponent = mine.partition("e")
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(written, theirs, strict=False))
    shared = "".join(digit for digit, _ in alike) if exponent == theirs.partition("e")[2] else ""
    return shared, written.removeprefix(shared), e + real_minus(exponent)
