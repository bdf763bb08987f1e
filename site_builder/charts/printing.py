"""What stands in for a figure's script where none runs: in a handout, and on a course's front page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from site_builder.analysis import Analysis
from site_builder.charts.plane import Plane

ContentT = TypeVar("ContentT")
Marks = Iterable[str]  # the SVG elements of one small picture; see svg.py


@dataclass(frozen=True)
class PrintedForm(Generic[ContentT]):
    """A figure's `PRINTED`. Its charts are printed without one."""

    # Pictures of what the script draws on a canvas. Each shows the figure's answer.
    stills: Callable[[ContentT, Plane], list[Marks]] | None = None
    # What the script would write, as lines of cells. The template gets them as `printed`.
    lines: Callable[[ContentT, Plane], list[list[str]]] | None = None
    # A picture for the card of a lesson that shows the figure. It may count on rows and two components.
    cover: Callable[[Analysis], Marks] | None = None
