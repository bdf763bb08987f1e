"""What the figures on how PCA is computed share."""

from itertools import takewhile

from site_builder.analysis import Analysis
from site_builder.analysis.computing import reference_fit
from site_builder.locales import format_number, ngettext, npgettext

Digits = tuple[str, str, str]  # see split_digits


def source_note(analysis: Analysis) -> str:
    """A note on the rows and features behind an experiment."""
    table, width = reference_fit(analysis), len(analysis.names)
    rows, used = len(table.values), len(table.features)
    # A message has one plural, so the second count is a phrase of its own.
    if used == width:
        features = npgettext("computed from …", "all {count} feature", "all {count} features", used)
    else:
        features = npgettext("computed from …", "{count} of the features", "{count} of the features", used)
    if analysis.sampled:
        return ngettext(
            "Computed when this page was built, from a sample of {count} row and {features}.",
            "Computed when this page was built, from a sample of {count} rows and {features}.",
            rows,
            features=features,
        )
    return ngettext(
        "Computed when this page was built, from {count} row and {features}.",
        "Computed when this page was built, from {count} rows and {features}.",
        rows,
        features=features,
    )


def split_digits(value: float, reference: float, digits: int) -> Digits:
    """A number as the digits that it shares with `reference`, the other digits, and its exponent."""
    mine, theirs = (format_number(each, f"#.{digits}g") for each in (value, reference))
    written, e, exponent = mine.partition("e")
    alike = takewhile(lambda pair: pair[0] == pair[1], zip(written, theirs, strict=False))
    shared = "".join(digit for digit, _ in alike) if exponent == theirs.partition("e")[2] else ""
    return shared, written.removeprefix(shared), e + exponent
