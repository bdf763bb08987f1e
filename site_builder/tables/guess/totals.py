"""Lines among the data that are not data: totals and other statistics, which arithmetic shows, and footnotes."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

import numpy as np

from site_builder.pca import Array
from site_builder.tables.cells import NUMBER_GAPS, fold, is_bare_number
from site_builder.tables.guess.ledger import Ledger, Suspect, title_pattern
from site_builder.tables.guess.vocabulary import is_cell

# How unlikely it must be that a row of data fits so well by chance: with a word such as "total", and without.
CHANCE_NAMED, CHANCE_UNNAMED = 1e-2, 1e-6


def is_sum_title(row: Suspect) -> bool:
    return bool(re.search(title_pattern("sums"), row.title))


def is_only_title(row: Suspect) -> bool:
    """ "Std. dev." and "Mean (g)" are. "Max Weber" is not."""
    rest = re.sub(
        title_pattern("sums", "statistics"), "", re.sub(r"\(.*\)|(?i:\b(dev|standard|grand)\b)", "", row.title)
    )
    return bool(row.title) and not any(map(str.isalnum, rest))


def statistic_lines(ledger: Ledger, table: Array) -> set[int]:
    """The suspects that hold the sums, means or deviations of other rows. `table` has the moments of every file."""
    rows, found = ledger.suspects, list[int]()
    with np.errstate(over="ignore"):
        own = np.nan_to_num([[np.isfinite(row.values), row.values, row.values**2] for row in rows])
    titled = [index for index, row in enumerate(rows) if row.title]
    called = {index for index in titled if is_sum_title(rows[index]) or is_only_title(rows[index])}
    uncalled, taken = ledger.moments - own[[*called]].sum(axis=0), np.zeros_like(ledger.moments)
    run, run_start = taken, taken  # the rows above the last statistic that was found, and where the next run starts
    for index, row in enumerate(rows):
        others = [row.before - taken, ledger.moments - taken - own[index], table - taken - own[index]]
        if row.title:
            # A subtotal stands below its rows, or above them. A group's mean may stand below its total.
            at = bisect_left(titled, index)
            following = rows[titled[at + 1]].before if at + 1 < len(titled) else ledger.moments
            others += [row.before - run_start, run, following - row.before - own[index]]
            others += [row.before - rows[last].before - own[last] for last in titled[at - 1 : at]]
            others += [uncalled - own[index] * (index not in called)]
        allowed = CHANCE_NAMED / (1 if is_sum_title(row) else len(titled)) if row.title else CHANCE_UNNAMED
        if _chance(row, np.array(others)) < allowed:
            found.append(index)
            run = row.before - run_start if (row.before - run_start)[0].any() else run
            taken, run_start = taken + own[index], row.before + own[index]
    return {rows[index].line for index in found} | {*_beside(rows, set(found))}


def _chance(row: Suspect, moments: Array) -> float:
    """That a row of data would be as close to the statistics of any of these (sets, 3, columns) of rows."""
    filled = np.isfinite(row.values) & (moments[1, 0] > 0)
    values, (count, sums, squares) = row.values[filled], moments[:, :, filled].transpose(1, 0, 2)
    with np.errstate(all="ignore"):
        means = sums / count
        deviations = np.sqrt((squares - sums * means) / (count - 1))
        steps = 10.0 ** -np.arange(9)[:, None]
        printed = np.where(np.abs(values / steps - np.round(values / steps)) < 1e-6, steps, 0).max(axis=0, initial=1e-9)
        slack = 0.501 * printed + 1e-9 * np.abs(values)
        # Each rounded row moves a sum a little.
        expected, within = np.array([sums, means, deviations]), slack * np.sqrt([count, count**0, count**0])
        spread = np.array([np.fmax(deviations, np.abs(sums)), deviations, deviations])
        chances = np.fmin.reduce(np.where(np.abs(values - expected) <= within, np.fmin(within / spread, 1), np.nan))
    chances[count < (2 if row.title else 5)] = np.nan
    # A total's rates and ratios are no plain sums or means, but an unnamed row has only its numbers to show.
    fitting = np.isfinite(chances).sum(axis=1)
    enough = fitting >= (max(len(values) / 3, min(len(values), 2)) if row.title else max(0.7 * len(values), 2))
    return float(np.where(enough, np.nanprod(chances, axis=1), 1).min())


def _beside(rows: Sequence[Suspect], found: Set[int]) -> Iterator[int]:
    """A median or a range cannot be tested, but is known by following other statistics, or by standing apart."""
    listed = [index for index, row in enumerate(rows) if index in found or is_only_title(row)]
    uses = Counter(fold(row.title) for row in rows)
    for _, pairs in groupby(enumerate(listed), lambda pair: rows[pair[1]].line - pair[0]):
        run = [index for _, index in pairs]
        varied = len({fold(rows[index].title) for index in run}) > 2
        sure = bool(rows[run[-1]].footer and rows[run[0]].apart) or (varied and len(run) - len(found & {*run}) > 1)
        for index in run:
            sure |= index in found
            if sure and not is_sum_title(rows[index]) and uses[fold(rows[index].title)] <= max(len(found), 1):
                yield rows[index].line


def footnote_lines(ledger: Ledger, numeric: Set[str]) -> set[int]:
    """Go up through the last lines that hold a few words, and start the footnotes at the highest that surely is one."""
    lines, sure = list[int](), 0
    for row in reversed([row for row in ledger.suspects if len(row.footer) > 1]):
        cells = {name: cell for name, cell in row.footer.items() if cell}
        if not cells or any(is_bare_number(cell) or fold(cell) in NUMBER_GAPS for cell in cells.values()):
            break
        name, first = next(iter(cells.items()))
        if len(cells) > max(len(row.footer) // 3, 1 + first.endswith(":")):
            break
        lines.append(row.line)
        # A name with no numbers beside it may only be a row of gaps.
        prose = not first[0].isalnum() or ":" in first or len(first.split()) > 3
        sure = len(lines) if row.apart or prose or (name in numeric and not is_cell(first, "undetected")) else sure
    return set(lines[:sure])


def towers(row: Suspect, ledger: Ledger) -> bool:
    """Whether it holds a third of most columns' sums, as a total of other rows than these would."""
    shares = row.values[ledger.moments[0] > 4] * 3 > ledger.moments[1, ledger.moments[0] > 4]
    return bool(2 * shares.sum() > len(shares))
