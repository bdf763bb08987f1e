"""The short account that a build prints."""

import shlex
from collections.abc import Iterator

from site_builder.analysis import Analysis
from site_builder.analysis.checks import checks
from site_builder.building import Built
from site_builder.locales import listing
from site_builder.tables.cells import is_bare_number
from site_builder.tables.dataset import Dataset, Grouping, Quantity
from site_builder.tables.wording import line_ranges, quoted
from site_builder.text.wording import counted

MOST_NAMES = 8


def _few(names: list[str]) -> str:
    more = [f"{len(names) - MOST_NAMES:,} more"] if len(names) > MOST_NAMES else []
    return listing([quoted(name)[1:-1] for name in names[:MOST_NAMES]] + more)


def reading(analysis: Analysis) -> Iterator[str]:
    data = analysis.dataset
    rows = counted(data.rows, "row") if data.rows else "a matrix"
    yield f"Read {data.name}: {rows}, {counted(len(data.features), 'feature')}."
    yield f"  Features: {_few(list(data.features))}."
    if data.label:
        groups = f"{counted(len(data.groups), 'group')} ({_few(list(data.groups))})"
        yield f"  Label: {data.label}, with {groups}. Change it with --label."
    yield from _supplementary(data)
    for reason in dict.fromkeys(data.left_out.values()):
        yield f"  Left out {_few([name for name in data.left_out if data.left_out[name] == reason])}: {reason.english}"
    yield from (f"  {note}" for note in (*(note.english for note in data.notes), *data.advice))
    if data.drawn:
        what = "analyzed values and names" if data.drawn.names else "analyzed values"
        held = len(data.drawn.values) + (len(data.supplementary_rows.values) if data.supplementary_rows else 0)
        beside = ", with their supplementary columns" * bool(data.supplementary)
        yield f"  The page holds the {what} of {counted(held, 'row')}{beside}. Use --no-rows to publish none."
        if len(data.groups) == 2 and not data.compared:
            yield f"  To compare its two groups, add --compare {shlex.join(data.groups)}"
    yield from _checks(analysis)


def _supplementary(data: Dataset) -> Iterator[str]:
    numbers = [column.name for column in data.supplementary if isinstance(column, Quantity)]
    groups = [column for column in data.supplementary if isinstance(column, Grouping)]
    if numbers:
        yield f"  Supplementary numbers, outside the PCA: {_few(numbers)}. --as-groups reads codes as groups."
    for column in groups:
        coded = " --as-numbers reads them as numbers." * all(map(is_bare_number, column.groups))
        found = f"{counted(len(column.groups), 'group')} ({_few(list(column.groups))})"
        yield f"  Supplementary groups, outside the PCA: {column.name}, with {found}.{coded}"
    if rows := data.supplementary_rows:
        own, other = line_ranges(rows.numbers[~rows.projected].tolist()), int(rows.projected.sum())
        parts = own + [f"{counted(other, 'row')} of the projected table"] * bool(other)
        yield f"  Supplementary rows, placed on the map and outside the PCA: {_few(parts)}."


def _checks(analysis: Analysis) -> Iterator[str]:
    return (f"  Check: {check.text.english}" for check in checks(analysis))


def account(built: Built) -> str:
    lines = []
    for page in built.pages:
        if len(built.pages) > 1:
            lines.append(f"{page.lesson.title}: {counted(len(page.slides), 'slide')}, from {page.main.dataset.name}.")
            lines += [line for analysis in page.analyses.values() for line in _checks(analysis)]
        else:
            lines += [line for analysis in page.analyses.values() for line in reading(analysis)]
    size = f"{counted(len(built.sizes), 'file')}, {sum(built.sizes) / 1e6:.1f} MB"
    opening = f" Open {built.opens_at}" if built.opens_at != built.output else ""
    return "\n".join([*lines, f"Wrote {built.output}: {size}.{opening}"])
