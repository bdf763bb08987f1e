"""The curse of dimensionality: each row's nearest neighbor, and a classifier's accuracy, as noise columns are added."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from site_builder.analysis import Analysis
from site_builder.analysis.curse import noise_accuracy
from site_builder.figures.clouds import even_sample
from site_builder.figures.figure import Content, Figure, FigureOptions, Spec
from site_builder.figures.shared import records
from site_builder.figures.theme import alt, axis_titles, by_group, expr, finish, once, plane, source
from site_builder.pca import Array
from site_builder.pca.prediction import NOISE_COUNTS
from site_builder.text.wording import counted

MOST_LINKS = 200
STANDARDIZED = 0  # the selection of all the features, standardized


def nearest_rows(z: Array) -> NDArray[np.intp]:
    """(noise counts, rows): each row's nearest other row, once that many seeded noise columns join `z`."""
    noisy = np.hstack([z, np.random.default_rng(0).standard_normal((len(z), NOISE_COUNTS[-1]))])
    nearest = []
    for count in NOISE_COUNTS:
        seen = noisy[:, : z.shape[1] + count]
        distances = np.vecdot(seen, seen) - 2 * seen @ seen.T
        np.fill_diagonal(distances, np.inf)
        nearest.append(distances.argmin(axis=1))
    return np.array(nearest)


def neighbors() -> Spec:
    place = plane(bounds="reach", y_shown="true")
    for channel in place.values():
        channel["axis"] = None
    links = (
        source("links")
        .transform_calculate(to="datum.nearest[step]")
        .transform_calculate(x2="datum.to[0]", y2="datum.to[1]", alike="datum.to[2] == datum.group")
        .mark_rule(
            color=expr("datum.alike ? muted : unused"), strokeDash=expr("datum.alike ? [1, 0] : [4, 3]"), opacity=0.6
        )
        .encode(**place, x2="x2:Q", y2="y2:Q")
    )
    points = source("places").mark_point(filled=True, size=45, opacity=0.9).encode(**place, **by_group())
    return finish(alt.layer(links, points), params={"step": 0, "reach": [-1, 1, -1, 1]}, margin=(2, 2, 2, 2))


def accuracy() -> Spec:
    ticks = alt.Axis(title=None, values=[0, 5, 20, 50, 100, 200], grid=False)
    x = alt.X("count:Q", scale=alt.Scale(type="sqrt", domain=[0, NOISE_COUNTS[-1]]), axis=ticks)
    y = alt.Y("accuracy:Q", scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(title=None, format="%", values=[0, 0.5, 1]))
    curve = source("accuracies").encode(x=x, y=y)
    now = curve.transform_filter("datum.step == step")
    level = expr("scale('y', baseline)")
    layers = [
        once().mark_rule(strokeDash=[4, 4]).encode(y=alt.datum(expr("baseline"), type="quantitative")),
        once().mark_text(x=4, y=level, dy=9, align="left", color=expr("muted"), text="blind guessing"),
        curve.transform_filter("datum.step <= reached").mark_line(strokeWidth=2.5),
        now.mark_circle(size=110, opacity=1),
        now.mark_text(dy=-14, dx=12, fontSize=14, fontWeight=700, text=expr("format(datum.accuracy, '.0%')")),
        *axis_titles("'columns of noise added'", "'guessed right'"),
    ]
    # Print shows the whole curve. The page draws it only as far as the reader has gone.
    params = {"step": 0, "reached": len(NOISE_COUNTS), "baseline": 0}
    return finish(alt.layer(*layers), params=params, margin=(24, 26, 42, 54))


def content(analysis: Analysis, options: FigureOptions) -> Content:
    result = noise_accuracy(analysis)
    shown = even_sample(len(analysis.drawn.values), MOST_LINKS)
    z = analysis.scaled(STANDARDIZED)[shown]
    x, y = np.pad(z @ analysis.eigenvectors[STANDARDIZED, :2].T, ((0, 0), (0, 1))).T[:2]
    places = {"x": x, "y": y, "group": analysis.drawn.groups[shown]}
    return {
        "datasets": {
            "places": records(**places),
            "links": records(**places, nearest=np.column_stack([x, y, places["group"]])[nearest_rows(z).T]),
            "accuracies": records(step=range(len(result.counts)), count=result.counts, accuracy=result.accuracy),
        },
        "params": {
            "step": 0,
            "baseline": result.baseline,
            "reach": np.array([x.min(), x.max(), y.min(), y.max()]).tolist(),
        },
        "template": {"result": result},
        "description": (
            f"Guessing each row's {analysis.dataset.label} from its {counted(result.neighbors, 'nearest neighbor')} is "
            f"right {result.accuracy[0]:.0%} of the time. With {result.counts[-1]} more columns of pure noise, it is "
            f"right {result.accuracy[-1]:.0%} of the time. Always naming the largest group gets {result.baseline:.0%}."
        ),
    }


FIGURE: Figure[FigureOptions] = Figure(
    title="Each row and its nearest neighbor",
    description="",
    charts={"neighbors": neighbors, "accuracy": accuracy},
    content=content,
    needs=("rows", "groups"),
    follows_selection=False,
    legend=True,
)
