"""What the figures of a comparison share. Each lists features by rank: from the largest gap down."""

from typing import Any

import numpy as np

from site_builder.analysis import Analysis
from site_builder.analysis.comparison import compared_groups, compared_names, comparison
from site_builder.charts.theme import group_styles
from site_builder.pca.solvers import Indices
from site_builder.text.wording import number

MOST_RANKED = 1000
SMALLEST_P = 0.001


def ranked(analysis: Analysis) -> Indices:
    return comparison(analysis).ranking[:MOST_RANKED]


def sides(analysis: Analysis) -> dict[str, list[str]]:
    """Parameters for a chart of the two groups."""
    colors = group_styles(analysis)["groupColors"]
    return {"sideNames": compared_names(analysis), "sideColors": [colors[side] for side in compared_groups(analysis)]}


def scope(analysis: Analysis) -> str:
    """A note on any features or rows that the figure goes without."""
    found, note = comparison(analysis), ""
    if len(analysis.names) > MOST_RANKED:
        note += f"Of the features, the page holds the {MOST_RANKED:,} that differ most; results.json has every one."
    if found.sampled:
        a, b = found.histograms.counts[:, 0].sum(axis=1)
        note += f" Histograms and tests use a sample of {a:,} + {b:,} rows; means and PCAs use all of them."
    return note


def p_value(p: float) -> str:
    """Such as "0.012" or "< 0.001"."""
    return f"< {SMALLEST_P}" if p < SMALLEST_P else number(p, 2)


def p_phrase(p: float) -> str:
    """Such as "p = 0.012" or "p < 0.001"."""
    return f"p {p_value(p)}" if p < SMALLEST_P else f"p = {p_value(p)}"


def measured(analysis: Analysis) -> dict[str, Any]:
    """Each ranked feature's numbers that no choice of the reader's changes. They are a spreadsheet's columns."""
    found, order = comparison(analysis), ranked(analysis)
    a, b = compared_names(analysis)
    columns: dict[str, Any] = {
        f"rows ({a})": np.full(len(analysis.names), found.a.rows),
        f"rows ({b})": np.full(len(analysis.names), found.b.rows),
        f"mean ({a})": found.means.a,
        f"mean ({b})": found.means.b,
        f"difference ({a} minus {b})": found.means.difference,
        "95% interval low": found.means.low,
        "95% interval high": found.means.high,
        "KS gap": found.ks.statistic,
        "KS adjusted p": found.ks_p,
        "Bayesian probability": found.p_different,
        "cosine": found.cosine,
        "cosine adjusted p": found.cosine_p,
        "rows tested": np.full(len(analysis.names), found.sampled or found.a.rows + found.b.rows),
    }
    return {
        "features": order.tolist(),
        "header": list(columns),
        "rows": np.column_stack(list(columns.values()))[order].tolist(),
    }
