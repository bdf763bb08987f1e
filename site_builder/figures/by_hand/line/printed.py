import numpy as np

from site_builder.analysis import Analysis
from site_builder.charts import svg
from site_builder.charts.plane import Plane
from site_builder.charts.printing import Marks, PrintedForm
from site_builder.figures.by_hand.line import Content
from site_builder.figures.by_hand.stills import scaled_cloud, with_pc1
from site_builder.text.wording import component_name


def stills(content: Content, plane: Plane) -> list[Marks]:
    points, eigenvectors = scaled_cloud(content, plane)
    return [with_pc1(content, plane, points, eigenvectors[0], component_name(0))]


def cover(analysis: Analysis) -> Marks:
    """The rows dropping onto PC1, which is drawn at a slant."""
    scores, colors = svg.sampled_scores(analysis)
    slant = np.array([[0.92, 0.39], [-0.39, 0.92]])
    points, feet = scores[::3] @ slant, scores[::3, :1] * slant[0]
    place = svg.placer(np.vstack([points, feet]))
    yield from (svg.line(point, foot, "drop") for point, foot in zip(place(points), place(feet), strict=True))
    far = 3 * np.abs(feet).max() * slant[0]
    yield svg.line(place(-far), place(far), "direction")
    yield from svg.dots(place(points), colors[::3])


PRINTED = PrintedForm(stills=stills, cover=cover)
