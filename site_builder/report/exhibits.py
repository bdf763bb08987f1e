"""A report's tables and charts, laid out as a journal has them. Each function gives those of one section."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from markupsafe import Markup
from msgspec import structs

from site_builder.analysis import Analysis
from site_builder.analysis.checks import checks
from site_builder.analysis.comparison import compared_names
from site_builder.analysis.rotation import CUTOFF, solution
from site_builder.analysis.stability import has_stability, stability
from site_builder.analysis.ties import by_size
from site_builder.charts.figure import View
from site_builder.charts.plane import Plane
from site_builder.figures import printed_form
from site_builder.figures.comparing import findings
from site_builder.figures.interpreting import scree
from site_builder.figures.reading.options import with_options
from site_builder.locales import format_number, gettext, ngettext, pgettext
from site_builder.pca import Array
from site_builder.pca.solvers import Indices
from site_builder.publish.formats.printed import printed_chart, printed_legend
from site_builder.text.values.rotation import rotated_name
from site_builder.text.wording import component_name, number, percent

MAP, SURVEY_MAP, SCREE = (640, 420), (640, 300), (265, 215)  # width and greatest height, in pixels
FEWEST_COMPONENTS, MOST_COMPONENTS = 5, 10
MOST_FEATURES, LEADING_FEATURES = 60, 24  # a table with more than the first lists only the second
MOST_DIFFERENCES = 15


@dataclass(frozen=True)
class Table:
    caption: str
    lines: list[list[str]]  # the headings first. A cell is text, or Markup
    note: str = ""
    worded: Container[int] = (0,)  # the columns of words
    totals: int | None = None  # the line from which they are totals


@dataclass(frozen=True)
class Chart:
    caption: str
    picture: Markup


@dataclass(frozen=True)
class Entries:
    entries: list[Markup]


Exhibit = Table | Chart | Entries


def _printed_lines(view: View, plane: Plane) -> list[list[str]]:
    lines = printed_form(view.name).lines
    return lines(view.content, plane) if lines else []


def _map(plane: Plane, view: View | None) -> Iterator[Exhibit]:
    if not view:
        return
    data = plane.analysis.dataset
    if not data.drawn:
        sentences = [gettext("The features’ correlations with PC1 and PC2.")]
    elif plane.axes[1] < 0:
        sentences = [gettext("The rows on PC1, spread up and down only to be seen.")]
    else:
        sentences = [gettext("The rows on PC1 and PC2.")]
    if plane.looks.centers:
        sentences.append(gettext("Outlined marks are the groups’ centers."))
    if data.supplementary_rows:
        sentences.append(gettext("Hollow marks are supplementary rows, which took no part in the PCA."))
    chart = printed_chart(view, "main", plane, False, SURVEY_MAP if data.is_survey else MAP)
    yield Chart(" ".join(sentences), Markup(printed_legend(view, plane) + chart))


def _variance(plane: Plane, view: View | None) -> Iterator[Exhibit]:
    analysis, opening = plane.analysis, plane.selection
    count = min(opening.rank, int(np.clip(opening.kept + 1, FEWEST_COMPONENTS, MOST_COMPONENTS)))
    columns = {
        gettext("Component"): [_bold(component_name(each), each < opening.kept) for each in range(count)],
        gettext("Eigenvalue"): [number(each) for each in opening.eigenvalues],
    }
    note = [gettext("Kept components are bold.")]
    if opening.noise is not None:
        columns[gettext("Noise")] = [number(each) for each in opening.noise]
        note.append(gettext("Noise is the eigenvalue that parallel analysis requires."))
    columns[gettext("Share")] = [percent(each, short=True) for each in opening.explained]
    columns[gettext("Running total")] = [percent(each, short=True) for each in opening.explained.cumsum()]
    if has_stability(analysis):
        ranges = [_span(*(percent(end, short=True) for end in ends)) for ends in stability(analysis).components.ranges]
        columns[gettext("Range")] = ranges + [""] * count
        note.append(gettext("The range is that of the share over the resamples, and is no confidence interval."))
    lines = [[column[each] for column in columns.values()] for each in range(count)]
    yield Table(gettext("The variance of the first components."), [[*columns], *lines], " ".join(note))
    if view:
        plain = replace(view, content=structs.replace(view.content, params=scree.Params(threshold=-1)))
        yield Chart(gettext("The scree plot."), Markup(printed_chart(plain, "main", plane, False, SCREE)))


def _span(low: str, high: str) -> str:
    return pgettext("a range of numbers", "{low} to {high}", low=low, high=high)


def _bold(text: str, is_bold: bool) -> str:
    return Markup("<b>{}</b>").format(text) if is_bold else text


def _fixed(value: float) -> str:
    return format_number(value, "z.2f")


def _feature_lines(analysis: Analysis, order: Indices, loadings: Array, communalities: Array) -> list[list[str]]:
    """A line for each feature in `order`, from (components, P) loadings."""
    captions = analysis.dataset.captions
    lines = []
    for feature in order:
        name, caption = analysis.full_names[feature], captions.get(analysis.dataset.features[feature])
        cells = [_bold(_fixed(each), abs(each) >= CUTOFF) for each in loadings[:, feature]]
        named = gettext("{name}: {value}", name=name, value=caption) if caption and caption != name else name
        lines.append([named, *cells, _fixed(communalities[feature])])
    return lines


def _leading(sizes: Array) -> Indices:
    """Every feature, or of many, each of the (components, P) largest by turns."""
    ranked = np.array(list(dict.fromkeys(by_size(sizes)[:, :MOST_FEATURES].T.ravel().tolist())))
    return ranked if sizes.shape[1] <= MOST_FEATURES else ranked[:LEADING_FEATURES]


def _loadings_note(analysis: Analysis, listed: int, shown: int, kept: int) -> str:
    note = [
        gettext("Loadings of {cutoff} or more, sign aside, are bold.", cutoff=_fixed(CUTOFF)),
        gettext("A communality is the share of a feature’s variance that the kept components hold."),
    ]
    if listed < len(analysis.names):
        note.append(
            gettext("Listed: the leading features, {listed} of {total}.", listed=listed, total=len(analysis.names))
        )
    if shown < kept:
        note.append(gettext("Listed: the first components, {listed} of {total}.", listed=shown, total=kept))
    return " ".join(note)


def _loadings(plane: Plane, view: View | None) -> Iterator[Exhibit]:
    if view:
        yield from _rotated(plane.analysis)
        return
    analysis, opening = plane.analysis, plane.selection
    spread = analysis.dataset.summary.deviation / opening.scale
    weights = opening.components(opening.kept)
    every = weights * np.sqrt(opening.eigenvalues[: opening.kept, None]) / np.where(spread > 0, spread, np.inf)
    loadings = every[:MOST_COMPONENTS]
    listed = _leading(weights[:MOST_COMPONENTS])
    homes = np.abs(loadings[:, listed]).argmax(axis=0)
    order = listed[np.lexsort((-np.abs(loadings[homes, listed]), homes))]
    header = [gettext("Feature"), *map(component_name, range(len(loadings))), gettext("Communality")]
    yield Table(
        gettext("Loadings, as the features’ correlations with the components."),
        [header, *_feature_lines(analysis, order, loadings, np.square(every).sum(axis=0))],
        _loadings_note(analysis, len(order), len(loadings), opening.kept),
    )


def _rotated(analysis: Analysis) -> Iterator[Exhibit]:
    found = solution(analysis)
    loadings, names = (
        found.rotated.loadings[:MOST_COMPONENTS],
        [*map(rotated_name, range(found.count))][:MOST_COMPONENTS],
    )
    order = found.order[np.isin(found.order, _leading(loadings))]
    variances, shares = found.rotated.variances, found.explained
    lines = [
        [gettext("Feature"), *names, gettext("Communality")],
        *_feature_lines(analysis, order, loadings, np.square(found.unrotated).sum(axis=0)),
        [gettext("Variance"), *map(_fixed, [*variances[: len(names)], variances.sum()])],
        [gettext("Share"), *(percent(share, short=True) for share in [*shares[: len(names)], shares.sum()])],
    ]
    caption = gettext("Loadings after varimax rotation, as the features’ correlations with the components.")
    if found.criterion == "oblimin":
        caption = gettext("Loadings after oblimin rotation, as pattern coefficients.")
        for name, row in zip(names, found.rotated.correlations, strict=False):
            lines.append([gettext("Correlation with {component}", component=name), *map(_fixed, row[: len(names)]), ""])
    yield Table(caption, lines, _loadings_note(analysis, len(order), len(names), found.count), totals=len(order) + 1)


def _links(plane: Plane, view: View | None) -> Iterator[Exhibit]:
    assert view
    header, *lines = _printed_lines(view, plane)
    note = [
        gettext("r is a column’s correlation with the scores."),
        gettext("η² is the share of a component’s variance that lies between the groups."),
        gettext("A star marks a link beyond chance."),
    ]
    yield Table(
        gettext("The outside columns against the unrotated components."),
        [[gettext("Column"), *header[1:]], *lines],
        " ".join(note),
    )


def _outliers(plane: Plane, view: View | None) -> Iterator[Exhibit]:
    if view and (lines := _printed_lines(view, plane)):
        header = [gettext("Row"), gettext("Times the limit"), gettext("Oddest feature"), gettext("Its value")]
        yield Table(gettext("The rows farthest past a limit."), [header, *lines[1:]], worded=range(4))


def _comparison(plane: Plane, view: View | None) -> Iterator[Exhibit]:
    assert view
    content = cast(findings.Content, view.content)
    every = [line for lines in content.sections.values() for line in lines]
    groups = [
        ngettext("{group} (n = {count})", "{group} (n = {count})", rows, group=name)
        for name, (_, rows) in zip(compared_names(plane.analysis), content.sides, strict=True)
    ]
    header = [
        gettext("Feature"),
        *groups,
        gettext("Difference"),
        gettext("95% interval"),
        "p",
        gettext("Test"),
        gettext("Verdict"),
    ]
    lines = [
        [
            f"{line.name} ({line.unit})" if line.unit else line.name,
            *(*line.means, line.difference, line.interval, line.p, line.test, line.verdict),
        ]
        for line in every[:MOST_DIFFERENCES]
    ]
    note = [
        gettext("The p-values are adjusted for the number of features."),
        gettext("Intervals are Welch’s, not adjusted."),
    ]
    if len(lines) < len(every):
        note.append(gettext("Listed: the leading features, {listed} of {total}.", listed=len(lines), total=len(every)))
    has_any = content.alike < len(plane.analysis.names)
    caption = (
        gettext("The means of the features that differ.")
        if has_any
        else gettext("The means of the features that come closest to differing.")
    )
    yield Table(caption, [header, *lines], " ".join([*note, content.scope]), worded=(0, 6, 7))


def _checks(plane: Plane, view: View | None) -> Iterator[Exhibit]:
    yield Entries([with_options(check.text) for check in checks(plane.analysis)])


# By the id of the section in templates/explainer/report.md. `view` is that section's figure.
EXHIBITS: dict[str, Callable[[Plane, View | None], Iterator[Exhibit]]] = {
    "start": _map,
    "variance": _variance,
    "loadings": _loadings,
    "links": _links,
    "outliers": _outliers,
    "findings": _comparison,
    "checks": _checks,
}
