"""Any source becomes sheets with one row for each sample: turned, pivoted, and joined to its sample sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from site_builder.errors import InputError
from site_builder.tables.guess.files.layout import find_layout
from site_builder.tables.options import ReadOptions
from site_builder.tables.schema import Layout, Reshaping
from site_builder.tables.sources.blocks import Sheet


@dataclass(frozen=True)
class Table:
    sheets: Sequence[Sheet]
    layouts: Sequence[Layout]
    options: ReadOptions  # without those that reshaping has used up
    reshaping: Reshaping | None = None


def in_rows(sheets: Sequence[Sheet], where: str, options: ReadOptions) -> Table:
    is_turned = options.samples_in == "columns"
    if is_turned and options.pivot:
        raise InputError(f"{where}: --pivot and --samples-in columns describe different tables. Drop one of them.")
    if not is_turned and (options.samples or options.feature_names):
        flag = "--samples" if options.samples else "--feature-names"
        raise InputError(f"{where}: {flag} needs --samples-in columns. Add that, or leave {flag} out.")
    if not (is_turned or options.pivot or options.sample_sheet is not None):
        return Table(sheets, [find_layout(sheet, options) for sheet in sheets], options)

    from site_builder.tables.shapes import grid, joining, pivoting, turning

    listed = joining.read_sample_sheet(options, sheets[0]) if options.sample_sheet is not None else None
    if is_turned or options.pivot:
        found = (
            turning.turned(sheets, where, options, listed) if is_turned else pivoting.pivoted(sheets, where, options)
        )
        sheet, layout, rest, reshaping = grid.as_sheet(found, where, options, [*listed.columns] if listed else [])
        table = Table([sheet], [layout], rest, reshaping)
    else:
        table = Table(sheets, [find_layout(sheet, options) for sheet in sheets], options)
    if listed is None:
        return table
    joined = joining.joined_to(listed, table.sheets[0], table.layouts[0], options, sheets[0])
    return replace(table, layouts=[replace(layout, joined=joined) for layout in table.layouts])
