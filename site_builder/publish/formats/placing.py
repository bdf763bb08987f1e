"""The names on a printed chart. charts/scripts/row-names.js chooses the same ones in the page."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from site_builder.charts.datasets import PlacedName
from site_builder.charts.labels.forms import name_forms
from site_builder.charts.labels.placing import Name, Scene, group_homes, measured, place_names, rows_to_name
from site_builder.charts.plane import Plane
from site_builder.locales import gettext
from site_builder.text.values.naming import row_name

MOST_LANDMARKS = 30
SHORTEST_ARROW = 4  # pixels
NARROW_PLOT = 400

Item = dict[str, Any]  # a mark in Vega's scenegraph


def _arrow_names(plane: Plane, shafts: list[Item], width: float) -> Iterator[Name]:
    """The longest arrows first."""
    forms, size = name_forms(plane.analysis), 11 if width < NARROW_PLOT else 12
    steps = [(shaft["x2"] - shaft["x"], shaft["y2"] - shaft["y"]) for shaft in shafts]
    for arrow, shaft, (across, down) in sorted(
        zip(plane.arrows(), shafts, steps, strict=True), key=lambda each: -math.hypot(*each[2])
    ):
        if math.hypot(across, down) >= SHORTEST_ARROW:
            own = forms[arrow.feature] if forms and arrow.feature >= 0 else []
            color = "second" if arrow.feature < 0 else "muted" if arrow.rx**2 + arrow.ry**2 < 0.5 else "ink"
            name = measured("feature", arrow.name, shaft["x2"], shaft["y2"], size, own)
            yield replace(name, toward=math.atan2(down, across), index=arrow.feature, color=color)


def placed_names(plane: Plane, spec: dict[str, Any]) -> list[PlacedName]:
    """The parameter `placedNames` for a Vega spec that holds its data. It is drawn once to find its marks."""
    from vl_convert import vega_to_scenegraph

    analysis, grouping = plane.analysis, plane.coloring.grouping
    sources = {data["name"] for data in spec["data"]}
    landmarks = plane.landmarks() if "landmarks" in sources else []
    has_names = bool(analysis.dataset.drawn and analysis.dataset.drawn.names)
    has_any = has_names or landmarks or "arrows" in sources or (grouping and "scores" in sources)
    if not has_any or all(signal["name"] != "placedNames" for signal in spec["signals"]):
        return []
    plot = vega_to_scenegraph(spec, allowed_base_urls=[])["scenegraph"]["items"][0]
    marks = {layer.get("name", "").removesuffix("_marks"): layer["items"] for layer in plot["items"]}
    rows, others, shafts = (marks.get(layer, []) for layer in ("points", "landmarks", "shafts"))
    points = np.array([(mark["x"], mark["y"], -1) for mark in (*rows, *others)], np.float64).reshape(-1, 3)
    if rows and grouping and grouping.drawn is not None:
        points[: len(rows), 2] = grouping.drawn

    def of_landmarks(center: bool) -> Iterator[Name]:
        alike = [pair for pair in zip(landmarks, others, strict=True) if pair[0].center == center]
        for landmark, mark in alike[:MOST_LANDMARKS]:
            yield measured("center" if center else "supplementary", landmark.name, mark["x"], mark["y"])

    homes = group_homes(points) if "scores" in sources and not plane.looks.centers else []
    groups = plane.coloring.styles.names
    named = rows_to_name(points[: len(rows), :2]) if has_names and rows else []
    # Translators: In a corner of a plot where some arrows go unnamed.
    lacking = gettext("Some names lack room.")
    names = [
        *(_arrow_names(plane, shafts, plot["width"]) if shafts else ()),
        *(measured("note", lacking, x, y) for y in (plot["height"], 0) for x in (0, plot["width"])),
        *of_landmarks(center=True),
        *(replace(measured("group", groups[at], x, y), toward=-math.pi / 2, index=at) for at, x, y in homes),
        *of_landmarks(center=False),
        *(measured("row", row_name(analysis, row), rows[row]["x"], rows[row]["y"]) for row in named),
    ]
    arrows = [(shaft["x"], shaft["y"], shaft["x2"], shaft["y2"]) for shaft in shafts]
    return list(place_names(names, Scene(plot["width"], plot["height"], points, arrows)))
