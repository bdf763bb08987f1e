"""Checks on what gaps cost: the rows that were dropped, or the values that were estimated."""

from site_builder.analysis.analysis import Analysis
from site_builder.analysis.checks.common import set_aside
from site_builder.locales import format_number
from site_builder.locales.deferred import gettext, ngettext
from site_builder.tables.schema import Check
from site_builder.tables.wording import cited

MOST_DROPPED = 0.1
MOST_FILLED = 0.1


def dropped_check(analysis: Analysis) -> Check | None:
    data = analysis.dataset
    dropped, rows = data.rows_dropped, data.rows_dropped + (data.rows or 0)
    if dropped <= MOST_DROPPED * rows:
        return None
    worst, *others = data.gaps
    slots = {"rows": rows, "columns": cited(worst, *others), "fill": "--missing pca"}
    if len(data.features) > 2 and sum(data.gaps[name] for name in others) <= MOST_DROPPED * rows < data.gaps[worst]:
        text = ngettext(
            "{count} of {rows} rows was dropped for a gap in {columns}, and the rest may not be typical. "
            "Set that column aside with {option}, or fill the gaps with {fill}.",
            "{count} of {rows} rows were dropped for gaps, above all in {columns}, and the rest may not be typical. "
            "Set that column aside with {option}, or fill the gaps with {fill}.",
            dropped, **slots | {"columns": cited(worst), "option": set_aside(analysis, [worst])},
        )  # fmt: skip
    else:
        text = ngettext(
            "{count} of {rows} rows was dropped for a gap in {columns}, and the rest may not be typical. "
            "To keep it, give {fill}.",
            "{count} of {rows} rows were dropped for gaps in {columns}, and the rest may not be typical. "
            "To keep them, give {fill}.",
            dropped, **slots,
        )  # fmt: skip
    return Check("dropped", text)


def filled_share(analysis: Analysis) -> float:
    """The share of the table's values that were gaps, and were estimated."""
    data = analysis.dataset
    if analysis.options.missing not in ("mean", "pca") or not data.rows:
        return 0.0
    return sum(data.gaps.get(name, 0) for name in data.features) / (data.rows * len(data.features))


def filled_check(analysis: Analysis) -> Check | None:
    if (share := filled_share(analysis)) <= MOST_FILLED:
        return None
    worst = next(name for name in analysis.dataset.gaps if name in analysis.dataset.features)
    text = gettext(
        "Gaps make up {share} of the values, above all in {column}, so the components partly rest on estimates. "
        "See whether they hold without it, with {option}.",
        share=format_number(share, ".0%"),
        column=cited(worst),
        option=set_aside(analysis, [worst]),
    )
    return Check("filled", text)
