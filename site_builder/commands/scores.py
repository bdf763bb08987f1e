"""`pca-explainer scores`: every row's scores, as CSV."""

from collections.abc import Mapping
from pathlib import Path

from site_builder.analysis import Analysis
from site_builder.building import is_course, read_source
from site_builder.commands.account import reading
from site_builder.errors import InputError
from site_builder.publish.scores import check_scores_file, score_batches, write_scores
from site_builder.tables import load_with_schema
from site_builder.text.wording import counted


def save_scores(source: Path, output: Path, flags: Mapping[str, object], scheduler: str | None = None) -> str:
    """Write the scores of a table, or of a lesson's main table, and return an account of them."""
    if is_course(source):
        raise InputError(f"{source}: this folder has no lesson.toml. Name a table file or one lesson's folder.")
    (lesson,) = read_source(source, flags)
    table, *_ = lesson.tables.values()
    check_scores_file(output, table)
    dataset, sheets, schema = load_with_schema(table.source, table.options, scheduler)
    analysis = Analysis(dataset, table.options)
    batches = score_batches(analysis, lambda: (sheets, schema))
    rows, last = write_scores(output, batches), batches.schema.names[-1]
    return "\n".join([*reading(analysis), f"Wrote {output}: the scores of {counted(rows, 'row')}, up to {last}."])
