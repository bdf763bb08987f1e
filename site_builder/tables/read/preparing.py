"""The values that the PCA sees: transformed, cut down to the kept features, and with their gaps filled."""

import numpy as np

from site_builder.errors import InputError
from site_builder.pca import Array, transforms
from site_builder.tables.cells import number_text
from site_builder.tables.read.values import place
from site_builder.tables.schema import Schema
from site_builder.tables.sources.blocks import Block
from site_builder.tables.wording import count, option, quoted

MOST_CODES = 3  # more different values below zero are measurements, and no codes for a gap
_IF_UNDETECTED = "If 0 means that nothing was detected, give --na 0 --missing pca."
_FOR_ZERO = {
    "log": f"has no logarithm. --transform log1p takes zeros. {_IF_UNDETECTED}",
    "clr": f"has no logarithm. --transform hellinger takes zeros, and so does --transform counts. {_IF_UNDETECTED}",
}
_FOR_FRACTION = (
    "is no count. For concentrations, intensities or TPM, give --transform log1p. "
    "For counts that Salmon, kallisto or RSEM estimated, add --estimated-counts."
)


def require_transformable(values: Array, block: Block, schema: Schema, before: int) -> None:
    """`values` are the block's, as they were read."""
    if (name := schema.transform) is None or not values.size:
        return
    refused = transforms.refused_values(values, name)
    if name == "counts" and not schema.estimated_counts and not refused.any():
        refused = values > np.floor(values)
    if refused.any():
        row, at = map(int, np.unravel_index(np.argmax(refused), refused.shape))
        value, feature = values[row, at], [*schema.features][at]
        cause = _FOR_FRACTION if value > 0 else _FOR_ZERO.get(name, "")
        if value < 0:
            cause = _for_negatives(values[values < 0])
        cell = f"{place(block, row, before)}, column {quoted(feature)}"
        cell = block.measured.cell(int(block.lines[row]) - 1, feature) if block.measured else cell
        raise InputError(f"{cell}: --transform {name} cannot take {number_text(value)}, which {cause}")
    for row in np.flatnonzero(transforms.refused_rows(values, name))[:1].tolist():
        cause = "are all the same" if name == "snv" else "are all zero"
        where, fix = place(block, row, before), f"Give --skip {block.lines[row]} to leave it out"
        if block.measured:
            sample = block.measured.samples[block.lines[row] - 1]
            where, fix = f"{block.where}, sample {quoted(sample)}", f"Give {option('ignore', sample)} to leave it out"
        other = "" if name == "snv" else ", or use --transform log1p"
        raise InputError(f"{where}: --transform {name} cannot take a row whose values {cause}. {fix}{other}.")


def _for_negatives(negatives: Array) -> str:
    codes, others = np.unique(negatives), len(negatives) - 1
    cause = f"is below zero, like at least {count(others, 'other value')}." if others else "is below zero."
    if len(codes) <= MOST_CODES:
        cause += f" If that means a gap, give {option('na', *map(number_text, codes))}."
    return (
        f"{cause} If the numbers are logarithms already, or had a background taken off, leave out --transform. "
        "--transform snv takes any number."
    )


def transformed(values: Array, schema: Schema) -> Array:
    """(rows, features read) to (rows, analyzed features), with NaN for gaps."""
    if schema.transform and len(values):
        values = transforms.transformed(values, schema.transform, schema.reference)
    return values if schema.kept is None else values[:, schema.kept]
