"""What only the whole table can settle: size factors, the features that vary most, and what fills the gaps."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from site_builder.pca import Array
from site_builder.pca.imputation import fit_imputer
from site_builder.pca.transforms import reference_of, size_factors
from site_builder.tables.read.preparing import transformed
from site_builder.tables.schema import Schema


def fitted(schema: Schema, blocks: Sequence[Array], fills_by_pca: bool) -> Schema:
    """`blocks` hold the analyzed rows as they were read. What the schema has settled already stays."""
    schema = replace(schema, whole=None)
    if schema.transform == "counts" and schema.reference is None:
        reference = reference_of(blocks)
        factors = np.concatenate([size_factors(block, reference) for block in blocks])
        schema = replace(schema, reference=reference, size_factors=tuple(factors.tolist()))
    if schema.top and schema.kept is None:
        variances = _variances(blocks, schema)
        ranked = np.argsort(-variances, kind="stable")[: min(schema.top, np.count_nonzero(variances))]
        schema = replace(schema, kept=np.sort(ranked).tolist())
    if fills_by_pca and schema.analyzed:
        schema = replace(schema, fill=fit_imputer(np.concatenate([transformed(block, schema) for block in blocks])))
    return schema


def _variances(blocks: Sequence[Array], schema: Schema) -> Array:
    """Of each feature's transformed values, without its gaps. Exactly zero for one that does not vary."""
    origin, sums = np.full(len(schema.features), np.nan), np.zeros((3, len(schema.features)))
    for block in filter(len, blocks):
        values = transformed(block, schema)
        origin = np.where(np.isnan(origin), np.fmin.reduce(values, axis=0), origin)
        known = ~np.isnan(values := values - origin)
        values[~known] = 0
        sums += known.sum(axis=0), values.sum(axis=0), np.einsum("ij,ij->j", values, values)
    rows, total, squares = sums
    return np.asarray((squares - total**2 / rows.clip(1)).clip(0) / (rows - 1).clip(1))
