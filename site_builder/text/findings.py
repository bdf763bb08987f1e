"""What a component contrasts, what lies at its ends and what follows it, as sentences.

They follow the reader's axes, so a lookup would need them for every component of every selection. The build words
them for one, and static/page/findings.js for the rest. tests/browser/test_twins.py holds the two equal.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape
from itertools import accumulate

import numpy as np

from site_builder.analysis import Analysis, Selection
from site_builder.analysis.analysis import FEW_COMPONENTS
from site_builder.analysis.supplementary import Link, expected_share, links
from site_builder.analysis.ties import by_size
from site_builder.locales import gettext, listing, ngettext, pgettext
from site_builder.pca.solvers import Indices, Masks
from site_builder.tables.dataset import Grouping, Quantity
from site_builder.text.live import AXES, Sentence
from site_builder.text.values.naming import quoted, row_name
from site_builder.text.wording import coefficient, component_name, percent

NOTABLE = 0.4  # of the largest weight: features with less go unmentioned
MOST_NAMED = 3  # features at one end, or columns
NAME_LETTERS = 42  # of the features at one end, past which fewer are named
END_ROWS = 2
FEWEST_IN_GROUP = 3
MOST_FILLED = 0.25  # of a row's cells
STRONG, WEAK = 0.5, 0.1  # a link's share: one in between holds only partly, and one below is no finding
HALF = 0.5  # of the variance: a map with less hides more than it shows
MOST_FINDINGS = 6
# They enclose a heading and a computed phrase, until the text is escaped.
HEADING, PHRASE, END = "\ue003", "\ue004", "\ue005"


def set_off(name: str) -> str:
    """A name that is a number is quoted too, since these sentences hold so many numbers of their own."""
    return gettext("“{name}”", name=name) if re.fullmatch(r"-?[\d.,]+", name) else quoted(name)


def guessed_rows(analysis: Analysis) -> Masks:
    """(drawn rows,) those whose place rests on filled gaps, unless most do."""
    filled = analysis.drawn.filled
    guessed = np.zeros(len(analysis.drawn.values), bool) if filled is None else filled.mean(axis=1) > MOST_FILLED
    return np.asarray(guessed & (guessed.mean() < HALF))


def end_groups(column: Grouping) -> Indices:
    """Those that may be named as a component's ends. A group of one or two rows lies far out by chance."""
    large = np.flatnonzero(column.sizes >= FEWEST_IN_GROUP)
    return large if len(large) > 1 else np.arange(len(column.sizes))


def _phrase(text: str) -> str:
    return f"{PHRASE}{text}{END}"


def _few(names: list[str], count: int) -> str:
    """`names` are the first of `count`. Long ones make way, and "1 more" would take as much room as its name."""
    fitting = max(1, sum(letters <= NAME_LETTERS for letters in accumulate(map(len, names))))
    if count <= min(fitting + 1, len(names)):
        return listing(names)
    shown = min(fitting, MOST_NAMED)
    return listing([*names[:shown], ngettext("{count} more", "{count} more", count - shown)])


def _joined(sentences: Iterable[str]) -> str:
    return " ".join(filter(None, sentences))


@dataclass(frozen=True)
class Findings:
    """One selection, as the reader has turned it. Components count from 0."""

    analysis: Analysis
    selection: Selection
    axes: tuple[int, int] = (0, 1)
    flips: tuple[int, ...] = ()

    def html(self, sentence: Sentence) -> str:
        """Empty for a component that does not exist."""
        shown, asked = self.selection.shown(self.axes), sentence.component
        if not asked:
            lines = getattr(self, sentence.name)()
        else:
            component = shown[AXES.index(asked)] if asked in AXES else int(asked) - 1
            lines = [getattr(self, sentence.name)(component)] if 0 <= component < self.selection.available else []
        html = "".join(f"<span>{escape(line)}</span> " for line in lines).strip()
        html = re.sub(f"{HEADING}(.*?){END}", r"<b>\1</b>", html, flags=re.S)
        return re.sub(f"{PHRASE}(.*?){END}", r'<span class="phrase">\1</span>', html, flags=re.S)

    def _shown(self) -> list[int]:
        return [component for component in self.selection.shown(self.axes) if 0 <= component < self.selection.available]

    def _sign(self, component: int) -> int:
        return -1 if component in self.flips else 1

    def plane(self) -> list[str]:
        shown = self._shown()
        names, share = listing(map(component_name, shown)), percent(self.selection.explained[shown].sum())
        # Translators: The count is that of the listed components.
        sentence = ngettext(
            "{components} keeps {share} of the variance.",
            "{components} keep {share} of the variance.",
            len(shown),
            components=_phrase(names),
            share=_phrase(share),
        )
        apart = gettext("Rows that look close may still differ widely.") if self._hides_most(shown) else ""
        return [_joined([sentence, apart])] if shown else []

    def _hides_most(self, shown: list[int]) -> bool:
        return bool(self.analysis.dataset.drawn and self.selection.explained[shown].sum() < HALF)

    def findings(self) -> list[str]:
        shown, kept = self._shown(), self.selection.kept
        # A small component that follows a column closely can be the discovery.
        others = [each for each in range(min(self.selection.available, max(kept, FEW_COMPONENTS))) if each not in shown]
        others = [each for each in others if each < kept or self._is_strong(each)][: MOST_FINDINGS - len(shown)]
        lines = [*map(self.finding, shown), *(self.finding(each, briefly=True) for each in others)]
        if rest := kept - sum(component < kept for component in shown + others):
            lines.append(ngettext("{count} more component is kept.", "{count} more components are kept.", rest))
        return lines

    def finding(self, component: int, briefly: bool = False) -> str:
        """Groups that account for most of a component say more than its features do, so they come first, as its ends."""
        found = self._found(component)
        unkept = gettext("It is not among the kept components.") if component >= self.selection.kept else ""
        if self._is_strong(component) and isinstance(found[0].column, Grouping):
            strong, partial = _linked(found)
            slots = {"component": self._heading(component), "columns": strong, "others": partial}
            if partial:
                lead = gettext("{component} follows {columns}, and partly {others}.", **slots)
            else:
                lead = gettext("{component} follows {columns}.", **slots)
            # Translators: A component that the sentence before has named. It starts "… runs from".
            return _joined([lead, self.contrast(component, pgettext("the component", "It")), unkept])
        ends = "" if briefly else self.ends(component)
        has_link = found or self._hinted(component)
        return _joined(
            [self.contrast(component), ends, self.follows(component) if has_link or not briefly else "", unkept]
        )

    def _heading(self, component: int) -> str:
        share = percent(self.selection.explained[component])
        # Translators: A component and its share of the variance.
        return HEADING + gettext("{component} ({share})", component=component_name(component), share=share) + END

    def contrast(self, component: int, subject: str = "") -> str:
        weights = self._sign(component) * self.selection.eigenvectors[component]
        notable = by_size(weights)[: np.count_nonzero(np.abs(weights) >= NOTABLE * np.abs(weights).max())]
        low, high = (self._features(notable[side * weights[notable] > 0].tolist()) for side in (-1, 1))
        subject = subject or self._heading(component)
        if low and high:
            # Translators: Each slot lists the features that are high at one end of the component.
            return gettext("{component} runs from high {low} to high {high}.", component=subject, low=low, high=high)
        if high:
            return gettext("{component} runs from low to high {features}.", component=subject, features=high)
        return gettext("{component} runs from high to low {features}.", component=subject, features=low)

    def _features(self, ranked: list[int]) -> str:
        if not ranked:
            return ""
        count, names = len(ranked), [set_off(self.analysis.names[feature]) for feature in ranked[: MOST_NAMED + 1]]
        if count > len(names) and count == self.selection.used.sum():
            # Translators: It follows "from low to high".
            return _phrase(ngettext("values of all {count} feature", "values of all {count} features", count))
        if count > len(names) and self.analysis.dataset.positions is not None:
            # Translators: It follows "high". The slot is a place along a curve, such as a wavelength.
            return _phrase(gettext("values around {feature}", feature=self.analysis.names[ranked[0]]))
        return _phrase(_few(names, count))

    def ends(self, component: int) -> str:
        drawn = self.analysis.dataset.drawn
        if not drawn or not drawn.names:
            return ""
        scores = self._sign(component) * self.selection.scores(component + 1)[:, component]
        rows = np.flatnonzero(~guessed_rows(self.analysis))
        scores, count = scores[rows], END_ROWS if len(rows) > 3 * END_ROWS else 1
        low, high = (
            _phrase(
                listing(set_off(row_name(self.analysis, row)) for row in rows[np.argsort(each, kind="stable")[:count]])
            )
            for each in (scores, -scores)
        )
        if self.analysis.sampled:
            return gettext("Among the drawn rows, its low end has {low}; its high end, {high}.", low=low, high=high)
        return gettext("Its low end has {low}; its high end, {high}.", low=low, high=high)

    def _tested(self, component: int) -> list[Link]:
        """From the closest link down."""
        every = links(self.analysis, self.selection, component, self._sign(component))
        return sorted((link for link in every if link.tested), key=lambda link: -link.share)

    def _found(self, component: int) -> list[Link]:
        return [link for link in self._tested(component) if link.real and link.share >= WEAK][:MOST_NAMED]

    def _is_strong(self, component: int) -> bool:
        return any(link.share >= STRONG for link in self._found(component))

    def _hinted(self, component: int) -> list[Link]:
        """Links of a kept component that would be strong even less their share of chance, and still fail the test."""
        tested = self._tested(component) if component < self.selection.kept else []
        floors = [expected_share(link.column) * (1 - STRONG) + STRONG for link in tested]
        return [link for link, floor in zip(tested, floors, strict=True) if link.share >= floor and not link.real][
            :MOST_NAMED
        ]

    def follows(self, component: int) -> str:
        tested, (strong, partial) = self._tested(component), _linked(self._found(component))
        if strong and partial:
            return gettext("It follows {columns}, and partly {others}.", columns=strong, others=partial)
        if strong:
            return gettext("It follows {columns}.", columns=strong)
        if partial:
            return gettext("It partly follows {columns}.", columns=partial)
        if hinted := self._hinted(component):
            columns = listing(map(_link, hinted))
            return gettext("It may follow {columns}, but so few rows cannot rule out chance.", columns=columns)
        if faint := [set_off(link.column.name) for link in tested if link.real][:MOST_NAMED]:
            return gettext("It follows {columns} only faintly.", columns=listing(faint))
        if len(tested) == 1:
            return gettext("It has no clear link to {column}.", column=set_off(tested[0].column.name))
        return gettext("It has no clear link to any outside column.") if tested else ""


def _linked(found: list[Link]) -> list[str]:
    """The strong links as a list in words, and then the partial ones."""
    return [listing(_link(link) for link in found if (link.share >= STRONG) == strong) for strong in (True, False)]


def _link(link: Link) -> str:
    column = link.column
    name = _phrase(set_off(column.name))
    if isinstance(column, Quantity):
        return gettext("{column} (r = {correlation})", column=name, correlation=coefficient(link.correlation))
    groups = end_groups(column)
    low, high = (
        set_off(column.groups[groups[end]]) for end in (link.centers[groups].argmin(), link.centers[groups].argmax())
    )
    # Translators: The share of the component's variance between the column's groups, and the groups at its two ends.
    return gettext(
        "{column} (accounts for {share}, from {low} to {high})",
        column=name,
        share=percent(link.share, 0),
        low=low,
        high=high,
    )
