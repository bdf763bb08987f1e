"""Fills in, for print, the tables and lists that a figure's script writes in the page."""

from collections.abc import Callable

import numpy as np
from bs4 import BeautifulSoup, Tag
from markupsafe import Markup

from site_builder.figures import View
from site_builder.figures.shared import Shown
from site_builder.pca import outliers
from site_builder.text.wording import number

MOST_ODD_ROWS = 10


def _table(header: list[str], lines: list[list[str]]) -> BeautifulSoup:
    def line(tag: str, cells: list[str]) -> Markup:
        return Markup("<tr>{}</tr>").format(Markup().join(Markup(f"<{tag}>{{}}</{tag}>").format(c) for c in cells))

    table = Markup('<div class="scroller"><table class="numbers"><thead>{}</thead><tbody>{}</tbody></table></div>')
    html = table.format(line("th", header), Markup().join(line("td", cells) for cells in lines))
    return BeautifulSoup(html, "html.parser")


def _scores(body: Tag, view: View, shown: Shown) -> None:
    scores = shown.scores()
    for line in body.select("tr"):
        for cell, component, axis in zip(line.select(".score"), shown.axes, "xy", strict=True):
            row = line.get("data-row")
            text = f"PC{component + 1}" if row is None else number(scores[int(str(row))][axis], 3)
            cell.string = text if component >= 0 else "–"


def _features(body: Tag, view: View, shown: Shown) -> None:
    analysis, selection = shown.analysis, shown.selection
    axes = [axis for axis in shown.axes if axis >= 0]
    weights = analysis.eigenvectors[selection]
    leaders = np.abs(weights[: analysis.kept[selection]]).round(9).argmax(axis=1)
    cos2 = np.array([analysis.correlations(axis)[selection] ** 2 for axis in axes])
    best_shown = [feature for feature in np.argsort(-cos2.sum(axis=0)) if analysis.masks[selection, feature]]
    lines = [
        [
            analysis.names[feature],
            ", ".join(f"PC{led + 1}" for led in np.flatnonzero(leaders == feature)) or "none",
            *(f"{weight**2:.1%}" for weight in weights[axes, feature]),
            *(f"{share:.2f}" for share in cos2[:, feature]),
        ]
        for feature in list(dict.fromkeys([*leaders, *best_shown]))[: view.content["most"]]
    ]
    header = [f"{measure} PC{axis + 1}" for measure in ("contribution to", "cos² with") for axis in axes]
    body.clear()
    body.append(_table(["feature", "leads", *header], lines))


def _odd_rows(body: Tag, view: View, shown: Shown) -> None:
    analysis, drawn = shown.analysis, shown.analysis.drawn
    parts = np.stack(outliers.contributions(*analysis.kept_model(shown.selection)))
    ratios = np.nan_to_num(parts.sum(axis=-1) / [[limit[shown.selection]] for limit in analysis.limits])
    farthest, which = ratios.max(axis=0), ratios.argmax(axis=0)
    lines = [
        [
            (drawn.names[row] if drawn.names else "") or f"row {drawn.numbers[row]}",
            f"{('T²', 'Q')[which[row]]} {farthest[row]:.2f}×",
            analysis.names[parts[which[row], row].argmax()],
        ]
        for row in np.argsort(-farthest)[:MOST_ODD_ROWS]
        if farthest[row] > 1
    ]
    if lines:
        body.append(_table(["farthest rows", "times the limit", "largest part"], lines))


FILLERS: dict[str, Callable[[Tag, View, Shown], None]] = {"data": _scores, "features": _features, "outliers": _odd_rows}


def fill_numbers(body: Tag, view: View, shown: Shown) -> None:
    if view.name in FILLERS:
        FILLERS[view.name](body, view, shown)
