"""Lines among the data that are not data: totals and other statistics, which arithmetic shows, and footnotes."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import groupby

import numpy as np

from site_builder.pca import Array
from site_builder.tables.cells import NUMBER_GAPS, fold, is_bare_number
from site_builder.tables.guess.ledger import Ledger, Suspect, is_only_title, names_a_sum
from site_builder.tables.guess.vocabulary import is_cell

# How unlikely it must be that a row of data fits so well by chance: with a word such as "total", and without.
CHANCE_NAMED, CHANCE_UNNAMED = 1e-2, 1e-5


def statistic_lines(ledger: Ledger, table: Array) -> set[int]:
    """The suspects that hold the sums, means or deviations of other rows. `table` has the moments of every file."""
    rows, found = ledger.suspects, list[int]()
    with np.errstate(over="ignore"):
        own = np.nan_to_num([[np.isfinite(row.values), row.values, row.values**2] for row in rows])
    titled = [index for index, row in enumerate(rows) if row.title]
    untitled, taken = ledger.moments - own[titled].sum(axis=0), np.zeros_like(ledger.moments)
    run, run_start = taken, taken  # the rows above the last statistic that was found, and where the next run starts
    for index, row in enumerate(rows):
        others = [row.before - taken, ledger.moments - taken - own[index], table - taken - own[index]]
        if row.title:
            # A subtotal stands below its rows, or above them. A group's mean may stand below its total.
            at = bisect_left(titled, index)
            following = rows[titled[at + 1]].before if at + 1 < len(titled) else ledger.moments
            others += [row.before - run_start, run, following - row.before - own[index]]
            others += [row.before - rows[last].before - own[last] for last in titled[at - 1 : at]]
            others += [untitled]
        allowed = CHANCE_NAMED / (1 if names_a_sum(row.title) else 10 * len(titled)) if row.title else CHANCE_UNNAMED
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
        deviations = np.sqrt(np.maximum(squares - sums * means, 0) / (count - 1))
        steps = 10.0 ** -np.arange(9)[:, None]
        printed = np.where(np.abs(values / steps - np.round(values / steps)) < 1e-6, steps, 0).max(axis=0, initial=1e-9)
        slack = 0.501 * printed + 1e-9 * np.abs(values)
        # Each rounded row moves a sum a little. One that a single row makes up shows nothing.
        is_sum = np.abs(values - sums) <= slack * np.sqrt(count)
        by_sum = np.where(is_sum & (np.abs(sums**2 / squares - 1) > 0.05), slack * np.sqrt(count) / np.abs(sums), 1)
        miss = np.fmin(np.abs(values - means), np.abs(values - deviations))
        is_mean, closeness = miss <= slack, np.maximum(miss, slack.min(initial=1)) / deviations
        by_mean = np.where(is_mean & (count >= (3 if row.title else 5)), closeness, 1)
    # Rounding that is nearly as coarse as the spread shows nothing either: a survey's "3" is close to every mean.
    by_sum, by_mean = np.where(by_sum < 0.2, by_sum, 1), np.where(by_mean < (0.2 if row.title else 0.01), by_mean, 1)
    # A total's rates and ratios are no plain sums or means. A mean has no such excuse.
    summed = (by_sum < 1).sum(axis=1)
    total = (summed >= min(len(values), 2)) & (2 * (is_sum | is_mean).sum(axis=1) >= len(values))
    total &= count.max(axis=1, initial=0) >= (2 if row.title else 5)
    mean = (is_sum | is_mean).all(axis=1) & (not row.title or is_only_title(row.title))
    mean &= (by_mean < 1).sum(axis=1) >= (min(len(values), 2) if row.title else 3)
    return float(np.where(total | mean, np.fmin(by_sum, by_mean).prod(axis=1), 1).min())


def _beside(rows: Sequence[Suspect], found: Set[int]) -> Iterator[int]:
    """A median or a range cannot be tested, but is known by following other statistics, or by standing apart."""
    listed = [index for index, row in enumerate(rows) if index in found or is_only_title(row.title)]
    uses = Counter(fold(row.title) for row in rows)
    for _, pairs in groupby(enumerate(listed), lambda pair: rows[pair[1]].line - pair[0]):
        run = [index for _, index in pairs]
        varied = len({fold(rows[index].title) for index in run}) > 2
        sure = bool(rows[run[-1]].footer and rows[run[0]].apart) or (varied and len(run) - len(found & {*run}) > 1)
        for index in run:
            sure |= index in found
            if sure and not names_a_sum(rows[index].title) and uses[fold(rows[index].title)] <= max(len(found), 1):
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
    """Whether it is about as large as the other rows together, as a total of more or fewer rows would be."""
    judged = (ledger.moments[0] > (4 if row.title else 10)) & (ledger.moments[1] > 0)
    shares = row.values[judged] / ledger.moments[1, judged]
    large = shares > 1 / 3 if row.title else np.abs(shares - 0.5) < 0.05
    is_gap_code = len({*row.values[judged]}) == 1
    return bool(large.sum() > len(shares) / 2 and (row.title or not is_gap_code))
