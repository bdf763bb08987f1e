"""Still pictures, for print, of the figures that a script draws on a canvas. Each shows the figure's answer."""

from collections.abc import Callable, Iterator

import numpy as np
from markupsafe import Markup

from site_builder.figures import View
from site_builder.figures.figure import Content
from site_builder.figures.shared import Shown
from site_builder.pca import Array
from site_builder.publish import svg

DOT = 1.8
MOST_CELLS = 32
REBUILT_FROM = (0, 1, 2, 3, 5, 7, 10)
Marks = Iterator[str]


def _rows(content: Content, shown: Shown, pixels: Array, opacity: float = 0.85) -> Marks:
    return svg.dots(pixels, svg.group_fills(shown.analysis, content["groups"]), opacity, DOT)


def _scaled(content: Content, shown: Shown) -> tuple[Array, Array]:
    """The cloud's points and its eigenvectors."""
    solution = content["solutions"][shown.analysis.scaling_of[shown.selection]]
    return content["centered"] / solution.scale, solution.eigenvectors


def _direction(center: Array, direction: Array, name: str, kind: str = "direction") -> Marks:
    """A line through a pixel and across the whole picture, named near the edge."""
    step = direction * [1, -1]
    yield svg.line(center - 400 * step, center + 400 * step, kind)
    room = np.where(step > 0, svg.SIZE - center, center) - svg.MARGIN
    x, y = center + step * (room / np.abs(step).clip(1e-9)).min()
    yield svg.words(min(x + 14 * abs(step[1]), svg.SIZE[0] - 3.4 * len(name)), y + 14 * abs(step[0]), name)


def _with_pc1(content: Content, shown: Shown, points: Array, direction: Array, name: str = "PC1") -> Marks:
    feet = np.outer(points @ direction, direction)
    place = svg.placer(np.vstack([points, feet]))
    yield from (svg.line(point, foot, "drop") for point, foot in zip(place(points), place(feet), strict=True))
    yield from _direction(place(np.zeros(2)), direction, name)
    yield from _rows(content, shown, place(points))


def line(content: Content, shown: Shown) -> list[Marks]:
    points, eigenvectors = _scaled(content, shown)
    return [_with_pc1(content, shown, points, eigenvectors[0])]


def turning(content: Content, shown: Shown) -> list[Marks]:
    def with_axes(points: Array, axes: Array) -> Marks:
        place = svg.placer(points)
        for index, axis in enumerate(axes):
            yield from _direction(place(np.zeros(2)), axis, f"PC{index + 1}")
        yield from _rows(content, shown, place(points))

    points, eigenvectors = _scaled(content, shown)
    return [with_axes(points, eigenvectors), with_axes(points @ eigenvectors.T, np.eye(2))]


def shadow(content: Content, shown: Shown) -> list[Marks]:
    points, eigenvectors = _scaled(content, shown)
    scores = points @ eigenvectors.T
    place = svg.placer(np.vstack([scores[:, :2], scores[:, 1:]]))

    def view(flat: Array, name: str) -> Marks:
        yield from _rows(content, shown, place(flat))
        yield svg.words(svg.SIZE[0] / 2, svg.SIZE[1] - 4, name)

    return [view(scores[:, 1:], "the narrowest shadow"), view(scores[:, :2], "the widest shadow")]


def centering(content: Content, shown: Shown) -> list[Marks]:
    both = [content["centered"] + content["mean"], content["centered"]]
    place = svg.placer(np.vstack(both))

    def on_axes(points: Array) -> Marks:
        for axis, name in zip(np.eye(2), content["names"], strict=True):
            yield from _direction(place(np.zeros(2)), axis, name, "guide")
        yield from _rows(content, shown, place(points))

    return [on_axes(points) for points in both]


def units(content: Content, shown: Shown) -> list[Marks]:
    return [
        _with_pc1(content, shown, content["centered"] * choice["stretch"], choice["weights"], f"PC1, {choice['name']}")
        for choice in content["choices"]
    ]


def stray(content: Content, shown: Shown) -> list[Marks]:
    pull = content["pull"]
    place = svg.placer(np.vstack([content["centered"], pull.places]))
    marks = [
        *_direction(place(pull.centers[0]), pull.directions[0], "PC1 without it", "guide"),
        *_direction(place(pull.centers[-1]), pull.directions[-1], "PC1"),
        *_rows(content, shown, place(content["centered"])),
        *svg.dots(place(pull.places[-1:]), ['class="negative"'], 1, 4),
    ]
    return [iter(marks)]


def _tiles(shown: Shown, tiles: list[tuple[str, Array, str]]) -> list[Marks]:
    """Up to eight images, each a caption, its shades, and the class of the positive ones."""
    marks: list[str] = []
    for index, (caption, shades, positive) in enumerate(tiles):
        left, top = 14 + 76 * (index % 4), 6 + 86 * (index // 4)
        marks += svg.image(shades.reshape(shown.analysis.options.image or ()), left, top, 64, MOST_CELLS, positive)
        marks.append(svg.words(left + 32, top + 76, caption))
    return [iter(marks)]


def eigenimages(content: Content, shown: Shown) -> list[Marks]:
    analysis, mean = shown.analysis, shown.analysis.dataset.summary.mean
    count = min(content["count"], analysis.ranks[shown.selection], 7)
    components = enumerate(analysis.eigenvectors[shown.selection, :count], 1)
    tiles = [(f"PC{number}", svg.to_unit(weights), "positive") for number, weights in components]
    return _tiles(shown, [("mean", svg.to_unit(mean - mean.min()), "ink"), *tiles])


def rebuild(content: Content, shown: Shown) -> list[Marks]:
    analysis, row = shown.analysis, content["examples"][0]
    values, scale = analysis.drawn.values, analysis.scales[analysis.scaling_of[shown.selection]]
    weights = analysis.eigenvectors[shown.selection, : analysis.ranks[shown.selection]]
    steps = (weights @ analysis.scaled(shown.selection)[row])[:, None] * weights * scale
    mean = analysis.dataset.summary.mean
    counts = [count for count in REBUILT_FROM if count <= len(steps)]
    images = {f"from {count}" if count else "mean": mean + steps[:count].sum(axis=0) for count in counts}
    images["original"] = values[row]
    return _tiles(shown, [(name, (image - values.min()) / np.ptp(values), "ink") for name, image in images.items()])


STILLS: dict[str, Callable[[Content, Shown], list[Marks]]] = {
    still.__name__: still for still in (centering, eigenimages, line, rebuild, shadow, stray, turning, units)
}


def still_html(view: View, shown: Shown) -> Markup:
    """Empty for a figure that has none."""
    if view.name not in STILLS:
        return Markup()
    pictures = Markup().join(svg.svg(marks) for marks in STILLS[view.name](view.content, shown))
    return Markup('<div class="stills">{}</div>').format(pictures)
