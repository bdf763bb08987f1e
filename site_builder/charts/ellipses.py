"""The groups' ellipses on a plot of the scores."""

from site_builder.charts.figure import FigureContent

ELLIPSE_LEVEL = 0.95
SMALLEST_ELLIPSE = 5  # rows


class ScoresContent(FigureContent, kw_only=True):
    """What the notes of scores.html say."""

    ellipse_level: float = ELLIPSE_LEVEL
    smallest_ellipse: int = SMALLEST_ELLIPSE
