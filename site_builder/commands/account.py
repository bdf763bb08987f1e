"""The short account that a build prints."""

import shlex
from collections.abc import Iterator

from site_builder.analysis import Analysis
from site_builder.analysis.checks import checks
from site_builder.building import Built
from site_builder.locales import listing
from site_builder.text.wording import counted

MOST_NAMES = 8


def _few(names: list[str]) -> str:
    more = [f"{len(names) - MOST_NAMES:,} more"] if len(names) > MOST_NAMES else []
    return listing(names[:MOST_NAMES] + more)


def reading(analysis: Analysis) -> Iterator[str]:
    data = analysis.dataset
    rows = counted(data.rows, "row") if data.rows else "a matrix"
    yield f"Read {data.name}: {rows}, {counted(len(data.features), 'feature')}."
    yield f"  Features: {_few(list(data.features))}."
    if data.label:
        groups = f"{counted(len(data.groups), 'group')} ({_few(list(data.groups))})"
        yield f"  Label: {data.label}, with {groups}. Change it with --label."
    for reason in dict.fromkeys(data.left_out.values()):
        yield f"  Left out {_few([name for name in data.left_out if data.left_out[name] == reason])}: {reason.english}"
    yield from (f"  {note}" for note in (*(note.english for note in data.notes), *data.advice))
    if data.drawn:
        what = "analyzed values and names" if data.drawn.names else "analyzed values"
        yield f"  The page holds the {what} of {counted(len(data.drawn.values), 'row')}. Use --no-rows to publish none."
        if len(data.groups) == 2 and not data.compared:
            yield f"  To compare its two groups, add --compare {shlex.join(data.groups)}"
    yield from _checks(analysis)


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
